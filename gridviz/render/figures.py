"""A figure in a tile: painted where there are pixels enough, and otherwise in letters."""

from collections import Counter
from functools import lru_cache
from itertools import product

from gridviz.core.art import BITMAP_INKS, OWN, Art, Box, Dot, turned
from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Heading
from gridviz.core.scene import Figure
from gridviz.render.canvas import Canvas
from gridviz.render.theme import Theme

Pixels = dict[tuple[int, int], str]
"""Inks by x and y."""

_SAMPLES = list(product((0.125, 0.375, 0.625, 0.875), repeat=2))
_LEAST_SIDE, _LEAST_DETAILED, _LEAST_OUTLINED = 4, 7, 8
"""In pixels: for a figure to be painted at all, to get its dots, and to need no bitmap."""


def draw_figure(canvas: Canvas, figure: Figure, lines: int) -> None:
    """Draws it in the tile's first `lines`."""
    tall = canvas.pixels_per_line
    # Where a pixel is a whole character, only a square figure can be made out.
    is_coarse = tall == 1 and (figure.art.aspect > 1 or lines < 3)
    if not canvas.coloured or is_coarse or lines == 1 or canvas.width < _LEAST_SIDE:
        return _write(canvas, figure, lines)
    art, text, line = figure.art, figure.text, (lines - 1) // 2
    width, height, pixels = _pixels(figure._replace(text="", ink=""), canvas.width, lines, tall)
    is_small = tall == 1 or max(width, height) < _LEAST_DETAILED
    if is_small and art.aspect == 1 and len(text) + bool(figure.heading) >= max(3, width - 1):
        return _write(canvas, figure, lines)  # Its text would hide its shape.
    # It is centred on its text's line, if it can be.
    middle = lines / 2 if height > (lines - 1 + lines % 2) * tall else line + 0.5
    left, top = (canvas.width - width + 1) // 2, max(0, int(middle * tall - height / 2))
    for (x, y), ink in pixels.items():
        canvas.fill(ink or figure.ink, left + x, top + y, left + x + 1, top + y + 1)
    if art.counts and set(pixels.values()) != {OWN}:
        return
    has_eye = "dark" in pixels.values() and figure.heading in (LEFT, RIGHT)
    if is_small and not has_eye and len(text) < width - 1:
        text = _with_arrow(text, figure.heading, canvas.theme)  # Its shape may not show its way.
    across, down = turned(art.text_at, figure.heading)
    line = line if down == 0.5 or lines < 4 else min(lines - 1, int(top + down * height) // tall)
    column = max(0, min(int(left + across * width - len(text) / 2 + 0.5), canvas.width - len(text)))
    style = canvas.theme.style("dark", figure.ink, bold=True)
    canvas.stamp(column, line, _cut(text, canvas.width), style)


def draw_texture(canvas: Canvas, art: Art) -> None:
    """Draws an art over the whole tile. Its thin lines get a whole pixel each."""
    for part in art.parts:
        assert isinstance(part, Box | Dot)
        width, height = (part.width, part.height) if isinstance(part, Box) else (0, 0)
        left = int((part.x - width / 2) * canvas.width)
        top = int((part.y - height / 2) * canvas.height)
        across, down = max(1, round(width * canvas.width)), max(1, round(height * canvas.height))
        canvas.fill(part.ink, left, top, left + across, top + down)


def letters(figure: Figure, width: int, theme: Theme) -> str:
    """The most that can be written of it in this width."""
    text = figure.glyph * (not theme.coloured) + figure.text
    right, left = figure.art.letters
    forms = [_with_arrow(text, figure.heading, theme), text, figure.text]
    if right != "{}" and figure.heading not in (UP, DOWN):
        shaped = (left if figure.heading == LEFT else right).format(text)
        if len(shaped) < width or not text:  # Shapes that touch cannot be told apart.
            return shaped if len(shaped) <= width else shaped[len(shaped) // 2]
    return next((form for form in forms if len(form) <= width), _cut(forms[-1], width))


@lru_cache(maxsize=512)
def _pixels(figure: Figure, room: int, lines: int, tall: int) -> tuple[int, int, Pixels]:
    """A figure's width, height and pixels in a tile. `tall` is the pixels to a line."""
    art, heading = figure.art, figure.heading
    width, height = art.extent(room, 2 * lines, heading)
    across = max(_LEAST_SIDE, round(width * figure.size))
    down = max(_LEAST_SIDE if tall == 2 else 1, round(height * figure.size / 2) * tall)
    bitmaps = (_unpacked(bitmap, heading) for bitmap in art.bitmaps if tall == 2)
    if fitting := [each for each in bitmaps if each[0] <= across and each[1] <= down]:
        best = max(fitting, key=lambda each: each[0] * each[1])
        if min(across, down) < _LEAST_OUTLINED or across + down - best[0] - best[1] <= 1:
            return best
    if art.counts and tall == 2 and min(across, down) >= _LEAST_DETAILED:
        across = down = min(across, down) - 1 | 1
    return across, down, _rastered(art, across, down, heading, has_dots=tall == 2)


def _unpacked(bitmap: str, heading: Heading | None) -> tuple[int, int, Pixels]:
    rows = bitmap.split()
    length, breadth = len(rows[0]), len(rows)
    width, height = (breadth, length) if heading in (UP, DOWN) else (length, breadth)
    pixels: Pixels = {}
    for y, x in product(range(breadth), range(length)):
        if rows[y][x] != ".":
            across, down = turned(((x + 0.5) / length, (y + 0.5) / breadth), heading)
            pixels[int(across * width), int(down * height)] = BITMAP_INKS[rows[y][x]]
    return width, height, pixels


def _rastered(art: Art, width: int, height: int, heading: Heading | None, has_dots: bool) -> Pixels:
    """Each pixel that the art mostly covers, in the ink that has most of it."""
    shapes = [part for part in reversed(art.parts) if not isinstance(part, Dot)]
    # A quarter turn is undone by the opposite one, and a mirror image by itself.
    back = {UP: DOWN, DOWN: UP, LEFT: LEFT}.get(heading or RIGHT)
    pixels: Pixels = {}
    for x, y in product(range(width), range(height)):
        points = (turned(((x + dx) / width, (y + dy) / height), back) for dx, dy in _SAMPLES)
        inks = Counter(next((s.ink for s in shapes if s.holds(*point)), None) for point in points)
        if inks.pop(None, 0) <= len(_SAMPLES) // 2:
            pixels[x, y] = inks.most_common(1)[0][0] or OWN
    for dot in art.parts if has_dots and max(width, height) >= _LEAST_DETAILED else ():
        if isinstance(dot, Dot):
            across, down = turned((dot.x, dot.y), heading)
            side = max(1, int(dot.size * min(width, height)))
            left, top = int(across * width + (1 - side) / 2), int(down * height + (1 - side) / 2)
            pixels |= dict.fromkeys(
                product(range(left, left + side), range(top, top + side)), dot.ink
            )
    return pixels


def _write(canvas: Canvas, figure: Figure, lines: int) -> None:
    """Letters that make a long shape are written in its ink. Others stand on a block of it."""
    text, line = letters(figure, canvas.width, canvas.theme), (lines - 1) // 2
    column, is_long = (canvas.width - len(text) + 1) // 2, figure.art.aspect > 1
    if not canvas.coloured or (is_long and len(text) > len(figure.text) + 1):
        return canvas.write(column, line, text, figure.ink, bold=True)
    tall, gap = canvas.pixels_per_line, int(canvas.width > max(2, len(text)))
    top, bottom = (line, line + 1) if is_long else (0, lines)
    canvas.fill(figure.ink, gap, top * tall, canvas.width, bottom * tall)
    canvas.write(column, line, text, "dark", bold=True)


def _with_arrow(text: str, heading: Heading | None, theme: Theme) -> str:
    return theme.arrow(heading) + text if heading == LEFT else text + theme.arrow(heading)


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "~"
