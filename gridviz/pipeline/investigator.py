"""Starts the pipeline, and starts it anew each time that the user has edited the program."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from typing import Self

from gridviz.core.errors import UserError
from gridviz.core.progress import Progress
from gridviz.judge.build import Build
from gridviz.pipeline.investigation import Investigation, Request, investigate
from gridviz.pipeline.report import Report


class Investigator:
    """A context manager. Entering it runs the pipeline as far as the suspects, as `latest`."""

    def __init__(
        self,
        request: Request,
        build: Build,
        showing_progress: Callable[[], AbstractContextManager[Progress]],
    ) -> None:
        self._request, self._build, self._showing_progress = request, build, showing_progress
        self._open = ExitStack()

    def __enter__(self) -> Self:
        self.latest = self._start(self._request, self._build, self._open)
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def again(self) -> Investigation:
        """The investigation of the file as it is now. If that cannot be run, the old one stays.

        The same case comes first, so that one fault can be fixed at a time.
        """
        before, job = self.latest.report, self._request.job
        assert before.trial
        with ExitStack() as stack:
            build = stack.enter_context(Build(job.path, job.tools))
            fresh = self._start(replace(self._request, case=before.trial.case), build, stack)
            if fresh.report.result.compile_error is not None:
                raise UserError(fresh.report.result.compile_error)
            if is_fixed(before, fresh.report):
                fresh = self._start(replace(self._request, case=None), build, stack)
            self._open.close()
            self.latest, self._open = fresh, stack.pop_all()
        return fresh

    def _start(self, request: Request, build: Build, stack: ExitStack) -> Investigation:
        with self._showing_progress() as progress:
            return stack.enter_context(investigate(request, build, progress))


def is_fixed(before: Report, after: Report) -> bool:
    """Whether the case is done with. One of the user's that never failed is only being watched."""
    assert before.trial
    return not after.is_wrong and (before.is_wrong or before.trial.case.path is None)
