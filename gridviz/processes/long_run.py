"""One run of a program that may take long, with its whole output."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from gridviz.processes.launch import Spawner, describe_status
from gridviz.processes.program import MEMORY_MIB, OUTPUT_MIB
from gridviz.processes.stopping import Cancelled
from gridviz.processes.tails import read_tail

RECORDING = "recording"
"""The file that a recorder writes."""

_WATCH_SECONDS = 0.05


class ProcessResult(NamedTuple):
    output: str
    error: str
    """Why it failed, if it did."""
    was_stopped: bool


class Process:
    """A run under way.

    It is ended if its memory or output runs away, or if its recording does not grow for `silence`
    seconds: one long operation stops a recorder's own clock.
    """

    def __init__(self, starter: Spawner, text: str, silence: float = inf) -> None:
        self._silence = silence
        self.fell_silent = False
        self.folder = starter.folder
        self._executable = starter.program.command[0]
        for name in ("stdin", "input.txt"):
            (self.folder / name).write_bytes(text.encode())
        for name in ("stdout", "stderr", "output.txt"):
            (self.folder / name).write_bytes(b"")
        self._running = starter.start()
        self._done = threading.Event()
        self._status, self._memory, self._was_killed = 0, 0, False
        threading.Thread(target=self._reap, daemon=True).start()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def wait(self, seconds: float, is_stopped: Callable[[], bool] | None = None) -> ProcessResult:
        """The run's result, after at most this long. Raises `Cancelled` if `is_stopped`."""
        try:
            # Short spells, since on Windows Ctrl+C cannot break into a long one.
            while seconds > 0 and not self._done.wait(min(seconds, _WATCH_SECONDS)):
                seconds -= _WATCH_SECONDS
                if is_stopped and is_stopped():
                    raise Cancelled
        finally:
            self.stop()
        output = self._read("stdout") or self._read("output.txt")
        error = ""
        if self._memory > MEMORY_MIB << 20:
            error = "MemoryError"
        elif self._status and not self._was_killed:
            said = read_tail(self.folder / "stderr").rpartition("\n")[2]
            crash = describe_status(self._status, self._memory, self._executable)
            error = crash or said or f"exit {self._status}"
        return ProcessResult(output, error, self._was_killed)

    def stop(self) -> None:
        """Ends the run. Afterwards nothing looks at its folder, which may be removed."""
        self._kill()
        self._watcher.join()

    def _kill(self) -> None:
        self._was_killed = self._was_killed or not self._done.is_set()
        self._running.kill()
        self._done.wait()

    def _read(self, name: str) -> str:
        path = self.folder / name
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return file.read(OUTPUT_MIB << 20).decode(errors="replace").replace("\r\n", "\n")

    def _reap(self) -> None:
        self._status = self._running.wait()[0]
        self._done.set()

    def _watch(self) -> None:
        recording, size, grown = self.folder / RECORDING, 0, time.monotonic()
        while not self._done.wait(_WATCH_SECONDS):
            with suppress(FileNotFoundError):
                if (now := recording.stat().st_size) > size:
                    size, grown = now, time.monotonic()
            if time.monotonic() - grown > self._silence:
                self.fell_silent = True
                self._kill()
            self._memory = max(self._memory, self._running.memory())
            printed = sum((self.folder / name).stat().st_size for name in ("stdout", "stderr"))
            if self._memory > MEMORY_MIB << 20 or printed > OUTPUT_MIB << 20:
                self._kill()
