"""Holds a program to the memory limit, and finds the line that takes it past."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gridviz.core.language import say
from gridviz.judge.session import Session
from gridviz.judge.timing import under_ulimit
from gridviz.languages.c.build import Native
from gridviz.languages.c.reports import reported_line
from gridviz.languages.code import code_of, line_at
from gridviz.languages.java.build import Java
from gridviz.languages.tools import run_tool
from gridviz.problems.cases import Case
from gridviz.problems.caveats import Caveat, Rejection
from gridviz.processes.outcome import Verdict
from gridviz.processes.program import CompileError

_GENEROUS_MEGABYTES = 512
"""Worth a word where the official limit is not known."""


def memory_warnings(session: Session) -> Iterator[Caveat]:
    # A crash, such as a stack overflow, says nothing of what the mended program would take.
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
    """The line on which a run that is refused more than so much stops, if one can be."""
    program = session.runner.program
    if isinstance(program, Native):
        if program.image_bytes >> 20 > megabytes // 2:
            return _largest_array(program)
        return _large_allocation(megabytes // 2, program, session, case)
    if isinstance(program, Java):
        rest = program.command[len(program.java) :]
        program = replace(program, command=(*program.java, f"-Xmx{megabytes}m", *rest))
    elif program.python and sys.platform == "linux":
        program = under_ulimit(program, f"-v {megabytes << 10}")
    else:
        return None
    outcome = session.runner.beside(program).run(case.text, session.terms())
    return outcome.line if outcome.fault == Verdict.MEMORY_LIMIT else None


def _largest_array(program: Native) -> int | None:
    """The line that declares it, where there is an `nm` that knows sizes."""
    with suppress(CompileError):
        symbols = run_tool([shutil.which("nm") or "nm", "-C", "--size-sort", program.command[0]])
        for name in re.findall(r"(\w+)(?:\.\d+)?\s*\Z", symbols):
            if declared := re.search(rf"\b{name}\s*\[", code_of(program.solution)):
                return line_at(program.solution, declared.start())
    return None


def _large_allocation(megabytes: int, program: Native, session: Session, case: Case) -> int | None:
    """The line that asks for more than so much at once, as the address sanitizer reports it."""
    checked = program.instrumented()
    if not isinstance(checked, Native):
        return None
    options = f"{checked.variables.get('ASAN_OPTIONS', '')}:max_allocation_size_mb={megabytes}"
    capped = replace(checked, variables={**checked.variables, "ASAN_OPTIONS": options})
    terms = replace(session.terms(), keep="stderr")
    report = session.runner.beside(capped).run(case.text, terms).kept.decode(errors="replace")
    return reported_line(capped, report) if "allocation size" in report else None
