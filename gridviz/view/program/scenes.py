"""One step of a run as scenes, one for each grid."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from gridviz.core.grid import Cell
from gridviz.core.scene import Key, Label, Mark, Panel, Scene, Sprite, Swatch
from gridviz.trace.grids import Extent, HeldGrid
from gridviz.view.program.colours import label
from gridviz.view.program.recorded_run import BoardLayer, RecordedRun
from gridviz.view.program.rows import looks

T = TypeVar("T")

_FEW = 0.3
"""Past this share of the cells, a highlight on each would hide the picture."""


class _Rows(Sequence[T], Generic[T]):
    """Made on demand, since only a window of a large grid is ever drawn."""

    def __init__(self, count: int, make: Callable[[int], T]) -> None:
        self._count, self._make = count, cache(make)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._make(range(self._count)[index])


def scene(recorded: RecordedRun, sheet: BoardLayer, step: int, picked: Cell | None = None) -> Scene:
    """`picked` is in the program's own indices."""
    grid = recorded.grid(sheet, step) or HeldGrid([[]] * len(sheet.extent.rows), sheet.extent)
    extent = grid.extent if grid.extent.rows and grid.extent.columns else Extent(range(1), range(1))
    rows, columns = extent

    def row_of(index: int, look: Callable[[Any], str], absent: str) -> tuple[str, ...]:
        values = grid.rows[index] if index < len(grid.rows) else ()
        return (*looks(look, values), *[absent] * (len(columns) - len(values)))

    changes = recorded.changes(sheet, step)
    marks = {
        cell: mark for cell, mark in _marks(recorded, sheet, step).items() if extent.holds(cell)
    }
    if picked and extent.holds(picked):
        marks[picked] = "picked"
    emphasis = 2 if len(changes) <= max(8, _FEW * len(rows) * len(columns)) else 1
    changed = dict.fromkeys(changes, emphasis)

    def on_screen(cell: Cell) -> Cell:
        return cell[0] - rows.start + 1, cell[1] - columns.start + 1

    sprites: dict[Cell, Sprite] = {
        on_screen(cell): Label(label(grid.at(cell)), marks.get(cell, ""), changed.get(cell, 0))
        for cell in changed | marks
    }
    leaders = [cell for kind in ("picked", "mover") for cell in marks if marks[cell] == kind]
    return Scene(
        ground=_Rows(len(rows), lambda index: row_of(index, sheet.palette.ground, "floor")),
        sprites=sprites,
        focus=on_screen([*leaders, *changes, (rows.start, columns.start)][0]),
        status="",
        panel=Panel(()),
        labels=_Rows(len(rows), lambda index: row_of(index, label, " ")),
        label_width=sheet.label_width,
        origin=(rows.start, columns.start),
        legend=_keys(recorded),
    )


def _keys(recorded: RecordedRun) -> list[Key]:
    name = recorded.facts.name_of
    movers = (f"{name(mover.row)}, {name(mover.column)}" for mover in recorded.movers)
    lists = (name(each.path) for each in recorded.lists)
    named = [*zip(movers, MOVER_MARKS, strict=False), *zip(lists, LIST_MARKS, strict=False)]
    return [Key(text, (Swatch("floor", Label("", mark)),)) for text, mark in named]


def _marks(recorded: RecordedRun, sheet: BoardLayer, step: int) -> dict[Cell, Mark]:
    """The marks of movers and lists, if this grid is about as large as the main one."""
    sizes = zip(sheet.extent, recorded.sheets[0].extent, strict=True)
    if any(abs(len(ours) - len(main)) > 2 for ours, main in sizes):
        return {}
    state, marks = recorded.snapshot(step).state, dict[Cell, Mark]()
    layer = None if sheet.board.layer_axis is None else sheet.layer
    for cells, mark in reversed(list(zip(recorded.lists, LIST_MARKS, strict=False))):
        marks |= dict.fromkeys(cells.cells(state, layer), mark)
    for mover, mark in reversed(list(zip(recorded.movers, MOVER_MARKS, strict=False))):
        is_here = layer is None or mover.layer is None or state.at(mover.layer) == layer
        if is_here and (cell := mover.cell(state)):
            marks[cell] = mark
    return marks


MOVER_MARKS: tuple[Mark, ...] = ("mover", "second")
LIST_MARKS: tuple[Mark, ...] = ("listed", "also-listed")
