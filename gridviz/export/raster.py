"""From lines of segments to pixels, a character cell at a time."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image
from rich.cells import cell_len
from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style

from gridviz.export.glyphs import mask
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine

_PAPERS = {False: ColorTriplet(16, 19, 26), True: ColorTriplet(255, 255, 255)}
_INKS = {False: ColorTriplet(222, 226, 235), True: ColorTriplet(29, 35, 48)}
_DIMMING = 0.42


class Letter(NamedTuple):
    char: str
    ink: ColorTriplet
    paper: ColorTriplet
    bold: bool


def paper(light: bool) -> ColorTriplet:
    return _PAPERS[light]


def letters(line: ScreenLine, light: bool = False) -> Iterator[tuple[int, Letter]]:
    """The line's letters, each with its column."""
    x = 0
    for segment in line:
        look = _look(segment.style or Style(), light)
        # A Mac spells Hangul letter by letter, and a cell is drawn from one character.
        for char in unicodedata.normalize("NFC", segment.text):
            if width := 1 if char.isascii() else cell_len(char):
                yield x, Letter(char, *look)
                x += width


def margin(cell: Size) -> int:
    """Above and below. The screen has its own at the sides."""
    return cell.height // 2


def picture(
    lines: Sequence[ScreenLine], size: Size, cell: Size, light: bool = False
) -> Image.Image:
    height = size.height * cell.height + 2 * margin(cell)
    image = Image.new("RGB", (size.width * cell.width, height), paper(light))
    for y, line in enumerate(lines):
        for x, letter in letters(line, light):
            shape = mask(letter.char, cell, letter.bold)
            left, top = x * cell.width, y * cell.height + margin(cell)
            box = (left, top, left + shape.width, top + shape.height)
            image.paste(letter.paper, box)
            image.paste(letter.ink, box, shape)
    return image


@cache
def _look(style: Style, light: bool) -> tuple[ColorTriplet, ColorTriplet, bool]:
    def shade(colour: Color | None, default: ColorTriplet) -> ColorTriplet:
        return colour.get_truecolor() if colour else default

    ink, paper = shade(style.color, _INKS[light]), shade(style.bgcolor, _PAPERS[light])
    return blend_rgb(ink, paper, _DIMMING) if style.dim else ink, paper, bool(style.bold)
