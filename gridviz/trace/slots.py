"""A channel's value on one step, and the indices that it is given in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from gridviz.core.grid import Cell

Slots = dict[Any, Any]
"""A value for each cell or for each piece's number, or one value under `WHOLE`."""

WHOLE = ()


def differing_slots(one: Slots, other: Slots) -> list[Any]:
    return [slot for slot in one.keys() | other.keys() if one.get(slot) != other.get(slot)]


class Axes(NamedTuple):
    """From your indices to the reference's, which may count from elsewhere or be transposed."""

    offset: int = 0
    swapped: bool = False

    def theirs(self, cell: Cell) -> Cell:
        """Raises `TypeError` or `ValueError` unless `cell` is two whole numbers."""
        first, second = cell
        if type(first) is not int or type(second) is not int:
            raise TypeError
        moved = first + self.offset, second + self.offset
        return moved[::-1] if self.swapped else moved

    def yours(self, cell: Cell) -> Cell:
        return self.back.theirs(cell)

    @property
    def back(self) -> "Axes":
        return Axes(-self.offset, self.swapped)

    def all_theirs(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        """For a whole board, whose cells need no checking."""
        by = self.offset
        if self.swapped:
            return [(column + by, row + by) for row, column in cells]
        return [(row + by, column + by) for row, column in cells] if by else cells


class BoardSize(NamedTuple):
    rows: int
    columns: int
    pieces: int
    """How many take a step each in one turn of the game. They are numbered from 1."""


class BoardLayout(NamedTuple):
    """What a reader is told about the board."""

    axes: Axes = Axes()
    size: BoardSize | None = None
    """Only the rules know it. Their cells count from 1."""


AS_WRITTEN = BoardLayout()
"""In the program's own indices, and as large as it has made the board."""
