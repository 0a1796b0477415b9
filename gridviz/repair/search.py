"""Looks for an edit of one line after which the program passes, and so confirms the cause."""

import tempfile
import threading
from collections.abc import Generator, Sequence
from pathlib import Path
from typing import NamedTuple

from gridviz.judge.job import Result
from gridviz.languages import language_of
from gridviz.languages.editing.edit import Edit
from gridviz.problems.cases import Trial
from gridviz.processes.program import Program
from gridviz.repair.budget import StoppedBecause as StoppedBecause
from gridviz.repair.verify import Verifier


class Repair(NamedTuple):
    """How a search for a fix ended."""

    stopped_because: StoppedBecause
    edit: Edit | None = None
    """The fix. Without one, perhaps an edit that fixes the case shown, whose line is likely."""


def repairs(
    program: Program,
    result: Result,
    shown: Trial,
    suspects: Sequence[int],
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
        verifier = Verifier(result, shown, program.cases, Path(folder), stop)
        searcher = Searcher(editor, verifier, [shown, *result.finding.trials], suspects, stop)
        while True:
            yield (repair := Repair(*searcher.go_on(effort)))
            if repair.stopped_because in (StoppedBecause.FIXED, StoppedBecause.EXHAUSTED):
                return
            effort = 2 * effort or 1
