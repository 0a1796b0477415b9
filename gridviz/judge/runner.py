"""Runs a program on many cases at once, each in a clean folder and under the limits."""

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
from gridviz.judge.outcome import Outcome, Verdict, read_outcome
from gridviz.judge.program import MEMORY_MIB, OUTPUT_MIB, Program

T = TypeVar("T")

_MOST_WORKERS = 16
_WATCH_SECONDS = 0.02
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


@dataclass(eq=False)
class _Run:
    running: Running
    folder: Path
    deadline: float
    abandoned: threading.Event
    limit: Verdict | None = None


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
        self._runs: set[_Run] = set()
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
        self, items: Iterable[T], text_of: Callable[[T], str], terms: Terms
    ) -> Generator[tuple[T, Outcome], None, None]:
        """Outcomes in the order of the items. Closing it ends the runs that are under way."""
        abandoned = threading.Event()
        pending: deque[tuple[T, Future[Outcome]]] = deque()
        try:
            for item in items:
                future = self._pool.submit(self._run, text_of(item), terms, abandoned)
                pending.append((item, future))
                while pending and (len(pending) > 2 * len(self._launchers) or pending[0][1].done()):
                    yield pending[0][0], _result(pending.popleft()[1])
            while pending:
                yield pending[0][0], _result(pending.popleft()[1])
        finally:
            abandoned.set()
            for _, future in pending:
                future.cancel()

    def _run(self, text: str, terms: Terms, abandoned: threading.Event) -> Outcome:
        starter = self._idle.get()
        folder = starter.folder
        try:
            _empty(folder)
            for name in ("stdin", "input.txt")[: 1 + terms.with_file]:
                (folder / name).write_bytes(text.encode())
            running = starter.start()
            started = time.monotonic()
            run = _Run(running, folder, started + terms.timeout, abandoned)
            self._runs.add(run)
            status, memory = running.wait()
            self._runs.remove(run)
            seconds = time.monotonic() - started
            running.kill()  # Whatever it left running.
            full = Verdict.MEMORY_LIMIT if memory > _NEARLY_ALL_MEMORY else None
            limit = full or run.limit or _flooded(folder)
            outcome = read_outcome(self.program, folder, status, limit, seconds)
            if terms.keep and (folder / terms.keep).is_file():
                with (folder / terms.keep).open("rb") as file:
                    return replace(outcome, kept=file.read(OUTPUT_MIB << 20))
            return outcome
        finally:
            self._idle.put(starter)

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            for run in tuple(self._runs):
                unwanted = run.abandoned.is_set() or self._closing.is_set()
                late = Verdict.TIME_LIMIT if unwanted or time.monotonic() > run.deadline else None
                if limit := _flooded(run.folder) or late:
                    run.limit = limit
                    run.running.kill()


def _result(future: Future[Outcome]) -> Outcome:
    """Waits in short spells, since on Windows Ctrl+C cannot break into a long one."""
    while not future.done():
        wait([future], timeout=0.2)
    return future.result()


def _flooded(folder: Path) -> Verdict | None:
    for name in _OUTPUTS:
        with suppress(OSError):
            if (folder / name).stat().st_size > OUTPUT_MIB << 20:
                return Verdict.OUTPUT_LIMIT
    return None


def _empty(folder: Path) -> None:
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry, ignore_errors=True)
        else:
            with suppress(OSError):
                Path(entry).unlink()
