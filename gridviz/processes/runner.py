"""Runs a program on many cases at once, each in a clean folder and under the limits."""

import os
import shutil
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from queue import LifoQueue
from typing import Self, TypeVar

from gridviz.processes.launch import Spawner, launcher
from gridviz.processes.outcome import Outcome, Verdict, read_outcome
from gridviz.processes.program import OUTPUT_MIB, Program
from gridviz.processes.scratch import write_over
from gridviz.processes.warm import HOST_STARTS, WARM_MIB, Trust, WarmHost
from gridviz.processes.watchdog import NEARLY_ALL_MEMORY, Watchdog, WatchedRun

T = TypeVar("T")

_MOST_WORKERS = 16
_USUAL_FILES = {"stdin", "input.txt", "stdout", "stderr"}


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
    alone: bool = False
    """Whether each run must have a process of its own."""


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(_MOST_WORKERS, len(affinity(0)) if affinity else os.cpu_count() or 1)


class Runner:
    """A context manager. Nothing that it started outlives it."""

    def __init__(self, program: Program, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch
        folders = (Path(tempfile.mkdtemp(dir=scratch)) for _ in count())
        self._workers = [
            (
                launcher(program, next(folders)),
                WarmHost(program, next(folders)) if program.warm else None,
            )
            for _ in range(cores())
        ]
        self._idle = LifoQueue[tuple[Spawner, WarmHost | None]]()
        for worker in self._workers:
            self._idle.put(worker)
        self._trust = Trust(can_fork=bool(program.server))
        self._pool = ThreadPoolExecutor(len(self._workers))
        self._watchdog = Watchdog(program.image_bytes)
        self._others = ExitStack()

    def __enter__(self) -> Self:
        self._watchdog.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._others.close()
        self._watchdog.closing.set()
        self._pool.shutdown(cancel_futures=True)
        self._watchdog.close()
        for each in filter(None, chain(*self._workers)):
            each.close()

    def beside(self, program: Program) -> "Runner":
        """A runner of another program, which is closed along with this one."""
        return self._others.enter_context(Runner(program, self.scratch))

    def run(self, text: str, terms: Terms) -> Outcome:
        """The outcome of one run, in a process of its own."""
        [(_, outcome)] = self.map([text], str, replace(terms, alone=True))
        return outcome

    def map(
        self,
        items: Iterable[T],
        text_of: Callable[[T], str],
        terms: Terms,
        grace_of: Callable[[T], float] = lambda item: 0,
        doubts: Callable[[T, Outcome], bool] = lambda item, outcome: False,
    ) -> Generator[tuple[T, Outcome], None, None]:
        """Outcomes in the order of the items. Closing it ends the runs that are under way.

        An item's grace is the seconds past the timeout for which its run may go on printing.
        A warm run whose outcome the caller `doubts` is done again in a process of its own.
        """
        abandoned = threading.Event()
        pending: deque[tuple[T, Future[Outcome]]] = deque()
        try:
            for item in items:
                task = text_of(item), terms, grace_of(item), partial(doubts, item)
                future = self._pool.submit(self._run, *task, abandoned)
                pending.append((item, future))
                while pending and (len(pending) > 2 * len(self._workers) or pending[0][1].done()):
                    yield pending[0][0], _result(pending.popleft()[1])
            while pending:
                yield pending[0][0], _result(pending.popleft()[1])
        finally:
            abandoned.set()
            for _, future in pending:
                future.cancel()

    def _run(
        self,
        text: str,
        terms: Terms,
        grace: float,
        is_doubted: Callable[[Outcome], bool],
        abandoned: threading.Event,
    ) -> Outcome:
        if self.program.image_bytes > NEARLY_ALL_MEMORY:
            return Outcome(Verdict.MEMORY_LIMIT, None, 0, memory=self.program.image_bytes)
        starter, host = worker = self._idle.get()
        try:
            warm = self._run_warm(host, text, terms) if host else None
            if warm:
                is_audited = self._trust.note_warm()
                if abandoned.is_set() or not (is_audited or is_doubted(warm)):
                    return warm
            cold = self._run_cold(starter, text, terms, grace, abandoned)
            self._trust.note_cold(cold, warm)
            return cold
        finally:
            self._idle.put(worker)

    def _run_warm(self, host: WarmHost, text: str, terms: Terms) -> Outcome | None:
        """A warm run's outcome. None unless it ends well within the limits and leaves no file."""
        seconds, start = self._trust.seconds(terms.timeout), self._trust.start_seconds
        if terms.alone or terms.keep or not seconds:
            return None
        was_running, arguments = (
            host.is_running,
            _lay_out(host.folder, text, terms, host.is_running),
        )
        allowed = self._trust.patience(seconds, was_running)
        run = WatchedRun(host.start(*arguments), host.folder, allowed, grace=0)
        # A run that is no longer wanted is left to end: that is quicker than to start a new host.
        exit = self._watchdog.wait(run, abandoned=self._watchdog.closing)
        with_start = exit.seconds + (start if was_running else 0)
        is_modest = not exit.limit and exit.memory < WARM_MIB << 20
        if not (host.is_running and is_modest and {*os.listdir(host.folder)} <= _USUAL_FILES):
            host.close()
        elif exit.seconds <= seconds + (0 if was_running else HOST_STARTS * start):
            as_if_cold = exit._replace(seconds=with_start, memory=0)
            return replace(read_outcome(self.program, host.folder, as_if_cold), is_warm=True)
        if was_running or not host.is_running:  # The start of a host that lives on is no loss.
            self._trust.note_waste(with_start)
        return None

    def _run_cold(
        self, starter: Spawner, text: str, terms: Terms, grace: float, abandoned: threading.Event
    ) -> Outcome:
        folder = starter.folder
        # Files are quickest. A run that overflows them starts again, on pipes.
        for start in (starter.start, starter.start_piped):
            arguments = _lay_out(folder, text, terms)
            run = WatchedRun(start(*arguments), folder, terms.timeout, grace)
            exit = self._watchdog.wait(run, abandoned)
            if exit.limit != Verdict.OUTPUT_LIMIT or terms.keep:
                break
        outcome = read_outcome(self.program, folder, exit)
        if terms.keep and (folder / terms.keep).is_file():
            with (folder / terms.keep).open("rb") as file:
                return replace(outcome, kept=file.read(OUTPUT_MIB << 20))
        return outcome


def _result(future: Future[Outcome]) -> Outcome:
    """Waits in short spells, since on Windows Ctrl+C cannot break into a long one."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.2)
    return future.result()


def _lay_out(folder: Path, text: str, terms: Terms, is_usual: bool = False) -> list[str]:
    """Leaves only the case in the folder, and returns the program's arguments.

    One that is known to hold only the usual files keeps them, which is quicker than to make them.
    """
    arguments, names = [text] * terms.as_argument, ("stdin", "input.txt")[: 1 + terms.with_file]
    if is_usual and terms.with_file:
        with suppress(OSError):  # The last run may have made one of them unfit.
            (folder / "stdout").unlink()  # Emptied and written again, it would go to the disk.
            for name in names:
                write_over(f"{folder}/{name}", text.encode())
            return arguments
    _empty(folder)
    for name in names:
        write_over(f"{folder}/{name}", text.encode())
    return arguments


def _empty(folder: Path) -> None:
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry, ignore_errors=True)
        else:
            with suppress(OSError):
                Path(entry).unlink()
