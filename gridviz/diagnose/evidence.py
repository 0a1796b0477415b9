"""A recorded run, as it is searched for a cause."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridviz.diagnose.align import Alignment
from gridviz.diagnose.departure import Departure, Kind
from gridviz.diagnose.history import Execution, History
from gridviz.diagnose.matches import Match
from gridviz.diagnose.runs import Run
from gridviz.diagnose.traces import RecordedTrace
from gridviz.record.recording import Recording


class Symptom(NamedTuple):
    execution: Execution
    distance: float = 0
    """0 for where it shows; more for a statement that only might have made it right."""
    is_gap: bool = False
    """Whether no statement can change what is wrong, so that one is missing near this."""


@dataclass(eq=False)
class Case:
    """A recorded run, and how it went wrong, if it did."""

    run: Run
    alignment: Alignment | None
    departure: Departure | None
    budget: int
    """How many of its moments are looked at."""

    @cached_property
    def recording(self) -> Recording:
        assert isinstance(self.run.trace, RecordedTrace)
        return self.run.trace.recording

    @cached_property
    def ticks(self) -> Sequence[int]:
        return self.run.ticks(self.alignment.clock) if self.alignment else []

    @cached_property
    def match(self) -> Match | None:
        aspect = self.departure and self.departure.aspect
        matches = self.alignment.matches if self.alignment else ()
        return next((match for match in matches if match.aspect is aspect), None)

    @cached_property
    def span(self) -> tuple[int, int]:
        """It went wrong after the first of these moments, and by the second."""
        end, found, ticks = len(self.recording) - 1, self.departure, self.ticks
        if not (found and self.alignment and ticks):
            return (end if self.alignment and not self.run.trial.failed else -1), end
        tick = min(len(ticks) - 1, -(-found.step // self.run.step_of(self.alignment.clock, 1)))
        lag = self.match.lag if self.match else int(found.kind == Kind.CARRIES_ON)
        is_midway = found.kind in (Kind.STATE, Kind.CARRIES_ON) and tick + lag < len(ticks)
        return ticks[tick - 1] if tick else -1, ticks[tick + lag] if is_midway else end

    @cached_property
    def history(self) -> History:
        """Of a long run, the set-up and what came just before it went wrong, or ended."""
        stop = self.span[1] + 1
        opening = min(stop, self.budget // 2)
        rest = range(max(opening, stop - self.budget // 2), stop)
        return History(self.recording, [*range(opening), *rest])

    def tick_of(self, execution: Execution) -> int:
        return bisect_left(self.ticks, execution.moment)

    def step_of(self, execution: Execution) -> int:
        if not self.alignment:
            return 0
        step = self.run.step_of(self.alignment.clock, self.tick_of(execution))
        return min(step, self.departure.step if self.departure else self.run.last)

    @cached_property
    def recent(self) -> list[Execution]:
        """What it ran in the step that went wrong."""
        return self.history.between(*self.span)

    def end_of(self, execution: Execution) -> int:
        """The moment that has what it wrote."""
        sites = self.recording.sites
        if self.recording.facts.sites[execution.site].kind == "write":
            with suppress(ValueError):
                return sites.index(execution.site, execution.moment)
        return execution.moment

    def is_header(self, execution: Execution) -> bool:
        """Whether it is the test of a loop."""
        site = self.recording.facts.sites[execution.site]
        loop = self.recording.facts.sites[site.parent or 0]
        return loop.kind == "loop" and loop.line == site.line
