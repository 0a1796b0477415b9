"""Holds runs to the limits on time, memory and output."""

import math
import threading
import time
from contextlib import suppress
from pathlib import Path

from gridviz.processes.gauge import BRIEF_SECONDS, processor_seconds
from gridviz.processes.launch import Running
from gridviz.processes.outcome import Exit, Verdict
from gridviz.processes.program import FLOOD_MIB, MEMORY_MIB, OUTPUT_MIB

_WATCH_SECONDS = 0.02
_QUIET_SECONDS = 1
_FAIR_SHARE, _BUSIEST, _LOOK_SECONDS = 0.7, 8, 0.15
"""A run is owed this share of its timeout in processor time, within so many times the timeout."""
NEARLY_ALL_MEMORY = 0.9 * MEMORY_MIB * 2**20
_OUTPUTS = ("stdout", "stderr", "output.txt")


class WatchedRun:
    """A run under way, as the watchdog sees it."""

    def __init__(self, running: Running, folder: Path, timeout: float, grace: float) -> None:
        self.running = running
        self.folder = folder
        self.timeout = timeout
        self.grace = grace
        """The further seconds that it may take, for as long as it keeps printing."""
        self.started = time.monotonic()
        self.limit: Verdict | None = None
        self.memory = 0
        self._printed, self._last_printed = 0, -math.inf
        self._worked, self._next_look = -1.0, -math.inf

    def inspect(self) -> Verdict | None:
        """The limit that it has run into by now."""
        if (now := time.monotonic()) - self.started < min(BRIEF_SECONDS, self.timeout):
            return None
        filed = _filed_bytes(self.folder)
        if (printed := filed + self.running.piped()) > self._printed:
            self._printed, self._last_printed = printed, now
        self.memory = max(self.memory, self.running.memory())
        if self.memory > NEARLY_ALL_MEMORY:
            return Verdict.MEMORY_LIMIT
        if filed > OUTPUT_MIB << 20 or printed > FLOOD_MIB << 20:
            return Verdict.OUTPUT_LIMIT
        is_printing = now - self._last_printed < _QUIET_SECONDS
        if now - self.started < self.timeout + self.grace * is_printing or self._is_held_up(now):
            return None
        floods = is_printing and printed > OUTPUT_MIB << 20
        return Verdict.OUTPUT_LIMIT if floods else Verdict.TIME_LIMIT

    def _is_held_up(self, now: float) -> bool:
        """Whether it is late only because other work has had the processor."""
        if self.running.pid is None or now - self.started > _BUSIEST * self.timeout:
            return False
        if now < self._next_look:
            return True
        before, self._worked = self._worked, processor_seconds(self.running.pid)
        self._next_look = now + _LOOK_SECONDS
        # One that has had no more of it since the last look is asleep, or waits for input.
        return before < self._worked < _FAIR_SHARE * self.timeout


class Watchdog:
    def __init__(self, least_memory: int) -> None:
        self.closing = threading.Event()
        """Once it is set, no run is wanted."""
        self._least_memory = least_memory
        self._runs: dict[WatchedRun, threading.Event] = {}
        """Each with the event that says that it is no longer wanted."""
        self._closed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def wait(self, run: WatchedRun, abandoned: threading.Event) -> Exit:
        self._runs[run] = abandoned
        status, memory = run.running.wait()
        del self._runs[run]
        seconds = time.monotonic() - run.started
        if not run.running.outlives_run:
            run.running.kill()  # Whatever it left running.
        memory = max(memory, run.memory, self._least_memory)
        limit = Verdict.MEMORY_LIMIT if memory > NEARLY_ALL_MEMORY else run.limit
        return Exit(status, limit, seconds, memory)

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            for run, abandoned in self._runs.copy().items():
                unwanted = abandoned.is_set() or self.closing.is_set()
                if limit := Verdict.TIME_LIMIT if unwanted else run.inspect():
                    run.limit = limit
                    run.running.kill()


def _filed_bytes(folder: Path) -> int:
    total = 0
    for name in _OUTPUTS:
        with suppress(OSError):
            total += (folder / name).stat().st_size
    return total
