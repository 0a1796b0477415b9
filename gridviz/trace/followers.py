"""Once a leading reading shows how a program moves, finds the rest of its state.

A variable is followed only if the program's own moves bear it out. So a stale copy is never taken
for a fault, and apples that lie in the wrong places are still known for apples.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from gridviz.core.grid import Heading
from gridviz.core.lens import Lens, State
from gridviz.trace.clocks import Clock
from gridviz.trace.playing import MOST_STEPS, Reading, Run

_FEWEST_SUCCESSES = 2


class Followers:
    def __init__(self, lens: Lens, runs: Sequence[Run], leader: Reading, clock: Clock) -> None:
        self.clock = clock
        self.led = {r: r.states(lens, [leader], r.times(clock)[:MOST_STEPS]) for r in runs}
        self.trusted = {run: self._sound_steps(run, leader) for run in runs}

    def best(self, readings: Iterable[Reading]) -> Reading | None:
        decoded = filter(None, map(self._decoded, readings))
        return max(filter(self._is_borne_out, decoded), key=self._merit, default=None)

    def _merit(self, reading: Reading) -> tuple[int, int]:
        """Of two that agree equally long, one that is unsure is safer than one that differs."""
        stops = ((run, run.agreement(reading, self.clock)) for run in self.led)
        ticks = ((run, run.times(self.clock)[step : step + 1]) for run, step in stops)
        unsure = sum(reading.at(run.recording, t) is None for run, times in ticks for t in times)
        return self.agreement(reading), unsure

    def agreement(self, reading: Reading) -> int:
        return sum(run.agreement(reading, self.clock) for run in self.led)

    def _sound_steps(self, run: Run, leader: Reading) -> int:
        """How long the program is known to play something like the game."""
        moves = run.moves(self.led[run]) if leader.aspect.lawful else ()
        lawful = sum(1 for _ in takewhile(leader.aspect.bears_out, moves))
        return max(lawful, run.agreement(leader, self.clock))

    def _states(self, run: Run, reading: Reading) -> Iterator[State]:
        for state, time in zip(self.led[run], run.times(self.clock), strict=False):
            yield {**state, reading.aspect.name: reading.at(run.recording, time)}

    def _decoded(self, reading: Reading) -> Reading | None:
        """With a key to its heading codes, if they have one meaning each."""
        if reading.aspect.lessons is None:
            return reading
        key: dict[object, Heading] = {}
        for run in self.led:
            for code, heading in reading.aspect.lessons(run.case, self._states(run, reading)):
                if key.setdefault(code, heading) != heading or len(key) > len(Heading):
                    return None
        return replace(reading, key=key) if 1 < len(key) == len(set(key.values())) else None

    def _is_borne_out(self, reading: Reading) -> bool:
        """After the sound steps anything may happen, so only successes count."""
        successes = 0
        for run, trusted in self.trusted.items():
            for move in run.moves(self._states(run, reading)):
                verdict = reading.aspect.bears_out(move)
                if verdict is False and move.step <= trusted:
                    return False
                successes += bool(verdict)
        return successes >= _FEWEST_SUCCESSES
