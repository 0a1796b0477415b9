"""Random access to frames that are made only when somebody wants them."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Generic

from gridviz.core.frames import F, Frame


def is_notable(frame: Frame) -> bool:
    return any(event.notable for event in frame.events)


class Timeline(Generic[F]):
    """Keeps every frame that it has seen, and the steps of those that `is_marked` picks."""

    def __init__(self, frames: Iterator[F], is_marked: Callable[[F], bool] = is_notable) -> None:
        self._source = frames
        self._is_marked = is_marked
        self._frames: list[F] = []
        self._count = 0
        self.marks: list[int] = []
        self.length: int | None = None
        """The last step, once it has been seen."""

    def __getitem__(self, step: int) -> F:
        """The frame of a step, or the nearest that there is."""
        return self._frames[self.clamp(step)]

    def clamp(self, step: int) -> int:
        """The nearest step that exists."""
        while max(step, 0) >= self._count and self.length is None:
            self._load_one()
        return max(0, min(step, self._count - 1))

    def load(self, seconds: float) -> None:
        """Work ahead for a moment."""
        deadline = perf_counter() + seconds
        while self.length is None and perf_counter() < deadline:
            self._load_one()

    def last(self) -> int:
        while self.length is None:
            self._load_one()
        return self.length

    def mark_after(self, step: int, until: int | None = None) -> int | None:
        """The first mark after a step, looking no further than `until`."""
        if until is not None:
            self.clamp(until)
        else:
            while self.length is None and (not self.marks or self.marks[-1] <= step):
                self._load_one()
        index = bisect_right(self.marks, step)
        if index < len(self.marks) and (until is None or self.marks[index] <= until):
            return self.marks[index]
        return None

    def mark_before(self, step: int) -> int | None:
        index = bisect_left(self.marks, step)
        return self.marks[index - 1] if index else None

    def _next(self) -> F:
        self._frames.append(next(self._source))
        return self._frames[-1]

    def _load_one(self) -> None:
        frame = self._next()
        self._count += 1
        if self._is_marked(frame):
            self.marks.append(frame.step)
        if frame.answer is not None:
            self.length = frame.step
