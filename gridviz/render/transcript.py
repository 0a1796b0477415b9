"""Frames as plain text, for a pipe, a screen reader or a question on a forum."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gridviz.core.grid import Cell
from gridviz.core.scene import Scene
from gridviz.render.board import board
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine, plain_text
from gridviz.render.panel import panel
from gridviz.render.stage import side_by_side, titled
from gridviz.render.theme import ASCII, Theme
from gridviz.render.viewport import WALL, Viewport, gutter

PLAIN = Theme("none", ASCII)

_MOST_CELLS = 24
_PANEL = Size(32, 16)


class Transcriber:
    """Draws one scene after another. On a large board, its window follows the action."""

    def __init__(self) -> None:
        self._view = Viewport(overview=False)

    def draw(self, scene: Scene) -> str:
        left = self._board(scene)
        content = replace(
            scene.panel, footnotes=()
        )  # They would be printed again with every frame.
        right = panel(content, (), _PANEL.width, max(len(left), _PANEL.height), PLAIN)
        return plain_text(side_by_side([left, right], 1, 0))

    def draw_titled(
        self,
        scenes: Sequence[Scene],
        titles: Iterable[str],
        filled_in: Mapping[Cell, bool] | None = None,
    ) -> str:
        """`filled_in` is the last one's."""
        unsure = [None] * (len(scenes) - 1) + [filled_in]
        pairs = zip(titles, map(self._board, scenes, unsure), strict=True)
        return plain_text(side_by_side([titled(*pair, PLAIN) for pair in pairs], 4, 0))

    def _board(
        self, scene: Scene, filled_in: Mapping[Cell, bool] | None = None
    ) -> list[ScreenLine]:
        tile_width = 4 if scene.labelled else scene.label_width + 2
        room = Size(
            gutter(scene) + _MOST_CELLS * tile_width + WALL, _MOST_CELLS + 2 + bool(scene.shore)
        )
        self._view = view = replace(self._view, zoom=-_MOST_CELLS).fit(scene, room)
        if scene.labelled:
            view = replace(view, tile=Size(7, 1))
        return board(replace(scene, marked=frozenset()), view, 1, PLAIN, filled_in)
