"""What a frame looks like, in terms that belong to no game and to no terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar

from gridviz.core.art import Art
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

TURN = "↺"
"""In a chip, a turn to the left."""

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
    "face",
    "cell",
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
    before: str = ""
    """What the value was. It is written in front, where there is room."""


@sprite
class Figure(NamedTuple):
    """A creature or a thing with a number on it. In a small tile, its text stands for it."""

    art: Art
    ink: str
    text: str = ""
    heading: Heading | None = None
    size: float = 1
    """As a share of the most that its tile holds."""
    glyph: str = ""
    """What leads its text where there is no colour."""


@sprite
class Route(NamedTuple):
    """A line from the middle of a tile to some of its sides, with an arrow towards each exit."""

    ink: str
    sides: frozenset[Heading]
    exits: frozenset[Heading] = frozenset()
    is_dotted: bool = False


@sprite
class Outline(NamedTuple):
    """A line along some of a tile's edges."""

    ink: str
    sides: frozenset[Heading] = frozenset(Heading)
    is_faint: bool = False


@sprite
class Chips(NamedTuple):
    """A few short values along the foot of a tile. The first give way where there is no room."""

    spans: tuple[Span, ...]


@sprite
class Layers(NamedTuple):
    """Several sprites on one cell, the lowest first."""

    sprites: tuple["Sprite", ...]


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


Sprite = (Drawing | Label | Figure | Route | Outline | Chips | Layers) | (
    Head | BodyLink | Fruit | Pile | Vacated | Crash
)

_DEPTHS = {Route: 0, Outline: 1, Chips: 3}


def layers_of(sprite: Sprite | None) -> tuple[Sprite, ...]:
    """The single sprites in it, the lowest first."""
    return sprite.sprites if isinstance(sprite, Layers) else () if sprite is None else (sprite,)


@lru_cache(maxsize=4096)
def layered(under: Sprite | None, new: Sprite) -> Sprite:
    """Both on one cell. Lines lie lowest, and routes of one ink join. A figure or a value takes
    the place of the one that was there.
    """
    depth, kept = _DEPTHS.get(type(new), 2), []
    for old in layers_of(under):
        if isinstance(old, Route) and isinstance(new, Route) and old.ink == new.ink:
            new = new._replace(sides=old.sides | new.sides, exits=old.exits | new.exits)
        elif not depth == _DEPTHS.get(type(old), 2) == 2:
            kept.append(old)
    layers = sorted([*kept, new], key=lambda each: _DEPTHS.get(type(each), 2))
    return Layers(tuple(layers)) if kept else new


class Swatch(NamedTuple):
    """A sample of a board."""

    ground: str
    sprite: Sprite | None = None


class Key(NamedTuple):
    """An entry of a legend. Several swatches make a scale, the least first."""

    meaning: str
    swatches: tuple[Swatch, ...]


@dataclass(frozen=True)
class Panel:
    """What stands beside the board: a few facts, then a list that scrolls to `current`."""

    facts: Sequence[Row]
    alert: str = ""
    title: str = ""
    items: Sequence[Row] = ()
    current: int = 0
    footnotes: Sequence[Row] = ()
    """What the list's letters mean. Shown with the legend, where there is room."""
    whole: bool = False
    """Whether every item matters, so that the list takes any room that it needs."""


@dataclass(frozen=True)
class Scene:
    ground: Sequence[tuple[str, ...]]
    """By rows: names of inks, such as `floor`, `wall`, `water`, a `HEAT` or a `KINDS`."""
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
    """Whether its colours say enough to open on the overview when most of the board is hidden."""
    legend: Sequence[Key] = ()
    is_wide: bool = False
    """Whether its figures gain from tiles that are wider than they are high."""
    scrolls: bool = False
    """Whether it is better seen large and a part at a time, since the action sweeps across it."""
    shore: str = ""
    """The ground of a row 0, which is no part of the board but may have sprites."""

    def on(self, cell: Cell) -> Sprite | None:
        """A cell's sprite, or else its label."""
        if cell in self.sprites or not self.labels:
            return self.sprites.get(cell)
        return Label(text) if (text := self.labels[cell[0] - 1][cell[1] - 1]) else None

    @property
    def drawn_rows(self) -> int:
        return self.rows + bool(self.shore)

    @property
    def rows(self) -> int:
        return len(self.ground)

    @property
    def columns(self) -> int:
        return len(self.ground[0])
