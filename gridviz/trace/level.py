"""A recording at one level of detail: a step for each pass of some loops, phase, or write."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from gridviz.languages.facts import Site
from gridviz.trace.boards import Board, Snapshot
from gridviz.trace.recording import Recording

_FEWEST_STRETCHES, _MOST_STRETCHES = 2, 16
"""Between the snapshots."""
_SNAPSHOT_BYTES = 150 << 20


class Phase(NamedTuple):
    """A part of a larger step."""

    name: str
    line: int
    """Where it starts."""
    loop: int | None = None
    """The loop of which it is one pass, or the recursion of which it is one call."""


@dataclass(frozen=True, eq=False)
class Level:
    recording: Recording
    loops: frozenset[int] | None
    """None for single writes."""
    moments: Sequence[int]
    """Of each step, from 0."""
    phases: Sequence[Phase | None] = ()
    """The same, in a level that was cut from another. A step that was left whole has None."""

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    def site(self, step: int) -> Site:
        return self.recording.facts.sites[self.recording.sites[self.moments[step]]]

    def span(self, step: int) -> range:
        """The moments that lead from the step before to this one."""
        return range(self.moments[max(0, step - 1)] + 1, self.moments[step] + 1)

    def phase(self, step: int) -> Phase | None:
        return self.phases[step] if self.phases else None

    def is_ending(self, step: int) -> bool:
        return self.recording.ending.is_whole and self.moments[step] == len(self.recording) - 1

    def snapshot(self, step: int) -> Snapshot:
        moment = self.moments[step]
        site = self.recording.sites[moment]
        if self.is_ending(step) and self.recording.ending.how == "exit" and step:
            site = self.recording.sites[moment - 1]  # The variables of `main` are the ones to show.
        return Snapshot(self.recording.state(moment), self.recording.facts.active_scopes(site))

    @cached_property
    def snapshots(self) -> list[Snapshot]:
        """States evenly spaced from the first step to the last. The larger they are, the fewer."""
        first, last = self.snapshot(0), self.snapshot(self.last)
        fitting = _SNAPSHOT_BYTES // max(1, first.state.weight, last.state.weight) - 1
        count = min(max(_FEWEST_STRETCHES, fitting), _MOST_STRETCHES, self.last)
        between = [self.snapshot(self.last * index // count) for index in range(1, count)]
        return [first, *between, last] if count else [first]

    def step_of(self, moment: int) -> int:
        """The step in which a moment comes."""
        return min(self.last, bisect_left(self.moments, moment))


def by_passes(recording: Recording, loops: frozenset[int], from_start: bool = True) -> Level:
    """A step for each pass. Step 0 is just before the first, or where a later recording starts."""
    sites, passed = recording.facts.sites, recording.sites
    opening = {n for n, site in enumerate(sites) if site.kind == "start" and site.parent in loops}
    end = len(passed) - 1
    first = next((m for m, site in enumerate(passed) if site in opening or site in loops), end)
    moments = [first if from_start else 0]
    for moment in range(moments[0] + 1, end + (not recording.ending.is_whole)):
        if passed[moment] in loops:
            moments.append(moment)
    if recording.ending.is_whole and end > moments[-1]:
        moments.append(end)
    return Level(recording, loops, moments)


def by_writes(recording: Recording) -> Level:
    kinds = [site.kind in ("write", "function") for site in recording.facts.sites]
    inner = range(1, len(recording) - 1)
    moments = [
        0,
        *(moment for moment in inner if kinds[recording.sites[moment]]),
        len(recording) - 1,
    ]
    return Level(recording, None, list(dict.fromkeys(moments)))


def without_idle_end(level: Level, boards: Sequence[Board]) -> Level:
    """The level with what follows the last pass as a step of its own only if it changes a grid."""
    if level.last < 2 or level.recording.ending.how != "exit" or level.loops is None:
        return level
    ends = level.snapshot(level.last - 1), level.snapshots[-1]
    if any(board.grid(ends[0]) != board.grid(ends[1]) for board in boards):
        return level
    shorter = replace(level, moments=[*level.moments[:-2], level.moments[-1]])
    vars(shorter)["snapshots"] = level.snapshots
    return shorter
