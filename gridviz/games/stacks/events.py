"""What can happen when a piece moves. Groups of pieces are listed bottom first."""

from dataclasses import dataclass
from typing import Literal

from gridviz.core.game import Event
from gridviz.core.grid import Cell, Heading

Obstacle = Literal["blue", "edge"]


@dataclass(frozen=True, slots=True)
class Bounced(Event):
    """The mover faced an obstacle at `cell`, and now faces `heading`."""

    obstacle: Obstacle
    cell: Cell
    heading: Heading


@dataclass(frozen=True, slots=True)
class Blocked(Event):
    """After bouncing, the mover faced a second obstacle at `cell`."""

    obstacle: Obstacle
    cell: Cell


@dataclass(frozen=True, slots=True)
class Moved(Event):
    notable = False

    origin: Cell
    cell: Cell
    colour: Literal["white", "red"]


@dataclass(frozen=True, slots=True)
class Carried(Event):
    notable = False

    riders: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Reversed(Event):
    """Red turned the moving group over, into this order."""

    pieces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """The group landed on these pieces."""

    residents: tuple[int, ...]
    height: int


@dataclass(frozen=True, slots=True)
class ReachedFour(Event):
    cell: Cell
    height: int


@dataclass(frozen=True, slots=True)
class Repeated(Event):
    """`turn` ended just as `earlier` did, so the game goes round for ever. Turn 0 is the start."""

    turn: int
    earlier: int


@dataclass(frozen=True, slots=True)
class OutOfTurns(Event):
    turn: int
