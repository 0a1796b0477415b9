"""Frames as plain text, for a pipe, a screen reader or a question on a forum."""

from dataclasses import replace
from itertools import zip_longest

from gridviz.core.scene import Scene
from gridviz.render.board import board, board_width
from gridviz.render.canvas import Size
from gridviz.render.lines import blank, plain_text
from gridviz.render.panel import panel
from gridviz.render.theme import ASCII, Theme
from gridviz.render.viewport import WALL, Viewport, gutter

PLAIN = Theme("none", ASCII)

_MOST_CELLS = 24
_PANEL = Size(32, 14)


class Transcriber:
    """Draws one scene after another. On a large board, its window follows the action."""

    def __init__(self) -> None:
        self._view = Viewport()

    def draw(self, scene: Scene) -> str:
        tile_width = 4 if scene.labelled else 2
        room = Size(gutter(scene) + _MOST_CELLS * tile_width + WALL, _MOST_CELLS + 2)
        self._view = view = replace(self._view, zoom=-_MOST_CELLS).fit(scene, room)
        if scene.labelled:
            view = replace(view, tile=Size(7, 1))
        left = board(scene, view, 1, PLAIN)
        right = panel(scene.panel, (), _PANEL.width, max(len(left), _PANEL.height), PLAIN)
        filler = blank(board_width(scene, view))
        return plain_text((a or filler) + blank(1) + (b or ()) for a, b in zip_longest(left, right))
