"""PNG and GIF. A GIF holds only the cells that change, and one picture is in memory at a time."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import BinaryIO

from PIL import GifImagePlugin, Image, PngImagePlugin
from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet

from gridviz.export.film import Film, Shot
from gridviz.export.glyphs import mask
from gridviz.export.marks import SOFTWARE
from gridviz.export.raster import Letter, letters, margin, paper, picture
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme

GIF_CELL, PNG_CELL = Size(10, 20), Size(20, 40)

_WIDEST_PNG = 3400
_SHADES = 5
"""Steps from paper to ink at the edge of a letter."""
_UNCHANGED = 255
_LEAVE_IN_PLACE = 1


def write_png(film: Film, shots: Iterable[Shot], file: BinaryIO) -> None:
    [shot] = shots
    cell = PNG_CELL if film.size.width * PNG_CELL.width <= _WIDEST_PNG else GIF_CELL
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Software", SOFTWARE)
    picture(shot.lines, film.size, cell, film.light).save(file, "PNG", optimize=True, pnginfo=texts)


def write_gif(film: Film, shots: Iterable[Shot], file: BinaryIO) -> None:
    palette, size = _Palette(film.theme), film.size
    extent = size.width * GIF_CELL.width, size.height * GIF_CELL.height + 2 * margin(GIF_CELL)
    # The frames decide the palette, which comes first.
    frames = list(_frames(shots, extent, palette, film.light))
    cover = Image.new("P", extent)
    cover.putpalette(palette.table())
    info = {"loop": 0, "optimize": False, "comment": SOFTWARE}
    header, _ = GifImagePlugin.getheader(cover, info=info)
    file.writelines([*header, *frames, b";"])


class _Palette:
    """Colours get an index as they turn up. Should there be too many, the nearest stands in."""

    def __init__(self, theme: Theme) -> None:
        inks = (Color.parse(ink.truecolor).get_truecolor() for ink in theme.inks.values())
        solid = [paper(theme.light), *inks]
        self._colours = list(dict.fromkeys(solid))
        self._tiles: dict[Letter, Image.Image] = {}

    def table(self) -> bytes:
        return b"".join(map(bytes, self._colours)).ljust(3 * 256, b"\0")

    def tile(self, letter: Letter) -> Image.Image:
        if letter not in self._tiles:
            shape = mask(letter.char, GIF_CELL, letter.bold)
            shades = shape.point(lambda value: round(value * _SHADES / 255))
            indices = [0] * 256
            for shade in set(shades.tobytes()):
                indices[shade] = self._index(blend_rgb(letter.paper, letter.ink, shade / _SHADES))
            self._tiles[letter] = shades.point(indices)
        return self._tiles[letter]

    def _index(self, colour: ColorTriplet) -> int:
        if colour not in self._colours and len(self._colours) < _UNCHANGED:
            self._colours.append(colour)
        if colour in self._colours:
            return self._colours.index(colour)
        distances = [sum(abs(a - b) for a, b in zip(colour, c, strict=True)) for c in self._colours]
        return distances.index(min(distances))


def _frames(
    shots: Iterable[Shot], extent: tuple[int, int], palette: _Palette, light: bool
) -> Iterator[bytes]:
    shown: list[ScreenLine] = []
    clock = 0.0
    for shot in shots:
        image = Image.new("L", extent, _UNCHANGED if shown else 0)
        for y, (old, new) in enumerate(zip_longest(shown, shot.lines, fillvalue=())):
            top = y * GIF_CELL.height + margin(GIF_CELL)
            for x, letter in _changes(old, new, light):
                image.paste(palette.tile(letter), (x * GIF_CELL.width, top))
        shown = shot.lines
        box = image.point(lambda index: index != _UNCHANGED).getbbox() or (0, 0, 1, 1)
        # Delays are in hundredths. Rounding the clock, and not each delay, keeps the speed true.
        hundredths = round(100 * (clock + shot.seconds)) - round(100 * clock)
        clock += shot.seconds
        options = {"duration": 10 * max(2, hundredths), "disposal": _LEAVE_IN_PLACE}
        parts = GifImagePlugin.getdata(image.crop(box), box[:2], transparency=_UNCHANGED, **options)
        yield b"".join(parts)


def _changes(old: ScreenLine, new: ScreenLine, light: bool) -> Iterator[tuple[int, Letter]]:
    if old != new:
        shown = set(letters(old, light))
        yield from (placed for placed in letters(new, light) if placed not in shown)
