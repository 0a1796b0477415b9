"""What a game provides, and what its frames have in common."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from gridviz.core.exam import Exam
from gridviz.core.grid import CellNamer
from gridviz.core.lens import Lens
from gridviz.core.scene import Scene


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a step. A subclass names the rule, and its fields the facts."""

    notable: ClassVar[bool] = True
    """Whether the timeline marks it."""

    @property
    def kind(self) -> str:
        """`hit-wall` for a `HitWall`."""
        return _kebab(type(self).__name__)

    def to_json(self) -> dict[str, object]:
        return {"type": self.kind} | {f.name: getattr(self, f.name) for f in fields(self)}


@cache
def _kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()


class Frame(Protocol):
    """The game after `step` steps. Only the last frame has an answer."""

    @property
    def step(self) -> int: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    @property
    def answer(self) -> int | None: ...


C = TypeVar("C")
F = TypeVar("F", bound=Frame)

Tag = str | tuple[int, int] | tuple[str, int]
"""What a breakpoint can wait for: `"apple"`, the cell `(3, 4)`, or `("piece", 2)`."""


@dataclass(frozen=True)
class Game(Generic[C, F]):
    """A game whose cases are `C` and whose frames are `F`."""

    name: str
    parse: Callable[[str], C]
    """Raises `CaseError`."""
    broken_limits: Callable[[C], Iterable[str]]
    """A warning for each official limit that the case is past."""
    answer: Callable[[C], int]
    frames: Callable[[C], Iterator[F]]
    scene: Callable[[C, F, CellNamer], Scene]
    narrate: Callable[[F, CellNamer], str]
    """What a step did, and why. For the last frame, why the answer is what it is."""
    summarize: Callable[[F, CellNamer], str]
    """The same in a few words, for the log."""
    state_json: Callable[[F], Mapping[str, object]]
    tags: Callable[[F], Iterable[Tag]]
    tag_names: Callable[[C], Mapping[str, range | None]]
    """The names among the tags, with the values that each takes, if any."""
    stride: Callable[[C], int] | None = None
    """The steps in a turn, for a game that is played in turns."""
    exam: Exam[C] | None = None
    """For `check` and `generate`."""
    lens: Lens | None = None
    """For the second board of `debug`."""

    def frame_json(self, frame: F) -> dict[str, object]:
        events = [event.to_json() for event in frame.events]
        return {
            "step": frame.step,
            **self.state_json(frame),
            "events": events,
            "answer": frame.answer,
        }


AnyGame = Game[Any, Any]
