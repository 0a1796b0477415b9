"""Many runs in one process, where a start or even a fork takes longer than a small case.

A warm run only stands in for a cold one, in a process of its own. If there is any doubt, the case
is run cold, and that is what counts.
"""

import math
import threading
import time
from contextlib import suppress

from gridviz.processes.gauge import BRIEF_SECONDS
from gridviz.processes.launch import REPLY_BYTES, ProcessTree, Running, Spawner
from gridviz.processes.outcome import Outcome, Verdict
from gridviz.processes.outputs import tidied

WARM_MIB = 200
"""Below what any problem allows, so that a case which comes near a limit is measured cold."""

_MOST_SECONDS = 1
_SHARE_OF_TIMEOUT = 1 / 4
_SHARE_FOR_RETRIES = 1 / 10
"""Of the time spent on cold runs, so much may be lost on trying warm ones again."""
_AUDIT_SPACING = 8
HOST_STARTS = 4
"""A host may take as long to get going as so many cold runs, and a second more."""
_LEAST_START_SECONDS = 0.002
"""On a busy machine a run can be over before it is timed, and so seem to take nothing."""
_LEAST_PATIENCE = 0.25
"""A run that is late by less may only have waited for a core, which is no reason to end a host."""
_FORKS_A_START = 50
"""So many forks take about as long as a start. Fewer runs are not worth starting a host for."""


class WarmHost(Spawner):
    """Starts runs in the program's `warm` process, which is replaced whenever it has ended."""

    _process: ProcessTree | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, *arguments: str) -> Running:
        tree = self._process = self._process or self._spawn_server(self.program.warm)
        requests, replies = tree.process.stdin, tree.process.stdout
        assert requests and replies
        started = time.monotonic()
        with suppress(OSError):
            requests.write(" ".join(arguments).encode() + b"\n")

        def wait() -> tuple[int, int]:
            try:
                status = int(replies.read(REPLY_BYTES))
            except ValueError:
                self.close()
                return 1, 0
            return status, tree.memory() if time.monotonic() - started > BRIEF_SECONDS else 0

        return Running(wait, tree.kill, tree.memory, outlives_run=True)

    def close(self) -> None:
        if tree := self._process:
            self._process = None
            with suppress(OSError), tree.process:
                tree.kill()


class Trust:
    """Decides whether to go on running warm.

    That ends when a warm and a cold run of one case disagree, or when more time has been lost on
    warm runs that had to be done again than the others have saved.
    """

    def __init__(self, can_fork: bool = False) -> None:
        self._runs_a_start = _FORKS_A_START if can_fork else 1
        self._cold_runs = 0
        self.start_seconds = math.inf
        """What a warm run saves: at most the time of the quickest cold one."""
        self._credit: float = _MOST_SECONDS
        """The seconds that may yet be lost on warm runs that come to nothing."""
        self._is_refuted = False
        self._runs, self._next_audit = 0, 1
        self._lock = threading.Lock()

    def patience(self, seconds: float, is_running: bool) -> float:
        """After how long a host is ended, if a run in it may take these `seconds`."""
        start = 0 if is_running else 1 + HOST_STARTS * self.start_seconds
        return max(seconds, _LEAST_PATIENCE) + start

    def seconds(self, timeout: float) -> float:
        """How long a warm run may take: so little that a cold one would surely be in time too."""
        if self._is_refuted or self._credit <= 0 or self._cold_runs < self._runs_a_start:
            return 0
        return max(0, min(_MOST_SECONDS, (timeout - self.start_seconds) * _SHARE_OF_TIMEOUT))

    def note_waste(self, seconds: float) -> None:
        with self._lock:
            self._credit -= seconds

    def note_warm(self) -> bool:
        """Whether to audit this run with a cold one, as the first is and ever fewer after it."""
        with self._lock:
            self._credit += self.start_seconds
            self._runs += 1
            if is_due := self._runs == self._next_audit:
                self._next_audit *= _AUDIT_SPACING
            return is_due

    def note_cold(self, cold: Outcome, warm: Outcome | None) -> None:
        if cold.fault == Verdict.TIME_LIMIT:  # It may have been cut short, which shows nothing.
            return
        with self._lock:
            self._cold_runs += 1
            self.start_seconds = min(self.start_seconds, max(cold.seconds, _LEAST_START_SECONDS))
            self._credit += cold.seconds * _SHARE_FOR_RETRIES
            if warm and _result(warm) != _result(cold):
                self._is_refuted = True


def _result(outcome: Outcome) -> tuple[object, ...]:
    return outcome.fault, outcome.line, outcome.answer, tidied(outcome.output or "")
