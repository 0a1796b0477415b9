"""A diagnosed program built once more, as it is or mended."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridviz.diagnose.blame import Edit
from gridviz.diagnose.compiled.builds import Builder
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.mended import mended
from gridviz.judge.languages import prepare
from gridviz.judge.languages.java import Java
from gridviz.judge.languages.native import Native
from gridviz.judge.runner import Runner
from gridviz.judge.session import Session
from gridviz.record.stopping import stopped_by


@contextmanager
def open_copy(diagnosis: Diagnosis, stop: threading.Event, *edits: Edit) -> Iterator[Session]:
    """Raises `Cancelled`. It is quicker than the judge's build, which adds checks."""
    job, solution = diagnosis.result.job, (diagnosis.program or diagnosis.result).solution
    with tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        if isinstance(diagnosis.program, Native | Java):
            program = Builder(diagnosis.program, scratch).alone(edits, stop.is_set)
        else:
            program = prepare(mended(solution, *edits), job.tools, scratch)
        with stopped_by(stop, scratch), Runner(program, scratch) as runner:
            yield Session(job.game, runner, job.timeout, lambda *_: None)
