"""Throws out nearly all the wrong edits of a schema, on a few small cases."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import accumulate
from pathlib import Path
from queue import SimpleQueue
from typing import Self, TypeVar

from gridviz.judge.session import LIMITS
from gridviz.languages.compiled.edits.host import SieveHost
from gridviz.problems.cases import Case, Trial
from gridviz.processes.outcome import Verdict
from gridviz.processes.program import Program
from gridviz.processes.runner import cores
from gridviz.processes.stopping import Cancelled
from gridviz.repair.candidates import allowance

T = TypeVar("T")
R = TypeVar("R")

_MOST_HOSTS = 4
_AT_ONCE = 32
_POLL_SECONDS = 0.02
_OWN_SECONDS = 0.5
"""For the program itself, to learn what it takes."""
_SLOWER = 3
"""An edit may take so many times as long as the program."""
_MORE_PATIENCE = 10
"""For an edit that has already mended a case."""


class SchemaSieve:
    """A context manager. Raises `Cancelled` once the search is over."""

    def __init__(
        self, program: Program, command: Sequence[str], scratch: Path, is_over: Callable[[], bool]
    ) -> None:
        folders = [Path(tempfile.mkdtemp(dir=scratch)) for _ in range(min(cores(), _MOST_HOSTS))]
        self._hosts = [SieveHost(program, command, folder) for folder in folders]
        self._idle = SimpleQueue[SieveHost]()
        for host in self._hosts:
            self._idle.put(host)
        self._pool, self._is_over = ThreadPoolExecutor(len(folders)), is_over
        self._cases: list[tuple[Case, float]] = []
        """Each with the seconds that an edit may take."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over = lambda: True
        for host in self._hosts:
            host.kill()
        self._pool.shutdown(cancel_futures=True)
        for host in self._hosts:
            host.close()

    def learn(self, trials: Sequence[Trial]) -> bool:
        """Times the unedited schema on the cases. Returns whether it fails any that it should.

        It may not: what reads outside an array can find something else there in this copy.
        """

        def again(trial: Trial, host: SieveHost) -> Trial:
            return trial if trial.verdict in LIMITS else host.run(0, trial.case, _OWN_SECONDS)

        ordered = sorted(trials, key=lambda trial: trial.case.weight)
        own = self._map(again, ordered)
        # A run that gives up early says little, so a case gets as long as any lighter one.
        seconds = accumulate((t.outcome.seconds * (t.verdict not in LIMITS) for t in own), max)
        failing, passing = [], []
        for trial, copy, took in zip(ordered, own, seconds, strict=True):
            case = trial.case, _SLOWER * took + allowance(trial.case)
            if trial.failed and copy.failed:
                failing.append(case)
            elif not copy.failed:
                passing.append(case)
        self._cases = failing + passing
        return bool(failing)

    def add(self, case: Case) -> None:
        """It goes second, as the first case is the one that most edits fail."""
        longest = max((seconds for _, seconds in self._cases), default=0)
        self._cases.insert(1, (case, longest + allowance(case)))

    def survivors(self, edits: Sequence[int]) -> Iterator[int]:
        """In their order. One that waited while a case was added meets that too."""
        for start in range(0, len(edits), _AT_ONCE):
            some, known = edits[start : start + _AT_ONCE], len(self._cases)
            for edit, passes in zip(some, self._map(self._passes, some), strict=True):
                if passes and (len(self._cases) == known or self._map(self._passes, [edit])[0]):
                    yield edit

    def _passes(self, edit: int, host: SieveHost) -> bool:
        for place, (case, seconds) in enumerate(self._cases):
            if self._is_over():
                return False
            trial = host.run(edit, case, seconds)
            if trial.verdict == Verdict.TIME_LIMIT and place:
                trial = host.run(edit, case, seconds * _MORE_PATIENCE)
            if trial.failed:
                return False
        return True

    def _map(self, work: Callable[[T, SieveHost], R], items: Sequence[T]) -> list[R]:
        futures = [self._pool.submit(self._with_a_host, partial(work, item)) for item in items]
        while wait(futures, _POLL_SECONDS).not_done and not self._is_over():
            for host in self._hosts:
                host.watch()
        if self._is_over():
            raise Cancelled
        return [future.result() for future in futures]

    def _with_a_host(self, work: Callable[[SieveHost], R]) -> R:
        host = self._idle.get()
        try:
            return work(host)
        finally:
            self._idle.put(host)
