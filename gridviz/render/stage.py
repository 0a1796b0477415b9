"""A board as one picture, and pictures beside each other."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from gridviz.core.grid import Cell
from gridviz.core.scene import Scene, Span
from gridviz.render.board import board
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine, blank, line_width, row_width, typeset
from gridviz.render.overview import overview
from gridviz.render.theme import Theme
from gridviz.render.viewport import Viewport


def picture(
    scene: Scene,
    view: Viewport,
    base: int,
    room: Size,
    theme: Theme,
    filled_in: Mapping[Cell, bool] | None = None,
) -> list[ScreenLine]:
    if view.overview:
        return overview(scene, room, theme)
    return board(scene, view, base, theme, filled_in)


def titled(title: str, lines: Sequence[ScreenLine], theme: Theme) -> list[ScreenLine]:
    """Lines of one width under a title. The narrower is centred on the wider."""
    row = (Span(title, "strong"),)
    widths = row_width(row, theme), line_width(lines[0])
    parts = [typeset(row, widths[0], theme)], lines
    return [line for part in parts for line in side_by_side([part], 0, max(widths))]


def side_by_side(columns: Sequence[Sequence[ScreenLine]], gap: int, width: int) -> list[ScreenLine]:
    """Columns whose lines are each of one width, centred together in `width`."""
    fillers = [blank(line_width(column[0])) if column else () for column in columns]
    spare = width - sum(map(line_width, fillers)) - gap * (len(columns) - 1)
    gaps = [blank(spare // 2), *[blank(gap)] * (len(columns) - 1)]
    after = blank(spare - spare // 2)
    lines = []
    for row in zip_longest(*columns):
        line: ScreenLine = ()
        for before, part, filler in zip(gaps, row, fillers, strict=True):
            line += before + (part or filler)
        lines.append(line + after)
    return lines
