"""Notices that the user has saved a change to a program."""

from pathlib import Path
from time import monotonic

from gridviz.core.errors import UserError
from gridviz.languages import Toolchain, load_solution
from gridviz.processes.program import Solution

_SETTLING_SECONDS = 0.15
"""An editor may write in pieces, or move the old file away first. So long a lull ends a save."""


class Saves:
    """Watches a file by its path, which outlasts a save by renaming, and by its program's text.

    So a notebook's autosave is no change, and a save made during a run is not missed.
    """

    def __init__(self, solution: Solution, tools: Toolchain | None = None) -> None:
        self._path, self._tools = solution.path, tools
        self._ran = self._latest = solution.source
        self._stamp: object = None
        self._unread_since: float | None = None

    def has_changed(self) -> bool:
        """Whether it differs from the last run's. That costs one `stat`, unless it was written."""
        stamp, now = _stamp(self._path), monotonic()
        if stamp != self._stamp:
            self._stamp, self._unread_since = stamp, now
        if self._unread_since is not None and now - self._unread_since >= _SETTLING_SECONDS:
            self._unread_since = None
            self._latest = self._read() if stamp else self._ran
        return self._latest != self._ran

    def catch_up(self) -> None:
        """The file as it stands is about to be run."""
        self._ran = self._latest = self._read()

    def _read(self) -> str:
        try:
            return load_solution(str(self._path), self._tools).source
        except UserError as error:
            return str(error)  # That is news too, but only once.


def _stamp(path: Path) -> object:
    """What tells one save from another. None while the file is missing or empty."""
    try:
        status = path.stat()
    except OSError:
        return None
    if not status.st_size:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
