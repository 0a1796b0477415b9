"""From two files to all that can be said about them."""

import threading
from contextlib import ExitStack
from dataclasses import replace
from typing import Self

from gridviz.compare.diagnosis import CompareDiagnosis
from gridviz.compare.locating import Locator
from gridviz.compare.recorded import RecordedProgram, examples
from gridviz.compare.reference import ReferenceProgram, open_reference
from gridviz.compare.request import CompareRequest
from gridviz.compare.search import search
from gridviz.core.language import say
from gridviz.diagnose.blame import Edit
from gridviz.diagnose.confirm import confirm
from gridviz.diagnose.copies import open_copy
from gridviz.diagnose.hindsight import look_again
from gridviz.judge.check import Finding, Plan
from gridviz.judge.job import Job, Result, open_session
from gridviz.judge.languages import load_solution
from gridviz.judge.problems import Trial
from gridviz.judge.program import CompileError
from gridviz.judge.session import Progress, Session


class Comparer:
    """A context manager. The reference is read once, and the user's program each time."""

    def __init__(self, request: CompareRequest) -> None:
        self._request = request
        self._stack = ExitStack()
        self._latest = ExitStack()
        """What the latest diagnosis still needs of the user's program."""
        self._reference: ReferenceProgram | None = None
        self._locator: Locator | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._stack:
            self._latest.close()

    def compare(
        self, progress: Progress, before: CompareDiagnosis | None = None
    ) -> CompareDiagnosis:
        """The input of `before` comes first, so that one fault can be mended at a time."""
        request = self._request
        reference = self._reference or self._stack.enter_context(open_reference(request, progress))
        self._reference, other = reference, reference.program.solution
        job = Job(reference.game, request.path, request.tools, request.timeout)
        solution = load_solution(request.path, request.tools)
        try:
            with ExitStack() as stack:
                session = stack.enter_context(open_session(job, solution, progress))
                diagnosis = self._diagnose(reference, job, session, before)
                self._latest.close()
                self._latest = stack.pop_all()
                return diagnosis
        except CompileError as error:
            plan = Plan((), request.seed, request.cases)
            result = Result(job, plan, solution, Finding(()), compile_error=error.abridged())
            return CompareDiagnosis(result, reference=other)

    def _diagnose(
        self,
        reference: ReferenceProgram,
        job: Job,
        session: Session,
        before: CompareDiagnosis | None,
    ) -> CompareDiagnosis:
        request, other = self._request, reference.program.solution
        first = before.trial.problem if before and before.trial else None
        result = search(reference, job, session, request, first)
        trial = result.failure_to_trace
        if trial is None:
            return CompareDiagnosis(result, reference=other)
        session.progress(say("Tracing"), 0, None)
        trials = [*examples(session.trials, trial), trial]
        theirs = RecordedProgram(
            reference.program, reference.scratch, list(map(_right, trials)), job.timeout
        )
        self._locator = Locator(_recorded(session, trials), theirs)
        pairing, blame = self._locator.locate()
        return CompareDiagnosis(
            result,
            trial,
            blame=blame,
            program=session.runner.program,
            obstacle=self._locator.yours.obstacle() or theirs.obstacle(),
            reference=other,
            has_generator=request.generator is not None,
            pairing=pairing,
        )

    def settle(self, diagnosis: CompareDiagnosis, stop: threading.Event) -> CompareDiagnosis:
        """Confirms the cause if it can, and then finds the departure again."""
        return look_again(confirm(diagnosis, stop), stop, self._by_mended_copy)

    def _by_mended_copy(
        self, diagnosis: CompareDiagnosis, edit: Edit, stop: threading.Event
    ) -> CompareDiagnosis | None:
        assert self._locator
        with open_copy(diagnosis, stop, edit) as session:
            trials = list(session.attempt(trial.problem for trial in self._locator.yours.trials))
            mended = _recorded(session, trials)
        found = None if stop.is_set() else self._locator.locate_by(mended)
        return replace(diagnosis, pairing=found[0], blame=found[1]) if found else None


def _recorded(session: Session, trials: list[Trial]) -> RecordedProgram:
    return RecordedProgram(session.runner.program, session.runner.scratch, trials, session.timeout)


def _right(trial: Trial) -> Trial:
    """The same case, as the reference answered it."""
    outcome = replace(trial.outcome, fault=None, answer=trial.problem.survey.answer)
    return Trial(trial.problem, outcome)
