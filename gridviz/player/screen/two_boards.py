"""The two boards, with the input and the other values beside them."""

from collections.abc import Sequence
from dataclasses import replace

from gridviz.core.language import say
from gridviz.core.scene import Scene
from gridviz.player.screen.shared_legend import shared_legend
from gridviz.player.screen.texts import line_of, width_of
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import (
    ScreenLine,
    line_width,
    padded,
    shorten,
)
from gridviz.render.stage import picture, side_by_side, titled
from gridviz.render.theme import Theme
from gridviz.render.viewport import Viewport, least_size
from gridviz.view.table import table
from gridviz.view.view import (
    Panes,
    View,
)

GAP = 3
_FEWEST_COLUMNS = 12
"""With room for fewer on each, the boards are shown one at a time."""
_NARROWEST_INPUT, _WIDE_INPUT = 7, 30


def two_boards(
    state: State, view: View, both: Panes, room: Size, theme: Theme
) -> tuple[State, list[ScreenLine]]:
    """The values, and then the input, are shown if that costs the boards no cell."""
    panes, given = both.boards, view.texts[0]
    count = len(panes)
    values = table(both.values, room.height, theme)
    least = count * (max(least_size(pane.scene).width for pane in panes) + GAP) - GAP
    boards = room.width - (line_width(values[0]) + GAP if values else 0)
    if boards < least:
        values, boards = [], room.width
    width = max(_NARROWEST_INPUT, width_of(given.lines))
    if least + GAP + width > boards:
        width = min(width, _WIDE_INPUT)
    has_input = least + GAP + width <= boards
    each = Size((boards - (width + GAP) * has_input + GAP) // count - GAP, room.height - 1)
    titles = {side: pane.title(each.width) for side, pane in enumerate(panes)}
    if count > 1 and any(_is_cramped(pane.scene, each) for pane in panes):
        each, side = Size(room.width, each.height), int(not state.reference_side)
        titles = {side: panes[side].title(each.width) + " (Tab)"}
    shown = [panes[side] for side in titles]
    legend = shared_legend(shown, room.width, theme)
    legend = legend[: _spare_lines([pane.scene for pane in shown], each, view.shows_game)]
    each, room = (Size(size.width, size.height - len(legend)) for size in (each, room))
    state, viewports = _viewports(state, [pane.scene for pane in shown], each)
    columns = []
    for title, pane, viewport in zip(titles.values(), shown, viewports, strict=True):
        lines = picture(pane.scene, viewport, state.base, each, theme, pane.filled_in)
        columns.append(titled(shorten(title, each.width), lines, theme))
    columns += [values[: room.height]] * bool(values)
    if has_input:
        columns.insert(0, _input(state, given.lines, Size(width, room.height), theme))
    lines = side_by_side(columns, GAP, room.width) + legend
    height = room.height + len(legend)
    return state, padded(lines, room.width, height, (height - len(lines)) // 2)


def _spare_lines(scenes: Sequence[Scene], room: Size, has_art: bool) -> int:
    """How many lines the boards can give up and lose no row, nor their art its second line."""
    scale = min(1 + has_art, *(Viewport().fit(scene, room).tile.height for scene in scenes))
    return max(0, room.height - max(least_size(scene, scale).height for scene in scenes))


def _is_cramped(scene: Scene, room: Size) -> bool:
    return len(Viewport().fit(scene, room).columns) < min(scene.columns, _FEWEST_COLUMNS)


def _viewports(state: State, scenes: Sequence[Scene], room: Size) -> tuple[State, list[Viewport]]:
    """Boards of different shapes get tiles of one height. The reader's wishes go for both."""
    heights = [Viewport().fit(scene, room).tile.height for scene in scenes]
    wishes, viewports = state.viewport, list[Viewport]()
    for scene, height in zip(scenes, heights, strict=True):
        lower = height - min(heights)
        viewports.append(replace(wishes, zoom=wishes.zoom - lower).fit(scene, room))
        if len(viewports) == 1:
            wishes = replace(viewports[0], zoom=viewports[0].zoom + lower)
    return replace(state, viewport=wishes), viewports


def _input(state: State, texts: Sequence[str], room: Size, theme: Theme) -> list[ScreenLine]:
    if len(texts) >= room.height:
        texts = [*texts[: room.height - 2], "... (t)" if state.output == "terminal" else "..."]
    title = line_of(say("Input"), "strong", room.width, theme)
    return [title, *(line_of(text, "dim", room.width, theme) for text in texts)]
