"""From two files to all that can be said about them."""

import threading
from contextlib import ExitStack
from dataclasses import replace
from typing import Self

from gridviz.compare.contrast import Contrast
from gridviz.compare.reference import ReferenceProgram, open_reference
from gridviz.compare.request import CompareRequest
from gridviz.compare.search import search
from gridviz.compare.study import Study
from gridviz.compare.subject import Subject, examples
from gridviz.core.language import say
from gridviz.diagnose.confirm import confirm
from gridviz.diagnose.copies import open_copy
from gridviz.diagnose.recorded import obstacle
from gridviz.judge.check import Finding, Plan
from gridviz.judge.job import Job, Result, open_session
from gridviz.judge.languages import load_solution
from gridviz.judge.problems import Trial
from gridviz.judge.program import CompileError
from gridviz.judge.session import Progress, Session
from gridviz.record.stopping import Stopped


class Comparer:
    """A context manager. The reference is read once, and the user's program each time."""

    def __init__(self, request: CompareRequest) -> None:
        self._request = request
        self._stack = ExitStack()
        self._latest = ExitStack()
        """What the latest contrast still needs of the user's program."""
        self._reference: ReferenceProgram | None = None
        self._study: Study | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            self._latest.close()

    def compare(self, progress: Progress, before: Contrast | None = None) -> Contrast:
        """The input of `before` comes first, so that one fault can be mended at a time."""
        request = self._request
        reference = self._reference or self._stack.enter_context(open_reference(request, progress))
        self._reference, other = reference, reference.program.solution
        job = Job(reference.game, request.path, request.tools, request.timeout)
        solution = load_solution(request.path, request.tools)
        try:
            with ExitStack() as stack:
                session = stack.enter_context(open_session(job, solution, progress))
                contrast = self._contrast(reference, job, session, before)
                self._latest.close()
                self._latest = stack.pop_all()
                return contrast
        except CompileError as error:
            plan = Plan((), request.seed, request.cases)
            result = Result(job, plan, solution, Finding(()), compile_error=error.abridged())
            return Contrast(result, reference=other)

    def _contrast(
        self, reference: ReferenceProgram, job: Job, session: Session, before: Contrast | None
    ) -> Contrast:
        request, other = self._request, reference.program.solution
        first = before.trial.problem if before and before.trial else None
        result = search(reference, job, session, request, first)
        trial = result.finding.failure
        if trial is None:
            return Contrast(result, reference=other)
        session.progress(say("Tracing"), 0, None)
        trials = [*examples(session.trials, trial), trial]
        theirs = Subject(
            reference.program, reference.scratch, list(map(_right, trials)), job.timeout
        )
        self._study = Study(_subject(session, trials), theirs)
        pairing, parting, cause = self._study.findings()
        found = Contrast(result, trial, None, cause, reference=other, pairing=pairing)
        found = replace(found, parting=parting, has_generator=request.generator is not None)
        unrecorded = (each for each in (self._study.yours, theirs) if not each.recordings[-1])
        reasons = (obstacle(each.program, each.scratch, each.trials[-1]) for each in unrecorded)
        return replace(found, program=session.runner.program, obstacle=next(reasons, ""))

    def settle(self, contrast: Contrast, stop: threading.Event) -> Contrast:
        """Confirms the cause if it can, and then finds again where the two part."""
        contrast = replace(contrast, cause=confirm(contrast, stop).cause)
        cause, study = contrast.cause, self._study
        if not (cause and cause.edit and study) or stop.is_set():
            return contrast
        try:
            with open_copy(contrast, stop, cause.edit) as session:
                trials = list(session.attempt(trial.problem for trial in study.yours.trials))
                subject = _subject(session, trials)
        except Stopped:
            return contrast
        found = None if stop.is_set() else study.hindsight(subject)
        if not (found and found.cause):
            return contrast
        cause = cause.seen_from(found.cause)
        return replace(contrast, cause=cause, pairing=found.pairing, parting=found.parting)


def _subject(session: Session, trials: list[Trial]) -> Subject:
    return Subject(session.runner.program, session.runner.scratch, trials, session.timeout)


def _right(trial: Trial) -> Trial:
    """The same case, as the reference answered it."""
    outcome = replace(trial.outcome, fault=None, answer=trial.problem.survey.answer)
    return Trial(trial.problem, outcome)
