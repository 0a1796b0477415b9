"""Runs the judge for `check` and `debug`, under a progress bar."""

from collections.abc import Callable
from contextlib import nullcontext

from gridviz.cli import output
from gridviz.cli.progress import progress_bar
from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.judge.build import Build
from gridviz.judge.check import Finding, Plan
from gridviz.judge.job import Job, Result, examine, open_session
from gridviz.judge.program import CompileError, Solution
from gridviz.judge.session import Session


def count_of(cases: int | None) -> int | None:
    if cases is not None and cases < 0:
        raise UserError(say("--cases is {count}; expected a number from 0", count=cases))
    return cases


def judge(
    job: Job,
    plan: Plan,
    work: Callable[[Session], Result] | None = None,
    build: Build | None = None,
) -> Result:
    """Examines the solution, or does other `work` on it. Without a `build`, it is read afresh."""
    with nullcontext(build) if build else Build(job.path, job.tools) as built:
        tell_numbering(built.solution)
        try:
            with (
                progress_bar() as progress,
                open_session(job, built.solution, progress, built.program(progress)) as session,
            ):
                return work(session) if work else examine(job, plan, session)
        except CompileError as error:
            return Result(job, plan, built.solution, Finding(()), compile_error=error.abridged())


def tell_numbering(solution: Solution) -> None:
    if solution.numbering:
        output.inform(solution.numbering)


def warn(result: Result) -> None:
    for caveat in result.caveats:
        place = say("line {number}", number=caveat.line) + ": " if caveat.line else ""
        output.warn(place + printable(caveat.message))
