"""The guarantee that two neighbouring numbers name a cell of a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple

from gridviz.compare.vary.guarantee import CHANCE, holding
from gridviz.compare.vary.layout import Column, Datum, Dimension, Tables
from gridviz.core.grid import Cell

_COMMON = 0.75
"""A lone position is taken to need its kind of cell, unless this much of the board is that kind."""
_ENOUGH = 3
"""So many positions without a 0 are counted from 1."""


class Bounds(NamedTuple):
    rows: Dimension
    columns: Dimension
    block: int | None = None
    """Its grid, if the input has one."""


class CellKind(NamedTuple):
    """What the cell holds, if it is counted from `base`."""

    base: int
    value: Datum


@dataclass(frozen=True)
class Positions:
    row: Column
    column: Column
    board: Bounds
    bases: tuple[int, ...]
    """Where the samples leave it open, a position must do for either."""
    grounds: tuple[CellKind, ...] = ()
    are_distinct: bool = False
    spare_diagonal: bool = False
    """Whether the two always differ, as an edge's ends do. It also leaves the first cell free."""

    def named(self, case: Tables) -> list[Cell]:
        return list(zip(self.row.numbers(case), self.column.numbers(case), strict=False))

    def holds(self, case: Tables) -> bool:
        cells, (rows, columns) = self.named(case), self._axes(case)
        if self.are_distinct and len(set(cells)) < len(cells):
            return False
        return all(r in rows and c in columns and self._suits((r, c), case) for r, c in cells)

    def keep(self, case: Tables, rng: Random) -> None:
        count = len(case[self.row.block])
        cells = [cell for cell in product(*self._axes(case)) if self._suits(cell, case)]
        if not cells or (self.are_distinct and len(cells) < count):
            return
        if count > 1 and rng.random() < 0.5:
            # Things meet when they are close, or in a line.
            row, column = rng.choice((cells[0], rng.choice(cells), rng.choice(cells)))
            down, across = rng.choice(((1, 1), (1, 1), (1, 9), (9, 1)))
            cells.sort(key=lambda at: down * abs(at[0] - row) + across * abs(at[1] - column))
            del cells[rng.randint(count, 2 * count) :]
        chosen = rng.sample(cells, count) if self.are_distinct else rng.choices(cells, k=count)
        self.row.put(case, [row for row, _ in chosen])
        self.column.put(case, [column for _, column in chosen])

    def _axes(self, case: Tables) -> tuple[range, range]:
        first, past = max(self.bases), min(self.bases)
        rows, columns = self.board.rows.of(case), self.board.columns.of(case)
        return range(first, rows + past), range(first, columns + past)

    def _suits(self, cell: Cell, case: Tables) -> bool:
        if self.spare_diagonal and cell[0] == cell[1]:
            return False
        if self.board.block is None:
            return True
        grid = case[self.board.block]
        return all(grid[cell[0] - base][cell[1] - base] == value for base, value in self.grounds)


def learn_positions(
    first: Column, second: Column, boards: Sequence[Bounds], cases: Sequence[Tables]
) -> Positions | None:
    """On the first board that they fit, rows first if they can be."""
    for board, (row, column) in product(boards, ((first, second), (second, first))):
        fitting = holding((Positions(row, column, board, (base,)) for base in (0, 1)), cases)
        if fitting and any(map(fitting[0].named, cases)) and not _has_flag(fitting[0], cases):
            return _narrowed(fitting, cases)
    return None


def _has_flag(positions: Positions, cases: Sequence[Tables]) -> bool:
    """Whether one of the two is only ever 0 or 1, on boards where that would be a coincidence."""
    board = positions.board
    for field, side in ((positions.row, board.rows), (positions.column, board.columns)):
        seen = [(number, side.of(case)) for case in cases for number in field.numbers(case)]
        if {number for number, _ in seen} == {0, 1} and prod(2 / n for _, n in seen) < CHANCE:
            return True
    return False


def _narrowed(fitting: Sequence[Positions], cases: Sequence[Tables]) -> Positions:
    """With all else that the samples show: the base, the kind of cell, and that they differ."""
    named = [fitting[0].named(case) for case in cases]
    is_list = max(map(len, named)) > 1
    grounds = tuple(
        ground
        for each in fitting
        for ground, chance in _grounds(each, cases)
        if chance < (CHANCE if is_list else _COMMON)
    )
    bases = [ground.base for ground in grounds] or [each.bases[0] for each in fitting]
    if not grounds and sum(map(len, named)) >= _ENOUGH:
        bases = bases[-1:]
    found = replace(fitting[0], bases=tuple(bases), grounds=grounds)
    if is_list and holding([replace(found, are_distinct=True)], cases):
        found = replace(found, are_distinct=True)
    is_bare = found.board.block is None
    if is_list and is_bare and holding([replace(found, spare_diagonal=True)], cases):
        found = replace(found, spare_diagonal=True)
    return found


def _grounds(positions: Positions, cases: Sequence[Tables]) -> Iterator[tuple[CellKind, float]]:
    """The one kind of cell that they are all on, if so, with the chance of that."""
    block, [base] = positions.board.block, positions.bases
    if block is None:
        return
    under = {case[block][r - base][c - base] for case in cases for r, c in positions.named(case)}
    if len(under) == 1:
        [value] = under
        shares = (
            (sum(row.count(value) for row in grid) / sum(map(len, grid))) ** len(cells)
            for case in cases
            if (grid := case[block]) and (cells := positions.named(case))
        )
        yield CellKind(base, value), prod(shares)
