"""A tile-sized surface to paint and write on."""

from collections.abc import Callable
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from gridviz.core.grid import Heading
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme

_WITHOUT_COLOUR = {"head": "@", "body": "#", "tail": "+", "fruit": "*", "crash": "X"}


class Size(NamedTuple):
    """A width and a height, in terminal cells."""

    width: int
    height: int


class Canvas:
    """Paint goes on pixels, two to a line where half blocks are safe. Text goes over it.

    A stroke is a character too, but later paint covers it.
    """

    def __init__(self, size: Size, ground: str, theme: Theme) -> None:
        self.theme = theme
        self.size = size
        self.pixels_per_line = 2 if theme.half_blocks else 1
        self.width, self.height = size.width, size.height * self.pixels_per_line
        self._pixels = [[ground] * self.width for _ in range(self.height)]
        self._text: dict[tuple[int, int], Segment] = {}
        self._strokes: dict[tuple[int, int], tuple[str, str, str]] = {}

    @property
    def coloured(self) -> bool:
        return self.theme.coloured

    def arrow(self, heading: Heading | None) -> str:
        return self.theme.arrow(heading)

    def paint(self, ink: str, inside: Callable[[int, int], bool]) -> None:
        for y, row in enumerate(self._pixels):
            for x in range(self.width):
                if inside(x, y):
                    row[x] = ink

    def fill(self, ink: str, left: int, top: int, right: int, bottom: int) -> None:
        columns = range(max(0, left), min(right, self.width))
        for row in self._pixels[max(0, top) : max(0, bottom)]:
            for x in columns:
                row[x] = ink

    def stroke(self, column: int, line: int, char: str, ink: str) -> None:
        self._strokes[column, line] = char, ink, self._pixels[line * self.pixels_per_line][column]

    def stamp(self, column: int, line: int, text: str, style: Style) -> None:
        """Text with a background of its own."""
        for offset, char in enumerate(text):
            self._text[column + offset, line] = Segment(char, style)

    def write(self, column: int, line: int, text: str, ink: str, bold: bool = False) -> None:
        """Text on whatever is painted there."""
        for offset, char in enumerate(text):
            under = self._pixels[line * self.pixels_per_line][column + offset]
            self.stamp(column + offset, line, char, self.theme.style(ink, under, bold))

    def lines(self) -> tuple[ScreenLine, ...]:
        return tuple(
            tuple(Segment.simplify(self._cell(column, line) for column in range(self.width)))
            for line in range(self.size.height)
        )

    def _cell(self, column: int, line: int) -> Segment:
        if (column, line) in self._text:
            return self._text[column, line]
        upper = self._pixels[line * self.pixels_per_line][column]
        lower = self._pixels[(line + 1) * self.pixels_per_line - 1][column]
        char, ink, under = self._strokes.get((column, line), ("", "", ""))
        # Without colour, a line that touches a number would be read as its sign.
        is_sign = char in "=━╍" and not self.coloured and (column + 1, line) in self._text
        if upper == lower == under and not is_sign:
            return Segment(char, self.theme.style(ink, under))
        if not self.theme.coloured:
            return Segment(_WITHOUT_COLOUR.get(upper, " "))
        if upper == lower:
            return Segment(" ", self.theme.style(on=upper))
        return Segment("▄", self.theme.style(lower, upper))
