"""Looks for an input on which the user's program and the reference differ."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice, takewhile

from gridviz.compare.reference import ReferenceProgram
from gridviz.compare.request import CompareRequest
from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.judge.check import GENERATING_SECONDS, Plan, find
from gridviz.judge.job import Job, Result, conclude
from gridviz.judge.outcome import Verdict
from gridviz.judge.problems import Problem, Trial
from gridviz.judge.session import LIMITS, Session
from gridviz.judge.shrink import shrink
from gridviz.judge.warnings import Caveat, Rejection

_EVIDENCE = 60
"""How many inputs are still tried after a failure, to learn the two programs from."""
_EVIDENCE_SECONDS = 3
_DROPPED_FOR_ONE = 9


def search(
    reference: ReferenceProgram,
    job: Job,
    session: Session,
    request: CompareRequest,
    first: Problem | None = None,
) -> Result:
    """`first` is tried before all else. Like a given input, it is shown as it is if it fails."""
    usual = min(session.runner.program.cases, reference.program.cases)
    wanted = usual if request.cases is None else request.cases
    first = first and reference.again(first)
    remarks: list[Caveat] = []

    def attempt() -> Trial | None:
        given = _try_given(session, reference.given, first)
        known = len(session.trials)
        with closing(_Supply(reference, request, wanted)) as supply:
            _try_made(reference, session, supply, known + wanted, given)
        made = session.trials[known:]
        # After a given input has failed, the time for new ones may simply have run out.
        shortfall = (
            _shortfall(reference, request, len(made)) if reference.dropped or not given else ()
        )
        remarks[:] = [*reference.remarks, *shortfall]
        if not session.trials:
            reason = remarks[-1].message if remarks else say("--cases 0 leaves no input to try")
            raise UserError(reason)
        reference.require_answers([trial.problem for trial in session.trials])
        if given:
            reference.require_undisputed(given)
        return given or _best_to_show(made)

    finding = find(session, attempt)
    given = [problem for problem in (first, *reference.given) if problem]
    made = [trial.problem for trial in finding.trials if trial.problem not in given]
    if finding.failure is None:
        _require_evidence(reference, request, made)
    elif finding.failure.problem not in given and not finding.overrun:
        _require_valid_inputs(reference, request, len(made))
        shrunk = shrink(session, finding.failure)
        finding = (
            finding if reference.misreads(shrunk.problem) else replace(finding, failure=shrunk)
        )
    plan = Plan(reference.given, request.seed, wanted)
    result = conclude(job, plan, session, finding, has_rules=False)
    return replace(result, warnings=[*remarks, *result.warnings])


def _require_evidence(
    reference: ReferenceProgram, request: CompareRequest, made: list[Problem]
) -> None:
    """Raises if new inputs were wanted, but the two were compared on none with an answer."""
    answers = {problem.survey.answer for problem in made} - {""}
    # C reads garbage without a murmur, just as it reads nothing.
    is_garbage = request.generator and len(made) > 1 and reference.answers_as_without_input(answers)
    if request.cases == 0 or (answers and not is_garbage):
        return
    cause = say("no new input could be made")
    if answers:
        cause = _fails_on_all(reference, say("it prints what it does with no input at all"))
    elif made or reference.dropped:
        cause = _fails_on_all(reference, say("it prints nothing") if made else reference.dropped[0])
    advice = say("Give --generator with a program that prints valid inputs.")
    if request.generator is not None:
        advice = say("Check that the generator prints valid inputs.")
    sentences = [
        say("So the search has found nothing out."),
        advice,
        say("With --cases 0, only the given inputs are compared."),
    ]
    raise UserError(f"{cause}\n{' '.join(sentences)}")


def _require_valid_inputs(reference: ReferenceProgram, request: CompareRequest, made: int) -> None:
    """Raises if nearly all varied inputs broke the reference, which discredits the rest too."""
    if request.generator is None and len(reference.dropped) >= _DROPPED_FOR_ONE * made:
        raise UserError(
            say(
                "the reference, {name}, fails on {count:,} of {total:,} varied inputs: {reason}\n"
                "So they break some promise of the statement, and a difference on the others "
                "shows nothing. Give --generator with a program that prints valid inputs.",
                name=reference.name,
                count=len(reference.dropped),
                total=len(reference.dropped) + made,
                reason=reference.dropped[0],
            )
        )


def _fails_on_all(reference: ReferenceProgram, reason: str) -> str:
    return say(
        "the reference, {name}, fails on every new input: {reason}",
        name=reference.name,
        reason=reason,
    )


class _Supply:
    """Made inputs with their answers. The reference runs ahead while the user's program runs."""

    def __init__(self, reference: ReferenceProgram, request: CompareRequest, wanted: int) -> None:
        self.deadline = time.monotonic() + GENERATING_SECONDS
        self.is_insistent = request.cases is not None
        """Whether each answered input renews the time, so that all that were asked for are made."""
        self._drafts = reference.drafts(request.seed, wanted)
        self._posed = reference.posed(takewhile(self._is_in_time, self._drafts))
        self._problems = islice(self._posed, wanted)

    def __iter__(self) -> Iterator[Problem]:
        for problem in self._problems:
            if self.is_insistent:
                self.deadline = time.monotonic() + GENERATING_SECONDS
            yield problem

    def hurry(self) -> None:
        self.deadline, self.is_insistent = time.monotonic() + _EVIDENCE_SECONDS, False

    def close(self) -> None:
        self._posed.close()
        self._drafts.close()

    def _is_in_time(self, _: str) -> bool:
        return time.monotonic() < self.deadline


def _try_given(session: Session, given: list[Problem], first: Problem | None) -> Trial | None:
    problems = [first, *(p for p in given if p.text != first.text)] if first else given
    for trial in _attempt(session, iter(problems), len(problems)):
        if trial.verdict in LIMITS:
            break  # The heavier ones would only be slower.
    return next((trial for trial in session.trials if trial.failed), None)


def _try_made(
    reference: ReferenceProgram, session: Session, supply: _Supply, total: int, given: Trial | None
) -> None:
    """Until one fails. Then briefly on, for evidence, and for a wrong answer if there is none."""

    def trials(timeout: float | None = None) -> Iterator[Trial]:
        """To ask how the reference reads an input takes some runs, so only failures are asked."""
        for trial in _attempt(session, iter(supply), total, timeout):
            if trial.failed and reference.misreads(trial.problem):
                session.trials[:] = [each for each in session.trials if each is not trial]
            else:
                yield trial

    enough = len(session.trials) + _EVIDENCE
    failure = given or next((trial for trial in trials() if trial.failed), None)
    if failure is None:
        return
    supply.hurry()
    is_settled = given is not None or failure.verdict == Verdict.WRONG_ANSWER
    for trial in trials(session.patience(failure.problem)):
        is_settled = is_settled or trial.verdict == Verdict.WRONG_ANSWER
        if is_settled and len(session.trials) >= enough:
            break


def _attempt(
    session: Session, problems: Iterator[Problem], total: int, timeout: float | None = None
) -> Generator[Trial, None, None]:
    for trial in session.attempt(problems, timeout):
        session.progress(say("Testing"), len(session.trials), total)
        yield trial


def _best_to_show(made: list[Trial]) -> Trial | None:
    """A wrong answer if there is one: right programs, too, crash or hang on an invalid input."""
    failures = [trial for trial in made if trial.failed]
    return min(failures, key=lambda trial: trial.verdict != Verdict.WRONG_ANSWER, default=None)


def _shortfall(reference: ReferenceProgram, request: CompareRequest, made: int) -> Iterator[Caveat]:
    """Some varied inputs are bound to be dropped, but not most, and none of a generator's."""
    name, dropped = reference.name, reference.dropped
    if dropped and not made:
        yield Caveat("no-new-inputs", _fails_on_all(reference, dropped[0]), Rejection.NO)
    elif dropped and (request.generator or len(dropped) > made):
        message = say(
            "the reference, {name}, fails on {count:,} of the new inputs, "
            "which were left out: {reason}",
            name=name,
            count=len(dropped),
            reason=dropped[0],
        )
        yield Caveat("reference-fails", message, Rejection.NO)
    elif not made and request.cases != 0:
        message = say("no new input could be made, so only the given ones were compared")
        yield Caveat("no-new-inputs", message, Rejection.NO)
