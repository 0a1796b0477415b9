"""Holds a program to the memory limit, and finds the line that takes it past."""

from collections.abc import Iterator
from dataclasses import replace

from gridviz.core.language import say
from gridviz.judge.session import Session
from gridviz.languages import language_of
from gridviz.problems.cases import Case
from gridviz.problems.caveats import Caveat, Rejection

_GENEROUS_MEGABYTES = 512
"""Worth a word where the official limit is not known."""


def memory_warnings(session: Session) -> Iterator[Caveat]:
    # A crash, such as a stack overflow, says nothing of what the fixed program would take.
    ended = [trial for trial in session.trials if not trial.outcome.fault]
    if not ended:
        return
    worst = max(ended, key=lambda trial: trial.outcome.memory)
    megabytes = worst.outcome.memory >> 20
    official, allowance = session.problem.limits, session.runner.program.allowance
    if official and allowance:
        limit, rejection = allowance.widen(official).megabytes, Rejection.YES
        message = say(
            "a case took {megabytes:,} MB, and the problem allows {limit:,} MB in {language}",
            megabytes=megabytes,
            limit=limit,
            language=allowance.language,
        )
    else:
        limit, rejection = _GENEROUS_MEGABYTES, Rejection.MAYBE
        message = say(
            "a case took {megabytes:,} MB, which may be more than your judge allows",
            megabytes=megabytes,
        )
    if megabytes > limit:
        session.progress(say("Finding the line"), 0, None)
        yield Caveat("memory", message, rejection, _line_past(limit, session, worst.case))


def _line_past(megabytes: int, session: Session, case: Case) -> int | None:
    """The line that takes the program past so much memory on this case, if it can be found."""
    program, terms = session.runner.program, replace(session.terms(), keep="stderr")
    return language_of(program).line_past_memory(
        program, megabytes, lambda capped: session.runner.beside(capped).run(case.text, terms)
    )
