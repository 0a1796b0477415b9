"""A link between two programs on one case, as two series of states that can be compared."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gridviz.align.alignment import Link
from gridviz.align.codes import Codes
from gridviz.align.step_rules import Agreement, SlotValues, ValueSeries
from gridviz.core.grid import Cell
from gridviz.trace import shapes
from gridviz.trace.channels import Candidate, Channel
from gridviz.trace.programs import ProgramTrace
from gridviz.trace.readers import Touched
from gridviz.trace.slots import WHOLE
from gridviz.trace.traces import Trace, TracePair, Track
from gridviz.trace.tuning import READ
from gridviz.trace.values import Value


class LinkedSeries(NamedTuple):
    slots: Sequence[Any]
    """Their cells, or `WHOLE` alone."""
    yours: ValueSeries
    theirs: ValueSeries

    def coded(self, codes: Codes) -> "LinkedSeries":
        """With both sides' values brought to the same codes."""
        if not codes.size:
            return self
        yours, theirs = _mapped(self.yours, codes.yours), _mapped(self.theirs, codes.theirs)
        return LinkedSeries(self.slots, yours, theirs)

    def parts_at_end(self, agreement: Agreement) -> bool:
        """Whether they part only in a last step, which each program leaves half done."""
        found = agreement.parting
        if found is None:
            return False
        sides = (self.yours, found.step), (self.theirs, found.their_step)
        is_at_end = any(side.has_ended and step >= side.last > 0 for side, step in sides)
        return found.is_late or (is_at_end and found.step >= self.yours.steps[-1])


def is_touched(channel: Channel) -> bool:
    return isinstance(channel, Candidate) and isinstance(channel.reader, Touched)


def series_of(link: Link, pair: TracePair) -> LinkedSeries | None:
    """Both series, in their indices and shared codes. None if a side never has its channel."""
    own, other = pair.yours.track(link.yours), pair.theirs.track(link.theirs)
    if not (own and other):
        return None
    slots: Sequence[Any] = _cells(link, pair) if link.shape.is_board else [WHOLE]
    if not slots:
        return None
    own_slots = list(link.axes.back.all_theirs(slots)) if link.shape.is_board else slots
    yours = _series(pair.yours, own, own_slots)
    if link.shape is shapes.POSITION:
        yours = _mapped(yours, link.axes.theirs)
    return LinkedSeries(slots, yours, _series(pair.theirs, other, slots)).coded(link.codes)


def _cells(link: Link, pair: TracePair) -> list[Cell]:
    """The cells to compare. Of a roomy grid, only those that either program uses."""
    own, other = pair.yours.track(link.yours), pair.theirs.track(link.theirs)
    is_roomy = max(len(own[-1][1]), len(other[-1][1])) > READ.roomy_grid
    cells = _used_cells(link, pair) if is_roomy else _all_cells(link, own, other)
    return sorted(cells - _seeds(link, own, other) if is_touched(link.yours) else cells)


def _used_cells(link: Link, pair: TracePair) -> set[Cell]:
    yours, theirs = pair
    assert isinstance(yours, ProgramTrace) and isinstance(theirs, ProgramTrace)
    used = theirs.cells_in_use(link.theirs).union(
        link.axes.all_theirs(yours.cells_in_use(link.yours))
    )
    if _is_whole(link.theirs, other := theirs.track(link.theirs)):
        used &= other[0][1].keys()
    if _is_whole(link.yours, own := yours.track(link.yours)):
        used = set(link.axes.all_theirs(own[0][1].keys() & link.axes.back.all_theirs(used)))
    return used


def _is_whole(channel: Channel, track: Track) -> bool:
    """Whether it is a grid that has all its cells from the start."""
    return channel.shape is shapes.GRID and len(track[0][1]) == max(len(e) for _, e in track) > 1


def _all_cells(link: Link, own: Track, other: Track) -> set[Cell]:
    """Those that both grids have, or any that is ever in a set."""
    ours, theirs = (set[Cell]().union(*(slots for _, slots in side)) for side in (own, other))
    sides = (set(link.axes.all_theirs(ours)), own, link.yours), (theirs, other, link.theirs)
    full = [cells for cells, track, channel in sides if _is_whole(channel, track)]
    return set.intersection(*full) if full else set.union(*(cells for cells, _, _ in sides))


def _seeds(link: Link, own: Track, other: Track) -> set[Cell]:
    """The first cell of a search, which one program may have marked before its first step."""

    def touched(index: int) -> tuple[set[Cell], set[Cell]]:
        ours, theirs = (
            {c for c, is_on in side[index][1].items() if is_on} for side in (own, other)
        )
        return set(map(link.axes.theirs, ours)), theirs

    firsts, lasts = touched(min(1, len(own) - 1, len(other) - 1)), touched(-1)
    sides = zip(firsts, lasts[::-1], strict=True)
    return {cell for first, other_last in sides if len(first) == 1 for cell in first - other_last}


def _series(trace: Trace, track: Track, slots: Sequence[Any]) -> ValueSeries:
    states = [(step, tuple(map(held.get, slots))) for step, held in track]
    return _distinct(states, trace.last, trace.has_ended)


def _mapped(series: ValueSeries, code: Callable[[Value], Value]) -> ValueSeries:
    table = {value: code(value) for value in {value for state in series.states for value in state}}
    states = [tuple(map(table.__getitem__, state)) for state in series.states]
    return _distinct(list(zip(series.steps, states, strict=True)), series.last, series.has_ended)


def _distinct(states: Sequence[tuple[int, SlotValues]], last: int, has_ended: bool) -> ValueSeries:
    kept = [now for index, now in enumerate(states) if not index or now[1] != states[index - 1][1]]
    return ValueSeries([step for step, _ in kept], [state for _, state in kept], last, has_ended)
