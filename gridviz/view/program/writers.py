"""The lines that wrote what a step changed on the boards."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.trace.writes import Writes
from gridviz.view.program.changes import changed_cells, is_new
from gridviz.view.program.recorded_run import TOLD_SHEETS, RecordedRun
from gridviz.view.program.sheets import BoardLayer

_MOST_CELLS = 2500
"""Of one board on one step, the largest official one. Past that, cells are sampled."""


class Writers(NamedTuple):
    lines: Sequence[int]
    """From the top, for the grids and for what is drawn over them."""
    by_cell: Sequence[dict[Cell, int]]
    """For each sheet, the last line to write each cell, in the program's own indices."""


def writers(recorded: RecordedRun, sheets: Sequence[BoardLayer], step: int) -> Writers:
    """A recording of steps alone tells little, so where it falls short a fine one is asked."""
    if not step:
        return Writers((), [{} for _ in sheets])
    level, before, now = recorded.level, recorded.snapshot(step - 1).state, recorded.snapshot(step)
    told = [*sheets, *(each for each in recorded.parts[:TOLD_SHEETS] if each not in sheets)]
    changes = [() if s.board.pieces else _sampled(changed_cells(recorded, s, step)) for s in told]
    facings = (facing.path for facing in recorded.meanings.facings.values())
    made = (sheet.board.path(now)[:1] for sheet in told if is_new(recorded, sheet, step))
    moved = [
        path
        for path in (*recorded.overlaid, *facings)
        if now.state.plain(now.state.at(path)) != before.plain(before.at(path))
    ]
    moved += made

    def found_in(writes: Writes) -> Writers:
        lines = {line for path in moved for line in writes.lines(path)}
        by_cell: list[dict[Cell, int]] = []
        for sheet, cells in zip(told, changes, strict=True):
            path, keys = sheet.board.path(now), partial(sheet.board.keys, sheet.layer)
            each = {cell: writes.lines((*path, *keys(cell))) for cell in cells}
            lines.update(*each.values())
            by_cell.append({c: last for c, own in each.items() if own and (last := own[-1])})
        return Writers(sorted(filter(None, lines)), by_cell)

    found = found_in(Writes(level.recording, before, level.span(step)))
    is_short = sum(map(len, found.by_cell)) < sum(map(len, changes)) or (moved and not found.lines)
    if is_short and not level.recording.is_fine and (close := recorded.session.closely):
        last = close.last if step == level.last else step
        moments = range(close.span(step).start, close.span(last).stop)
        writes = Writes(close.recording, close.snapshot(step - 1).state, moments)
        if all(writes.ends_like(now.state, sheet.board.path(now)) for sheet in told):
            found = found_in(writes)
    return Writers(found.lines, found.by_cell[: len(sheets)])


def _sampled(cells: Sequence[Cell]) -> Sequence[Cell]:
    return cells[:: 1 + len(cells) // (_MOST_CELLS + 1)]
