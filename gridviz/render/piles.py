"""Labelled pieces in a tile, bottom to top: all of them, or else how many there are."""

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


def count_label(count: int) -> str:
    """Stands for a pile that its tile cannot spell out."""
    return f"x{count}"


def draw_pile(canvas: Canvas, pieces: Sequence[Span], covered: bool) -> int:
    """Returns how many lines are left free above it.

    Piles must not run together, so the first column is never used, nor is the first line of a tile
    that is `covered` by pieces on the tile above.
    """
    width, height = canvas.size
    if not pieces:
        return height
    room = width - 1, max(1, height - covered)
    fitting = (_shelve(chips, *room) for chips in _wordings(pieces, canvas.theme))
    shelves = next(filter(None, fitting), [[_summary(pieces, width - 1, canvas.theme)]])
    lift = 1 if height > 4 and len(shelves) < height - 1 else 0
    for level, shelf in enumerate(shelves):
        column = max(1, (width - sum(len(chip.text) for chip in shelf) + 1) // 2)
        for chip in shelf:
            canvas.stamp(column, height - 1 - lift - level, *chip)
            column += len(chip.text)
    return height - lift - len(shelves)


def draw_trace(canvas: Canvas, heading: Heading, free_lines: int, ink: str) -> None:
    """The way that a group has just gone: a bare arrow on the ground, unlike any piece."""
    if free_lines:
        canvas.write(canvas.size.width // 2, free_lines // 2, canvas.theme.arrow(heading), ink)


def _wordings(pieces: Sequence[Span], theme: Theme) -> Iterator[list[Chip]]:
    """Ways to write the pieces: with the brackets that stand in for colour, and then without."""
    styles = [
        theme.style("light", "piece-2", True)
        if piece.tone == "piece" and level % 2 and theme.coloured
        else theme.tone(piece.tone)
        for level, piece in enumerate(pieces)
    ]
    for texts in (
        [label(piece, theme) for piece in pieces],
        [piece.text + theme.arrow(piece.heading) for piece in pieces],
    ):
        yield list(map(Chip, texts, styles))


def _summary(pieces: Sequence[Span], width: int, theme: Theme) -> Chip:
    tone = max(pieces, key=lambda piece: piece.tone != "piece").tone
    text = pieces[0].text if len(pieces) == 1 else count_label(len(pieces))
    return Chip(text[:width], theme.tone(tone))


def _shelve(chips: list[Chip], width: int, height: int) -> list[list[Chip]] | None:
    """Chips in lines, the bottom line first, or None if they do not fit."""
    if any(len(chip.text) > width for chip in chips):
        return None
    if len(chips) <= height:
        slab = max(width + 1 - 2 * max(1, (width + 1) // 6), *(len(chip.text) for chip in chips))
        return [[Chip(chip.text.center(slab), chip.style)] for chip in chips]
    shelves: list[list[Chip]] = [[]]
    for chip in chips:
        shelf = shelves[-1]
        # An arrow parts one number from the next. With none, a space must.
        gap = " " if shelf and shelf[-1].text[-1:].isdigit() else ""
        if sum(len(placed.text) for placed in shelf) + len(gap + chip.text) > width:
            shelves.append([chip])
        else:
            shelf.append(Chip(gap + chip.text, chip.style))
    return shelves if len(shelves) <= height else None
