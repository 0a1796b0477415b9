"""One case, as the rules play it and as a program did."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, pairwise
from typing import Any, NamedTuple

from gridviz.core.grid import one_based
from gridviz.games.base.simulation import Game
from gridviz.problems.cases import Trial
from gridviz.trace.aspects import Aspect
from gridviz.trace.decoders import BoardSize, Decoder, Slots
from gridviz.trace.level import by_passes
from gridviz.trace.recording import Recording
from gridviz.trace.traces import PrintedTrace, RecordedTrace, Trace

_MOST_STEPS = 20_000


class Clock(NamedTuple):
    """Tells when a program has finished a step. Each such time is a tick."""

    sites: frozenset[int]
    """At the end of each pass of these loops, or on each call of these functions."""
    by_turns: bool = False
    """Whether a tick is a whole turn of the game, with a step for each piece."""
    pacer: Decoder | None = None
    """If given, only the passes that change what this decodes count."""


class Run:
    def __init__(self, game: Game, trial: Trial, trace: Trace) -> None:
        self.trial = trial
        self.trace = trace
        self.frames: Sequence[Any] = list(islice(game.frames(trial.case.parsed), _MOST_STEPS))
        self.shape = board_size(game, trial.case.parsed)
        self.ticks = cache(self._ticks)
        self.expected = cache(self._expected)
        self.decoded = cache(self._decoded)

    @property
    def last(self) -> int:
        return len(self.frames) - 1

    @property
    def is_recorded(self) -> bool:
        return isinstance(self.trace, RecordedTrace)

    @property
    def recording(self) -> Recording:
        assert isinstance(self.trace, RecordedTrace)
        return self.trace.recording

    @property
    def has_ended(self) -> bool:
        """Whether it has a recording that goes on until the program exits or crashes."""
        ending = self.recording.ending if self.is_recorded else None
        return ending is not None and ending.is_whole and ending.how in ("exit", "crash")

    def _ticks(self, clock: Clock) -> list[int]:
        """The moment for each step from 0. A step that the program's end cut short has that end."""
        if isinstance(self.trace, PrintedTrace):
            return list(range(len(self.trace.lines)))
        recording = self.recording
        moments = list(by_passes(recording, clock.sites).moments)
        is_cut = recording.ending.how == "size"
        if is_cut and moments == [len(recording) - 1]:  # It was full before the first step.
            return []
        has_ending = recording.ending.is_whole and len(moments) > 1
        if has_ending and (is_cut or not self._ends_inside(clock, moments[-2])):
            moments.pop()
        if clock.pacer:
            seen = [self.decoded(clock.pacer, moment) for moment in moments]
            seen = [seen[0] or next(filter(None, seen), None), *seen[1:]]
            changes = zip(moments[1:], pairwise(seen), strict=True)
            moments[1:] = [moment for moment, (before, now) in changes if now != before]
        return moments

    def _ends_inside(self, clock: Clock, tick_moment: int) -> bool:
        """Whether anything of another pass was run after the last tick."""
        facts, ending = self.recording.facts, self.recording.ending
        inside = {site for each in clock.sites for site in facts.inside(each)}
        if ending.how != "exit" and any(facts.sites[site].line == ending.line for site in inside):
            return True
        after = self.recording.sites[tick_moment + 1 : -1]
        return any(site in inside and facts.sites[site].kind == "write" for site in after)

    def _expected(self, aspect: Aspect, step: int) -> Slots:
        return aspect.of(self.frames[step], self.frames[0])

    def _decoded(self, decoder: Decoder, moment: int) -> Slots | None:
        return decoder.decode([self.trace.held(moment, path) for path in decoder.paths], self.shape)

    def step_of(self, clock: Clock, tick: int) -> int:
        return tick * (self.shape.pieces if clock.by_turns else 1)

    def tick_of(self, clock: Clock, step: int) -> int:
        """The one in which a step is played."""
        return -(-step // self.step_of(clock, 1))

    def spare_ticks(self, clock: Clock) -> int:
        """How many more the program has than the game needs."""
        return len(self.ticks(clock)) - 1 - self.tick_of(clock, self.last)

    def goes_on_after_ticks(self, clock: Clock) -> bool:
        """Whether the program began a step that it never finished."""
        return self.is_recorded and self.ticks(clock)[-1] < len(self.recording) - 1


def board_size(game: Game, case: Any) -> BoardSize:
    scene = game.scene(next(iter(game.frames(case))), one_based)
    return BoardSize(scene.rows, scene.columns, game.rules(case).stride() or 1)
