"""What a program needs beside its own file and the standard library, which is all a judge has.

A name in the source proves nothing, since it may stand under `#ifdef LOCAL` or in a `try`. So the
program is run without what it names.
"""

import re
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from gridviz.core.language import printable, say
from gridviz.judge.session import Session
from gridviz.languages import code_of, language_of
from gridviz.problems.caveats import Caveat, Rejection
from gridviz.processes.outcome import Outcome, Verdict
from gridviz.processes.program import Solution
from gridviz.processes.runner import Runner

_CASES = 4


def import_warnings(session: Session) -> Iterator[Caveat]:
    program = session.runner.program
    if remark := language_of(program).remark(program):
        yield Caveat("python-version", remark, Rejection.NO)
    yield from _packages(session)
    yield from _siblings(session)


def _packages(session: Session) -> Iterator[Caveat]:
    """A warning if it needs a package. Only a judge with official limits is known to have none."""
    program = session.runner.program
    if (packages := language_of(program).packages(program)) is None:
        return
    if (crash := _failed_import(session, session.runner.beside(packages.without))) is None:
        return
    names = printable(", ".join(packages.names))
    if session.problem.limits:
        message = say(
            "the program imports {names}, but a judge has only the standard library", names=names
        )
        yield Caveat("imports-package", message, Rejection.YES, crash.line)
    else:
        message = say("the program imports {names}, which your judge may not have", names=names)
        yield Caveat("imports-package", message, Rejection.MAYBE, crash.line)


def _siblings(session: Session) -> Iterator[Caveat]:
    solution, siblings = session.runner.program.solution, session.runner.program.siblings
    if not siblings:
        return
    elsewhere = Path(tempfile.mkdtemp(dir=session.runner.scratch), solution.path.name)
    elsewhere.write_text(solution.source, encoding="utf-8")
    alone = session.rebuilt(replace(solution, path=elsewhere))
    if alone is None or _failed_import(session, alone):
        message = say(
            "the program uses other files of yours ({names}), but a judge takes one file only",
            names=printable(", ".join(siblings)),
        )
        yield Caveat("sibling-files", message, Rejection.YES, _first_mention(solution, siblings))


def _failed_import(session: Session, runner: Runner) -> Outcome | None:
    """A run, of the lightest cases that came to an end before, that cannot find a module."""
    ended = (t.case for t in session.trials if t.outcome.fault in (None, Verdict.RUNTIME_ERROR))
    lightest = sorted(ended, key=attrgetter("weight"))[:_CASES]
    outcomes = [outcome for _, outcome in runner.map(lightest, attrgetter("text"), session.terms())]
    missing = re.compile(runner.program.crash_words.missing_module)
    return next((outcome for outcome in outcomes if missing.search(outcome.error)), None)


def _first_mention(solution: Solution, files: tuple[str, ...]) -> int | None:
    """The first line that names one, as a module, a type or a path."""
    code, stems = code_of(solution), "|".join(re.escape(Path(file).stem) for file in files)
    if any(char in files[0] for char in "./"):
        for text, node in code.strings():
            if any(file in text for file in files):
                return code.line(node.start_byte)
    return next(iter(code.lines_with(rf"\b(?:{stems})\b")), None)
