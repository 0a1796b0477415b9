"""What can happen in a second."""

from dataclasses import dataclass

from gridviz.core.game import Event
from gridviz.core.grid import Cell, Heading
from gridviz.games.snake.case import Side


@dataclass(frozen=True, slots=True)
class Moved(Event):
    notable = False

    cell: Cell
    heading: Heading
    vacated: Cell | None
    """The cell that the tail left, unless the snake grew."""


@dataclass(frozen=True, slots=True)
class Ate(Event):
    cell: Cell


@dataclass(frozen=True, slots=True)
class Turned(Event):
    side: Side
    heading: Heading


@dataclass(frozen=True, slots=True)
class HitWall(Event):
    cell: Cell
    """One cell off the board."""


@dataclass(frozen=True, slots=True)
class HitBody(Event):
    cell: Cell
    tail: bool
