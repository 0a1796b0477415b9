"""What a frame looks like, in terms that belong to no game and to no terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar

from gridviz.core.grid import Cell, Heading

Mark = Literal["mover", "second", "listed", "also-listed", "picked"]
"""What stands on a cell that has a value of its own."""
MARK_GLYPHS: dict[Mark, str] = {
    "mover": "@",
    "second": "&",
    "listed": ":",
    "also-listed": "|",
    "picked": "[",
}

HEAT = tuple(f"heat{n}" for n in range(1, 9))
"""Grounds for values by size, the least first."""
KINDS = tuple(f"kind{n}" for n in range(1, 9))
"""Grounds for values that are only different."""

Tone = Literal[
    "plain",
    "strong",
    "dim",
    "accent",
    "good",
    "bad",
    "marked",
    "piece",
    "rider",
    "red",
    "blue",
    "dirt",
    "floor",
    "wall",
    Mark,
]
"""What a piece of text means. The theme chooses how that looks."""


class Span(NamedTuple):
    """Text in one tone, followed by an arrow if it has a heading."""

    text: str
    tone: Tone = "plain"
    heading: Heading | None = None


class Gauge(NamedTuple):
    """How near something is to its limit."""

    value: int
    limit: int


Row = tuple[Span | Gauge, ...]

T = TypeVar("T", bound=type)


def sprite(kind: T) -> T:
    """Makes sprites of different kinds unequal. Drawings are cached by sprite, and as plain tuples
    a `Head` would equal a `BodyLink` with the same headings.
    """

    def equals(one: Any, other: Any) -> bool:
        return type(one) is type(other) and tuple.__eq__(one, other)

    kind.__eq__ = equals  # type: ignore[method-assign, assignment]
    kind.__ne__ = object.__ne__  # type: ignore[method-assign, assignment]
    return kind


@sprite
class Head(NamedTuple):
    """The front of a path. `behind` leads to the next part, if there is one."""

    heading: Heading
    behind: Heading | None = None
    on_fruit: bool = False


@sprite
class BodyLink(NamedTuple):
    """A part of a path. The tail has nothing behind it."""

    forward: Heading | None
    behind: Heading | None
    on_fruit: bool = False


@sprite
class Fruit(NamedTuple):
    """Something to pick up."""


@sprite
class Pile(NamedTuple):
    """Labelled pieces, bottom first."""

    pieces: tuple[Span, ...]


@sprite
class Vacated(NamedTuple):
    """The cell that something has just left, and what stayed there."""

    heading: Heading
    pieces: tuple[Span, ...] = ()


@sprite
class Crash(NamedTuple):
    """What was hit: a part of a path, or else the wall."""

    link: BodyLink | None = None


@sprite
class Label(NamedTuple):
    """A cell's value, in narrow characters."""

    text: str
    mark: Mark | Literal[""] = ""
    emphasis: int = 0
    """1 for a value that has changed, and 2 for one of few that have."""
    heading: Heading | None = None


class Surface(Protocol):
    """A tile to draw on. Inks are named as grounds and marks are; see `gridviz.render.theme`."""

    width: int
    height: int
    """In pixels: two to a line where half blocks are safe, and otherwise one."""
    pixels_per_line: int

    def paint(self, ink: str, inside: Callable[[int, int], bool]) -> None: ...
    def fill(self, ink: str, left: int, top: int, right: int, bottom: int) -> None: ...
    def write(self, column: int, line: int, text: str, ink: str, bold: bool = False) -> None: ...
    def arrow(self, heading: Heading | None) -> str: ...
    @property
    def coloured(self) -> bool: ...


class Drawing(ABC):
    """A sprite that draws itself. Make it a frozen dataclass, since drawings are cached by it."""

    ink: ClassVar[str] = "mover"
    """Its look in the overview: `mover`, `second`, `listed`, `also-listed` or `token`."""

    @abstractmethod
    def draw(self, surface: Surface) -> None:
        """Paints itself at any size from 2x1 characters, so that it reads without colour too."""

    def flow(self) -> Heading | None:
        """The heading, if any, of the arrow that stands for it in the overview."""
        return None


Sprite = Drawing | Label | Head | BodyLink | Fruit | Pile | Vacated | Crash


@dataclass(frozen=True)
class Panel:
    """What stands beside the board: a few facts, then a list that scrolls to `current`."""

    facts: Sequence[Row]
    alert: str = ""
    title: str = ""
    items: Sequence[Row] = ()
    current: int = 0
    legend: Sequence[Row] = ()
    """What the board's colours and letters mean. Shown where there is room."""
    whole: bool = False
    """Whether every item matters, so that the list takes any room that it needs."""


@dataclass(frozen=True)
class Scene:
    ground: Sequence[tuple[str, ...]]
    """By rows: `floor`, `wall`, `dirt`, `white`, `red`, `blue`, a `HEAT` or a `KINDS`."""
    sprites: Mapping[Cell, Sprite]
    """A `Crash` may lie one cell off the board, on the wall."""
    focus: Cell
    """Where the action is."""
    status: str
    panel: Panel
    labelled: bool = False
    """Whether tiles must leave room for the labels of a `Pile`."""
    marked: frozenset[Cell] = frozenset()
    """Where two boards differ."""
    labels: Sequence[Sequence[str]] | None = None
    """The value of each cell that has no sprite, by rows."""
    label_width: int = 0
    """The room that a `Label` needs."""
    origin: Cell | None = None
    """What the first row and column are called, if that is not the reader's choice."""
    is_map: bool = False
    """Whether its colours say enough to open on the overview when the board does not fit."""

    @property
    def rows(self) -> int:
        return len(self.ground)

    @property
    def columns(self) -> int:
        return len(self.ground[0])
