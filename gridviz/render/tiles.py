"""One cell of the board, at any size."""

from functools import lru_cache

from gridviz.core.art import TEXTURES
from gridviz.core.scene import (
    BodyLink,
    Chips,
    Crash,
    Drawing,
    Figure,
    Fruit,
    Head,
    Label,
    Outline,
    Pile,
    Route,
    Sprite,
    Tone,
    Vacated,
    layers_of,
)
from gridviz.render import figures, grounds, labels, paths, piles, strokes
from gridviz.render.canvas import Canvas, Size
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme

_PALE = ("white", "red")


@lru_cache(maxsize=4096)
def tile(
    ground: str,
    shaded: bool,
    sprite: Sprite | None,
    size: Size,
    theme: Theme,
    marked: bool = False,
    covered: bool = False,
) -> tuple[ScreenLine, ...]:
    """`shaded` alternates from cell to cell, as on a chessboard. A `covered` tile has pieces
    on the tile above it.
    """
    canvas = Canvas(size, f"{ground}-2" if shaded else ground, theme)
    layers = layers_of(sprite)
    value = next((each for each in layers if isinstance(each, Label)), None)
    if not value or ground in TEXTURES:
        grounds.draw_ground(canvas, ground, is_empty=not layers)
    if marked and size.height > 1 and not value:
        inner = range(1, canvas.width - 1), range(1, canvas.height - 1)
        edges = canvas.pixels_per_line == 2
        canvas.paint("marked", lambda x, y: x not in inner[0] or (edges and y not in inner[1]))
    if marked and size.height == 1 and isinstance(sprite, Pile | Vacated) and sprite.pieces:
        # There is no room for a frame round the pieces, so they take its colour.
        layers = (Pile(tuple(piece._replace(tone="marked") for piece in sprite.pieces)),)
    covered = covered and not marked  # Its frame already parts it from the pieces above.
    chips = [text for c in layers if isinstance(c, Chips) for text in _chip_texts(c, size, theme)]
    for layer in layers:
        match layer:
            case Drawing():
                layer.draw(canvas)
            case Label():
                labels.draw_label(canvas, layer, ground, marked and size.height > 1)
            case Figure():
                figures.draw_figure(canvas, layer, size.height - bool(chips))
            case Route():
                strokes.draw_route(canvas, layer, is_covered=layer is not layers[-1])
            case Outline():
                strokes.draw_outline(canvas, layer)
            case Chips():
                _draw_chips(canvas, chips)
            case Head():
                paths.draw_head(canvas, layer)
            case BodyLink():
                paths.draw_link(canvas, layer)
            case Crash():
                paths.draw_crash(canvas, layer)
            case Fruit():
                _draw_fruit(canvas)
            case Pile(pieces):
                piles.draw_pile(canvas, pieces, covered)
            case Vacated(heading, pieces):
                free = piles.draw_pile(canvas, pieces, covered)
                piles.draw_trace(canvas, heading, free, "dark" if ground in _PALE else "light")
    if isinstance(sprite, Head | BodyLink) and sprite.on_fruit:
        _draw_hidden_fruit(canvas)
    if marked:
        _flag(canvas, value or (layers[-1] if layers else None))
    return canvas.lines()


def _flag(canvas: Canvas, sprite: Sprite | None) -> None:
    """A `!`, in whichever corner hides least."""
    (width, height), style = canvas.size, canvas.theme.tone("marked")
    if not isinstance(sprite, Label):
        at_left = height == 1 and not isinstance(sprite, Fruit)
        canvas.stamp(0 if at_left else width - 1, 0, "!", style)
    else:  # The glyph of what stands on the cell has the first column of the middle line.
        canvas.stamp(0, height - 1, "!", style)


def _draw_chips(canvas: Canvas, texts: list[tuple[str, Tone]]) -> None:
    column = (canvas.width - sum(len(text) for text, _ in texts) + 1) // 2
    for text, tone in texts:
        if tone == "plain":
            canvas.write(column, canvas.size.height - 1, text, "light", bold=True)
        else:
            canvas.stamp(column, canvas.size.height - 1, text, canvas.theme.tone(tone))
        column += len(text)


def _chip_texts(chips: Chips, size: Size, theme: Theme) -> list[tuple[str, Tone]]:
    """As many of the last ones as fit; and none at all if they would take the tile's only line."""
    texts = [(theme.spelled(text) + theme.arrow(way), tone) for text, tone, way in chips.spans]
    while texts and (size.height == 1 or sum(len(text) for text, _ in texts) > size.width):
        del texts[0]
    return texts


def _draw_hidden_fruit(canvas: Canvas) -> None:
    """A badge, for an apple that lies under the snake."""
    width, height = canvas.size
    if height > 3:
        left, top = width // 3, canvas.height // 3
        canvas.fill("fruit", left, top, width - left, canvas.height - top)
    else:
        style = canvas.theme.style("light", "fruit", True)
        canvas.stamp(width // 2, (height - 1) // 2, canvas.theme.glyphs.fruit, style)


def _draw_fruit(canvas: Canvas) -> None:
    width, height = canvas.size
    if not canvas.theme.half_blocks or height == 1:
        left, top, right, bottom = paths.core(canvas)
        if height > 1:
            canvas.fill("fruit", left, top, right, bottom)
        ink = "light" if height > 1 else "fruit"
        glyph = canvas.theme.glyphs.fruit
        canvas.write((width - 1) // 2, (height - 1) // 2, glyph, ink, bold=True)
        return
    middle = (width - 1) / 2
    sunk, radius = (0.2, 1.9) if height == 2 else (1, height - 0.9)
    centre = complex(middle, middle + sunk)
    canvas.paint("fruit", lambda x, y: abs(complex(x, y) - centre) <= radius and y > 0)
    stalk = width // 2
    canvas.fill("leaf", stalk, int(height > 2), stalk + (height + 1) // 3, 1 + (height > 2))
