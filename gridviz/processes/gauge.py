"""What a process takes of the machine, with all that it has started."""

import time
from contextlib import suppress

import psutil

BRIEF_SECONDS = 0.02
"""A run cannot take much in less, and to gauge every one would cost more than the runs."""
_SEARCH_SECONDS = 0.25
"""Finding children means listing every process, so it is done this seldom."""


class MemoryGauge:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._family: list[psutil.Process] = []
        """The process, and then its descendants as last found."""
        self._searched = time.monotonic()

    def resident_bytes(self) -> int:
        """The bytes that they hold now. A process that has ended holds none."""
        with suppress(psutil.Error):
            self._family = self._family or [psutil.Process(self._pid)]
            if time.monotonic() - self._searched > _SEARCH_SECONDS:
                first = self._family[0]
                self._family = [first, *first.children(recursive=True)]
                self._searched = time.monotonic()
        return sum(map(_resident_bytes, self._family))


def processor_seconds(pid: int) -> float:
    """The processor time that a process and its descendants have had. 0 once it has ended."""
    with suppress(psutil.Error):
        first = psutil.Process(pid)
        return sum(sum(each.cpu_times()[:4]) for each in (first, *first.children(recursive=True)))
    return 0


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0
