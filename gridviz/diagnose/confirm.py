"""Looks for an edit of one line after which the program passes, and so proves the cause."""

import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

from gridviz.diagnose.cause import Cause, Edit, Link
from gridviz.diagnose.diagnosis import Diagnosis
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
    """The same diagnosis, if there is no such edit or `stop` is set first."""
    trials = [*filter(None, [diagnosis.trial]), *diagnosis.result.finding.trials]
    is_editable = diagnosis.is_python and diagnosis.result.job.tools.command is None
    if stop.is_set() or not (is_editable and diagnosis.is_wrong and any(t.failed for t in trials)):
        return diagnosis
    try:
        with tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as scratch:
            edit = _search(diagnosis, trials, Path(scratch), stop)
    except (Stopped, OSError):  # Out of disk, say. The diagnosis stands without a proof.
        return diagnosis
    return replace(diagnosis, cause=_proved(diagnosis, edit)) if edit else diagnosis


def _search(
    diagnosis: Diagnosis, trials: list[Trial], scratch: Path, stop: threading.Event
) -> Edit | None:
    solution = diagnosis.result.solution
    program = prepare(solution, diagnosis.result.job.tools, scratch)
    deadline = time.monotonic() + SEARCH_SECONDS

    def is_over() -> bool:
        return stop.is_set() or time.monotonic() > deadline

    source = Source(solution)
    sieve = Sieve(program, source, trials, scratch, is_over)
    suspects = diagnosis.cause.suspects if diagnosis.cause else ()
    proof = Proof(diagnosis, program.cases, stop)
    for survivor in sieve.survivors(candidates(source, suspects, sieve.lines_run(), is_over)):
        line, text = survivor.edit
        lines = [*source.lines[: line - 1], text, *source.lines[line:]]
        write_copy(solution, "\n".join(lines), Path(program.python[1]))
        failure = proof.failure(program, scratch)
        if failure is None:
            return survivor.edit
        sieve.add(failure)
    return None


def _proved(diagnosis: Diagnosis, edit: Edit) -> Cause:
    is_missing = "\n" in edit.text
    if cause := diagnosis.cause:
        return replace(cause, chain=cause.chain_to(edit.line), edit=edit, is_missing=is_missing)
    step = diagnosis.departure.step if diagnosis.departure else 0
    return Cause([Link(edit.line, step, "")], [edit.line], edit, is_missing=is_missing)
