"""The middle of the screen: the board, and beside it the panel if there is room."""

from gridviz.core.scene import Scene
from gridviz.render.board import board, board_width
from gridviz.render.canvas import Size
from gridviz.render.lines import Line, blank, padded
from gridviz.render.overview import overview
from gridviz.render.panel import Log, panel
from gridviz.render.theme import Theme
from gridviz.render.viewport import Viewport

_GAP = 2
_NARROWEST_PANEL, _WIDEST_PANEL = 22, 48
_NARROWEST_WITH_PANEL = 60
_ROOMY_PANEL_HEIGHT = 22


def board_room(room: Size) -> Size:
    """What the panel leaves for the board."""
    if room.width < _NARROWEST_WITH_PANEL:
        return room
    return Size(room.width - _NARROWEST_PANEL - _GAP, room.height)


def stage(
    scene: Scene, log: Log, view: Viewport, base: int, room: Size, theme: Theme
) -> list[Line]:
    """Exactly `room` in size, with the board and the panel centred in it together."""
    if view.overview:
        left = overview(scene, board_room(room), theme)
        left_width = left[0][0].cell_length
    else:
        left, left_width = board(scene, view, base, theme), board_width(scene, view)
    height = min(room.height, max(len(left), _ROOMY_PANEL_HEIGHT))
    width = min(room.width - left_width - _GAP, _WIDEST_PANEL)
    if width >= _NARROWEST_PANEL:
        right = panel(scene.panel, log, width, height, theme)
        pairs = zip(padded(left, left_width, height), padded(right, width, height), strict=True)
        gap = blank(_GAP)
        left = [first + gap + second for first, second in pairs]
        left_width += _GAP + width
    margin = (room.width - left_width) // 2
    before, after = blank(margin), blank(room.width - left_width - margin)
    lines = [before + line + after for line in left]
    return padded(lines, room.width, room.height, above=(room.height - len(lines)) // 2)
