"""Finds which variables hold the game's state, by what they contain and never by name.

Every variable is read in every way that the game knows, at every line that might be a clock. The
reading that agrees longest with the rules, over several cases, leads.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from math import inf

from gridviz.core.lens import Aspect, Lens
from gridviz.core.values import Value
from gridviz.trace.clocks import Clock, candidates
from gridviz.trace.followers import Followers
from gridviz.trace.playing import MOST_STEPS, Reading, Run
from gridviz.trace.recording import Source
from gridviz.trace.variables import sample

_WHOLE_GAME = 5
"""The fewest steps of a game that, followed to its end, vouches for a reading."""
_SOME_STEPS, _MANY_STEPS = 3, 8
_MOST_TIES = 6
_RIVAL_SHARE = 0.4
_LONG_GAME = 20
_OFTEN = 0.25


@dataclass(frozen=True)
class Recovery:
    clock: Clock
    readings: tuple[Reading, ...]
    """The leader first."""


class Search:
    def __init__(self, lens: Lens, runs: Sequence[Run], source: str) -> None:
        self.lens = lens
        self.runs = runs
        self.clocks = list(candidates([run.recording for run in runs], source))
        self.samples = sample([run.recording for run in runs])
        self._readings: dict[str, list[Reading]] = {}

    def recover(self, failure_share: float) -> Recovery | None:
        """The more cases a program fails, the less it can be expected to play a game through."""
        often_wrong = failure_share > _OFTEN
        least = _SOME_STEPS if often_wrong else _MANY_STEPS if failure_share else inf
        clocks = [clock for clock in self.clocks if self._counts_steps(clock)]
        if often_wrong or not clocks:
            clocks = [clock for clock in self.clocks if self._is_busy(clock)]
        for aspect in self.lens.leaders:
            best = self._agreeing(aspect, clocks)
            if best and (self._plays_through(*best[0]) or self._starts(*best[0], least)):
                return self._with_followers(best)
            if often_wrong and (lawful := self._lawful(aspect, clocks)):
                return self._with_followers(lawful)
        return None

    def _counts_steps(self, clock: Clock) -> bool:
        """Whether it ticks about as often as there are steps, in games that the program passes."""
        fits = [
            -1 <= len(run.times(clock)) - run.timeline.last() <= run.timeline.last() + 2
            for run in self.runs
            if run.recording.complete and not run.trial.failed
        ]
        return sum(fits) > len(fits) / 2

    def _is_busy(self, clock: Clock) -> bool:
        """Whether it ticks in most runs, and while they play rather than while they read."""
        runs = [(run.times(clock), len(run.recording.lines)) for run in self.runs]
        runs = [(times, lines) for times, lines in runs if len(times) > 1]
        ticking = sum(times[-1] - times[0] for times, _ in runs)
        afterwards = sum(lines - times[-1] for times, lines in runs)
        return len(runs) > len(self.runs) / 3 and ticking > afterwards

    def _agreeing(self, aspect: Aspect, clocks: Sequence[Clock]) -> list[tuple[Reading, Clock]]:
        """The reading that agrees longest, with each clock at which it does."""
        ticks = [{t for clock in clocks for t in run.times(clock)[1:2]} for run in self.runs[:4]]

        @cache
        def after_one_step(source: Source) -> list[tuple[Run, Value]]:
            return [
                (run, value)
                for run, times in zip(self.runs, ticks, strict=False)
                for value in set(map(run.recording.history(source).at, times))
            ]

        scores = {
            (reading, clock): self._agreement(reading, clock)
            for reading in self.readings(aspect)
            if any(
                reading.read(run.recording, value) == run.expected(aspect, 1)
                for run, value in after_one_step(reading.source)
            )
            for clock in clocks
        }
        best = _best(scores, 1)
        if not best:
            return []
        # A fault can make a stack look upside down. How the program goes on to move settles that.
        (first, clock), top = best[0], scores[best[0]]
        rivals = [
            reading
            for (reading, at), score in scores.items()
            if at == clock and reading.source == first.source and score > _RIVAL_SHARE * top
        ]
        chosen = max(rivals, key=lambda r: (self._borne_out(r, clock), scores[r, clock]))
        ties = _best({choice: score for choice, score in scores.items() if choice[0] is chosen}, 1)
        # A clock that misses a second loop agrees no less, for it never looks at what that does.
        return _best({choice: self._changes_seen(*choice) for choice in ties}, 0)

    def _agreement(self, reading: Reading, clock: Clock) -> int:
        """A clock that runs after some of a step's work must do clearly better to be chosen."""
        steps = sum(run.agreement(reading, clock) for run in self.runs)
        return steps if clock.set_up is None else steps * 4 // 5

    def _changes_seen(self, reading: Reading, clock: Clock) -> int:
        """How often the variable is new at a tick, while the game is on."""
        if clock.set_up is not None:
            return 0
        seen = 0
        for run in self.runs:
            times = run.times(clock)[: run.timeline.clamp(MOST_STEPS)]
            values = map(run.recording.history(reading.source).at, times)
            seen += sum(before is not after for before, after in pairwise(values))
        return seen

    def _borne_out(self, reading: Reading, clock: Clock) -> int:
        return sum(
            bool(reading.aspect.bears_out(move))
            for run in self.runs
            for move in run.moves(run.states(self.lens, [reading], run.times(clock)[:MOST_STEPS]))
        )

    def _lawful(self, aspect: Aspect, clocks: Sequence[Clock]) -> list[tuple[Reading, Clock]]:
        """For a program that is wrong from the start: a reading that moves as the aspect would."""
        if not aspect.lawful:
            return []
        early = [clock for clock in clocks if clock.set_up is None]
        scores = {
            (reading, clock): sum(self._lawful_steps(run, reading, clock) for run in self.runs)
            for reading, clock in product(self.readings(aspect), early)
        }
        return _best(scores, _MANY_STEPS)

    def _lawful_steps(self, run: Run, reading: Reading, clock: Clock) -> int:
        times, aspect = run.times(clock)[:_MANY_STEPS], reading.aspect
        if len(times) < 2 or not reading.at(run.recording, times[0]):
            return 0
        steps = 0
        for move in run.moves(run.states(self.lens, [reading], times)):
            if not aspect.bears_out(move):
                break
            steps += aspect.telling(move.after[aspect.name])
        return steps

    def _told(self, run: Run, reading: Reading, clock: Clock) -> int:
        """How many telling states it agrees on."""
        aspect, steps = reading.aspect, range(run.agreement(reading, clock))
        return sum(aspect.telling(run.expected(aspect, step)) for step in steps)

    def _plays_through(self, reading: Reading, clock: Clock) -> bool:
        return any(
            (steps := run.agreement(reading, clock)) >= _WHOLE_GAME
            and (not run.is_playing(steps) or steps >= _LONG_GAME)
            and self._told(run, reading, clock)
            for run in self.runs
        )

    def _starts(self, reading: Reading, clock: Clock, least: float) -> bool:
        """Two loose numbers can follow a few steps by chance, so they must follow more."""
        least = least if len(reading.source) == 1 else max(least, _LONG_GAME)
        return sum(self._told(run, reading, clock) for run in self.runs) >= least

    def _with_followers(self, ties: Sequence[tuple[Reading, Clock]]) -> Recovery:
        """Of equal clocks, the one at which most of the state can be read."""
        leader, leaders = ties[0][0], self.lens.leaders
        fuller = leaders[: leaders.index(leader.aspect) + 1]
        options = [
            [r for r in self.readings(a) if a not in leaders or leader.source[0] not in r.source]
            for a in self.lens.aspects
            if a.follows and a not in fuller
        ]
        scores: dict[Recovery, tuple[int, int]] = {}
        for _, clock in ties[:_MOST_TIES]:
            followers = Followers(self.lens, self.runs, leader, clock)
            found = list(filter(None, map(followers.best, options)))
            agreed = sum(map(followers.agreement, found))
            scores[Recovery(clock, (leader, *found))] = len(found), agreed
            # Headings are what a clock can catch half-updated. Once they agree, it will do.
            if any(r.key and followers.agreement(r) >= followers.agreement(leader) for r in found):
                break
        return max(scores, key=scores.__getitem__)

    def readings(self, aspect: Aspect) -> list[Reading]:
        if aspect.name not in self._readings:
            self._readings[aspect.name] = [
                Reading(aspect, source, reader)
                for source, samples in self.samples.items()
                for reader in aspect.readers(samples)
            ]
        return self._readings[aspect.name]


def _best(scores: dict[tuple[Reading, Clock], int], least: int) -> list[tuple[Reading, Clock]]:
    """The first of the best readings, with all of its best clocks."""
    top = max(scores.values(), default=0)
    ties = [choice for choice, score in scores.items() if score == top >= least]
    return [choice for choice in ties if choice[0] is ties[0][0]]
