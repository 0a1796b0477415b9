"""The cells that a step changed, in the grids and among the records on them."""

from collections import Counter
from itertools import compress

from gridviz.core.grid import Cell
from gridviz.trace.cell_lists import CellList
from gridviz.view.program.recorded_run import RecordedRun
from gridviz.view.program.rows import looks
from gridviz.view.program.sheets import BoardLayer


def is_new(recorded: RecordedRun, sheet: BoardLayer, step: int) -> bool:
    """Whether the step made the grid."""
    return bool(step and recorded.grid(sheet, step) and not recorded.grid(sheet, step - 1))


def changed_cells(recorded: RecordedRun, sheet: BoardLayer, step: int) -> list[Cell]:
    """Of a grid that the step made, those that are not empty."""
    now, before = recorded.grid(sheet, step), recorded.grid(sheet, max(0, step - 1))
    if not now:
        return []
    if before:
        return list(filter(now.extent.holds, now.changes_from(before)))
    return [
        (row, column)
        for row, values in zip(now.extent.rows, now.rows, strict=False)
        for column in compress(now.extent.columns, looks(sheet.palette.label, values))
    ]


def changed_records(recorded: RecordedRun, records: CellList, step: int) -> set[Cell]:
    """The cells that a record left or came to, or on which its value or heading changed."""
    before, now = (
        Counter((cell, repr(state.plain(value)), way) for cell, value, way in records.pieces(state))
        for state, _ in map(recorded.snapshot, (max(0, step - 1), step))
    )
    return {cell for cell, _, _ in (before - now) + (now - before)}
