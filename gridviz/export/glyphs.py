"""The shape of one character, as a mask. Our own symbols are drawn, so that no font matters."""

import unicodedata
from functools import lru_cache

from PIL import Image, ImageDraw
from rich.cells import cell_len

from gridviz.export import fonts
from gridviz.render.canvas import Size
from gridviz.render.theme import FINE

_OVERSAMPLING = 4

# In fractions of a cell, which is twice as high as it is wide: left, top, right and bottom.
_BARS = {
    "▄": (0, 0.5, 1, 1),
    "─": (0, 0.45, 1, 0.55),
    "■": (0.1, 0.3, 0.9, 0.7),
}
_ARMS = {1: (0.3, 0.4, 1, 0.6), 2: (0.3, 0.4, 0.7, 1), 4: (0, 0.4, 0.7, 0.6), 8: (0.3, 0, 0.7, 0.6)}
"""Of a route's glyph, by the number of each side."""
_DISCS = {"●": 0.5, "◉": 0.48, "•": 0.32, "·": 0.14}
_TRIANGLES = {
    "▸": ((0.15, 0.3), (0.9, 0.5), (0.15, 0.7)),
    "◂": ((0.85, 0.3), (0.1, 0.5), (0.85, 0.7)),
    "▴": ((0.1, 0.68), (0.5, 0.3), (0.9, 0.68)),
    "▾": ((0.1, 0.32), (0.5, 0.7), (0.9, 0.32)),
}


def is_drawable(char: str, cell: Size) -> bool:
    return char.isascii() or _shape(char, cell) is not None or _font(char, cell, False) is not None


@lru_cache(maxsize=4096)
def mask(char: str, cell: Size, bold: bool) -> Image.Image:
    """What no font has is spelled out: Hangul in Latin letters, anything else by a `?`."""
    if shape := _shape(char, cell):
        return shape
    image = Image.new("L", (cell.width * cell_len(char), cell.height))
    if font := _font(char, cell, bold):
        return _lettered(image, char, font)
    name = unicodedata.name(char, "")
    text = name.rpartition(" ")[2].lower() if name.startswith("HANGUL") else "?"
    wide = Image.new("L", (cell.width * len(text), cell.height))
    return _lettered(wide, text, fonts.latin(_font_size(cell), bold)).resize(image.size)


def _font_size(cell: Size) -> int:
    return cell.height * 4 // 5


def _font(char: str, cell: Size, bold: bool) -> fonts.Font | None:
    size = _font_size(cell)
    latin = fonts.latin(size, bold)
    if char.isascii() or fonts.has_glyph(latin, char):
        return latin
    hangul = fonts.hangul(size + size // 8)
    return hangul if hangul and fonts.has_glyph(hangul, char) else None


def _lettered(image: Image.Image, text: str, font: fonts.Font) -> Image.Image:
    baseline = (image.width // 2, image.height * 3 // 4)
    ImageDraw.Draw(image).text(baseline, text, 255, font, anchor="ms")
    return image


def _shape(char: str, cell: Size) -> Image.Image | None:
    width, height = cell.width * _OVERSAMPLING, cell.height * _OVERSAMPLING
    image = Image.new("L", (width, height))
    pen = ImageDraw.Draw(image)
    if char in _BARS or char == "□":
        left, top, right, bottom = _BARS.get(char, _BARS["■"])
        box = (left * width, top * height, right * width - 1, bottom * height - 1)
        pen.rectangle(box, 255 if char in _BARS else 0, 255, width // 10)
    elif char in _DISCS:
        pen.circle((width / 2, height / 2), _DISCS[char] * width, 255)
    elif (sides := FINE.routes.find(char)) > 0:
        for left, top, right, bottom in (arm for side, arm in _ARMS.items() if side & sides):
            pen.rectangle((left * width, top * height, right * width - 1, bottom * height - 1), 255)
    elif char == FINE.turn:
        top = (height - width) / 2
        pen.arc((0, top, width - 1, top + width), -60, 230, 255, width // 6)
        tip = ((0.45, 0.2), (1, 0.2), (0.55, 0.48))
        pen.polygon([(x * width, y * height) for x, y in tip], 255)
    elif char in _TRIANGLES:
        pen.polygon([(x * width, y * height) for x, y in _TRIANGLES[char]], 255)
    else:
        return None
    return image.reduce(_OVERSAMPLING)
