"""A range of steps as a series of screens, each made when it is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Literal, NamedTuple

from gridviz.export import sizes
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine, line_width, padded
from gridviz.render.stage import picture, side_by_side, titled
from gridviz.render.theme import FINE, Theme
from gridviz.render.viewport import Viewport
from gridviz.view.view import View

_MOST_SHOTS_A_SECOND = 50
"""Browsers slow down a GIF that asks for more."""
_LINGER = 2.5
"""Seconds for which a shot that needs reading stays."""
_GAP = 2


class Shot(NamedTuple):
    step: int
    lines: list[ScreenLine]
    seconds: float


def stride(speed: float) -> int:
    """The steps from one shot to the next. At a high speed some are left out."""
    return ceil(speed / _MOST_SHOTS_A_SECOND)


@dataclass(frozen=True)
class Film:
    view: View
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
            return sizes.screen_size(self.view, self.steps.start, self._largest)
        drawn = map(self._boards, self.shown)  # A program's grids may grow.
        return sizes.enclosing(Size(line_width(lines[0]) + 2, len(lines)) for lines in drawn)

    @property
    def _largest(self) -> Size:
        return sizes.LARGEST_PICTURE if len(self.steps) == 1 else sizes.LARGEST_FILM

    def _boards(self, step: int) -> list[ScreenLine]:
        """Side by side, and with nothing round them but the titles that tell two apart."""
        panes, columns = self.view.panes(step).boards, []
        for scene, title, filled_in, *_ in panes:
            tiled = sizes.board_size(self.view, scene)
            most = Size(self._largest.width // len(panes), self._largest.height)
            room = Size(*map(min, tiled, most))
            viewport = Viewport(overview=room != tiled).fit(scene, room)
            lines = picture(scene, viewport, 1, room, self.theme, filled_in)
            columns.append(
                titled(title(sizes.LONGEST_TITLE), lines, self.theme) if len(panes) > 1 else lines
            )
        width = sum(line_width(column[0]) + _GAP for column in columns) - _GAP
        return side_by_side(columns, _GAP, width)

    @property
    def shown(self) -> list[int]:
        return [*self.steps[: -1 : stride(self.speed)], self.steps[-1]]

    def shots(self) -> Iterator[Shot]:
        view, size, shown = self.view, self.size, self.shown
        last = view.timeline.last()
        output: Literal["film", "picture"] = "film" if len(shown) > 1 else "picture"
        viewport = Viewport(overview=sizes.needs_overview(view, self.steps.start, self._largest))
        state = State(speed=self.speed, output=output, viewport=viewport)
        for step, following in zip(shown, [*shown[1:], None], strict=True):
            state = replace(state, step=step, playing=len(shown) > 1 and step < last)
            if self.board_only:
                lines = padded(side_by_side([self._boards(step)], 0, size.width), *size)
            else:
                state, lines = draw(state, view, size, self.theme)
            lingers = following is None or 0 < step == view.opening_step
            seconds = ((following or step + 1) - step) / self.speed
            yield Shot(step, lines, max(seconds, _LINGER * lingers))
