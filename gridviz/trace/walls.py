"""Finds a grid's walls by how the run keeps off them. No value is a wall for what it is."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise, product
from typing import NamedTuple

from gridviz.core.grid import Cell, Heading, ahead
from gridviz.trace.grids import Extent, HeldGrid, is_unset
from gridviz.trace.state import SCALARS, Plain
from gridviz.trace.tuning import WALLS


class Texts(NamedTuple):
    source: str
    input: str


def window_round(cell: Cell) -> Extent:
    """The part of a large grid that is looked at."""
    return Extent(*(range(at - WALLS.reach, at + WALLS.reach + 1) for at in cell))


def written(grids: Sequence[HeldGrid], window: Extent) -> Iterator[Cell]:
    """The cells of a window that change from one of a board's states to the next."""
    for before, now in pairwise(grid.within(window) for grid in grids):
        for cell in now.changes_from(before):
            if not (is_unset(before.at(cell)) and is_unset(now.at(cell))):
                yield cell


def find_walls(
    grids: Sequence[HeldGrid], reached: Set[Cell], window: Extent, texts: Texts
) -> frozenset[Plain]:
    """The values on which nothing lands, with too much going on next to them for mere chance.

    `grids` are one board's states. `reached` has the cells that a mover or a list was on, or that
    any board was written at.
    """
    cells = _cells_by_value(grids[0].within(window))
    if len(cells) > WALLS.kinds or _are_colours(cells.keys(), texts.source):
        return frozenset()
    landed_on = [grid.at(cell) for grid in (grids[0], grids[-1]) for cell in reached]
    beside = {ahead(cell, heading) for cell in reached for heading in Heading}
    if len(reached & beside) < WALLS.joined * len(reached):
        return frozenset()
    avoided = [value for value in cells if value is not None and value not in landed_on]
    others = {cell for value in cells.keys() - avoided for cell in cells[value] & beside}
    passed_by = (len(others - reached) + 1) / (len(others) + 2)

    def is_wall(value: Plain) -> bool:
        touched = len(cells[value] & beside)
        is_unlikely = touched >= WALLS.touched and passed_by**touched <= WALLS.chance
        return is_unlikely or (touched > 0 and value == "#")

    return frozenset(v for v in avoided if is_wall(v) and not _is_filler(v, cells, texts.input))


def _cells_by_value(grid: HeldGrid) -> dict[Plain, set[Cell]]:
    """Nothing for a grid of lists or objects."""
    cells = defaultdict[Plain, set[Cell]](set)
    for cell in product(*grid.extent):
        if type(value := grid.at(cell)) not in SCALARS:
            return {}
        if value is not None or grid.is_sparse:
            cells[value].add(cell)
    return cells


def _is_filler(value: Plain, cells: Mapping[Plain, Set[Cell]], text: str) -> bool:
    """Whether the program fills its grid with it, rather than reading it. That is open ground, even
    if a snake happens to go from apple to apple. Half of it may be a border round what is read.
    """
    is_background = not value or 2 * len(cells[value]) > sum(map(len, cells.values()))
    spelled = str(int(value) if type(value) is bool else value)
    return is_background and 2 * text.count(spelled) < len(cells[value])


def _are_colours(values: Set[Plain], source: str) -> bool:
    """Whether they are letters that the program never names, and so only matches up."""
    is_text = all(type(value) is str for value in values)
    return is_text and not any(f"{q}{value}{q}" in source for value in values for q in "'\"")
