"""Two programs' runs as they are shown: each one's board, and which of their steps go together."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from gridviz.align.paced import Paced
from gridviz.core.errors import UserError
from gridviz.pipeline.report import Report
from gridviz.trace import shapes
from gridviz.trace.channels import Candidate, Channel
from gridviz.trace.programs import ShownTrace
from gridviz.trace.shapes.base import Marks
from gridviz.trace.traces import Trace
from gridviz.view.program.recorded_run import RecordedRun, recorded_run
from gridviz.view.program.sheets import BoardLayer
from gridviz.view.sides.program_places import SideValues, places_of


class ShownRun(NamedTuple):
    recorded: RecordedRun
    sheet: BoardLayer | None
    """The one to draw: where they part, or else one that both keep, or else its main one."""


class ProgramRuns:
    """A program that cannot be recorded has no run."""

    def __init__(self, report: Report) -> None:
        traces, found = report.traces, report.divergence
        self.divergence, self.corresponds = found, report.traced
        self._paced = paced = report.comparison if isinstance(report.comparison, Paced) else None
        self.places: SideValues | None = places_of(paced.pair, found) if paced and found else None
        links = [each.link for each in found.differences] if found else []
        links += (each.link for each in (paced.followed if paced else ()))
        self._drawn = drawn = next((link for link in links if link.shape.is_board), None)
        self.yours = _shown_run(traces.yours if traces else None, drawn.yours if drawn else None)
        self.theirs = _shown_run(traces.theirs if traces else None, drawn.theirs if drawn else None)

    def their_step(self, step: int) -> int:
        """For one of yours. It may be past their last."""
        there = self._paced.their_step(step) if self._paced else step
        if self.places is None:
            return there
        parting, their_parting = self.places.yours.step, self.places.theirs.step
        return their_parting + step - parting if step >= parting else min(there, their_parting)

    def marks(self, step: int) -> Marks:
        """For one of your steps, the cells to mark on each board, in its own indices."""
        marks, found = Marks(set(), set()), self.divergence
        differences = found.differences if found and step == found.step else ()
        for link, _, contrast in differences:
            if link is differences[0].link or link is self._drawn:
                theirs, yours = link.shape.marks(contrast, cell_of=lambda slot: slot)
                marks.theirs.update(theirs)
                marks.yours.update(map(link.axes.yours, yours))
        return marks


def _shown_run(trace: Trace | None, channel: Channel | None) -> ShownRun | None:
    """With the channel's grid, though `run` would not have picked it."""
    if not isinstance(trace, ShownTrace):
        return None
    shown = recorded_run(copy(trace.session), (), None)
    if isinstance(channel, Candidate) and channel.shape is shapes.GRID:
        [path] = channel.paths
        if not any(path in board.paths.values() for board in shown.boards):
            with suppress(UserError):
                other = recorded_run(copy(trace.session), [shown.facts.name_of(path)], None)
                shown = replace(shown, boards=other.boards, sheets=other.sheets)
        for sheet in shown.parts:
            if path in sheet.board.paths.values() and sheet.board.layer_axis is None:
                return ShownRun(shown, sheet)
    return ShownRun(shown, next(iter(shown.sheets), None))
