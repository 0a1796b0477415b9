"""All that `debug` finds out about a program."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

from gridviz.diagnose.blame import Blame, ChainLink, Edit
from gridviz.diagnose.comparison import Comparison, Origin
from gridviz.diagnose.departure import Departure
from gridviz.diagnose.follow import follow
from gridviz.diagnose.models import agreeing
from gridviz.diagnose.recorded import NotRecorded
from gridviz.diagnose.suspects import find_blame
from gridviz.judge.check import Plan
from gridviz.judge.hints import Hint
from gridviz.judge.job import Job, Result, examine
from gridviz.judge.models import Model
from gridviz.judge.outcome import Verdict
from gridviz.judge.problems import Problem, Trial
from gridviz.judge.program import Program
from gridviz.judge.sanitizers import with_line
from gridviz.judge.session import Session
from gridviz.judge.warnings import Rejection
from gridviz.record.recorder import can_record, getting_ready, needs_parser

_MOST_SUSPECTS = 3
_CASES_BESIDE_A_GIVEN_ONE = 10
"""One in so many of the usual cases are run, to learn the program from."""


@dataclass(frozen=True)
class Diagnosis:
    result: Result
    """Of the check."""
    trial: Trial | None = None
    """The case to show: the one given, or else one that fails."""
    comparison: Comparison | None = None
    blame: Blame | None = None
    program: Program | None = field(default=None, compare=False, kw_only=True)
    """It tells how to build the solution again. Its own files may be gone."""
    obstacle: str = field(default="", kw_only=True)
    """Why it was not recorded, if there is something to be said about that."""
    no_edit: Literal["out of time", "none found"] | None = field(default=None, kw_only=True)
    """Why the search for an edit confirmed no cause, once it has ended so."""

    @property
    def departure(self) -> Departure | None:
        return self.comparison.departure if self.comparison else None

    @property
    def is_wrong(self) -> bool:
        return self.trial.failed or bool(self.departure) if self.trial else not self.result.passed

    @property
    def verdict(self) -> Verdict:
        verdict = self.trial.verdict if self.trial else self.result.verdict
        if verdict == Verdict.PASSED and self.departure:
            return Verdict.WRONG_ANSWER
        is_refused = verdict == Verdict.PASSED and self.result.rejection == Rejection.YES
        return Verdict.REJECTED if is_refused else verdict

    @cached_property
    def model(self) -> Model | None:
        return agreeing(self.result.finding.model, self.comparison) if self.is_wrong else None

    @property
    def traced(self) -> bool:
        return self.comparison is not None and self.comparison.origin != Origin.MODEL

    @property
    def seeks_cause(self) -> bool:
        return self.is_wrong and self.program is not None and can_record(self.program)

    @property
    def hint(self) -> Hint | None:
        """What is wrong with how the program reads or prints, if that explains the failure."""
        hint = self.result.hint
        return hint if hint and self.is_wrong and not hint.may_be_rules else None

    @property
    def edit(self) -> Edit | None:
        return self.blame.edit if self.blame else None

    @property
    def cause(self) -> int | None:
        """The line that we stand behind: an edit of it passes, or a hint has caught it at fault."""
        return self.edit.line if self.edit else self.hint.line if self.hint else None

    @property
    def suspects(self) -> Sequence[int]:
        """A few lines, the likeliest first.

        The ranking knows nothing of a named mistake or a hint, and could contradict them. Beside
        those there is only the cause.
        """
        if self.model or self.hint:
            return [self.cause] if self.cause else []
        return self.blame.suspects[:_MOST_SUSPECTS] if self.blame else []

    @property
    def chain(self) -> Sequence[ChainLink]:
        """The statements from where the fault shows to the first suspect, if there is one."""
        if self.cause and not self.edit:
            return [ChainLink(self.cause, 0, "")]
        chain = self.blame.chain if self.blame else ()
        return chain if self.suspects else chain[:1]

    @property
    def line(self) -> int | None:
        """Where the fault shows."""
        if self.chain:
            return self.chain[0].line
        return self.trial.outcome.line if self.trial else None


D = TypeVar("D", bound=Diagnosis)


def diagnose(job: Job, plan: Plan, session: Session, given: Problem | None) -> Diagnosis:
    """Without a `given` case, a failing one is found and shrunk."""
    with getting_ready(session.runner.program, session.runner.scratch):
        if given is None:
            result = examine(job, plan, session)
            trial = result.failure_to_trace
        else:
            result, trial = _examine_beside(given, job, plan, session)
    comparison = follow(session, trial or session.trials[0], result.finding.model)
    if comparison and result.passed and not (trial and trial.failed):
        # A program that fails no case keeps its state in its own way, which is no departure.
        comparison = replace(comparison, departure=None)
    program, blame, obstacle = session.runner.program, None, ""
    # For a language that is never recorded, the lines to print are all the advice there is.
    if trial and (program.python or needs_parser(program)):
        try:
            blame = find_blame(session, trial, comparison)
        except NotRecorded as error:
            obstacle = str(error)
    return Diagnosis(result, trial, comparison, blame, program=program, obstacle=obstacle)


def _examine_beside(given: Problem, job: Job, plan: Plan, session: Session) -> tuple[Result, Trial]:
    cases = session.runner.program.cases // _CASES_BESIDE_A_GIVEN_ONE
    result = examine(job, replace(plan, cases=cases, shrinks=False), session)
    # Only now is it settled which copy is judged, and whether that gets a file.
    trial = with_line(session, next(session.attempt([given])))
    session.trials.pop()  # It may be past the official limits, where no mistake is modelled.
    model = result.finding.model
    if model and (trial.outcome.fault or not trial.gave(model.answer(given.case))):
        result = replace(result, finding=replace(result.finding, model=None))
    return result, trial


def diagnose_again(
    before: Diagnosis, run: Callable[[Job, Problem | None, int], Diagnosis]
) -> Diagnosis:
    """After an edit. The same case comes first, so that one fault can be mended at a time."""
    assert before.trial
    job, problem, seed = before.result.job, before.trial.problem, before.result.plan.seed
    fresh = run(job, problem, seed)
    # A case of the user's own that never failed is one that they only want to watch.
    is_mended = fresh.trial and not fresh.is_wrong and (before.is_wrong or problem.path is None)
    return run(job, None, seed) if is_mended else fresh
