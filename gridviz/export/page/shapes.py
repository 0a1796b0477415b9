"""A sprite as boxes and text, which stay sharp at any size. A tile is 1 wide and 1 high."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import ceil

from gridviz.core.art import Art, Box, Dot, Point, Polygon, turned
from gridviz.core.grid import DELTA, RIGHT, Heading
from gridviz.core.scene import (
    BodyLink,
    Chips,
    Crash,
    Drawing,
    Figure,
    Fruit,
    Head,
    Label,
    Layers,
    Outline,
    Pile,
    Route,
    Span,
    Sprite,
    Vacated,
)
from gridviz.render.labels import label_edge, label_inks
from gridviz.render.theme import FINE, TONE_INKS, Theme

Shape = tuple[str | float, ...]

THEME = Theme("truecolor", FINE)
arrow = THEME.arrow

_BODY, _LINE, _EDGE, _CHIP = 0.62, 0.06, 0.05, 0.28
"""Thicknesses."""
_FAINT_EDGE = 0.03
_TALLEST_PILE = 4
_GROUND = ""
"""In place of an ink: the colour of the tile, which has two shades."""
_LETTER_WIDTH = 0.6
"""Of a monospaced font, as a share of its size."""


def label_size(characters: int) -> float:
    return round(min(0.5, 0.76 / _LETTER_WIDTH / max(1, characters)), 3)


def shapes(sprite: Sprite, ground: str, label_width: int) -> Iterator[Shape]:
    """The lowest first."""
    match sprite:
        case Layers(layers):
            has_chips = any(isinstance(layer, Chips) for layer in layers)
            for layer in layers:
                if isinstance(layer, Label) and layer.text and isinstance(layers[0], Route):
                    width = len(layer.text) * label_size(label_width) * _LETTER_WIDTH + 0.08
                    yield (
                        "clearing",
                        *_box(_GROUND, 0.5, 0.5, width, label_size(label_width), 0.1)[1:],
                    )
                if has_chips and isinstance(layer, Figure):
                    yield from _figure(layer, 1 - _CHIP)
                else:
                    yield from shapes(layer, ground, label_width)
        case Figure():
            yield from _figure(sprite)
        case Route():
            yield from _route(sprite)
        case Outline(ink, sides, is_faint):
            edge = _FAINT_EDGE if is_faint else _EDGE
            for down, right in (DELTA[side] for side in sorted(sides)):
                x, y = (0.5 + way * (1 - edge) / 2 for way in (right, down))
                yield _box(ink, x, y, *((edge, 1) if right else (1, edge)))
        case Chips(spans):
            yield from _chips(spans, ground)
        case Drawing():
            sprite.draw(surface := _Surface(max(6, label_width + 2)))
            yield from surface.shapes()
        case Label():
            yield from _label(sprite, ground, label_width)
        case Head():
            yield from _head(sprite)
        case BodyLink():
            yield from _link(sprite)
        case Crash(link):
            yield from _link(link) if link else ()
            yield _box("crash", 0.5, 0.5, 0.84, 0.84, 0.2)
            yield _text("on-crash", 0.5, 0.5, 0.6, "X")
        case Fruit():
            yield _box("fruit", 0.5, 0.55, 0.62, 0.58, 0.28)
            yield _box("leaf", 0.58, 0.22, 0.22, 0.12, 0.06)
        case Pile(pieces):
            yield from _pile(pieces)
        case Vacated(heading, pieces):
            ink = "dark" if ground == "white" else f"text-{ground}"
            yield _text(ink, 0.5, 0.14 if pieces else 0.5, 0.4, arrow(heading))
            yield from _pile(pieces)
    if isinstance(sprite, Head | BodyLink) and sprite.on_fruit:
        yield _box("fruit", 0.5, 0.5, 0.34, 0.34, 0.17)


def _box(ink: str, x: float, y: float, width: float, height: float, radius: float = 0) -> Shape:
    """Centred on `x` and `y`, as text is."""
    return ("box", ink, *(round(part, 3) for part in (x, y, width, height, radius)))


def _text(ink: str, x: float, y: float, size: float, text: str, bold: bool = True) -> Shape:
    return "text", ink, round(x, 3), round(y, 3), round(size, 3), text, bold


def _label(label: Label, ground: str, label_width: int) -> Iterator[Shape]:
    fill, ink = label_inks(label, ground)
    text = label.text + arrow(label.heading)
    if fill:
        yield _box(fill, 0.5, 0.5, 0.94, 0.94, 0.16)
    if edge := label_edge(label):
        yield _box(edge, 0.17, 0.17, 0.28, 0.28, 0.08)
    size = label_size(max(label_width, len(text)))
    if label.before:
        yield _text(ink, 0.5, 0.25, 0.6 * size, label.before + arrow(RIGHT), bold=False)
    y = 0.6 if label.before else 0.5
    yield _text(ink, 0.5, y, size, text, bool(label.emphasis or fill or label.before))


def parts(
    art: Art, ink: str, place: Callable[[Point], Point] = lambda point: point
) -> Iterator[Shape]:
    """An art's parts, with each point moved to its `place`."""
    for part in art.parts:
        if isinstance(part, Polygon):
            yield (
                "polygon",
                part.ink or ink,
                *(round(at, 3) for p in part.points for at in place(p)),
            )
            continue
        x, y = place((part.x, part.y))
        half = (part.size / 2,) * 2 if isinstance(part, Dot) else (part.width / 2, part.height / 2)
        corner = place((part.x + half[0], part.y + half[1]))
        width, height = 2 * abs(corner[0] - x), 2 * abs(corner[1] - y)
        if isinstance(part, Box):
            yield _box(part.ink or ink, x, y, width, height, part.radius * width / part.width)
        else:
            sides = (min(width, height),) * 2 if isinstance(part, Dot) else (width, height)
            yield "oval", *_box(part.ink or ink, x, y, *sides)[1:6]


def _figure(figure: Figure, room: float = 1) -> Iterator[Shape]:
    """`room` is the height that it may take, from the top. Its text has the ink of a halo too, in
    which it may outgrow the figure in a small tile.
    """
    art, heading = figure.art, figure.heading
    width, height = (side * figure.size for side in art.extent(0.92, room - 0.08, heading))

    def place(point: Point) -> Point:
        x, y = turned(point, heading)
        return 0.5 + (x - 0.5) * width, room / 2 + (y - 0.5) * height

    yield from parts(art, figure.ink, place)
    if figure.text and not art.counts:
        size = min(0.36, 0.62 * min(width, height), 0.7 * width / _LETTER_WIDTH / len(figure.text))
        yield *_text("dark", *place(art.text_at), size, figure.text), figure.ink


def _route(route: Route) -> Iterator[Shape]:
    ink, reach = route.ink, 0.5 + _LINE / 2
    for side in sorted(route.sides):
        down, right = DELTA[side]
        if route.is_dotted:
            for far in (0, 1 / 3):
                yield _box(ink, 0.5 + far * right, 0.5 + far * down, 0.09, 0.09, 0.04)
        else:
            x, y = (0.5 + way * (1 - reach) / 2 for way in (right, down))
            yield _box(ink, x, y, *((reach, _LINE) if right else (_LINE, reach)))
        if side in route.exits:
            tip = ((0.5, 0), (0.35, 0.1), (0.35, -0.1))
            points = ((0.5 + a * right + b * down, 0.5 + a * down + b * right) for a, b in tip)
            yield "polygon", ink, *(round(at, 3) for point in points for at in point)
    if len(route.sides) == 1 and not route.is_dotted:
        yield _box(ink, 0.5, 0.5, 0.16, 0.16, 0.08)


def _chips(spans: Sequence[Span], ground: str) -> Iterator[Shape]:
    texts = [span.text.strip() + arrow(span.heading) for span in spans]
    letter = min(0.14, 0.94 / sum(len(text) + 1 for text in texts))
    x, y = 0.5 - letter * sum(len(text) + 1 for text in texts) / 2, 1 - _CHIP / 2
    for span, text in zip(spans, texts, strict=True):
        width, (ink, fill) = (
            letter * (len(text) + 1),
            TONE_INKS.get(span.tone, (f"text-{ground}", "")),
        )
        if fill:
            yield _box(fill, x + width / 2, y, width, _CHIP - 0.04, 0.05)
        yield _text(ink, x + width / 2, y, min(0.2, letter / _LETTER_WIDTH), text)
        x += width


def _arm(ink: str, heading: Heading | None) -> Iterator[Shape]:
    """A band from the middle of the tile to one of its sides."""
    if heading:
        down, right = DELTA[heading]
        yield _box(ink, 0.5 + right / 4, 0.5 + down / 4, *((0.5, _BODY) if right else (_BODY, 0.5)))


def _link(link: BodyLink) -> Iterator[Shape]:
    ink = "body" if link.behind else "tail"
    yield _box(ink, 0.5, 0.5, _BODY, _BODY, _BODY / 2)
    yield from _arm(ink, link.forward)
    yield from _arm(ink, link.behind)
    yield _text("on-body", 0.5, 0.5, 0.3, arrow(link.forward))


def _head(head: Head) -> Iterator[Shape]:
    yield from _arm("body", head.behind)
    yield _box("head", 0.5, 0.5, 0.84, 0.84, 0.3)
    down, right = DELTA[head.heading]
    for side in (-0.19, 0.19):
        x, y = 0.5 + 0.17 * right + side * down, 0.5 + 0.17 * down + side * right
        yield _box("dark", x, y, 0.15, 0.15, 0.075)


def _pile(pieces: Sequence[Span]) -> Iterator[Shape]:
    """Bottom to top, and two or more abreast if it is tall."""
    abreast = ceil(len(pieces) / _TALLEST_PILE)
    for index, piece in enumerate(pieces):
        width, height = 0.84 / abreast, min(0.42, 0.94 / ceil(len(pieces) / abreast))
        level, place = divmod(index, abreast)
        x, y = 0.08 + width * (place + 0.5), 0.96 - height * (level + 0.5)
        ink, fill = TONE_INKS.get(piece.tone, TONE_INKS["piece"])
        text = piece.text + arrow(piece.heading)
        yield _box(fill, x, y, width - 0.02, height - 0.025, 0.08)
        yield _text(ink, x, y, min(0.86 * height, width * label_size(len(text))), text)


class _Surface:
    """Keeps what a `Drawing` does to a tile of three lines."""

    height, pixels_per_line, coloured = 6, 2, True

    def __init__(self, width: int) -> None:
        self.width = width
        self._pixels = [[""] * width for _ in range(self.height)]
        self._letters: dict[tuple[int, int], tuple[str, str, bool]] = {}

    def arrow(self, heading: Heading | None) -> str:
        return arrow(heading)

    def paint(self, ink: str, inside: Callable[[int, int], bool]) -> None:
        for y, row in enumerate(self._pixels):
            row[:] = [ink if inside(x, y) else old for x, old in enumerate(row)]

    def fill(self, ink: str, left: int, top: int, right: int, bottom: int) -> None:
        self.paint(ink, lambda x, y: left <= x < right and top <= y < bottom)

    def write(self, column: int, line: int, text: str, ink: str, bold: bool = False) -> None:
        self._letters |= {(x, line): (char, ink, bold) for x, char in enumerate(text, column)}

    def shapes(self) -> Iterator[Shape]:
        across, down = 1 / self.width, 1 / self.height
        for y, row in enumerate(self._pixels):
            left = 0.0
            for ink, run in groupby(row):
                width = len(list(run)) * across
                if ink:
                    yield _box(ink, left + width / 2, (y + 0.5) * down, width, down)
                left += width
        size = across / _LETTER_WIDTH
        for (x, line), (char, ink, bold) in self._letters.items():
            if char != " ":
                yield _text(ink, (x + 0.5) * across, (2 * line + 1) * down, size, char, bold)
