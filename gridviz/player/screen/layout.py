"""Where the parts of the screen go. On a wide one, lines move aside to let the board grow."""

from enum import IntEnum
from typing import NamedTuple

from gridviz.core.scene import Scene
from gridviz.render.canvas import Size
from gridviz.render.viewport import Viewport

GAP = 2
NARROWEST_PANEL = 22
_NARROWEST_WITH_PANEL = 60
_NARROWEST_WITH_SENTENCE = 38


class Beside(IntEnum):
    """What stands beside the board. Each includes those before it."""

    PANEL = 0
    CAPTION = 1
    BARS = 2


class Layout(NamedTuple):
    beside: Beside
    board: Size
    """The most room that the board may take."""


def under(room: Size) -> Layout:
    """The layout that has everything but the panel above or below this room."""
    has_panel = room.width >= _NARROWEST_WITH_PANEL
    return Layout(Beside.PANEL, Size(room.width - (NARROWEST_PANEL + GAP) * has_panel, room.height))


def roomiest(scene: Scene, screen: Size, bars: int, caption: int) -> Layout:
    """The first that shows the board as well as any. `bars` and `caption` are heights."""
    layouts = [under(Size(screen.width, screen.height - bars - caption))]
    if (width := screen.width - _NARROWEST_WITH_SENTENCE - GAP) > 0:
        layouts.append(Layout(Beside.CAPTION, Size(width, screen.height - bars)))
        layouts.append(Layout(Beside.BARS, Size(width, screen.height)))

    def merit(layout: Layout) -> tuple[int, int]:
        viewport = Viewport().fit(scene, layout.board)
        if viewport.shows_all(scene):
            # The bars keep their place unless the board cannot be whole otherwise.
            return scene.rows, viewport.tile.height * (layout.beside < Beside.BARS)
        if scene.scrolls and len(viewport.rows) == scene.rows:
            return 0, 1
        return len(viewport.rows) * (len(viewport.columns) == scene.columns), 0

    return max(layouts, key=merit)
