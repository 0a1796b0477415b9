"""A snake's head, body and crash, drawn so that its path can be followed through a coil."""

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Heading
from gridviz.core.scene import BodyLink, Crash, Head
from gridviz.render.canvas import Canvas


def core(canvas: Canvas) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the body's width. The margin keeps neighbours apart."""
    scale = canvas.size.height
    if scale == 1:
        return 0, 0, canvas.width, canvas.height
    if canvas.pixels_per_line == 2:
        margin = (scale + 2) // 3
        return margin, margin, canvas.width - margin, canvas.height - margin
    top = (scale + 1) // 4
    side = max(1, 2 * top)
    return side, top, canvas.width - side, scale - max(1, top)


def draw_link(canvas: Canvas, link: BodyLink) -> None:
    ink = "body" if link.behind else "tail"
    _draw_arm(canvas, ink, link.forward)
    _draw_arm(canvas, ink, link.behind)
    # The smallest tile has no room for a margin, so there the arrows alone show the path.
    if canvas.size.height % 2 or canvas.pixels_per_line == 1:
        _write_centred(canvas, canvas.theme.arrow(link.forward), "on-body")


def draw_head(canvas: Canvas, head: Head) -> None:
    width, height = canvas.size
    arrow = canvas.theme.arrow(head.heading)
    if height == 1:
        canvas.fill("head", 0, 0, canvas.width, canvas.height)
        canvas.write(1, 0, arrow, "dark", bold=True)
        if canvas.theme.coloured:
            canvas.write(0, 0, arrow, "dark", bold=True)
        return
    _draw_arm(canvas, "body", head.behind)
    _draw_skull(canvas)
    for column, line in _eyes(head.heading, width, height):
        canvas.write(column, line, arrow, "dark", bold=True)


def draw_crash(canvas: Canvas, crash: Crash) -> None:
    if crash.link:
        draw_link(canvas, crash.link)
    canvas.fill("crash", *core(canvas))
    width, height = canvas.size
    if height == 2:  # The body's width alone would leave no room for the mark.
        canvas.fill("crash", 0, 0, canvas.width, canvas.height)
    for line in range((height - 1) // 2, height // 2 + 1):
        canvas.write(width // 2 - 1, line, "XX", "on-crash", bold=True)


def _draw_arm(canvas: Canvas, ink: str, heading: Heading | None) -> None:
    """The middle of the tile, and a band from there to one of its sides."""
    if heading:
        left, top, right, bottom = core(canvas)
        canvas.fill(
            ink,
            0 if heading == LEFT else left,
            0 if heading == UP else top,
            canvas.width if heading == RIGHT else right,
            canvas.height if heading == DOWN else bottom,
        )


def _draw_skull(canvas: Canvas) -> None:
    """Wider than the body, with rounded corners where pixels are fine enough."""
    inset = (canvas.size.height - 1) // 3 if canvas.pixels_per_line == 2 else 0
    columns = range(inset, canvas.width - inset)
    rows = range(inset, canvas.height - inset)
    rounded = canvas.pixels_per_line == 2 and canvas.size.height > 2

    def inside(x: int, y: int) -> bool:
        corner = x in (columns[0], columns[-1]) and y in (rows[0], rows[-1])
        return x in columns and y in rows and not (rounded and corner)

    canvas.paint("head", inside)


def _eyes(heading: Heading, width: int, height: int) -> list[tuple[int, int]]:
    """Two places near the front of the head."""
    top = height // 3 if height > 3 else 0
    left = max(1, width // 4) + (height == 3)
    bottom, right = height - 1 - top, width - 1 - left
    if height == 3 and heading in (LEFT, RIGHT):
        return [(column, 1) for column in ((1, 2) if heading == LEFT else (3, 4))]
    return {
        RIGHT: [(right, top), (right, bottom)],
        LEFT: [(left, top), (left, bottom)],
        UP: [(left, top), (right, top)],
        DOWN: [(left, bottom), (right, bottom)],
    }[heading]


def _write_centred(canvas: Canvas, glyph: str, ink: str) -> None:
    width, height = canvas.size
    canvas.write(width // 2, (height - 1) // 2, glyph, ink)
