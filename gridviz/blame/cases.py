"""Turns a run that was compared with the reference into a case for the search for a cause."""

from functools import partial

from gridviz.align.divergence import Comparison, Divergence, LinkDifference
from gridviz.blame.evidence import RecordedCase, WrongPart
from gridviz.core.grid import Cell
from gridviz.trace.programs import RecordedTrace


def case_of(comparison: Comparison, found: Divergence | None, budget: int) -> RecordedCase:
    """The run with what went wrong in it. `budget` is how many of its moments are looked at."""
    pair, yours = comparison.pair, comparison.yours
    assert isinstance(yours, RecordedTrace)
    trace, counted = yours.detail, pair.theirs if pair.is_declared else yours

    def step_at(own_step: int) -> int:
        return min(found.step if found else counted.last_shown, own_step * pair.stride)

    def held(difference: LinkDifference, moment: int) -> object:
        link = difference.link
        slots = trace.read(link.yours, moment, link.layout(pair))
        return None if slots is None else [slots.get(difference.slot)]

    loops = trace.boundary.sites
    case = RecordedCase(trace.recording, trace.trial, budget, loops, trace.moments, step_at)
    case.ending = pair.theirs.finale
    if found:
        case.kind, case.own_step, case.lag = found.kind, found.own_step, found.lag
        case.wrong = [
            WrongPart(each.link.yours.paths, partial(held, each), _wrong_cells(each))
            for each in found.differences
        ]
        case.right_axis = next(map(_right_axis, found.differences), None)
    return case


def _wrong_cells(difference: LinkDifference) -> list[Cell]:
    link, slot, contrast = difference
    cells = dict.fromkeys([slot, *contrast.slots]) if link.shape.is_board else ()
    return list(map(link.axes.yours, cells))


def _right_axis(difference: LinkDifference) -> int | None:
    """If something is on a cell that is off along one axis only, the program's other index."""
    link = difference.link
    misplaced = link.shape.misplaced(difference.contrast)
    wrong = {axis for due, cell in misplaced for axis in (0, 1) if due[axis] != cell[axis]}
    return int(wrong.pop() == link.axes.swapped) if len(wrong) == 1 else None
