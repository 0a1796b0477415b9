"""A clock is a line that runs once a step. States are compared only when it does.

That is what keeps half-updated states, and steps in which nothing moves, from shifting the count.
"""

import ast
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from gridviz.trace.recording import Recording


class Clock(NamedTuple):
    lines: frozenset[int]
    """Several, where a program has more than one loop that plays steps."""
    set_up: frozenset[int] | None = None
    """For a clock that runs after its step's work: the lines that come before any step."""

    def times(self, recording: Recording) -> list[int]:
        """When to look for the state after step 0, step 1 and so on."""
        ticks = sorted(time for line in self.lines for time in recording.visits.get(line, ()))
        if self.set_up is None or not ticks:
            return ticks
        before = (time for line in self.set_up for time in recording.visits.get(line, ()))
        return [max((time for time in before if time < ticks[0]), default=0) + 1, *ticks]


def candidates(recordings: Sequence[Recording], source: str) -> Iterator[Clock]:
    """Those that run before their step's work come first, and in the order in which they run."""
    repeated = [
        line
        for line in dict.fromkeys(line for run in recordings for line in run.visits)
        if any(len(run.visits.get(line, ())) > 1 for run in recordings)
    ]
    entries = loop_entries(source)
    # A loop's own line runs once more when the loop is over, so any other is preferred.
    repeated.sort(key=lambda line: line in entries.values())
    groups = dict.fromkeys(frozenset([line]) for line in repeated)
    groups |= dict.fromkeys(_twins(repeated, source))
    loops = [line for line in entries if line in repeated]
    groups |= dict.fromkeys(map(frozenset, combinations(loops, 2)))
    yield from map(Clock, groups)
    for lines in groups:
        yield Clock(lines, _set_up(Clock(lines), recordings))


def loop_entries(source: str, kinds: tuple[type, ...] = (ast.While, ast.For)) -> dict[int, int]:
    """For the first line in each loop, the loop's own line. Outer loops come first."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return {}
    loops = [n for n in nodes if isinstance(n, ast.While | ast.For) and isinstance(n, kinds)]
    return {loop.body[0].lineno: loop.lineno for loop in loops}


def _twins(lines: Sequence[int], source: str) -> Iterator[frozenset[int]]:
    """Lines that say the same, as in a loop that was copied for the time after the last turn."""
    texts = dict(enumerate(source.split("\n"), 1))
    groups: dict[str, set[int]] = {}
    for line in lines:
        groups.setdefault("".join(texts.get(line, "").partition("#")[0].split()), set()).add(line)
    return map(frozenset, groups.values())


def _set_up(clock: Clock, recordings: Sequence[Recording]) -> frozenset[int]:
    """The lines that every run has had before the first tick, and that none has after it."""
    early: list[set[int]] = []
    late: set[int] = set()
    for run in recordings:
        if ticks := clock.times(run):
            early.append({line for line, times in run.visits.items() if times[0] < ticks[0]})
            late |= {line for line, times in run.visits.items() if times[-1] >= ticks[0]}
    return frozenset(set.intersection(*early) - late)
