"""Figures as outlines in a unit square, from which a terminal and a page each draw their own.

x runs to the right and y down. A figure is drawn facing right, and is turned to its heading.
"""

from dataclasses import dataclass
from typing import NamedTuple

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Heading

Point = tuple[float, float]

OWN = ""
"""In place of an ink: that of the figure."""
BITMAP_INKS = {"#": OWN, "o": "dark", "w": "light", "r": "danger", "s": "skin", "b": "accent"}
_SQUEEZE = 1.3
"""How much stouter than its aspect a figure may get, to fill its tile."""


class Box(NamedTuple):
    """A rectangle round its centre. `radius` rounds its corners."""

    ink: str
    x: float
    y: float
    width: float
    height: float
    radius: float = 0

    def holds(self, x: float, y: float) -> bool:
        across = abs(x - self.x) - self.width / 2 + self.radius
        down = abs(y - self.y) - self.height / 2 + self.radius
        return abs(complex(max(0, across), max(0, down))) <= self.radius


class Oval(NamedTuple):
    ink: str
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return abs(complex((x - self.x) / self.width, (y - self.y) / self.height)) <= 0.5


class Polygon(NamedTuple):
    ink: str
    points: tuple[Point, ...]

    def holds(self, x: float, y: float) -> bool:
        edges = zip(self.points, (*self.points[1:], self.points[0]), strict=True)
        crossed = (
            x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in edges
            if (y1 > y) != (y2 > y)
        )
        return sum(crossed) % 2 == 1


class Dot(NamedTuple):
    """An eye or a pip: whole pixels or, in a small figure, none."""

    ink: str
    x: float
    y: float
    size: float


Part = Box | Oval | Polygon | Dot


@dataclass(frozen=True, eq=False)
class Art:
    parts: tuple[Part, ...]
    """The lowest first."""
    aspect: float = 1
    """Its length over its breadth."""
    text_at: Point = (0.5, 0.5)
    letters: tuple[str, str] = ("{}", "{}")
    """What stands round its text where it cannot be painted: facing right, and facing left."""
    bitmaps: tuple[str, ...] = ()
    """Drawn pixel by pixel, for sizes at which its outline would blur. Spaces part the rows, `#` is
    the figure's ink, `.` is nothing, and other characters are as in `BITMAP_INKS`.
    """
    counts: bool = False
    """Whether its dots say what its text does, as pips do. They need a middle pixel."""

    def extent(self, width: float, height: float, heading: Heading | None) -> Point:
        """The width and height that it takes in this much room."""
        if heading in (UP, DOWN):
            return self.extent(height, width, None)[::-1]
        squeeze = _SQUEEZE if self.aspect > 1 else 1
        return min(width, height * self.aspect), min(height, width / self.aspect * squeeze)


def turned(point: Point, heading: Heading | None) -> Point:
    """Where a point of an art is in a figure that faces this way. Left is a mirror image."""
    x, y = point
    return {LEFT: (1 - x, y), DOWN: (1 - y, x), UP: (y, 1 - x)}.get(heading or RIGHT, point)


TOKEN = Art((Box(OWN, 0.5, 0.5, 1, 1, 0.36),), bitmaps=(".##. #### #### .##.",))
"""Something of which only the place is known."""
POINTER = Art(
    (Box(OWN, 0.36, 0.5, 0.72, 0.9, 0.3), Polygon(OWN, ((0.5, 0.02), (1.04, 0.5), (0.5, 0.98))))
)
"""Something of which the heading is known too."""

TEXTURES = {
    "wall": Art(
        (
            *(Box("mortar", 0.5, y, 1, 0.05) for y in (0.475, 0.975)),
            *(Box("mortar", x, y, 0.05, 0.5) for x, y in ((0.25, 0.25), (0.75, 0.75))),
        )
    ),
    "dirt": Art(
        tuple(
            Dot("on-dirt", x, y, 0.08)
            for x, y in ((0.15, 0.2), (0.7, 0.3), (0.4, 0.6), (0.85, 0.85))
        )
    ),
}
"""What is drawn over a ground's colour."""
