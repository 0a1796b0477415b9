"""Cells and headings."""

from collections.abc import Callable
from enum import StrEnum
from itertools import product
from typing import TypeVar

T = TypeVar("T")

Cell = tuple[int, int]
"""(row, column), 1-based, with (1, 1) at the top left."""

CellNamer = Callable[[Cell], str]
"""Writes a cell the way the reader counts."""


class Heading(StrEnum):
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"
    UP = "up"


RIGHT, DOWN, LEFT, UP = Heading

DELTA = {RIGHT: (0, 1), DOWN: (1, 0), LEFT: (0, -1), UP: (-1, 0)}
CLOCKWISE = {RIGHT: DOWN, DOWN: LEFT, LEFT: UP, UP: RIGHT}
ANTICLOCKWISE = {after: before for before, after in CLOCKWISE.items()}
OPPOSITE = {RIGHT: LEFT, LEFT: RIGHT, UP: DOWN, DOWN: UP}
_HEADING = {delta: heading for heading, delta in DELTA.items()}


def ahead(cell: Cell, heading: Heading) -> Cell:
    """The next cell that way."""
    down, right = DELTA[heading]
    return cell[0] + down, cell[1] + right


def towards(cell: Cell, neighbour: Cell) -> Heading:
    """The heading that leads from a cell to one that touches it."""
    return _HEADING[neighbour[0] - cell[0], neighbour[1] - cell[1]]


def heading_between(cell: Cell, other: Cell) -> Heading | None:
    """The same, or None if they do not touch."""
    return _HEADING.get((other[0] - cell[0], other[1] - cell[1]))


def on_board(cell: Cell, size: int) -> bool:
    return 0 < cell[0] <= size and 0 < cell[1] <= size


def distance(cell: Cell, other: Cell) -> int:
    """The number of moves between two cells, with nothing in the way."""
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def all_cells(rows: int, columns: int) -> list[Cell]:
    """The cells of a board, in reading order."""
    return list(product(range(1, rows + 1), range(1, columns + 1)))


def board_of(rows: int, columns: int, value: Callable[[Cell], T]) -> tuple[tuple[T, ...], ...]:
    """Each cell's value, by rows."""
    across = range(1, columns + 1)
    return tuple(tuple(value((row, column)) for column in across) for row in range(1, rows + 1))


def one_based(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def zero_based(cell: Cell) -> str:
    return f"({cell[0] - 1},{cell[1] - 1})"


def counted(number: int, name: CellNamer) -> int:
    """A piece's number as the reader counts: from 0 if cells are counted from 0."""
    return number - (name is zero_based)
