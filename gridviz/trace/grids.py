"""Reads a value as a grid, whichever way a program holds it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, compress, product, starmap, zip_longest
from operator import ne
from typing import Any, NamedTuple

from gridviz.core.grid import Cell
from gridviz.trace.slots import AS_WRITTEN, Axes, BoardLayout, BoardSize, Slots
from gridviz.trace.state import Plain, ProgramState, RawValue
from gridviz.trace.tuning import DRAW
from gridviz.trace.values import Value

_NUMBER = re.compile(r"\d{1,9}")
_SHAPES_KEPT = 16
LARGEST_SPARSE = 1000
"""Rows or columns, with those up to index 0."""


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
        if NOWHERE in (self, other):
            return other if self == NOWHERE else self
        return Extent(
            *(
                range(min(a.start, b.start), max(a.stop, b.stop))
                for a, b in zip(self, other, strict=True)
            )
        )

    def overlap(self, other: "Extent") -> "Extent":
        spans = zip(self, other, strict=True)
        return Extent(*(range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in spans))

    def touches(self, other: "Extent") -> bool:
        return all(axis.start <= axis.stop for axis in self.overlap(other))

    def is_like(self, other: "Extent") -> bool:
        """Whether it has the other's cells, give or take a border."""
        return all(abs(len(a) - len(b)) <= 2 for a, b in zip(self, other, strict=True))


def extent_of(cells: Iterable[Cell]) -> Extent:
    spans = [range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True)]
    return Extent(*spans) if spans else NOWHERE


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

    def within(self, window: Extent) -> "HeldGrid":
        extent = self.extent.overlap(window)
        if not all(extent):
            return HeldGrid([], NOWHERE)
        down, across = (
            slice(part.start - whole.start, part.stop - whole.start)
            for part, whole in zip(extent, self.extent, strict=True)
        )
        return replace(self, rows=[row[across] for row in self.rows[down]], extent=extent)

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


def is_unset(value: Plain) -> bool:
    """Whether it is one of the values that programs clear a cell to."""
    return not value or (type(value) in (int, float) and (value == -1 or value >= DRAW.infinity))


def _differ(one: Plain, other: Plain) -> bool:
    """A defaultdict makes an empty entry when it is only read, which is no change."""
    return bool(one != other) and not (None in (one, other) and [] in (one, other))


def read_grid(state: ProgramState, value: RawValue, least: Extent = NOWHERE) -> HeldGrid | None:
    """A grid to draw, or None if the value is none. A dict or a set is spread over `least`."""
    items, box = state.items(value), state.box(value)
    if isinstance(items, Mapping):
        cells = _keyed_cells(items, state.items) if box and box.kind in ("dict", "set") else None
        return None if cells is None else sparse_grid(state, cells, least, is_keyed=cells is items)
    if not items or isinstance(items, str):
        return None
    spelled = [state.plain(item) for item in items]
    # Programs that count from 1 leave anything at all in row 0.
    if not all(map(_is_row, spelled[1:] or spelled)):
        return None
    rows = _rows(spelled)
    return HeldGrid(rows, Extent(range(len(rows)), range(max(map(len, rows)))))


@lru_cache(maxsize=_SHAPES_KEPT)
def _cells_of(lengths: tuple[int, ...], axes: Axes) -> list[Cell]:
    """Those of rows so long. Every state shares them, which halves what a large grid takes."""
    cells = [(row, column) for row, length in enumerate(lengths) for column in range(length)]
    return cells if axes == Axes() else list(map(axes.theirs, cells))


def by_cell(value: Value, layout: BoardLayout = AS_WRITTEN) -> Slots:
    """A grid to compare, in the reference's indices.

    Where the board's size is known, any border is left out, a cell that a dict lacks is 0, and one
    long list will do. Raises `TypeError` or `LookupError` if the value is no such grid.
    """
    axes, size = layout
    keyed = _keyed_cells(value, _items_of) if isinstance(value, dict) else None
    if keyed is None and type(value) is not tuple:
        raise TypeError
    if size is None:
        if keyed is None and not (value and _is_row(value[-1])):
            raise TypeError
        if keyed is None:
            rows = _rows(value)
            cells = _cells_of(tuple(map(len, rows)), axes)
            return dict(zip(cells, chain.from_iterable(rows), strict=True))
        return dict(keyed) if axes == Axes() else {axes.theirs(c): v for c, v in keyed.items()}
    window = _window(axes, size)
    if keyed is not None:
        return {cell: keyed.get(own, 0) for own, cell in window}
    if len(value) == len(window) and type(value[0]) is int:
        return {cell: item for (_, cell), item in zip(window, value, strict=True)}
    return {cell: value[row][column] for (row, column), cell in window}


def read_row(state: ProgramState, value: RawValue) -> HeldGrid | None:
    """A flat list as a grid of one row."""
    row = state.plain(value)
    return (
        HeldGrid([row], Extent(range(1), range(len(row)))) if isinstance(row, list | str) else None
    )


def is_cell(key: object) -> bool:
    return isinstance(key, tuple | list) and len(key) == 2 and type(key[0]) is type(key[1]) is int


@lru_cache(maxsize=64)
def _window(axes: Axes, size: BoardSize) -> list[tuple[Cell, Cell]]:
    """Each cell of a board in the program's indices and in the rules', in the program's order."""
    cells = product(range(1, size.rows + 1), range(1, size.columns + 1))
    return sorted((axes.yours(cell), cell) for cell in cells)


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | str)


def _rows(items: Iterable[Any]) -> list[Any]:
    """Without the line ends of rows that were read as text. What is no row is an empty one."""
    rows: Iterable[Any] = (item if _is_row(item) else [] for item in items)
    return [row.rstrip("\r\n") if isinstance(row, str) else row for row in rows]


def _items_of(value: Value) -> Value:
    return value if isinstance(value, tuple | dict | str) else None


def _keyed_cells(
    items: Mapping[Any, Any], items_of: Callable[[Any], Any]
) -> Mapping[Cell, Any] | None:
    """The cells of a dict that is keyed by cell, by a cell's text as in "3 4", or by row."""
    if all(map(is_cell, items)):
        return items
    if all(type(key) is str for key in items):
        spelled: Slots = {tuple(map(int, _NUMBER.findall(key))): v for key, v in items.items()}
        return spelled if all(map(is_cell, spelled)) else None
    cells = {}
    for row, inner in items.items():
        parts = items_of(inner)
        if type(row) is not int or parts is None or (isinstance(parts, str) and len(parts) <= 1):
            return None
        for column, item in parts.items() if isinstance(parts, Mapping) else enumerate(parts):
            if type(column) is not int:
                return None
            cells[row, column] = item
    return cells


def sparse_grid(
    state: ProgramState, cells: Mapping[Cell, RawValue], least: Extent, is_keyed: bool
) -> HeldGrid | None:
    extent = least.union(extent_of(cells))
    if max(max(0, axis.stop) - min(0, axis.start) for axis in extent) > LARGEST_SPARSE:
        return None
    rows: list[list[Plain]] = [[None] * len(extent.columns) for _ in extent.rows]
    for (row, column), item in cells.items():
        rows[row - extent.rows.start][column - extent.columns.start] = state.plain(item)
    return HeldGrid(rows, extent, True, is_keyed)
