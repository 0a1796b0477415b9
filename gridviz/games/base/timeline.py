"""Random access to a game's frames in bounded memory: keep checkpoints, and play on from them."""

import copy
import pickle
from bisect import bisect_right
from collections.abc import Callable
from time import perf_counter
from typing import Any, Protocol

from gridviz.core.timeline import Timeline

_MOST_BYTES = 32 << 20
_PLAY_PER_SAVE = 8
"""Play this many times as long as a checkpoint takes to make, before making the next."""
_LEAST_GAP_SECONDS = 0.0005
_RECENT, _RECENT_BYTES = 48, 4 << 20
"""How many frames are kept; but fewer if, as checkpoints, they would take more than this."""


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
        """It runs ahead, to find the marks and the end."""
        self._cursor: Playthrough | None = None
        self._steps: list[int] = []
        self._saved: list[bytes] = []
        self._bytes, self._gap, self._played = 0, 0.0, 0.0
        self._thinning = 1
        self._recent: dict[int, Any] = {}

    def __getitem__(self, step: int) -> Any:
        step = self.clamp(step)
        if step not in self._recent:
            self._make(step)
        return self._recent[step]

    def _next(self) -> Any:
        game = self._scout
        if self._count:
            started = perf_counter()
            game.advance()
            self._played += perf_counter() - started
        if self._played >= self._gap:
            self._save(game)
        return game

    def _save(self, game: Playthrough) -> None:
        started = perf_counter()
        saved = pickle.dumps({name: value for name, value in vars(game).items() if name != "case"})
        self._steps.append(game.step)
        self._saved.append(saved)
        self._bytes += len(saved)
        if self._bytes > _MOST_BYTES:
            del self._steps[1::2], self._saved[1::2]
            self._bytes, self._thinning = sum(map(len, self._saved)), 2 * self._thinning
        gap = max(_LEAST_GAP_SECONDS, _PLAY_PER_SAVE * (perf_counter() - started))
        self._gap, self._played = gap * self._thinning, 0

    def _make(self, step: int) -> None:
        kept = max(2, min(_RECENT, _RECENT_BYTES // len(self._saved[0])))
        first = max(0, step - kept // 3)  # The log and stepping back will want those before it.
        index = bisect_right(self._steps, first) - 1
        game = self._cursor
        if game is None or not self._steps[index] <= game.step < step:
            game = self._cursor = copy.copy(self._scout)
            vars(game).clear()
            vars(game).update(pickle.loads(self._saved[index]), case=self._scout.case)
        while True:
            if game.step >= first and game.step not in self._recent:
                self._recent[game.step] = game.frame(self._recent.get(game.step - 1))
            if game.step == step:
                break
            game.advance()
        for far in sorted(self._recent, key=lambda kept: abs(kept - step))[kept:]:
            del self._recent[far]
