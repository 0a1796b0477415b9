"""A range of steps as a series of screens, each made when it is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from gridviz.player.replay import Replay
from gridviz.player.state import State
from gridviz.player.view import draw
from gridviz.render.canvas import Size
from gridviz.render.lines import Line
from gridviz.render.theme import FINE, Theme

_THEME = Theme("truecolor", FINE)
_MOST_SHOTS_A_SECOND = 50
"""Browsers slow down a GIF that asks for more."""
_LINGER = 2.5
"""Seconds for which a shot that needs reading stays."""
_LARGEST = Size(132, 48)


class Shot(NamedTuple):
    step: int
    lines: list[Line]
    seconds: float


def stride(speed: float) -> int:
    """At a high speed, some steps are left out to keep the clock."""
    return ceil(speed / _MOST_SHOTS_A_SECOND)


@dataclass(frozen=True)
class Film:
    replay: Replay
    steps: range
    speed: float

    @property
    def size(self) -> Size:
        """Room for tiles that can be read, on a board that is not too large for them."""
        scene, rival = self.replay.scene(self.steps.start), self.replay.rival
        scale = max(2 if scene.labelled else 1, min(3, 24 // scene.rows))
        board = Size(2 * scale * scene.columns + 8, scale * scene.rows + 2)
        width = 2 * board.width if rival else board.width + 28
        height = board.height + (16 if rival else 6)
        return Size(max(80, min(width, _LARGEST.width)), max(20, min(height, _LARGEST.height)))

    @property
    def shown(self) -> list[int]:
        return [*self.steps[: -1 : stride(self.speed)], self.steps[-1]]

    def shots(self) -> Iterator[Shot]:
        replay, size, shown = self.replay, self.size, self.shown
        last = replay.timeline.last()
        # A scrolling log cannot be read in a film, and would be most of its bytes.
        state = State(speed=self.speed, with_log=len(shown) == 1)
        for step, following in zip(shown, [*shown[1:], None], strict=True):
            state = replace(state, step=step, playing=len(shown) > 1 and step < last)
            # The keys, on the last line, are of no use in a picture.
            state, lines = draw(state, replay, Size(size.width, size.height + 1), _THEME)
            lingers = following is None or (replay.rival is not None and step == replay.rival.step)
            seconds = ((following or step + 1) - step) / self.speed
            yield Shot(step, lines[:-1], max(seconds, _LINGER * lingers))
