"""One board, with its panel beside it if there is room."""

from collections.abc import Callable
from dataclasses import replace

from gridviz.core.language import say
from gridviz.core.scene import Panel, Scene, Span
from gridviz.player.screen.layout import GAP, NARROWEST_PANEL, Beside, Layout
from gridviz.player.state import State
from gridviz.render.legend import shown_keys
from gridviz.render.lines import ScreenLine, line_width, padded
from gridviz.render.panel import panel
from gridviz.render.piles import count_label
from gridviz.render.stage import picture, side_by_side
from gridviz.render.theme import Theme
from gridviz.view.view import View

Surround = tuple[list[ScreenLine], list[ScreenLine]]
"""Lines above something, and lines below it."""

_WIDEST_PANEL, _WIDEST_COLUMN = 48, 64
_ROOMY_PANEL_HEIGHT = 22


def one_board(
    state: State,
    view: View,
    scene: Scene,
    layout: Layout,
    width: int,
    theme: Theme,
    surround: Callable[[int], Surround] = lambda width: ([], []),
) -> list[ScreenLine]:
    """The board and its panel, filling `width` by the layout. `surround` gets the panel's width."""
    columns = [picture(scene, state.viewport, state.base, layout.board, theme)]
    widest = _WIDEST_PANEL if layout.beside == Beside.PANEL else _WIDEST_COLUMN
    side = min(width - line_width(columns[0][0]) - GAP, widest)
    if side >= NARROWEST_PANEL:
        above, below = surround(side)
        roomy = max(len(columns[0]), _ROOMY_PANEL_HEIGHT + len(above + below))
        height = min(layout.board.height, roomy) - len(above + below)
        log = () if state.output == "film" else view.log(state.step, state.cell_name)
        keys = shown_keys(scene, state.viewport)
        lines = panel(_content(state, scene), log, side, height, theme, keys)
        columns.append(above + padded(lines, side, height) + below)
    lines = side_by_side(columns, GAP, width)
    return padded(lines, width, layout.board.height, (layout.board.height - len(lines)) // 2)


def _content(state: State, scene: Scene) -> Panel:
    if not scene.labelled or state.viewport.tile.height > 2:
        return scene.panel
    count = (Span(count_label(3), "piece"), Span(" "), Span(say(" a stack of three"), "dim"))
    return replace(scene.panel, footnotes=[*scene.panel.footnotes, count])
