"""A sprite as boxes and text, which stay sharp at any size. A tile is 1 wide and 1 high."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from math import ceil

from gridviz.core.grid import DELTA, Heading
from gridviz.core.scene import (
    MARK_GLYPHS,
    BodyLink,
    Crash,
    Drawing,
    Fruit,
    Head,
    Label,
    Pile,
    Span,
    Sprite,
    Vacated,
)
from gridviz.render.labels import label_inks
from gridviz.render.theme import FINE, TONE_INKS, Theme

Shape = tuple[str | float, ...]

THEME = Theme("truecolor", FINE)
arrow = THEME.arrow

_BODY = 0.62
_TALLEST_PILE = 4
_LETTER_WIDTH = 0.6
"""Of a monospaced font, as a share of its size."""


def label_size(characters: int) -> float:
    return round(min(0.54, 0.8 / _LETTER_WIDTH / max(1, characters)), 3)


def shapes(sprite: Sprite, ground: str, label_width: int) -> Iterator[Shape]:
    """The lowest first."""
    match sprite:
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
    if label.mark:
        yield _box(label.mark, 0.17, 0.17, 0.28, 0.28, 0.08)
        yield _text(TONE_INKS[label.mark][0], 0.17, 0.17, 0.24, MARK_GLYPHS[label.mark])
    size = label_size(max(label_width, len(text)))
    yield _text(ink, 0.5, 0.5, size, text, bool(label.emphasis or fill))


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
