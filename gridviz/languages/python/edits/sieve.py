"""Throws out nearly all wrong edits, at a small part of what the judge would take."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

from gridviz.core.matching import Matching
from gridviz.judge.session import LIMITS
from gridviz.languages.python.build import HOSTS, PythonProgram
from gridviz.languages.python.edits.source import PythonSource
from gridviz.problems.cases import Trial
from gridviz.processes.launch import ProcessTree
from gridviz.processes.program import MEMORY_MIB, environment
from gridviz.processes.runner import cores
from gridviz.repair.candidates import Candidate, allowance, spread

_PASSED, _FAILED, _OVERRAN = b"+-?"
_BUSY = b"."
"""The replies of `judge/hosts/gridviz_sieve.py`."""
_FAILED_CASES, _PASSED_CASES, _SLOW_CASES, _TRACED_CASES = 16, 24, 4, 4
_MOST_HOSTS = 4
_FIRST_BATCH, _LARGEST_BATCH = 150, 2400
_POLL_SECONDS = 0.01
_STALL_SECONDS = 2
_SLOW_SECONDS = 0.1
"""A case that takes longer is left out, unless it is the lightest that fails."""
_MORE_PATIENCE = 5
"""So many times as long, each time that an edit is tried again for having run out of time."""


class _Case(NamedTuple):
    """As the host takes it."""

    file: str
    answer: int | str
    matching: Matching
    seconds: float
    failed: bool
    ends: bool


class _Host:
    """A process that tries a batch of edits. A context manager."""

    def __init__(self, program: PythonProgram, job: Path) -> None:
        self._replies = job.with_suffix(".replies")
        command = (program.interpreter, str(HOSTS / "gridviz_sieve.py"), str(job))
        unused = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with self._replies.open("wb") as replies:
            self._tree = ProcessTree(
                command, True, cwd=job.parent, env=environment(), stdout=replies, **unused
            )
        self.replies, self._heard = b"", time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._tree.kill()
        self._tree.process.wait()

    def listen(self) -> bool:
        """Whether more may come. A run that is stuck in one built-in call cannot be interrupted."""
        is_alive = self._tree.process.poll() is None
        if (replies := self._replies.read_bytes()) != self.replies:
            self.replies, self._heard = replies, time.monotonic()
        is_stuck = time.monotonic() - self._heard > _STALL_SECONDS
        return is_alive and not is_stuck and self._tree.memory() < MEMORY_MIB << 20


class PythonSieve:
    def __init__(
        self,
        program: PythonProgram,
        source: PythonSource,
        trials: Sequence[Trial],
        folder: Path,
        is_over: Callable[[], bool],
    ) -> None:
        self._program, self._source, self._folder, self._is_over = program, source, folder, is_over
        self._start_up = min(trial.outcome.seconds for trial in trials)
        self._hangs = next(trial for trial in trials if trial.failed).verdict in LIMITS
        self._cases: list[_Case] = []
        ordered = sorted(trials, key=lambda trial: trial.case.weight)
        failed = [trial for trial in ordered if trial.failed]
        quick = [t for t in ordered if t is failed[0] or self._seconds(t) < _SLOW_SECONDS]
        # If only a slow case fails, most edits that mend it break its like, and no quick one.
        alike = [t for t in ordered if t.case.large and t is not failed[0]]
        for trial in [
            *spread([trial for trial in quick if trial.failed], _FAILED_CASES),
            *spread([trial for trial in quick if not trial.failed], _PASSED_CASES),
            *(alike[:_SLOW_CASES] if failed[0].case.large else ()),
        ]:
            self.add(trial)

    def add(self, trial: Trial) -> None:
        """Later edits meet this case too."""
        case, file = trial.case, self._folder / f"{len(self._cases)}.in"
        file.write_bytes(case.text.encode())
        seconds, ends = allowance(case), trial.verdict not in LIMITS
        answer, matching = case.expected.answer, case.expected.matching
        self._cases.append(_Case(str(file), answer, matching, seconds, trial.failed, ends))

    def _seconds(self, trial: Trial) -> float:
        """What an edit may take on it."""
        took = 0 if trial.verdict in LIMITS else max(0, trial.outcome.seconds - self._start_up)
        return 2 * took + allowance(trial.case)

    def lines_run(self) -> set[int] | None:
        """Those that every failure ran. To change any other cannot mend them all."""
        with self._host("lines", self._cases[:_TRACED_CASES], []) as host:
            while host.listen() and not self._is_over():
                time.sleep(_POLL_SECONDS)
        return set(json.loads(host.replies)) if host.replies.endswith(b"]") else None

    def survivors(self, candidates: Iterator[Candidate]) -> Iterator[Candidate]:
        """Those that pass. The candidates come the cheapest first, and so do these."""
        queue: list[Candidate] = []
        size = _FIRST_BATCH
        while not self._is_over():
            if not (queue := sorted([*queue, *islice(candidates, size)])):
                return
            verdicts = {} if self._is_over() else self._try(queue[:size])
            size = min(2 * size, _LARGEST_BATCH)
            best = min((at for at, verdict in verdicts.items() if verdict == _PASSED), default=None)
            survivor = None if best is None else queue[best]
            queue = [
                self._put_off(candidate) if verdicts.get(at) == _OVERRAN else candidate
                for at, candidate in enumerate(queue)
                if at != best and verdicts.get(at) != _FAILED
            ]
            if survivor:
                yield survivor

    def _put_off(self, candidate: Candidate) -> Candidate:
        """It may never end, or only be slower than the program, which gave up early."""
        cost = candidate.cost + candidate.patience * (2.5 if self._hangs else 0.6)
        return Candidate(cost, candidate.edit, candidate.patience * _MORE_PATIENCE)

    def _try(self, batch: Sequence[Candidate]) -> dict[int, int]:
        """Verdicts by index, up to the first pass or the first edit that brings a host down."""
        count = min(cores(), _MOST_HOSTS, len(batch))
        verdicts: dict[int, int] = {}
        with ExitStack() as stack:
            hosts = [
                stack.enter_context(self._host(str(n), self._cases, batch[n::count]))
                for n in range(count)
            ]
            settled = 0
            while settled < len(batch) and not self._is_over():
                time.sleep(_POLL_SECONDS)
                for n, host in enumerate(hosts):
                    is_working, share = host.listen(), range(n, len(batch), count)
                    given = host.replies.replace(_BUSY, b"")
                    verdicts.update(zip(share, given, strict=False))
                    if not is_working and len(given) < len(share):
                        return verdicts | {share[len(given)]: _FAILED}
                while settled in verdicts:
                    if verdicts[settled] == _PASSED:
                        return verdicts
                    settled += 1
        return verdicts

    def _host(self, name: str, cases: Sequence[_Case], batch: Sequence[Candidate]) -> _Host:
        job = {
            "path": str(self._program.solution.path),
            "source": self._program.solution.source,
            "starts": self._source.starts,
            "cases": cases,
            "edits": [(*candidate.edit, candidate.patience) for candidate in batch],
        }
        file = self._folder / f"{name}.json"
        file.write_text(json.dumps(job), encoding="utf-8")
        return _Host(self._program, file)
