"""A range of steps as a series of screens, each made when it is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from operator import gt
from typing import Literal, NamedTuple

from rich.cells import cell_len

from gridviz.core.scene import Scene
from gridviz.player.playable import Playable
from gridviz.player.state import State
from gridviz.player.view import draw
from gridviz.render.canvas import Size
from gridviz.render.lines import Line
from gridviz.render.theme import FINE, Theme
from gridviz.render.viewport import WALL, Viewport, gutter

_THEME = Theme("truecolor", FINE)
_MOST_SHOTS_A_SECOND = 50
"""Browsers slow down a GIF that asks for more."""
_LINGER = 2.5
"""Seconds for which a shot that needs reading stays."""
_SMALLEST, _LARGEST_FILM, _LARGEST_PICTURE = Size(80, 20), Size(164, 60), Size(240, 110)


class Shot(NamedTuple):
    step: int
    lines: list[Line]
    seconds: float


def stride(speed: float) -> int:
    """At a high speed, some steps are left out to keep the clock."""
    return ceil(speed / _MOST_SHOTS_A_SECOND)


@dataclass(frozen=True)
class Film:
    replay: Playable
    steps: range
    speed: float

    @cached_property
    def size(self) -> Size:
        """Room for the whole board: in tiles that can be read or, if it is vast, as an overview."""
        tiled, largest = self._tiled_size, self._largest
        if self._is_vast:
            scene = self.replay.scene(self.steps.start)
            tiled = self._around(Size(scene.columns + 4, scene.rows // 2 + 3))
        if text := self.replay.pictured_text:
            width = tiled.width + max(map(cell_len, text))
            tiled = Size(width, max(tiled.height, self._around(Size(0, len(text) + 1)).height))
        return Size(*map(max, _SMALLEST, map(min, tiled, largest)))

    @property
    def _largest(self) -> Size:
        return _LARGEST_PICTURE if len(self.steps) == 1 else _LARGEST_FILM

    @property
    def _is_vast(self) -> bool:
        return any(map(gt, self._tiled_size, self._largest))

    @property
    def _tiled_size(self) -> Size:
        sizes = map(self._tiled, self.replay.scenes(self.steps.start))
        return self._around(Size(*map(max, zip(*sizes, strict=True))))

    def _tiled(self, scene: Scene) -> Size:
        largest = 2 if self.replay.mode in ("program", "compare") else 3
        scale = max(1, min(largest, (36 if scene.labelled else 24) // scene.rows))
        width = max(2 * scale, 6 * scene.labelled, scene.label_width + 2) * scene.columns
        return Size(gutter(scene) + width + WALL + 2, scale * scene.rows + 2)

    def _around(self, board: Size) -> Size:
        if self.replay.mode == "program":
            return Size(min(2 * board.width, max(board.width, 100)) + 30, board.height + 13)
        if self.replay.mode in ("debug", "compare"):
            return Size(2 * board.width + 20, board.height + 18)
        return Size(board.width + 29, board.height + 6)

    @property
    def shown(self) -> list[int]:
        return [*self.steps[: -1 : stride(self.speed)], self.steps[-1]]

    def shots(self) -> Iterator[Shot]:
        replay, size, shown = self.replay, self.size, self.shown
        last = replay.timeline.last()
        output: Literal["film", "picture"] = "film" if len(shown) > 1 else "picture"
        state = State(speed=self.speed, output=output, view=Viewport(overview=self._is_vast))
        for step, following in zip(shown, [*shown[1:], None], strict=True):
            state = replace(state, step=step, playing=len(shown) > 1 and step < last)
            state, lines = draw(state, replay, size, _THEME)
            lingers = following is None or 0 < step == replay.opening_step
            seconds = ((following or step + 1) - step) / self.speed
            yield Shot(step, lines, max(seconds, _LINGER * lingers))
