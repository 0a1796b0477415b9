"""A folder for copies, builds and runs."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridviz.core.signals import exiting_on_signals


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder. It is removed afterwards, even if the process is told to stop."""
    with (
        exiting_on_signals(),
        tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as folder,
    ):
        yield Path(folder)
