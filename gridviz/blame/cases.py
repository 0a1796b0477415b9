"""Turns a run that was compared with the rules into a case for the search for a cause."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gridviz.align.declared import Alignment
from gridviz.align.divergence import Divergence
from gridviz.align.matches import Match
from gridviz.blame.evidence import RecordedCase, WrongPart
from gridviz.trace.decoders import differing_slots
from gridviz.trace.runs import Run


def case_of(run: Run, alignment: Alignment, found: Divergence | None, budget: int) -> RecordedCase:
    clock, last = alignment.clock, found.step if found else run.last
    case = RecordedCase(
        run.recording,
        run.trial,
        budget,
        clock.sites,
        run.ticks(clock),
        lambda tick: min(last, run.step_of(clock, tick)),
        ending=tuple(event.kind for event in run.frames[-1].events[-1:]),
    )
    if found:
        case.kind, case.tick = found.kind, run.tick_of(clock, found.step)
        for match in (each for each in alignment.matches if each.aspect is found.aspect):
            case.lag, case.right_axis = match.lag, _right_axis(found, match)
            case.wrong = list(_wrong_parts(run, alignment, found, match))
    return case


def _wrong_parts(
    run: Run, alignment: Alignment, found: Divergence, first: Match
) -> Iterator[WrongPart]:
    def held(match: Match, slot: object, moment: int) -> object:
        decoded = run.decoded(match.decoder, moment)
        return decoded and [decoded.get(slot)]

    for match in sorted(alignment.matches, key=lambda match: match is not first):
        actual = match.read(run, alignment.clock, found.step // run.step_of(alignment.clock, 1))
        expected = run.expected(match.aspect, found.step)
        if actual is not None and actual != expected:
            slot = min(differing_slots(expected, actual))
            yield WrongPart(match.decoder.paths, partial(held, match, slot))


def _right_axis(found: Divergence, match: Match) -> int | None:
    """If something is on a cell that is off along one axis only, the program's other index."""
    if not (found.expected and found.actual):
        return None
    pairs = [(found.expected.get(slot), found.actual.get(slot)) for slot in found.slots]
    if match.aspect.kind == "path":
        pairs = [(ours[0], theirs[0]) for ours, theirs in pairs if ours and theirs]
    elif match.aspect.kind not in ("position", "places"):
        ours, theirs = found.expected, found.actual
        grown = [
            [s for s in found.slots if _holds_more(a, b, s)]
            for a, b in ((ours, theirs), (theirs, ours))
        ]
        pairs = [(grown[0][0], grown[1][0])] if all(len(each) == 1 for each in grown) else []
    cells = [pair for pair in pairs if all(type(c) is not int and c and len(c) == 2 for c in pair)]
    wrong = {axis for ours, theirs in cells for axis in (0, 1) if ours[axis] != theirs[axis]}  # type: ignore[index]
    axes = getattr(match.decoder, "axes", None)
    return int(wrong.pop() == axes.swapped) if len(wrong) == 1 and axes else None


def _holds_more(one: dict[Any, Any], other: dict[Any, Any], slot: Any) -> bool:
    first, second = (side.get(slot) for side in (one, other))
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) > len(second)
    return bool(first) and not second
