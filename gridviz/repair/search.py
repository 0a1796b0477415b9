"""Looks for edits after which the program passes, and so confirms the cause."""

import tempfile
import threading
from collections.abc import Generator, Sequence
from pathlib import Path

from gridviz.judge.job import Result
from gridviz.languages import language_of
from gridviz.problems.cases import Trial
from gridviz.processes.program import Program
from gridviz.repair.budget import StoppedBecause
from gridviz.repair.fix import BoardCheck, Repair
from gridviz.repair.verify import Verifier


def repairs(
    program: Program,
    result: Result,
    shown: Trial,
    suspects: Sequence[int],
    boards: BoardCheck,
    effort: int,
    stop: threading.Event,
) -> Generator[Repair, None, None]:
    """How the search ends with this effort. If unfinished, it goes on with twice as much.

    Nothing where there is no failure to fix or no way to edit. No process is left running between
    one and the next. Raises `Cancelled`.
    """
    from gridviz.repair.searcher import Searcher  # With the rules, it is slow to import.

    editor_type = language_of(program).editor()
    if not editor_type or not any(trial.failed for trial in (shown, *result.finding.trials)):
        return
    with tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as folder:
        editor = editor_type(program, Path(folder), stop.is_set)
        verifier = Verifier(program, result, shown, Path(folder), stop)
        trials = [shown, *result.finding.trials]
        searcher = Searcher(editor, verifier, boards, trials, suspects, stop)
        while True:
            yield (repair := searcher.repair(effort))
            if repair.stopped_because in (StoppedBecause.FIXED, StoppedBecause.EXHAUSTED):
                return
            effort = 2 * effort or 1
