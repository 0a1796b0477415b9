"""A program built once more, with edits."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridviz.blame.blame import Edit
from gridviz.judge.session import Session
from gridviz.languages import Toolchain, prepare
from gridviz.languages.c.build import Native
from gridviz.languages.compiled.edits.builds import Builder
from gridviz.languages.java.build import Java
from gridviz.processes.runner import Runner
from gridviz.processes.stopping import stopped_by
from gridviz.repair.edited import mended


@contextmanager
def open_copy(
    session: Session, tools: Toolchain, stop: threading.Event, *edits: Edit
) -> Iterator[Session]:
    """A session of the edited copy. It lacks the judge's checks. Raises `Cancelled`."""
    program, scratch = session.runner.program, Path(tempfile.mkdtemp(dir=session.runner.scratch))
    if isinstance(program, Native | Java):
        copy = Builder(program, scratch).alone(edits, stop.is_set)
    else:
        copy = prepare(mended(program.solution, *edits), tools, scratch)
    with stopped_by(stop, scratch), Runner(copy, scratch) as runner:
        yield Session(session.problem, runner, session.timeout)
