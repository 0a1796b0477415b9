"""One program's board as it stands beside the other's."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from gridviz.core.grid import Cell
from gridviz.core.scene import HEAT, Scene
from gridviz.view.program import scenes
from gridviz.view.program.colours import Palette, label
from gridviz.view.program.recorded_run import BoardLayer, RecordedRun
from gridviz.view.view import BoardPane

_SAMPLED_STEPS, _SAMPLED_ROWS = 4, 60


class Shown(NamedTuple):
    """One program's part in one of the player's steps. Cells are in its own indices."""

    file: str
    recorded: RecordedRun
    sheet: BoardLayer
    step: int
    differing: Set[Cell]
    named: Cell | None
    """The cell that the sentence speaks of."""


def panes(shown: Sequence[Shown], correspond: bool) -> list[BoardPane]:
    """Tiles are equally wide. On boards that correspond, equal values have one colour."""
    width = max((each.sheet.label_width for each in shown), default=0)
    shared = _palette(tuple((each.recorded, each.sheet) for each in shown)) if correspond else None
    return [BoardPane(replace(_scene(each, shared), label_width=width)) for each in shown]


@lru_cache(maxsize=2)
def _palette(boards: Sequence[tuple[RecordedRun, BoardLayer]]) -> Palette | None:
    """None if each has markers of its own, which their own palettes are likelier to match up."""
    samples = [list(_some_values(*board)) for board in boards]
    values = list(chain(*samples))
    palette, kinds = Palette(values), set(map(label, values))
    has_all = any(set(map(label, sample)) == kinds for sample in samples)
    return palette if has_all or any(palette.ground(v) in HEAT for v in values) else None


def _some_values(recorded: RecordedRun, sheet: BoardLayer) -> Iterator[Any]:
    for part in range(_SAMPLED_STEPS + 1):
        grid = recorded.grid(sheet, recorded.level.last * part // _SAMPLED_STEPS)
        for row in grid.rows[:: 1 + len(grid.rows) // _SAMPLED_ROWS] if grid else ():
            yield from row[:: 1 + len(row) // _SAMPLED_ROWS]


def _scene(shown: Shown, palette: Palette | None) -> Scene:
    """Marked where it differs. A large board scrolls to there."""
    sheet = shown.sheet._replace(palette=palette or shown.sheet.palette)
    scene = scenes.scene(shown.recorded, sheet, shown.step)
    top, left = scene.origin or (0, 0)

    def on_board(cells: Set[Cell]) -> frozenset[Cell]:
        moved = ((row - top + 1, column - left + 1) for row, column in cells)
        return frozenset((r, c) for r, c in moved if 0 < r <= scene.rows and 0 < c <= scene.columns)

    named = on_board({shown.named} if shown.named else set())
    marked = on_board(shown.differing) | named
    focus = scene.focus if scene.focus in marked else min(marked, default=scene.focus)
    return replace(scene, marked=marked, focus=min(named, default=focus))
