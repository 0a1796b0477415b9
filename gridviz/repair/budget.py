"""The one gate of the search for a fix: it counts the work done, and says when to stop."""

import time
from enum import StrEnum

from gridviz.repair.tuning import BUDGET, Prices


class StoppedBecause(StrEnum):
    FIXED = "fixed"
    EXHAUSTED = "exhausted"
    """Every edit was tried, or several passed and were doubted, as any later one would."""
    BUDGET = "budget"
    WATCHDOG = "watchdog"
    """The work took far longer than it should. Only this depends on the machine."""


class Budget:
    """Edits, ticks and compiles all draw on one amount of work, each at its price."""

    def __init__(self, prices: Prices, usual_work: float) -> None:
        self.prices, self._usual_work = prices, usual_work
        self.edits = self.ticks = self.compiles = 0
        self.stopped_because: StoppedBecause | None = None
        self._limit = self._deadline = 0.0

    @property
    def work(self) -> float:
        edit, tick, compile, _ = self.prices
        return self.edits * edit + self.ticks * tick + self.compiles * compile

    def grant(self, effort: float) -> None:
        """Allows so many times the usual work from now on."""
        work = effort * self._usual_work
        self._limit, self._deadline = self.work + work, time.monotonic() + watchdog_seconds(work)
        self.stopped_because = None

    def spend(self, edits: int, ticks: int, compiles: int) -> None:
        self.edits += edits
        self.ticks += ticks
        self.compiles += compiles

    def allows_more(self) -> bool:
        """Whether another edit may be tried. If not, `stopped_because` says why."""
        if self.stopped_because is None:
            if self.work >= self._limit:
                self.stopped_because = StoppedBecause.BUDGET
            elif time.monotonic() > self._deadline:
                self.stopped_because = StoppedBecause.WATCHDOG
        return self.stopped_because is None

    def __str__(self) -> str:
        spent = f"{self.edits} edits, {self.ticks} ticks and {self.compiles} compiles"
        return f"{spent}, which is {self.work:.0f} of {self._limit:.0f} units of work"


def watchdog_seconds(work: float) -> float:
    """How long so much work may take before it counts as stuck."""
    return BUDGET.watchdog * work / 1000
