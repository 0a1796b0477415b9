"""Labelled pieces in a tile: bottom to top, in as much detail as there is room for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.style import Style

from gridviz.core.grid import Heading
from gridviz.core.scene import Span
from gridviz.render.canvas import Canvas
from gridviz.render.lines import label
from gridviz.render.theme import Theme


class Chip(NamedTuple):
    text: str
    style: Style


def draw_pile(canvas: Canvas, pieces: Sequence[Span], left_towards: Heading | None = None) -> None:
    """`left_towards` adds the ghost of a group that has just left from the top."""
    width, height = canvas.size
    ghost = []
    if left_towards:
        arrows = canvas.theme.arrow(left_towards) * 2
        ghost.append(Chip(arrows, canvas.theme.style("on-ghost", "ghost")))
    for chips in _wordings(pieces, ghost, canvas.theme):
        shelves = _shelve(chips, width, height)
        if shelves:
            break
    else:
        shelves = [[Chip(chips[0].text[:width], chips[0].style)]]
    lift = 1 if height > 4 and len(shelves) < height else 0
    for level, shelf in enumerate(shelves):
        column = (width - sum(len(chip.text) for chip in shelf) + 1) // 2
        for chip in shelf:
            canvas.stamp(column, height - 1 - lift - level, *chip)
            column += len(chip.text)


def _wordings(pieces: Sequence[Span], ghost: list[Chip], theme: Theme) -> Iterator[list[Chip]]:
    """Ways to write a pile, from the fullest to the shortest."""
    styles = [
        theme.style("light", "piece-2", True)
        if piece.tone == "piece" and level % 2
        else theme.tone(piece.tone)
        for level, piece in enumerate(pieces)
    ]
    bracketed = [Chip(label(p, theme), style) for p, style in zip(pieces, styles, strict=True)]
    headed = [
        Chip(piece.text + theme.arrow(piece.heading), style)
        for piece, style in zip(pieces, styles, strict=True)
    ]
    bare = [Chip(piece.text, style) for piece, style in zip(pieces, styles, strict=True)]
    yield bracketed + ghost
    yield headed + ghost
    yield headed
    yield bare[:-1] + headed[-1:]
    yield bare
    yield [Chip("+", theme.tone("piece")), headed[-1]]
    yield bare[-1:]


def _shelve(chips: list[Chip], width: int, height: int) -> list[list[Chip]] | None:
    """Chips in lines, the bottom line first, or None if they do not fit."""
    if any(len(chip.text) > width for chip in chips):
        return None
    if len(chips) <= height:
        slab = width - 2 * max(1, width // 6)
        return [[Chip(chip.text.center(slab), chip.style)] for chip in chips]
    shelves: list[list[Chip]] = [[]]
    for chip in chips:
        if sum(len(placed.text) for placed in shelves[-1]) + len(chip.text) > width:
            shelves.append([])
        shelves[-1].append(chip)
    return shelves if len(shelves) <= height else None
