"""Random access to a game's frames in bounded memory.

A frame is made when it is first asked for, and is kept while there is room. One that is not at
hand is made by playing on from the last checkpoint before it.
"""

import pickle
from bisect import bisect_right
from collections import deque
from collections.abc import Callable
from itertools import chain, repeat, starmap
from sys import getsizeof
from time import perf_counter
from typing import Any, Protocol

from gridviz.core.frames import parts_of
from gridviz.core.timeline import Timeline

_CHECKPOINT_BYTES, _FRAME_BYTES = 32 << 20, 48 << 20
_PLAY_PER_SAVE = 8
"""Play this many times as long as a checkpoint takes to make, before making the next."""
_LEAST_GAP_SECONDS = 0.0005
_MADE_BEFORE = 16
"""The frames that are made on the way to the one asked for, since the log shows them."""
_WEIGH_EVERY = 61
"""Weighing a frame costs more than making it. A prime, so that all phases of a turn are weighed."""
_SAMPLE = 16
"""Of a long sequence, only about this many parts are weighed."""


class Playthrough(Protocol):
    """A game in progress. All its attributes but the case can be pickled."""

    case: Any
    step: int

    def advance(self) -> object: ...

    def frame(self, before: Any, /) -> Any: ...


class CheckpointTimeline(Timeline[Any]):
    """`is_marked` is shown the game itself, which has a frame's attributes."""

    def __init__(self, game: Playthrough, is_marked: Callable[[Any], bool]) -> None:
        super().__init__(iter(()), is_marked)
        self._scout = game
        """It runs ahead without making frames, to find the marks and the end."""
        self._maker: Playthrough | None = None
        """A second game, which stands at the frame that was made last."""
        self._checkpoints = _Checkpoints()
        self._cache = _FrameCache()

    def __getitem__(self, step: int) -> Any:
        step = self.clamp(step)
        if step not in self._cache.frames:
            self._make(step)
        return self._cache.frames[step]

    def _next(self) -> Any:
        started = perf_counter()
        if self._count:
            self._scout.advance()
        self._checkpoints.offer(self._scout, perf_counter() - started)
        return self._scout

    def _make(self, step: int) -> None:
        first = max(0, step - min(_MADE_BEFORE, self._cache.capacity // 3))
        saved_step, saved = self._checkpoints.last_by(first)
        game = self._maker
        if game is None or not saved_step <= game.step < step:
            game = self._maker = object.__new__(type(self._scout))
            vars(game).update(pickle.loads(saved), case=self._scout.case)
        while True:
            if game.step >= first and game.step not in self._cache.frames:
                self._cache.add(game)
            if game.step == step:
                return
            game.advance()


class _Checkpoints:
    """Pickled games. When they outgrow their budget, they are made half as dense."""

    def __init__(self) -> None:
        self._saved: list[tuple[int, bytes]] = []
        self._bytes, self._thinning = 0, 1
        self._due_in = 0.0
        """Seconds of play."""

    def offer(self, game: Playthrough, seconds_played: float) -> None:
        self._due_in -= seconds_played
        if self._due_in > 0:
            return
        started = perf_counter()
        saved = pickle.dumps({name: value for name, value in vars(game).items() if name != "case"})
        self._saved.append((game.step, saved))
        self._bytes += len(saved)
        if self._bytes > _CHECKPOINT_BYTES:
            del self._saved[1::2]
            self._bytes = sum(len(saved) for _, saved in self._saved)
            self._thinning *= 2
        gap = max(_LEAST_GAP_SECONDS, _PLAY_PER_SAVE * (perf_counter() - started))
        self._due_in = gap * self._thinning

    def last_by(self, step: int) -> tuple[int, bytes]:
        return self._saved[bisect_right(self._saved, step, key=lambda saved: saved[0]) - 1]


class _FrameCache:
    """Frames by step. When they outgrow their budget, those that were made first are dropped."""

    def __init__(self) -> None:
        self.frames: dict[int, Any] = {}
        self._weights: deque[tuple[int, int]] = deque()
        self._bytes, self._weight = 0, 1

    @property
    def capacity(self) -> int:
        """How many frames fit, if they are like the last that was weighed."""
        return _FRAME_BYTES // self._weight

    def add(self, game: Playthrough) -> None:
        before = self.frames.get(game.step - 1)
        frame = game.frame(before)
        if before is None or game.step % _WEIGH_EVERY == 1:
            self._weight = _weigh(frame, before)
        self._bytes += self._weight
        while self._bytes > _FRAME_BYTES and self.frames:
            oldest, weight = self._weights.popleft()
            del self.frames[oldest]
            self._bytes -= weight
        self.frames[game.step] = frame
        self._weights.append((game.step, self._weight))


def _weigh(value: object, earlier: object) -> int:
    """Roughly the bytes that a value does not share with the one in its place a frame earlier."""
    old_parts = parts_of(earlier)
    shared = set(map(id, old_parts))
    pairs = zip(parts_of(value), chain(old_parts, repeat(None)), strict=False)
    new = list({id(part): (part, old) for part, old in pairs if id(part) not in shared}.values())
    sample = new[:: 1 + len(new) // _SAMPLE]
    return getsizeof(value) + sum(starmap(_weigh, sample)) * len(new) // max(1, len(sample))
