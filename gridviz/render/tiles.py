"""One cell of the board, at any size."""

from functools import lru_cache

from gridviz.core.scene import (
    MARK_GLYPHS,
    BodyLink,
    Crash,
    Drawing,
    Fruit,
    Head,
    Label,
    Pile,
    Sprite,
    Vacated,
)
from gridviz.render import labels, paths, piles
from gridviz.render.canvas import Canvas, Size
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme

LETTERS = {"red": "R", "blue": "B"}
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
    if not isinstance(sprite, Label):
        _mark_ground(canvas, ground, empty=sprite is None)
    if marked and size.height > 1 and not isinstance(sprite, Label):
        inner = range(1, canvas.width - 1), range(1, canvas.height - 1)
        edges = canvas.pixels_per_line == 2
        canvas.paint("marked", lambda x, y: x not in inner[0] or (edges and y not in inner[1]))
    if marked and size.height == 1 and isinstance(sprite, Pile | Vacated) and sprite.pieces:
        # There is no room for a frame round the pieces, so they take its colour.
        pieces = tuple(piece._replace(tone="marked") for piece in sprite.pieces)
        sprite = Pile(pieces)
    covered = covered and not marked  # Its frame already parts it from the pieces above.
    match sprite:
        case Drawing():
            sprite.draw(canvas)
        case Label():
            labels.draw_label(canvas, sprite, ground, marked and size.height > 1)
        case Head():
            paths.draw_head(canvas, sprite)
        case BodyLink():
            paths.draw_link(canvas, sprite)
        case Crash():
            paths.draw_crash(canvas, sprite)
        case Fruit():
            _draw_fruit(canvas)
        case Pile(pieces):
            piles.draw_pile(canvas, pieces, covered)
        case Vacated(heading, pieces):
            free_lines = piles.draw_pile(canvas, pieces, covered)
            piles.draw_trace(canvas, heading, free_lines, "dark" if ground in _PALE else "light")
    if isinstance(sprite, Head | BodyLink) and sprite.on_fruit:
        _draw_hidden_fruit(canvas)
    if marked:
        _flag(canvas, sprite)
    return canvas.lines()


def _flag(canvas: Canvas, sprite: Sprite | None) -> None:
    """A `!`, in whichever corner hides least."""
    (width, height), style = canvas.size, canvas.theme.tone("marked")
    if not isinstance(sprite, Label):
        at_left = height == 1 and not isinstance(sprite, Fruit)
        canvas.stamp(0 if at_left else width - 1, 0, "!", style)
    elif sprite.mark and height == 1 and canvas.coloured:
        # What stands on the cell may be all that differs, so its glyph takes the colour instead.
        canvas.stamp(0, 0, MARK_GLYPHS[sprite.mark], style)
    else:
        canvas.stamp(0, height - 1 if sprite.mark else 0, "!", style)


def _mark_ground(canvas: Canvas, ground: str, empty: bool) -> None:
    """Say with a glyph what colour alone would not."""
    width, height = canvas.size
    glyph, ink = LETTERS.get(ground, "."), f"on-{ground}"
    unshaded = not canvas.theme.coloured or (canvas.theme.depth == "16" and ground == "floor")
    if ground == "wall":
        for line in range(height * unshaded):
            canvas.write(0, line, "#" * width, ink)
    elif ground == "dirt":
        for line in range(height):
            canvas.write(0, line, ((": ", " :")[line % 2] * width)[:width], ink)
    elif unshaded and ground != "floor" and height > 1:
        canvas.write(0, 0, glyph * width if ground in LETTERS else "+".ljust(width, "-"), ink)
        for line in range(1, height):
            canvas.write(0, line, "|", ink)
    elif unshaded and empty:
        canvas.write(width // 2 if width > 2 else 0, (height - 1) // 2, glyph, ink)
    elif ground in LETTERS:
        canvas.write(0, 0, glyph, ink)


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
