"""One solution to judge: from its file to a verdict, with warnings and a hint."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from gridviz.core.errors import UserError
from gridviz.core.game import AnyGame
from gridviz.core.language import say
from gridviz.core.source import display_name
from gridviz.judge.build import Build, scratch_folder
from gridviz.judge.check import Finding, Plan, check
from gridviz.judge.hints import Hint, hint_for, too_slow
from gridviz.judge.imports import import_warnings
from gridviz.judge.languages import Toolchain, prepare
from gridviz.judge.memory import memory_warnings
from gridviz.judge.outcome import Verdict
from gridviz.judge.problems import Problem, Trial, exam_of, is_official
from gridviz.judge.program import CompileError, Program, Solution
from gridviz.judge.runner import Runner
from gridviz.judge.sanitizers import Inspection, inspect, with_line
from gridviz.judge.session import Progress, Session
from gridviz.judge.warnings import Caveat, Rejection

T = TypeVar("T")


@dataclass(frozen=True)
class Job:
    """What the user has asked to have judged."""

    game: AnyGame
    path: str
    tools: Toolchain
    timeout: float

    def __post_init__(self) -> None:
        exam_of(self.game)
        require_timeout(self.timeout)


def require_timeout(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise UserError(say("--timeout is {seconds:g}; expected seconds above 0", seconds=seconds))


@dataclass(frozen=True)
class Result:
    job: Job
    plan: Plan
    solution: Solution
    finding: Finding
    warnings: Sequence[Caveat] = ()
    faults: Sequence[Caveat] = ()
    """The warnings that are about lines of the source, or about what a compiler's checks found."""
    hint: Hint | None = None
    compile_error: str | None = None

    @property
    def verdict(self) -> Verdict:
        if self.compile_error is not None:
            return Verdict.COMPILE_ERROR
        if self.finding.failure:
            return self.finding.failure.verdict
        return Verdict.REJECTED if self.rejection == Rejection.YES else Verdict.PASSED

    @property
    def passed(self) -> bool:
        """Whether every answer was right. A judge may reject the program even so."""
        return self.verdict in (Verdict.PASSED, Verdict.REJECTED)

    @property
    def failure_to_trace(self) -> Trial | None:
        """The failure, unless it is only that of being too slow, which no step would show."""
        return None if self.finding.overrun else self.finding.failure

    @property
    def caveats(self) -> list[Caveat]:
        return [*self.warnings, *self.faults]

    @property
    def rejection(self) -> Rejection:
        return max((caveat.rejection for caveat in self.caveats), default=Rejection.NO)


@contextmanager
def open_session(
    job: Job, solution: Solution, progress: Progress, built: Program | None = None
) -> Iterator[Session]:
    """Compiles it, unless it is `built` already. Raises `CompileError`."""
    with scratch_folder() as scratch:
        progress(say("Compiling"), 0, None)
        with Runner(built or prepare(solution, job.tools, scratch), scratch) as runner:
            yield Session(job.game, runner, job.timeout, progress)


def judge(
    job: Job, plan: Plan, build: Build, progress: Progress, work: Callable[[Job, Plan, Session], T]
) -> T | Result:
    """What `work`, such as `examine`, finds. For a program that does not compile, that result."""
    try:
        with open_session(job, build.solution, progress, build.program(progress)) as session:
            return work(job, plan, session)
    except CompileError as error:
        return Result(job, plan, build.solution, Finding(()), compile_error=error.abridged())


def examine(job: Job, plan: Plan, session: Session) -> Result:
    """All of `check`. A case of the user's that is past the limits can only cause a warning."""
    official = [problem for problem in plan.own if is_official(job.game, problem.text)]
    result = conclude(job, plan, session, check(session, replace(plan, own=official)))
    rest = _unofficial(session, [problem for problem in plan.own if problem not in official])
    return replace(result, warnings=[*result.warnings, *rest])


def conclude(
    job: Job, plan: Plan, session: Session, finding: Finding, *, has_rules: bool = True
) -> Result:
    """What a search has found, with the line of a crash, a hint and the warnings."""
    hint = None
    if finding.overrun:
        hint = too_slow(session, finding.overrun)
    elif finding.failure and plan.shrinks:
        failure = with_line(session, finding.failure)
        finding = replace(finding, failure=failure)
        hint = None if finding.model else hint_for(session, failure, has_rules=has_rules)
    crashed = finding.failure and finding.failure.outcome.fault and not finding.overrun
    is_sought = not crashed if plan.shrinks else not finding.failure
    hidden, skipped = inspect(session) if is_sought else Inspection()
    found = [*finding.warnings, *import_warnings(session), *memory_warnings(session), *skipped]
    faults = [*(each for each in found if each.line), *hidden]
    warnings = [each for each in found if not each.line]
    return Result(job, plan, session.solution, finding, warnings, faults, hint)


def _unofficial(session: Session, problems: Sequence[Problem]) -> Iterator[Caveat]:
    if failed := [_name(trial.problem) for trial in session.attempt(problems) if trial.failed]:
        message = say(
            "{name}: the program fails this case, which does not count, being past the limits",
            name=", ".join(failed),
        )
        yield Caveat("fails-past-limits", message, Rejection.NO)


def _name(problem: Problem) -> str:
    return display_name(problem.path or "-") + (f" #{problem.number}" if problem.number else "")
