"""The lines that wrote what a step changed on the boards."""

from collections.abc import Sequence
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.trace.writes import Writes
from gridviz.view.program.recorded_run import TOLD_SHEETS, BoardLayer, RecordedRun

_MOST_CELLS = 2500
"""Of one board on one step, the largest official one. Past that, cells are sampled."""


class Writers(NamedTuple):
    lines: Sequence[int]
    """From the top, for the grids and for what is drawn over them."""
    by_cell: Sequence[dict[Cell, int]]
    """For each sheet, in the program's own indices."""


def writers(recorded: RecordedRun, sheets: Sequence[BoardLayer], step: int) -> Writers:
    if not step:
        return Writers((), [{} for _ in sheets])
    level, before, now = recorded.level, recorded.snapshot(step - 1).state, recorded.snapshot(step)
    writes = Writes(level.recording, before, level.span(step))

    def by_cell(sheet: BoardLayer) -> dict[Cell, int]:
        board, cells = sheet.board, recorded.changes(sheet, step)
        path, sampled = board.path(now), cells[:: 1 + len(cells) // (_MOST_CELLS + 1)]
        found = ((cell, writes.last_line(path, board.keys(sheet.layer, cell))) for cell in sampled)
        return {cell: line for cell, line in found if line}

    cells = list(map(by_cell, sheets))
    others = [by_cell(each) for each in recorded.sheets[:TOLD_SHEETS] if each not in sheets]
    lines = {line for each in (*cells, *others) for line in each.values()}
    for path in recorded.overlaid:
        if now.state.plain(now.state.at(path)) != before.plain(before.at(path)):
            lines |= writes.lines(path)
    return Writers(sorted(lines), cells)
