"""Looks for an edit of one line after which the program passes, and so proves the cause."""

import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

from gridviz.diagnose.cause import Cause, Edit, Link
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.mended import mended
from gridviz.diagnose.proof import Proof, Stopped
from gridviz.diagnose.python.candidates import candidates
from gridviz.diagnose.python.sieve import Sieve
from gridviz.diagnose.python.source import Source
from gridviz.judge.languages import prepare
from gridviz.judge.languages.tools import write_copy
from gridviz.judge.problems import Trial

SEARCH_SECONDS = 4.0
"""A proof that is under way by then is still finished."""


def confirm(diagnosis: Diagnosis, stop: threading.Event) -> Diagnosis:
    """The same diagnosis, if no edit helps or `stop` is set first.

    An edit that mends the small cases but not all proves nothing, yet its line is the likeliest.
    """
    trials = [*filter(None, [diagnosis.trial]), *diagnosis.result.finding.trials]
    is_editable = diagnosis.is_python and diagnosis.result.job.tools.command is None
    if stop.is_set() or not (is_editable and diagnosis.is_wrong and any(t.failed for t in trials)):
        return diagnosis
    try:
        with tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as scratch:
            edit, is_proved = _search(diagnosis, trials, Path(scratch), stop)
    except (Stopped, OSError):  # Out of disk, say. The diagnosis stands without a proof.
        return diagnosis
    if edit and is_proved:
        return replace(diagnosis, cause=replace(_cause_at(diagnosis, edit), edit=edit))
    if edit and diagnosis.cause and not stop.is_set():
        return replace(diagnosis, cause=_cause_at(diagnosis, edit))
    return diagnosis


def _search(
    diagnosis: Diagnosis, trials: list[Trial], scratch: Path, stop: threading.Event
) -> tuple[Edit | None, bool]:
    """An edit that is proved, or else the first that got as far as a proof."""
    solution = diagnosis.result.solution
    program = prepare(solution, diagnosis.result.job.tools, scratch)
    deadline = time.monotonic() + _seconds(trials)

    def is_over() -> bool:
        return stop.is_set() or time.monotonic() > deadline

    source = Source(solution)
    sieve = Sieve(program, source, trials, scratch, is_over)
    suspects = diagnosis.cause.suspects if diagnosis.cause else ()
    proof, first = Proof(diagnosis, program.cases, stop), None
    for survivor in sieve.survivors(candidates(source, suspects, sieve.lines_run(), is_over)):
        write_copy(solution, mended(solution, survivor.edit).source, Path(program.python[1]))
        failure = proof.failure(program, scratch)
        if failure is None:
            return survivor.edit, True
        first = first or survivor.edit
        sieve.add(failure)
    return first, False


def _seconds(trials: list[Trial]) -> float:
    """Longer if only long cases fail, since each harmless edit then has one to sit through."""
    is_slow = all(trial.problem.large for trial in trials if trial.failed)
    return SEARCH_SECONDS * (2 if is_slow else 1)


def _cause_at(diagnosis: Diagnosis, edit: Edit) -> Cause:
    is_missing = "\n" in edit.text
    if cause := diagnosis.cause:
        suspects = list(dict.fromkeys([edit.line, *cause.suspects]))
        chain = cause.chain_to(edit.line)
        return replace(cause, chain=chain, suspects=suspects, is_missing=is_missing)
    step = diagnosis.departure.step if diagnosis.departure else 0
    return Cause([Link(edit.line, step, "")], [edit.line], is_missing=is_missing)
