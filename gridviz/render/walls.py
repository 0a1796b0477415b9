"""The walls round the board. They carry the row and column numbers, and show a crash."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme
from gridviz.render.viewport import WALL


class SideWall(NamedTuple):
    """The left or right wall, beside one row of tiles."""

    width: int
    solid: bool
    height: int
    theme: Theme


class Beam(NamedTuple):
    """The top or bottom wall."""

    indent: int
    columns: range
    tile_width: int
    solid: bool
    theme: Theme


@lru_cache(maxsize=1024)
def side(wall: SideWall, text: str, focused: bool, hit: bool) -> tuple[Segment, ...]:
    """One segment for each line of the row."""
    if hit:
        return (Segment("XX".center(wall.width), _crash_style(wall.theme)),) * wall.height
    edge = "|" if wall.solid and not wall.theme.coloured else " "
    lines = [""] * wall.height
    lines[(wall.height - 1) // 2] = text
    style = _style(wall.solid, focused, wall.theme)
    if wall.width == WALL:
        return tuple(Segment(edge + line.rjust(1), style) for line in lines)
    return tuple(Segment(line.rjust(wall.width - 1) + edge, style) for line in lines)


@lru_cache(maxsize=256)
def numbered_beam(beam: Beam, base: int, focus: int, hit: int | None) -> ScreenLine:
    """Numbers for as many columns as there is room for, and always for the one in focus."""
    digits = max(len(str(column - 1 + base)) for column in (beam.columns[0], beam.columns[-1]))
    every = next(n for n in (1, 2, 5, 10) if n * beam.tile_width > digits + (n > 1))
    crowded = 0 if every == 1 else digits // beam.tile_width
    labels = {
        column: (str(column - 1 + base), _style(beam.solid, False, beam.theme))
        for column in beam.columns
        if (column - 1 + base) % every == 0 and abs(column - focus) > crowded
    }
    labels[focus] = (str(focus - 1 + base), _style(beam.solid, True, beam.theme))
    return _beam(beam, " ", labels, hit)


@lru_cache(maxsize=64)
def plain_beam(beam: Beam, hint: str, hit: int | None) -> ScreenLine:
    """`hint` points at the rest of the board, if there is any."""
    style = _style(beam.solid, False, beam.theme)
    labels = {} if beam.solid else dict.fromkeys(beam.columns[1::3], (hint, style))
    return _beam(beam, "-" if beam.solid and not beam.theme.coloured else " ", labels, hit)


def _beam(
    beam: Beam, fill: str, labels: dict[int, tuple[str, Style]], hit: int | None
) -> ScreenLine:
    style = _style(beam.solid, False, beam.theme)
    span = len(beam.columns) * beam.tile_width
    cells = [Segment(char, style) for char in " " * beam.indent + fill * span + " " * WALL]
    if hit is not None:
        labels[hit] = ("XX".center(beam.tile_width), _crash_style(beam.theme))
    for column, (text, label_style) in labels.items():
        if column in beam.columns:
            start = beam.indent + beam.columns.index(column) * beam.tile_width
            start += max(0, (beam.tile_width - len(text)) // 2)
            cells[start : start + len(text)] = [Segment(char, label_style) for char in text]
    return tuple(Segment.simplify(cells))


def _style(solid: bool, focused: bool, theme: Theme) -> Style:
    if solid:
        return theme.style("light" if focused else "on-frame", "frame", focused)
    return theme.tone("strong" if focused else "dim")


def _crash_style(theme: Theme) -> Style:
    return theme.style("on-crash", "crash", True)
