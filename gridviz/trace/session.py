"""One program on one input: recorded coarsely at first, and finely where the reader looks."""

import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.languages.plan import RecordingPlan
from gridviz.processes.launch import Spawner
from gridviz.processes.long_run import Process, ProcessResult
from gridviz.processes.program import Program
from gridviz.trace.level import Level, by_passes, by_writes
from gridviz.trace.loops import Loops
from gridviz.trace.obstacles import failure
from gridviz.trace.recorder import record
from gridviz.trace.recording import Recording
from gridviz.trace.tuning import RUN


class ProgramSession:
    """Programs are deterministic, so each recording is another look at the same run."""

    def __init__(self, program: Program, text: str, timeout: float, scratch: Path) -> None:
        self.program = program
        self.text = text
        self.timeout = timeout
        self._scratch = scratch
        self._plan = RecordingPlan(
            RUN.watchdog_timeouts * timeout, timeout, RUN.steps, RUN.values, min_side=_side(text)
        )

    def limit(self, steps: int, values: int, seconds: float) -> None:
        """Records less than usual, for a reader who is waiting for more than this run."""
        self._plan = replace(self._plan, moments=steps, items=values, seconds=seconds)

    def retrace(self, loops: frozenset[int], error: str, was_stopped: bool) -> None:
        """Like `start`, for a run that has been judged, so that its ending is known."""
        self._record_steps(loops=loops)
        self.exit = ProcessResult(self.recorded_exit.output, error, was_stopped)

    def start(self, lines: Sequence[int], progress: Callable[[str], None]) -> None:
        """Sets `level`, and `exit`, which is that of the untouched program."""
        with self._untouched() as untouched:
            started = time.monotonic()
            progress(say("Recording"))
            self._record_steps(lines)
            progress(say("Waiting for the program to end"))
            ending = self.level.recording.ending.how
            # Unless the recorded run ended, the untouched one has been using up its time meanwhile.
            spent = 0 if ending in ("exit", "crash") else time.monotonic() - started
            self.exit = untouched.wait(self.timeout - spent)
        if ending == "time" and not self.exit.was_stopped and spent < self._plan.seconds:
            # It does end, so one of its steps was slow only for being recorded.
            progress(say("Recording"))
            self._plan = replace(self._plan, stall=self._plan.seconds)
            self._record_steps(lines)

    @property
    def counts(self) -> Sequence[int]:
        return self._survey.counts

    @cached_property
    def whole(self) -> Recording | None:
        """Every write of the run, if they are not too many."""
        if self._survey.ending.is_whole:
            return self._survey
        if self._survey.ending.how == "size" or sum(self.counts) >= RUN.closer["moments"]:
            return None
        recording = self._record(is_fine=True, **RUN.closer)[0]
        return recording if recording.ending.how != "size" else None

    @cached_property
    def closely(self) -> Level | None:
        """The main steps in a recording of every write, if the run is short enough."""
        if not self.loops.is_whole or self.whole is None:
            return None
        level = by_passes(self.whole, self.main)
        return level if level.last >= self.level.last else None  # It may go by chance.

    def around(self, step: int) -> tuple[Level, int]:
        """The main steps in a fine recording that has this one, and the number of its first."""
        if self.whole is not None:
            return by_passes(self.whole, self.main), 0
        first = max(0, step - 1)
        passed = self.level.recording.sites[: self.level.moments[first] + 1]
        after = sum(site in self.main for site in passed) if first else 0
        recording = self._record(is_fine=True, steps=list(self.main), after=after, **RUN.closer)[0]
        return by_passes(recording, self.main, from_start=not after), first

    def _record_steps(self, lines: Sequence[int] = (), loops: frozenset[int] = frozenset()) -> None:
        self._survey, self.recorded_exit = self._record(is_fine=True, **RUN.survey)
        survey = recording = self._survey
        self.facts = survey.facts
        self.loops = Loops(survey.facts, survey.counts, survey.ending.how in ("exit", "crash"))
        self.main = loops or frozenset(map(self._site_on, lines)) or self.loops.main()
        if not survey.ending.is_whole and self.main:
            starts = [n for n, site in enumerate(self.facts.sites) if site.kind == "start"]
            starts = [n for n in starts if self.facts.sites[n].parent in self.main]
            recording, self.recorded_exit = self._record(steps=list(self.main), starts=starts)
        self.level = by_passes(recording, self.main) if self.main else by_writes(recording)

    @contextmanager
    def _untouched(self) -> Iterator[Process]:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        process = Process(Spawner(self.program, folder), self.text)
        try:
            yield process
        finally:
            process.stop()

    def _record(self, **changes: object) -> tuple[Recording, ProcessResult]:
        plan = replace(self._plan, **changes)  # type: ignore[arg-type]
        recording, exit = record(self.program, self.text, plan, self._scratch)
        if not recording:
            raise UserError(failure(self.program, exit))
        return recording, exit

    def _site_on(self, line: int) -> int:
        """A loop or a function if one starts there, or else the line's last statement."""
        here = [n for n, site in enumerate(self.facts.sites) if site.line == line and n]
        if not here:
            raise UserError(say("--every {line}: no statement starts on that line", line=line))
        whole = [n for n in here if self.facts.sites[n].kind in ("loop", "function")]
        return (whole or here[-1:])[0]


def _side(text: str) -> int:
    """A board is nearly always as large as the less of the input's first one or two numbers."""
    first = re.match(r"\s*([0-9]{1,3})\b(?:[ \t]+([0-9]+))?", text)
    return min(int(number[:4]) for number in first.groups() if number) if first else 0
