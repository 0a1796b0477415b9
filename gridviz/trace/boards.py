"""A variable that holds a grid, and how to read it at one moment of a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.languages.facts import VariablePath
from gridviz.trace.cell_lists import CellList
from gridviz.trace.grids import NOWHERE, Extent, HeldGrid, read_grid, read_row, sparse_grid
from gridviz.trace.state import ProgramState, RawValue


class Snapshot(NamedTuple):
    state: ProgramState
    scopes: Sequence[int]
    """The scopes whose variables are in use, the innermost first."""


@dataclass(frozen=True, eq=False)
class Board:
    """A name that holds a grid. Variables of one name in several functions are one board."""

    name: str
    paths: Mapping[int, VariablePath]
    """By scope."""
    extent: Extent = NOWHERE
    """The least that is shown. An oversized array is cut down to this and whatever is in use."""
    is_oversized: bool = False
    is_row: bool = False
    layer_axis: int | None = None
    """For three dimensions: 0 if the first index picks the layer, 2 if the last does."""
    layers: int = 1
    is_complex: bool = False
    """Whether its keys are complex numbers."""
    pieces: CellList | None = None
    """For records that the program keeps no grid for. The board has their cells, as a set has."""

    def path(self, snapshot: Snapshot) -> VariablePath:
        scopes = (*snapshot.scopes, *self.paths)
        paths = [self.paths[scope] for scope in scopes if scope in self.paths]
        return next((path for path in paths if snapshot.state.at(path) is not None), paths[0])

    def value(self, snapshot: Snapshot) -> RawValue:
        return snapshot.state.at(self.path(snapshot))

    def grid(self, snapshot: Snapshot) -> HeldGrid | None:
        if self.pieces:
            cells = dict.fromkeys(self.pieces.cells(snapshot.state), True)
            return sparse_grid(snapshot.state, cells, self.extent, is_keyed=True)
        if self.is_row:
            return read_row(snapshot.state, self.value(snapshot))
        grid = read_grid(snapshot.state, self.value(snapshot), self.extent)
        return (
            _cut(grid, self.extent.union(used_extent(grid))) if grid and self.is_oversized else grid
        )

    def layer(self, grid: HeldGrid, layer: int) -> HeldGrid:
        if self.layer_axis is None:
            return grid
        rows: list[Sequence[RawValue]]
        if self.layer_axis == 2:
            rows = [[_part(cell, layer) for cell in row] for row in grid.rows]
        else:
            rows = [
                row if isinstance(row, list | str) else []
                for row in _part(grid.rows, layer) or [[]]
            ]
        return HeldGrid(rows, Extent(range(len(rows)), range(max(map(len, rows)))))

    def keys(self, layer: int, cell: Cell) -> tuple[int, ...]:
        """The indices that the program writes for a cell."""
        keys = {None: cell, 0: (layer, *cell), 2: (*cell, layer)}[self.layer_axis]
        return keys[self.is_row :]

    def title(self, layer: int) -> str:
        return self.name + {None: "", 0: f"[{layer}]", 2: f"[.][.][{layer}]"}[self.layer_axis]


def used_extent(grid: HeldGrid) -> Extent:
    """From the first cell to the last that does not hold the filler."""
    filler = _part(grid.rows[-1], len(grid.rows[-1]) - 1)
    rows = columns = 0
    for number, row in enumerate(grid.rows, 1):
        if list(row).count(filler) < len(row):
            rows = number
            columns = max(columns, *(at for at, value in enumerate(row, 1) if value != filler))
    return Extent(range(rows), range(columns))


def _cut(grid: HeldGrid, extent: Extent) -> HeldGrid:
    rows = [row[: extent.columns.stop] for row in grid.rows[: extent.rows.stop]]
    return HeldGrid(rows, Extent(range(len(rows)), extent.columns))


def _part(value: RawValue, index: int) -> RawValue:
    return value[index] if isinstance(value, list | str) and index < len(value) else None
