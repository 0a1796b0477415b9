"""Lines in a tile: routes through its middle, and outlines along its edges."""

from gridviz.core.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Heading
from gridviz.core.scene import Outline, Route
from gridviz.render.canvas import Canvas

_BITS = {RIGHT: 1, DOWN: 2, LEFT: 4, UP: 8}


def draw_route(canvas: Canvas, route: Route, is_covered: bool) -> None:
    """`is_covered` says that something else will be written in the middle."""
    (width, height), glyphs = canvas.size, canvas.theme.glyphs
    column, line = middle = width // 2, (height - 1) // 2
    arms = {
        RIGHT: [(x, line) for x in range(column + 1, width)],
        LEFT: [(x, line) for x in reversed(range(column))],
        DOWN: [(column, y) for y in range(line + 1, height)],
        UP: [(column, y) for y in reversed(range(line))],
    }

    def glyph(*sides: Heading) -> str:
        return glyphs.dot if route.is_dotted else glyphs.routes[sum(_BITS[s] for s in sides)]

    canvas.stroke(*middle, glyph(*route.sides), route.ink)
    for side in route.sides:
        for place in arms[side]:
            canvas.stroke(*place, glyph(side, OPPOSITE[side]), route.ink)
    for side in sorted(route.exits):
        # A low tile has no arm above its middle, and the lowest has none below either.
        behind = arms[OPPOSITE[side]] * (OPPOSITE[side] in route.sides - route.exits)
        aside = [(0, line)] * (is_covered and height == 1)
        place = (arms[side][-1:] or behind or aside or [middle])[0]
        canvas.stroke(*place, canvas.arrow(side), route.ink)


def draw_outline(canvas: Canvas, outline: Outline) -> None:
    """An edge is left out where it would run through the line that has the text."""
    (width, lines), sides = canvas.size, set(outline.sides)
    sides -= {UP} if lines == 2 else {UP, DOWN} if lines == 1 else set()
    if canvas.pixels_per_line == 2:
        right, last = width - 1, canvas.height - 1
        edges = {
            UP: (0, 0, width, 1),
            DOWN: (0, last, width, last + 1),
            LEFT: (0, 0, 1, last + 1),
            RIGHT: (right, 0, width, last + 1),
        }
        for side in sides:
            canvas.fill(outline.ink, *edges[side])
        return
    top, bottom, upright = list("..:" if outline.is_faint and not canvas.coloured else "-_|")
    for side, line, char in ((UP, 0, top), (DOWN, lines - 1, bottom)):
        for column in range(width * (side in sides)):
            canvas.stroke(column, line, char, outline.ink)
    for side, column in ((LEFT, 0), (RIGHT, width - 1)):
        for line in range(lines * (side in sides)):
            canvas.stroke(column, line, upright, outline.ink)
