"""What the player needs of anything that it plays."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence, Set
from typing import Any, Literal

from gridviz.core.grid import CellNamer, one_based
from gridviz.core.scene import Scene, Span
from gridviz.core.timeline import Timeline

Mode = Literal["game", "debug", "compare", "program", "picking"]
"""Each has keys of its own."""

_DEFAULT_STRIDE = 10


class Playable(ABC):
    title: str
    name: str
    mode: Mode
    timeline: Timeline[Any]
    breakpoints: Set[object] = frozenset()
    stride: int | None = None
    """The steps in a turn, if there are turns."""
    is_outdated: Callable[[], bool] | None = None
    """For a program that can be run again: whether its file has been saved with a change."""

    @property
    def is_busy(self) -> bool:
        """Whether work behind the player may yet change what it shows."""
        return False

    @property
    @abstractmethod
    def opening_step(self) -> int: ...

    @abstractmethod
    def scene(self, step: int, name: CellNamer = one_based) -> Scene: ...

    @abstractmethod
    def sentence(self, step: int, name: CellNamer = one_based) -> str: ...

    @abstractmethod
    def summary(self, step: int, name: CellNamer) -> str: ...

    @abstractmethod
    def result(self, step: int) -> Span | None:
        """What leads the sentence of the last step."""

    @abstractmethod
    def hits(self, step: int) -> list[str]:
        """The breakpoints that this step hits."""

    def scenes(self, step: int) -> Sequence[Scene]:
        """The boards that a picture needs room for, if they may differ in size."""
        return [self.scene(step)]

    @property
    def pictured_text(self) -> Sequence[str]:
        """Lines that a picture needs room for, beside the boards."""
        return ()

    def page(self, step: int, direction: int) -> int:
        """A turn away, on the end of a turn; or ten steps away, where there are no turns."""
        if self.stride is None:
            return step + direction * _DEFAULT_STRIDE
        turns = step // self.stride + 1 if direction > 0 else (step - 1) // self.stride
        return turns * self.stride
