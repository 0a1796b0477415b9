"""Reads a value as a grid, whichever way a program holds it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, product, starmap, zip_longest
from operator import ne
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.trace.state import Plain, ProgramState, Value

_LARGEST_SPARSE = 1000
"""Rows or columns."""


class Extent(NamedTuple):
    """The program's own indices."""

    rows: range
    columns: range

    def holds(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def nearest(self, cell: Cell) -> Cell:
        row, column = (
            max(axis.start, min(at, axis.stop - 1)) for at, axis in zip(cell, self, strict=True)
        )
        return row, column

    def union(self, other: "Extent") -> "Extent":
        return Extent(
            *(
                range(min(a.start, b.start), max(a.stop, b.stop))
                for a, b in zip(self, other, strict=True)
            )
        )


NOWHERE = Extent(range(0), range(0))


@dataclass(frozen=True)
class HeldGrid:
    rows: Sequence[Sequence[Plain]]
    """They may differ in length."""
    extent: Extent
    is_sparse: bool = False
    is_keyed: bool = False
    """Whether its keys are whole cells, which leaves no doubt that it is a grid."""

    def at(self, cell: Cell) -> Plain:
        if not self.extent.holds(cell):
            return None
        row, column = (
            self.rows[cell[0] - self.extent.rows.start],
            cell[1] - self.extent.columns.start,
        )
        return row[column] if column < len(row) else None

    def values(self) -> Iterator[Plain]:
        return (value for row in self.rows for value in row)

    def rows_from_zero(self) -> list[list[Plain]]:
        """What lies at a negative index is left out."""
        if not self.is_sparse:
            return list(map(list, self.rows))
        rows, columns = (range(axis.stop) for axis in self.extent)
        return [[self.at((row, column)) for column in columns] for row in rows]

    def changes_from(self, before: "HeldGrid") -> list[Cell]:
        extent = self.extent.union(before.extent)
        cells: Iterable[Cell] = product(*extent)
        if self.extent == before.extent:
            cells = (
                (row, column)
                for row, new, old in zip(extent.rows, self.rows, before.rows, strict=True)
                if new is not old and new != old
                for column in compress(extent.columns, starmap(ne, zip_longest(new, old)))
            )
        return [cell for cell in cells if _differ(self.at(cell), before.at(cell))]


def _differ(one: Plain, other: Plain) -> bool:
    """A defaultdict makes an empty entry when it is only read, which is no change."""
    return bool(one != other) and not (None in (one, other) and [] in (one, other))


def read_grid(state: ProgramState, value: Value, least: Extent = NOWHERE) -> HeldGrid | None:
    """A dict or a set is spread over at least `least`."""
    items = state.items(value)
    if isinstance(items, Mapping):
        cells = _keyed_cells(state, value)
        return None if cells is None else _sparse(state, cells, least, is_keyed=cells is items)
    if not items or isinstance(items, str):
        return None
    rows = [state.plain(item) for item in items]
    # Programs that count from 1 leave anything at all in row 0.
    rows[0] = rows[0] if isinstance(rows[0], list | str) or len(rows) == 1 else []
    if not all(isinstance(row, list | str) for row in rows):
        return None
    rows = [row.rstrip("\r\n") if isinstance(row, str) else row for row in rows]
    return HeldGrid(rows, Extent(range(len(rows)), range(max(map(len, rows)))))


def read_row(state: ProgramState, value: Value) -> HeldGrid | None:
    """A flat list as a grid of one row."""
    row = state.plain(value)
    return (
        HeldGrid([row], Extent(range(1), range(len(row)))) if isinstance(row, list | str) else None
    )


def is_cell(key: object) -> bool:
    return isinstance(key, tuple | list) and [type(part) for part in key] == [int, int]


def _keyed_cells(state: ProgramState, value: Value) -> Mapping[Cell, Value] | None:
    box = state.box(value)
    if box is None or box.kind not in ("dict", "set"):
        return None
    if all(map(is_cell, box.items)):
        return box.items  # type: ignore[no-any-return]
    cells = {}
    for row, inner in box.items.items():
        items = state.items(inner)
        if type(row) is not int or items is None or (isinstance(items, str) and len(items) < 2):
            return None
        for column, item in items.items() if isinstance(items, Mapping) else enumerate(items):
            if type(column) is not int:
                return None
            cells[row, column] = item
    return cells


def _sparse(
    state: ProgramState, cells: Mapping[Cell, Value], least: Extent, is_keyed: bool
) -> HeldGrid | None:
    extent = least
    if cells:
        spans = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
        extent = least.union(Extent(*spans))
    if max(axis.stop - axis.start for axis in extent) > _LARGEST_SPARSE:
        return None
    rows: list[list[Plain]] = [[None] * len(extent.columns) for _ in extent.rows]
    for (row, column), item in cells.items():
        rows[row - extent.rows.start][column - extent.columns.start] = state.plain(item)
    return HeldGrid(rows, extent, True, is_keyed)
