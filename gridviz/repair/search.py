"""Looks for an edit of one line after which the program passes, and so proves the cause."""

import tempfile
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gridviz.blame.blame import Edit
from gridviz.judge.job import Result
from gridviz.languages.c.build import Native
from gridviz.languages.java.build import Java
from gridviz.languages.python.build import PythonProgram, prepare_python
from gridviz.languages.python.edits.search import PythonSearch
from gridviz.problems.cases import Trial
from gridviz.processes.program import Program
from gridviz.processes.stopping import Cancelled
from gridviz.repair.candidates import Search
from gridviz.repair.verify import Proof

SEARCH_SECONDS = 4.0
"""A proof that is under way by then is still finished."""


class StoppedBecause(StrEnum):
    FIXED = "fixed"
    EXHAUSTED = "exhausted"
    BUDGET = "budget"
    WATCHDOG = "watchdog"


class Repair(NamedTuple):
    """How a search for a fix ended."""

    stopped_because: StoppedBecause
    edit: Edit | None = None
    """The fix. Without one, perhaps an edit that mends the case shown, whose line is likely."""


def repairs(
    program: Program,
    result: Result,
    shown: Trial,
    suspects: Sequence[int],
    effort: int,
    stop: threading.Event,
) -> Generator[Repair, None, None]:
    """How the search ends with this effort. If it had not finished, the next goes twice as far.

    Nothing where there is no failure to mend or no way to edit. Raises `Cancelled`.
    """
    trials = [shown, *result.finding.trials]
    if not any(trial.failed for trial in trials):
        return
    while True:
        deadline = time.monotonic() + effort * _seconds(program, trials)

        def is_over(deadline: float = deadline) -> bool:
            return stop.is_set() or time.monotonic() >= deadline

        with tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as folder:
            search = _search_for(program, result, trials, Path(folder), is_over, stop)
            if search is None:
                return
            proof = Proof(result, shown, program.cases, stop)
            edit, is_proved = None, False
            if effort:
                edit, is_proved = _best_edit(search, proof, trials, suspects, Path(folder))
        if stop.is_set():
            raise Cancelled
        if is_proved or not is_over():
            yield Repair(StoppedBecause.FIXED if is_proved else StoppedBecause.EXHAUSTED, edit)
            return
        yield Repair(StoppedBecause.BUDGET, edit)
        effort = 2 * effort or 1


def _seconds(program: Program, trials: list[Trial]) -> float:
    """Twice as long where edits have to be compiled.

    And twice again if only long cases fail, since each harmless edit then has one to sit through.
    """
    is_compiled = isinstance(program, Native | Java)
    is_slow = all(trial.case.large for trial in trials if trial.failed)
    return SEARCH_SECONDS * (2 if is_compiled else 1) * (2 if is_slow else 1)


def _search_for(
    program: Program,
    result: Result,
    trials: list[Trial],
    scratch: Path,
    is_over: Callable[[], bool],
    stop: threading.Event,
) -> Search | None:
    """That of its language, if there is one."""
    if isinstance(program, PythonProgram):
        program = prepare_python(program.solution, scratch, program.interpreter)
        return PythonSearch(program, trials, scratch, is_over)
    if isinstance(program, Native | Java):
        from gridviz.languages.compiled.edits.search import CompiledSearch

        return CompiledSearch(program, trials, scratch, is_over, stop.is_set)
    return None


def _best_edit(
    search: Search, proof: Proof, trials: list[Trial], suspects: Sequence[int], scratch: Path
) -> tuple[Edit | None, bool]:
    """An edit that is proved, or else the first that mends the case shown; and which it is."""
    first = None
    shown = next(trial for trial in trials if trial.failed)
    with closing(search.survivors(suspects)) as survivors:
        for edit, program, is_whole in survivors:
            failure = proof.failure(program, scratch)
            if failure is None:
                return edit, is_whole
            if failure.case.text != shown.case.text:
                first = first or edit
            search.add(failure)
    return first, False
