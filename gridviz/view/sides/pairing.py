"""The two runs as they are shown: each one's board, and its side of a difference."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

from gridviz.align.mismatch import ComparedPair, FirstMismatch, their_step
from gridviz.align.paces import differing
from gridviz.align.pairing import CompareDivergence, Pairing, ShownRun, SideValue
from gridviz.align.pairs import RunPair
from gridviz.core.errors import UserError
from gridviz.core.grid import Cell
from gridviz.trace.recording import Recording
from gridviz.trace.tracks import Reading, SampledRun
from gridviz.view.program.show import Show, show


def pairing_of(
    shows: tuple[Show, Show],
    runs: RunPair,
    each: Sequence[ComparedPair],
    found: FirstMismatch | None,
    fine: Sequence[Recording | None],
) -> Pairing:
    """`fine` has each program's recording of every write."""
    divergence = _departure(found, shows, runs, fine) if found else None
    if found and divergence:
        found = found._replace(step=divergence.step, their_step=divergence.theirs.step)
    wrong = found.wrong if found else ()
    drawn = next((one for one in (*wrong, *each) if one.pair.kind == "board"), None)
    readings = (drawn.pair.yours, drawn.pair.theirs) if drawn else (None, None)
    yours, theirs = map(shown_run, shows, readings)
    told = [one for one in wrong if one is wrong[0] or one is drawn]

    def step_there(step: int) -> int:
        if found and step >= found.step:
            return found.their_step + step - found.step
        there = their_step(each, step)
        return min(there, found.their_step) if found else there

    def marked(step: int) -> tuple[set[Cell], set[Cell]]:
        own, other = set[Cell](), set[Cell]()
        for one in told if found and step == found.step else ():
            pair, paired = one.pair, one.paired
            values = paired.yours.at(step), paired.theirs.at(one.mismatch.their_step)
            if pair.kind == "mover":
                own.add(pair.indices.yours(values[0][0]))
                other.add(values[1][0])
            elif pair.kind == "board":
                slots = differing(*values) if one.is_in_step else [one.mismatch.slot]
                own.update(pair.indices.yours(paired.slots[slot]) for slot in slots)
                other.update(paired.slots[slot] for slot in slots)
        return own, other

    return Pairing(yours, theirs, bool(each), step_there, marked, divergence)


def shown_run(shown: Show, reading: Reading | None = None) -> ShownRun:
    """With the reading's grid, though `run` would not have picked it."""
    if reading and reading.shape == "grid":
        path = reading.paths[0]
        if not any(path in board.paths.values() for board in shown.boards):
            with suppress(UserError):
                other = show(copy(shown.session), [shown.facts.name_of(path)], None)
                shown = replace(shown, boards=other.boards, sheets=other.sheets)
        for sheet in shown.sheets:
            if path in sheet.board.paths.values() and sheet.board.layer_axis is None:
                return ShownRun(shown, sheet)
    return ShownRun(shown, next(iter(shown.sheets), None))


def _departure(
    found: FirstMismatch, shows: tuple[Show, Show], runs: RunPair, fine: Sequence[Recording | None]
) -> CompareDivergence:
    yours, theirs = SideValue(found.step), SideValue(min(found.their_step, runs.theirs.last))
    due = None
    for one in found.wrong[:1]:
        pair = one.pair
        yours = _value(runs.yours, fine[0], pair.yours, found.step, one.own_slot)
        theirs = _value(runs.theirs, fine[1], pair.theirs, found.their_step, one.their_slot)
        if pair.kind == "mover":
            due = pair.indices.yours(theirs.value)
        elif type(theirs.value) in (int, str) and type(yours.value) in (int, str):
            due = pair.codes.as_yours(theirs.value)
    # The player leaves out an end at which nothing happens.
    yours = yours._replace(step=min(yours.step, shows[0].level.last))
    theirs = theirs._replace(step=min(theirs.step, shows[1].level.last))
    due = None if due in (theirs.value, yours.value) else due
    return CompareDivergence(found.kind, yours.step, yours=yours, theirs=theirs, due=due)


def _value(
    run: SampledRun, fine: Recording | None, reading: Reading, step: int, slot: Cell
) -> SideValue:
    track = run.track(reading)
    values = [(at, slots.get(slot)) for at, slots in track if at <= max(step, track[0][0])]
    since, value = values.pop()
    while values and values[-1][1] == value:
        since = values.pop()[0]
    line = fine and _writer(run, fine, reading, slot, since)
    if reading.shape == "grid":  # All of the cell is told, whichever part of it was compared.
        state = run.level.recording.state(run.level.moments[step])
        held = state.at(reading.paths[0])
        keyed = state.item(held, slot)
        value = state.plain(state.at((*reading.paths[0], *slot)) if keyed is None else keyed)
    is_list = reading.shape == "cells"
    return SideValue(
        step,
        line or None,
        run.name(reading),
        slot or None,
        bool(value) if is_list else value,
        is_list,
    )


def _writer(
    run: SampledRun, fine: Recording, reading: Reading, slot: Cell, step: int
) -> int | None:
    """The line that last changed a slot, within a step."""
    detailed = run.in_detail(fine)
    if step > (level := detailed.level).last:
        return None
    moments = range(level.moments[step - 1] if step else 0, level.moments[step] + 1)

    def held(moment: int) -> object:
        return (detailed.at(reading, moment) or {}).get(slot)

    last = held(moments[-1])
    writer = next((moment + 1 for moment in reversed(moments) if held(moment) != last), moments[0])
    site = fine.facts.sites[fine.sites[writer]]
    return site.line if site.kind in ("write", "function") else None
