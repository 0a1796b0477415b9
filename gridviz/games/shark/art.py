"""Baby Shark's sea: the shark, the fish by what they are to it, and its way to a meal."""

from collections.abc import Sequence
from functools import cache

from gridviz.core.art import OWN, Art, Dot, Oval, Polygon
from gridviz.core.grid import Cell, CellNamer, Heading
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Chips, Figure, Row, Span, Sprite
from gridviz.games.base.figures import FISH

_SHARK = Art(
    (
        Polygon(OWN, ((0, 0.1), (0.26, 0.5), (0.26, 0.7), (0, 1), (0.08, 0.58))),
        Polygon(OWN, ((0.36, 0.4), (0.38, -0.04), (0.68, 0.36))),
        Oval(OWN, 0.58, 0.6, 0.86, 0.66),
        Polygon("light", ((0.36, 0.78), (0.98, 0.68), (0.8, 0.9), (0.56, 0.95))),
        Polygon("on-crash", ((0.74, 0.72), (1, 0.62), (0.9, 0.8))),
        Dot("dark", 0.8, 0.46, 0.08),
    ),
    aspect=1.4,
    bitmaps=(
        "#.#. #### #### #.#.",
        "#.###. #####r #####r #.###.",
        "..#... #.###. #####r #####r #.###. ..#...",
        "...#... #..##.. #####o# ######r #.wwww. ...#...",
        "...#.... #..###.. #####o## ######rr #..wwww. ...#....",
        "....#.... #...###.. ######o## #######rr #..wwwww. ....#....",
        (
            "....#...... #...##..... ##.######.. .#######o## "
            ".#########r ##.####rrr. #...wwwww.. ....##....."
        ),
    ),
)


def shark(size: int, heading: Heading) -> Figure:
    return Figure(_SHARK, "mover", str(size), heading, min(1, 0.78 + size / 18), "@")


@cache
def _fish(size: int, ink: str, glyph: str) -> Figure:
    return Figure(FISH, ink, str(size), None, min(1, 0.5 + abs(size) / 12), glyph)


def sea(picture: Picture, board: Sequence[Sequence[int]], shark_size: int) -> None:
    picture.ground = [("water",) * len(board)] * len(board)
    picture.label_width, picture.is_wide = len(str(shark_size)) + 1, True
    food, equal, bigger = schools = [dict[Cell, Sprite]() for _ in range(3)]
    for r, row in enumerate(board, 1):
        for c, size in enumerate(row, 1):
            if size:
                kind = (size >= shark_size) + (size > shark_size)
                schools[kind][r, c] = _fish(size, *_KINDS[kind])
    picture.paint(bigger, "reef")
    picture.spread(food, say("food"))
    picture.spread(equal, say("can be crossed"))
    picture.spread(bigger, say("in the way"))


_KINDS = ("food", ""), ("pale", "~"), ("danger", "#")


def meal(
    picture: Picture, route: Sequence[Cell], tied: Sequence[Cell], size: int, name: CellNamer
) -> None:
    """The route, the food that was as near, and in the panel why that lost."""
    picture.trace(route, "mover", say("route"))
    seconds = Chips((Span(f"{len(route) - 1}s", "mover"),))
    picture.put(route[0], seconds, say("its time, or a tie"))
    rows: list[Row] = [(Span(f"{name(route[-1])} {say('eaten')}", "accent"),)]
    for cell in tied:
        picture.put(cell, seconds)
        why = say("lower") if cell[0] > route[-1][0] else say("further right")
        rows.append((Span(f"{name(cell)} "), Span(why, "dim")))
    title = say("Nearest at size {size}: {seconds} s", size=size, seconds=len(route) - 1)
    picture.listing(title, rows)
