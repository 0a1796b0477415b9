"""One of the two programs, recorded on the input to show and on a few more."""

from collections.abc import Sequence
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.judge.session import LIMITS
from gridviz.problems.cases import Trial
from gridviz.processes.program import Program
from gridviz.trace.level import by_passes
from gridviz.trace.loops import Loops
from gridviz.trace.recorded import NotRecorded, alone, beginnings, close_up, faithful, is_cut
from gridviz.trace.recorder import record
from gridviz.trace.recording import Recording
from gridviz.trace.session import ProgramSession
from gridviz.trace.tracks import SampledRun
from gridviz.view.program.show import Show, show

_PASSED, _FAILED = 5, 3
_LONGEST_EXAMPLE = 600
"""Characters."""
EXAMPLE_STEPS = 40
_MOST_STEPS, _STEPS_OF_A_HANG = 20_000, 300
_MOST_VALUES = 1_500_000


class RecordedProgram:
    """One program on the examples and, last, on the input to show."""

    def __init__(
        self, program: Program, scratch: Path, trials: Sequence[Trial], timeout: float
    ) -> None:
        self.program, self.scratch, self.trials, self._timeout = program, scratch, trials, timeout
        self.recordings = beginnings(program, scratch, trials)
        self.loops = frozenset[int]()
        self.show: Show | None = None

    def open(self) -> None:
        """The steps are chosen on all the runs, since the one to show may be too small to tell."""
        shown, found = self.recordings[-1], list(filter(None, self.recordings))
        if shown is None:
            return
        counts = [sum(each) for each in zip(*(r.counts for r in found), strict=True)]
        self.loops = Loops(shown.facts, counts, any(r.ending.how == "exit" for r in found)).main()
        hangs = self.trials[-1].verdict in LIMITS
        timeout = min(1, self._timeout) if hangs else self._timeout
        steps = _STEPS_OF_A_HANG if hangs else _MOST_STEPS
        session = ProgramSession(self.program, self.trials[-1].case.text, timeout, self.scratch)
        session.limit(steps, _MOST_VALUES)
        try:
            session.start([shown.facts.sites[loop].line for loop in self.loops], lambda _: None)
            if faithful(self.trials[-1], session.level.recording, session.recorded_exit):
                self.show = show(session, (), None)
            else:  # Its beginning was too short to tell.
                self.recordings[-1] = None
        except UserError:  # It is still judged.
            return

    def obstacle(self) -> str:
        """Why the input to show has no recording. Empty if it has one."""
        try:
            if self.recordings[-1] is None:
                alone(self.program, self.scratch, self.trials[-1])
        except NotRecorded as error:
            return str(error)
        return ""

    def runs(self) -> list[SampledRun | None]:
        """By trial."""
        runs = [
            SampledRun(trial, by_passes(recording, self.loops), EXAMPLE_STEPS)
            if recording
            else None
            for trial, recording in zip(self.trials, self.recordings, strict=True)
        ]
        if self.show and self.loops:
            level = by_passes(self.show.level.recording, self.loops)
            runs[-1] = SampledRun(self.trials[-1], level)
        return runs

    def fine(self, step: int | None) -> Recording | None:
        """A recording that has every statement of that step."""
        first = self.recordings[-1]
        assert first and self.show
        reached = by_passes(first, self.loops).last
        step = self.show.level.last if step is None else step
        if not is_cut(first) or step + 1 < reached:
            return first
        plan = close_up(self.loops, step, step, len(first) // max(1, reached))
        return record(self.program, self.trials[-1].case.text, plan, self.scratch)[0]


def examples(trials: Sequence[Trial], shown: Trial) -> list[Trial]:
    """Inputs of middling size and with many different outputs, which show the most."""

    def picked(failed: bool, count: int) -> list[Trial]:
        usable = [t for t in trials if t.failed == failed and t.case.text != shown.case.text]
        usable.sort(key=lambda t: len(t.case.text))
        usable = [t for t in usable if len(t.case.text) < _LONGEST_EXAMPLE] or usable[:2]
        distinct = list({t.case.expected.answer: t for t in reversed(usable)}.values())
        distinct.sort(key=lambda t: (t.case.path is None, -len(t.case.text)))
        spread = distinct[:: max(1, len(distinct) // count)]
        return list({id(t): t for t in (*spread, *usable[::-1])}.values())[:count]

    passed = picked(False, _PASSED)
    return [*passed, *picked(True, _PASSED + _FAILED - max(2, len(passed)))]
