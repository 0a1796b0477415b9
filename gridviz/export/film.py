"""A range of steps as a series of screens, each made when it is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from operator import gt
from typing import Literal, NamedTuple

from rich.cells import cell_len

from gridviz.core.scene import Scene
from gridviz.export.boards import titled_panes
from gridviz.player.playable import Playable
from gridviz.player.state import State
from gridviz.player.view import draw
from gridviz.render.canvas import Size
from gridviz.render.lines import Line, line_width, padded
from gridviz.render.stage import picture, side_by_side, titled
from gridviz.render.theme import FINE, Theme
from gridviz.render.viewport import WALL, Viewport, gutter

_MOST_SHOTS_A_SECOND = 50
"""Browsers slow down a GIF that asks for more."""
_LINGER = 2.5
"""Seconds for which a shot that needs reading stays."""
_GAP = 2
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
    board_only: bool = False
    light: bool = False

    @cached_property
    def theme(self) -> Theme:
        return Theme("truecolor", FINE, self.light)

    @cached_property
    def size(self) -> Size:
        if not self.board_only:
            return self._screen_size
        drawn = map(self._boards, self.shown)  # A program's grids may grow.
        sizes = [(line_width(lines[0]) + 2, len(lines)) for lines in drawn]
        return Size(*map(max, zip(*sizes, strict=True)))

    @property
    def _screen_size(self) -> Size:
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

    def _boards(self, step: int) -> list[Line]:
        """Side by side, and with nothing round them but the titles that tell two apart."""
        panes, columns = titled_panes(self.replay, step), []
        for title, (scene, filled_in, _) in panes:
            tiled = self._tiled(scene)
            most = Size(self._largest.width // len(panes), self._largest.height)
            room = Size(*map(min, tiled, most))
            view = Viewport(overview=room != tiled).fit(scene, room)
            lines = picture(scene, view, 1, room, self.theme, filled_in)
            columns.append(titled(title, lines, self.theme) if len(panes) > 1 else lines)
        width = sum(line_width(column[0]) + _GAP for column in columns) - _GAP
        return side_by_side(columns, _GAP, width)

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
            if self.board_only:
                lines = padded(side_by_side([self._boards(step)], 0, size.width), *size)
            else:
                state, lines = draw(state, replay, size, self.theme)
            lingers = following is None or 0 < step == replay.opening_step
            seconds = ((following or step + 1) - step) / self.speed
            yield Shot(step, lines, max(seconds, _LINGER * lingers))
