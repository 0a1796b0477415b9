"""The feeds of a program's views: a new one each time that the reader has edited its file."""

import gc
from abc import abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from gridviz.core.errors import UserError
from gridviz.languages.errors import first_error
from gridviz.pipeline.investigator import Investigator
from gridviz.pipeline.report import Report
from gridviz.player.feed import Feed
from gridviz.player.saves import Saves
from gridviz.player.state import State
from gridviz.processes.program import CompileError
from gridviz.view.recording import RecordingView
from gridviz.view.report import report_view
from gridviz.view.view import View


class _ProgramFeed(Feed):
    """A file that cannot be run leaves the reader where they are, and they are told why."""

    _saves: Saves

    def is_outdated(self) -> bool:
        return self._saves.has_changed()

    def rerun(self, state: State) -> State:
        self._saves.catch_up()
        gc.collect()  # Earlier runs hold themselves in cycles, and may be large.
        try:
            step = self._run_again(state)
        except (UserError, CompileError) as error:
            stayed = replace(state, playing=False, helping=False, done=False, again=False)
            return replace(stayed, notice=first_error(error))
        # How the reader likes to watch is kept, but nothing that belonged to the old run.
        return State(
            step or 0,
            speed=state.speed,
            loop=state.loop,
            base=state.base,
            viewport=state.viewport,
            reference_side=state.reference_side,
            shows_texts=state.shows_texts,
            done=step is None,
        )

    @abstractmethod
    def _run_again(self, state: State) -> int | None:
        """The step of the new run to go on from. None if there is nothing left to watch."""


class RecordingFeed(_ProgramFeed):
    def __init__(self, view: RecordingView, reopen: Callable[[], RecordingView]) -> None:
        self.view, self._reopen = view, reopen
        self._saves = Saves(view.recorded.session.program.solution)

    def latest(self) -> View:
        return self.view

    def _run_again(self, state: State) -> int:
        """The new run's fault, or else the same step."""
        shown = state.inner or self.view
        assert isinstance(shown, RecordingView)
        step = shown.recorded.main_step(state.step)
        self.view = self._reopen()
        return self.view.opening_step or self.view.timeline.clamp(step)


class ReportFeed(_ProgramFeed):
    """The pipeline goes on behind the player, which shows its latest report.

    The boards stay as they are until the reader asks for a second look, so that nothing jumps.
    """

    def __init__(self, investigator: Investigator) -> None:
        self._investigator = investigator
        self._show(investigator.latest.report)
        self._saves = Saves(self._report.result.solution, self._report.result.job.tools)
        self._worker = ThreadPoolExecutor(1)
        self._work: Future[Report]

    def latest(self) -> View:
        if (report := self._investigator.latest.report) is not self._report:
            self._show(report, _seen_as(self._shown, report))
        return self._view

    def offered_step(self) -> int | None:
        """A second look is offered only if it has more to tell than the first."""
        first, second = self._shown.divergence, self._report.divergence
        if second is None or second is first:
            return None
        if first and first.step == second.step and (first.differences or first.kind == second.kind):
            return None
        return second.step

    def take_offer(self) -> None:
        if self.offered_step() is not None:
            self._show(self._report)

    def _show(self, report: Report, shown: Report | None = None) -> None:
        self._report, self._shown = report, shown or report
        self._view = report_view(self._shown)

    @contextmanager
    def working_behind(self) -> Iterator[None]:
        investigation = self._investigator.latest
        self._work = self._worker.submit(investigation.advance)
        try:
            yield
        finally:
            investigation.stop.set()
            self._work.result()
            investigation.stop.clear()

    def search_further(self) -> None:
        self._work.result()
        self._investigator.latest.reopen_search()
        self._work = self._worker.submit(self._investigator.latest.advance)

    def _run_again(self, state: State) -> int | None:
        """A step that the reader went to is kept, as long as the case is the same."""
        before = self._view
        if not (report := self._investigator.again().report).trial:
            return None
        self._show(report)
        after, has_moved = self._view, state.step != before.opening_step and not state.link
        is_same_case = before.texts[0] == after.texts[0]
        return (
            after.timeline.clamp(state.step) if has_moved and is_same_case else after.opening_step
        )


def _seen_as(shown: Report, report: Report) -> Report:
    """A later report, with the boards and the divergence of the one that is on the screen."""
    if report.divergence is shown.divergence:
        return report
    blame = report.blame.seen_from(shown.blame) if report.blame and shown.blame else report.blame
    return replace(
        report,
        traces=shown.traces,
        alignment=shown.alignment,
        divergence=shown.divergence,
        blame=blame,
    )
