"""A program built once more, with edits."""

import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gridviz.judge.session import Session
from gridviz.languages import language_of
from gridviz.languages.editing.edit import Edit
from gridviz.processes.runner import Runner
from gridviz.processes.stopping import stopped_by


@contextmanager
def open_copy(session: Session, stop: threading.Event, edits: Sequence[Edit]) -> Iterator[Session]:
    """A session of the edited copy. It lacks the judge's checks. Raises `Cancelled`."""
    program, scratch = session.runner.program, Path(tempfile.mkdtemp(dir=session.runner.scratch))
    editor_type = language_of(program).editor()
    assert editor_type
    copy = editor_type(program, scratch, stop.is_set).build(edits)
    with stopped_by(stop, scratch), Runner(copy, scratch) as runner:
        yield Session(session.problem, runner, session.timeout)
