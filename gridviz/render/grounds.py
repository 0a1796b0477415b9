"""What is drawn on a ground besides its colour: a texture, or a glyph where there is no colour."""

from gridviz.core.art import TEXTURES
from gridviz.core.scene import HEAT, KINDS
from gridviz.render.canvas import Canvas
from gridviz.render.figures import draw_texture

GLYPHS = {"red": "R", "blue": "B", "wall": "#", "dirt": ":"}
_OPEN = ("floor", "clean", "water", "reef")
"""Grounds that are only the room between things."""


def draw_ground(canvas: Canvas, ground: str, is_empty: bool) -> None:
    (width, height), theme = canvas.size, canvas.theme
    glyph, ink = GLYPHS.get(ground, "."), f"on-{ground}"
    if theme.half_blocks and height > 1 and ground in TEXTURES:
        draw_texture(canvas, TEXTURES[ground])
    elif ground == "dirt":  # Its glyph is a texture too.
        for line in range(height):
            for column in range(line % 2, width, 2):
                canvas.stroke(column, line, glyph, ink)
    elif ground == "sky" or (theme.coloured and (theme.depth != "16" or ground not in _OPEN)):
        return  # Of 16 colours, there is no second dark one to tell neighbouring cells apart.
    elif ground == "wall":
        for line in range(height):
            for column in range(width):
                canvas.stroke(column, line, glyph, ink)
    elif ground not in _OPEN and height > 1 and (is_empty or ground not in (*HEAT, *KINDS)):
        canvas.write(0, 0, glyph * width if ground in GLYPHS else "+".ljust(width, "-"), ink)
        for line in range(1, height):
            canvas.write(0, line, "|", ink)
    elif is_empty:
        canvas.write(width // 2 if width > 2 else 0, (height - 1) // 2, glyph, ink)
    elif ground in GLYPHS:
        canvas.write(0, 0, glyph, ink)
