"""Finds a grid's walls by how the run keeps off them. No value is a wall for what it is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise, product

from gridviz.core.grid import DELTA, Cell
from gridviz.trace.grids import Extent, HeldGrid, is_unset
from gridviz.trace.state import SCALARS, Plain
from gridviz.trace.tuning import WALLS


def window_round(cell: Cell) -> Extent:
    """The part of a large grid that is looked at."""
    return Extent(*(range(at - WALLS.reach, at + WALLS.reach + 1) for at in cell))


def written(grids: Sequence[HeldGrid], window: Extent) -> Iterator[Cell]:
    """The cells of a window that change from one of a board's states to the next."""
    for before, now in pairwise(grid.within(window) for grid in grids):
        for cell in now.changes_from(before):
            if not (is_unset(before.at(cell)) and is_unset(now.at(cell))):
                yield cell


def find_walls(grid: HeldGrid, reached: Set[Cell], window: Extent) -> frozenset[Plain]:
    """The values on which nothing lands, with too much going on next to them for mere chance.

    `reached` has the cells that a mover or a list was on, or that any board was written at.
    """
    grid, cells = grid.within(window), defaultdict[Plain, set[Cell]](set)
    for cell in product(*grid.extent):
        if type(value := grid.at(cell)) not in SCALARS:
            return frozenset()
        if value is not None or grid.is_sparse:
            cells[value].add(cell)
    if len(cells) > WALLS.kinds:
        return frozenset()
    beside = {
        (row + down, column + right) for row, column in reached for down, right in DELTA.values()
    }
    avoided = {
        value: len(held & beside) for value, held in cells.items() if reached.isdisjoint(held)
    }
    avoided.pop(None, 0)
    others = {cell for value in cells.keys() - avoided for cell in cells[value] & beside}
    passed_by = (len(others - reached) + 1) / (len(others) + 2)
    return frozenset(
        value
        for value, touched in avoided.items()
        if (touched >= WALLS.touched and passed_by**touched <= WALLS.chance)
        or (touched and value == "#")
    )
