"""What a frame looks like, in terms that belong to no game and to no terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gridviz.core.grid import Cell, Heading

Tone = Literal[
    "plain", "strong", "dim", "accent", "good", "bad", "marked", "piece", "mover", "rider"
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


class Head(NamedTuple):
    """The front of a path. `behind` leads to the next part, if there is one."""

    heading: Heading
    behind: Heading | None = None
    on_fruit: bool = False


class Link(NamedTuple):
    """A part of a path. The tail has nothing behind it."""

    forward: Heading | None
    behind: Heading | None
    on_fruit: bool = False


class Fruit(NamedTuple):
    """Something to pick up."""


class Token(NamedTuple):
    """Anything else, shown as one ASCII character."""

    char: str


class Pile(NamedTuple):
    """Labelled pieces, bottom first."""

    pieces: tuple[Span, ...]


class Departure(NamedTuple):
    """The cell that something has just left, and what stayed there."""

    heading: Heading
    pieces: tuple[Span, ...] = ()


class Crash(NamedTuple):
    """What was hit: a part of a path, or else the wall."""

    link: Link | None = None


Sprite = Head | Link | Fruit | Token | Pile | Departure | Crash


@dataclass(frozen=True)
class Panel:
    """What stands beside the board: a few facts, then a list that scrolls to `current`."""

    facts: Sequence[Row]
    alert: str = ""
    title: str = ""
    items: Sequence[Row] = ()
    current: int = 0


@dataclass(frozen=True)
class Scene:
    ground: Sequence[tuple[str, ...]]
    """Each cell's colour, by rows: `floor`, `wall`, `white`, `red` or `blue`."""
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

    @property
    def rows(self) -> int:
        return len(self.ground)

    @property
    def columns(self) -> int:
        return len(self.ground[0])
