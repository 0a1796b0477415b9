"""One program's board as it stands beside the other's."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.core.scene import HEAT, Scene
from gridviz.trace.state import Plain
from gridviz.view.program import scenes
from gridviz.view.program.colours import Palette, label, sampled
from gridviz.view.program.recorded_run import RecordedRun
from gridviz.view.program.sheets import BoardLayer
from gridviz.view.view import BoardPane

_SAMPLED_STEPS = 4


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
    shared = _palette(tuple((each.recorded, each.sheet) for each in shown)) if correspond else None
    drawn = [_scene(each, shared) for each in shown]
    width = max((scene.label_width for scene in drawn), default=0)
    return [BoardPane(replace(scene, label_width=width)) for scene in drawn]


@lru_cache(maxsize=2)
def _palette(boards: Sequence[tuple[RecordedRun, BoardLayer]]) -> Palette | None:
    """None if each has markers of its own, which their own palettes are likelier to match up."""
    if any(sheet.palette.is_set or sheet.board.pieces for _, sheet in boards):
        return None
    samples = [_samples(*board) for board in boards]
    palette = Palette(sample for each in samples for sample in each)
    kinds = [{label(value) for sample in each for value in sample} for each in samples]
    has_all = set[str]().union(*kinds) in kinds
    is_sized = any(palette.ground(value) in HEAT for value in palette.values)
    # One's 0 may be a distance, where the other's is a cell that has not been reached.
    is_alike = len({sheet.palette.label(0) for _, sheet in boards}) == 1
    return palette if is_alike and (has_all or is_sized) else None


def _samples(recorded: RecordedRun, sheet: BoardLayer) -> list[list[Plain]]:
    steps = (recorded.level.last * part // _SAMPLED_STEPS for part in range(_SAMPLED_STEPS + 1))
    return [sampled(grid) for step in steps if (grid := recorded.grid(sheet, step))]


def _scene(shown: Shown, palette: Palette | None) -> Scene:
    """Marked where it differs. A large board scrolls to there."""
    sheet = shown.sheet._replace(palette=palette or shown.sheet.palette)
    named = [shown.named] if shown.named else []
    scene = scenes.scene(shown.recorded, sheet, shown.step, marked={*shown.differing, *named})
    top, left = scene.origin or (0, 0)
    places = [*((row - top + 1, column - left + 1) for row, column in named), scene.focus]
    focus = next((cell for cell in places if cell in scene.marked), None)
    return replace(scene, focus=focus or min(scene.marked, default=scene.focus))
