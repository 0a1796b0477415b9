"""A recorded run, as it is searched for a cause."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gridviz.align.divergence import Kind
from gridviz.blame.history import Execution, History
from gridviz.core.grid import Cell
from gridviz.languages.facts import VariablePath
from gridviz.problems.cases import Trial
from gridviz.trace.recording import Recording


class WrongPart(NamedTuple):
    """A part of the state that has gone wrong."""

    paths: Sequence[VariablePath]
    held: Callable[[int], object]
    """Its value at a moment."""
    cells: Sequence[Cell] = ()
    """Of a board, those that are wrong, in the program's indices. First the one that is told of."""


class Symptom(NamedTuple):
    execution: Execution
    distance: float = 0
    """0 for where it shows; more for a statement that only might have made it right."""
    is_gap: bool = False
    """Whether no statement can change what is wrong, so that one is missing near this."""
    missed: Cell | None = None
    """The wrong cell, if this pass of the statement is for some other."""


@dataclass(eq=False)
class RecordedCase:
    """A recorded run, and how it went wrong, if it did."""

    recording: Recording
    trial: Trial
    budget: int
    """How many of its moments are looked at."""
    loops: frozenset[int] = frozenset()
    moments: Sequence[int] = ()
    """The moments at which those loops have made a step."""
    step_at: Callable[[int], int] = lambda own_step: 0
    """What the reader calls one of the program's own steps."""
    kind: Kind | None = None
    own_step: int = 0
    """On which it diverges."""
    lag: int = 0
    """How many steps later that shows."""
    wrong: Sequence[WrongPart] = ()
    """First what the divergence is about."""
    right_axis: int | None = None
    """If a cell is wrong in one of the program's two indices alone, the other."""
    ending: Hashable = None
    """How the game ends by the rules, if there are rules."""

    @cached_property
    def span(self) -> tuple[int, int]:
        """It went wrong after the first of these moments, and by the second."""
        end, moments = len(self.recording) - 1, self.moments
        if not (self.kind and moments):
            return (end if moments and not self.trial.failed else -1), end
        step = min(len(moments) - 1, self.own_step)
        later = step + self.lag + (self.kind == Kind.CARRIES_ON)
        is_midway = self.kind in (Kind.STATE, Kind.CARRIES_ON) and later < len(moments)
        return moments[step - 1] if step else -1, moments[later] if is_midway else end

    @cached_property
    def history(self) -> History:
        """Of a long run, the set-up and what came just before it went wrong, or ended."""
        stop = self.span[1] + 1
        opening = min(stop, self.budget // 2)
        rest = range(max(opening, stop - self.budget // 2), stop)
        return History(self.recording, [*range(opening), *rest])

    def own_step_of(self, execution: Execution) -> int:
        return bisect_left(self.moments, execution.moment)

    def step_of(self, execution: Execution) -> int:
        return self.step_at(self.own_step_of(execution))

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
