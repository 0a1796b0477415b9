"""A folder for copies, builds and runs."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gridviz.core.signals import exiting_on_signals

_WRITING = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0) | getattr(os, "O_NOFOLLOW", 0)

_removals: dict[Path, ExitStack] = {}
"""What is to end along with each folder that is in use."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A new folder. It is removed afterwards, even if the process is told to stop."""
    with (
        exiting_on_signals(),
        tempfile.TemporaryDirectory(prefix="gridviz-", ignore_cleanup_errors=True) as folder,
        ExitStack() as removal,
    ):
        _removals[path := Path(folder)] = removal
        try:
            yield path
        finally:
            del _removals[path]


def removal_of(folder: Path) -> ExitStack | None:
    """What is closed as the scratch folder that holds this one is removed. None if none does."""
    return next(filter(None, map(_removals.get, (folder, *folder.parents))), None)


def write_over(path: Path | str, data: bytes) -> None:
    """Gives a file this content. One that is emptied first may be sent to the disk at once."""
    number = os.open(path, _WRITING, 0o666)
    try:
        written = 0
        while written < len(data):
            written += os.write(number, data[written:])
        os.ftruncate(number, written)
    finally:
        os.close(number)
