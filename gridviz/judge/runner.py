"""Runs a program on many cases at once, each in a clean folder and under the limits."""

import math
import os
import shutil
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from queue import LifoQueue
from typing import Self, TypeVar

from gridviz.judge.launch import Running, Spawner, launcher
from gridviz.judge.outcome import Exit, Outcome, Verdict, read_outcome
from gridviz.judge.program import FLOOD_MIB, MEMORY_MIB, OUTPUT_MIB, Program

T = TypeVar("T")

_MOST_WORKERS = 16
_WATCH_SECONDS = 0.02
_QUIET_SECONDS = 1
_NEARLY_ALL_MEMORY = 0.9 * MEMORY_MIB * 2**20
_OUTPUTS = ("stdout", "stderr", "output.txt")


@dataclass(frozen=True)
class Terms:
    """How the cases of one batch are run."""

    timeout: float
    with_file: bool = True
    """Whether the case is in `input.txt` too. At a judge it is not."""
    keep: str | None = None
    """A file to return."""
    as_argument: bool = False
    """Whether the text is one short word, which the program gets as its argument too."""


class _Run:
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

    def inspect(self) -> Verdict | None:
        """The limit that it has run into by now."""
        now, filed = time.monotonic(), _filed_bytes(self.folder)
        if (printed := filed + self.running.piped()) > self._printed:
            self._printed, self._last_printed = printed, now
        self.memory = max(self.memory, self.running.memory())
        if self.memory > _NEARLY_ALL_MEMORY:
            return Verdict.MEMORY_LIMIT
        if filed > OUTPUT_MIB << 20 or printed > FLOOD_MIB << 20:
            return Verdict.OUTPUT_LIMIT
        is_printing = now - self._last_printed < _QUIET_SECONDS
        if now - self.started < self.timeout + self.grace * is_printing:
            return None
        floods = is_printing and printed > OUTPUT_MIB << 20
        return Verdict.OUTPUT_LIMIT if floods else Verdict.TIME_LIMIT


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(_MOST_WORKERS, len(affinity(0)) if affinity else os.cpu_count() or 1)


class Runner:
    """A context manager. Nothing that it started outlives it."""

    def __init__(self, program: Program, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch
        self._launchers = [
            launcher(program, Path(tempfile.mkdtemp(dir=scratch))) for _ in range(cores())
        ]
        self._idle = LifoQueue[Spawner]()
        for each in self._launchers:
            self._idle.put(each)
        self._pool = ThreadPoolExecutor(len(self._launchers))
        self._runs: dict[_Run, threading.Event] = {}
        """Each with the event that says that it is no longer wanted."""
        self._closing, self._closed = threading.Event(), threading.Event()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._watchdog.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._pool.shutdown(cancel_futures=True)
        self._closed.set()
        for each in self._launchers:
            each.close()

    def run(self, text: str, terms: Terms) -> Outcome:
        [(_, outcome)] = self.map([text], str, terms)
        return outcome

    def map(
        self,
        items: Iterable[T],
        text_of: Callable[[T], str],
        terms: Terms,
        grace_of: Callable[[T], float] = lambda item: 0,
    ) -> Generator[tuple[T, Outcome], None, None]:
        """Outcomes in the order of the items. Closing it ends the runs that are under way.

        An item's grace is the seconds past the timeout for which its run may go on printing.
        """
        abandoned = threading.Event()
        pending: deque[tuple[T, Future[Outcome]]] = deque()
        try:
            for item in items:
                future = self._pool.submit(
                    self._run, text_of(item), terms, grace_of(item), abandoned
                )
                pending.append((item, future))
                while pending and (len(pending) > 2 * len(self._launchers) or pending[0][1].done()):
                    yield pending[0][0], _result(pending.popleft()[1])
            while pending:
                yield pending[0][0], _result(pending.popleft()[1])
        finally:
            abandoned.set()
            for _, future in pending:
                future.cancel()

    def _run(self, text: str, terms: Terms, grace: float, abandoned: threading.Event) -> Outcome:
        if self.program.image_bytes > _NEARLY_ALL_MEMORY:
            return Outcome(Verdict.MEMORY_LIMIT, None, 0, memory=self.program.image_bytes)
        starter = self._idle.get()
        folder, arguments = starter.folder, [text] if terms.as_argument else []
        try:
            # Files are quickest. A run that overflows them starts again, on pipes.
            for start in (starter.start, starter.start_piped):
                _empty(folder)
                for name in ("stdin", "input.txt")[: 1 + terms.with_file]:
                    (folder / name).write_bytes(text.encode())
                exit = self._wait(_Run(start(*arguments), folder, terms.timeout, grace), abandoned)
                if exit.limit != Verdict.OUTPUT_LIMIT or terms.keep:
                    break
            outcome = read_outcome(self.program, folder, exit)
            if terms.keep and (folder / terms.keep).is_file():
                with (folder / terms.keep).open("rb") as file:
                    return replace(outcome, kept=file.read(OUTPUT_MIB << 20))
            return outcome
        finally:
            self._idle.put(starter)

    def _wait(self, run: _Run, abandoned: threading.Event) -> Exit:
        self._runs[run] = abandoned
        status, memory = run.running.wait()
        del self._runs[run]
        seconds = time.monotonic() - run.started
        run.running.kill()  # Whatever it left running.
        memory = max(memory, run.memory, self.program.image_bytes)
        limit = Verdict.MEMORY_LIMIT if memory > _NEARLY_ALL_MEMORY else run.limit
        return Exit(status, limit, seconds, memory)

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            for run, abandoned in self._runs.copy().items():
                unwanted = abandoned.is_set() or self._closing.is_set()
                if limit := Verdict.TIME_LIMIT if unwanted else run.inspect():
                    run.limit = limit
                    run.running.kill()


def _result(future: Future[Outcome]) -> Outcome:
    """Waits in short spells, since on Windows Ctrl+C cannot break into a long one."""
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()


def _filed_bytes(folder: Path) -> int:
    total = 0
    for name in _OUTPUTS:
        with suppress(OSError):
            total += (folder / name).stat().st_size
    return total


def _empty(folder: Path) -> None:
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry, ignore_errors=True)
        else:
            with suppress(OSError):
                Path(entry).unlink()
