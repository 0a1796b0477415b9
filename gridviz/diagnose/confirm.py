"""Looks for an edit of one line after which the program passes, and so proves the cause."""

import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from gridviz.core.errors import UserError
from gridviz.diagnose.blame import Blame, ChainLink, Edit
from gridviz.diagnose.candidates import Search
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.proof import Proof
from gridviz.diagnose.python.search import PythonSearch
from gridviz.judge.languages import prepare
from gridviz.judge.languages.java import Java
from gridviz.judge.languages.native import Native
from gridviz.judge.problems import Trial
from gridviz.record.compiled.parsing import is_installed
from gridviz.record.stopping import Cancelled

D = TypeVar("D", bound=Diagnosis)

SEARCH_SECONDS = 4.0
"""A proof that is under way by then is still finished. With 0 there is no search."""


def confirm(diagnosis: D, stop: threading.Event) -> D:
    """With the edit, or else with why the search ended. Unchanged if `stop` is set first.

    An edit that mends the small cases but not all proves nothing, yet its line is the likeliest.
    So is that of a statement which has to be moved, since that takes two lines.
    """
    trials = [*filter(None, [diagnosis.trial]), *diagnosis.result.finding.trials]
    has_failure = diagnosis.is_wrong and any(trial.failed for trial in trials)
    if stop.is_set() or not (has_failure and SEARCH_SECONDS):
        return diagnosis
    deadline = time.monotonic() + _seconds(diagnosis, trials)

    def is_over() -> bool:
        return stop.is_set() or time.monotonic() > deadline

    try:
        with tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as folder:
            search = _search_for(diagnosis, trials, Path(folder), is_over, stop)
            if search is None:
                return diagnosis
            edit, is_proved = _best_edit(search, diagnosis, trials, Path(folder), stop)
    except (Cancelled, OSError, UserError):  # Out of disk, say. The diagnosis stands unproved.
        return diagnosis
    if edit and is_proved:
        blame = replace(_blame_at(diagnosis, edit), edit=edit)
        return replace(diagnosis, blame=blame, no_edit=None)
    if stop.is_set():
        return diagnosis
    if edit and diagnosis.blame:
        diagnosis = replace(diagnosis, blame=_blame_at(diagnosis, edit))
    return replace(diagnosis, no_edit="out of time" if is_over() else "none found")


def _seconds(diagnosis: Diagnosis, trials: list[Trial]) -> float:
    """Twice as long where edits have to be compiled.

    And twice again if only long cases fail, since each harmless edit then has one to sit through.
    """
    is_compiled = isinstance(diagnosis.program, Native | Java)
    is_slow = all(trial.problem.large for trial in trials if trial.failed)
    return SEARCH_SECONDS * (2 if is_compiled else 1) * (2 if is_slow else 1)


def _search_for(
    diagnosis: Diagnosis,
    trials: list[Trial],
    scratch: Path,
    is_over: Callable[[], bool],
    stop: threading.Event,
) -> Search | None:
    """That of its language, if there is one."""
    program, result = diagnosis.program, diagnosis.result
    if program and program.python:
        program = prepare(program.solution, result.job.tools, scratch)
        return PythonSearch(program, trials, scratch, is_over)
    if isinstance(program, Native | Java) and is_installed():
        from gridviz.diagnose.compiled.search import CompiledSearch

        return CompiledSearch(program, trials, scratch, is_over, stop.is_set)
    return None


def _best_edit(
    search: Search, diagnosis: Diagnosis, trials: list[Trial], scratch: Path, stop: threading.Event
) -> tuple[Edit | None, bool]:
    """An edit that is proved, or else the first that mends the case shown; and which it is."""
    assert diagnosis.program
    suspects = diagnosis.blame.suspects if diagnosis.blame else ()
    proof, first = Proof(diagnosis, diagnosis.program.cases, stop), None
    shown = next(trial for trial in trials if trial.failed)
    with closing(search.survivors(suspects)) as survivors:
        for edit, program, is_whole in survivors:
            failure = proof.failure(program, scratch)
            if failure is None:
                return edit, is_whole
            if failure.problem.text != shown.problem.text:
                first = first or edit
            search.add(failure)
    return first, False


def _blame_at(diagnosis: Diagnosis, edit: Edit) -> Blame:
    is_missing = "\n" in edit.text
    if blame := diagnosis.blame:
        suspects = list(dict.fromkeys([edit.line, *blame.suspects]))
        chain = blame.chain_to(edit.line)
        return replace(blame, chain=chain, suspects=suspects, is_missing=is_missing)
    step = diagnosis.departure.step if diagnosis.departure else 0
    return Blame([ChainLink(edit.line, step, "")], [edit.line], is_missing=is_missing)
