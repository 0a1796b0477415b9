"""King of Fishing's sea: the angler above his column, his line, and the sharks with their wakes."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import nsmallest

from gridviz.core.art import OWN, Art, Box, Oval, Polygon
from gridviz.core.grid import OPPOSITE, UP, Cell, CellNamer, Heading, ahead
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Chips, Figure, Route, Row, Span, Sprite, layers_of
from gridviz.games.base.figures import FISH

Sharks = Mapping[Cell, tuple[int, Heading, int]]
"""Each with its speed, heading and size."""
Meals = Mapping[Cell, Sequence[int]]
"""The sizes that were eaten on each cell."""

_MOST_LISTED, _MOST_NAMED = 60, 3
_MOST_WAKES = 40
"""More would cover the sea."""
_WIDEST_WHOLE = 12
"""A sea with more columns scrolls with the angler, rather than shrink."""


_ANGLER = Art(
    (
        Polygon("dark", ((0.3, 0.62), (0.3, 0.52), (0.96, 0), (1, 0.06))),
        Box("danger", 0.22, 0.62, 0.26, 0.44, 0.08),
        Oval("skin", 0.22, 0.3, 0.24, 0.24),
        Polygon("dark", ((0.04, 0.26), (0.22, 0.1), (0.4, 0.26))),
        Polygon(OWN, ((-0.04, 0.8), (1.04, 0.8), (0.88, 1.05), (0.12, 1.05))),
    ),
    letters=("o/{}", "o/{}"),
    bitmaps=(
        "s..o r.o. ro.. ####",
        "oo...o ss..o. rr.o.. rro... ###### .####.",
        ".o.....o ooo...o. .s...o.. .rrso... .rr..... .rr..... ######## .######.",
    ),
)


@lru_cache(maxsize=1 << 16)
def _shark(size: int, heading: Heading | None, ink: str, biggest: int, glyph: str = "") -> Figure:
    return Figure(
        FISH, ink, str(size), heading, round(0.8 + 0.2 * min(1, size / biggest), 1), glyph
    )


def sea(picture: Picture, sharks: Sharks, meals: Meals, biggest: int) -> None:
    rows, columns = len(picture.ground), len(picture.ground[0])
    picture.ground, picture.shore = [("water",) * columns] * rows, "sky"
    picture.label_width, picture.scrolls = len(str(biggest)) + 1, columns > _WIDEST_WHOLE
    picture.is_map = picture.is_wide = True
    plain, fed = dict[Cell, Sprite](), dict[Cell, Sprite]()
    for cell, (_, heading, size) in sharks.items():
        if cell in meals:
            fed[cell] = _shark(size, heading, "danger", biggest, "*")
        else:
            plain[cell] = _shark(size, heading, "listed", biggest)
    picture.spread(plain, say("shark"))
    picture.spread(fed, say("has eaten"))
    for cell in fed:
        victims = Span(f"X{meals[cell][0]}" + "+" * (len(meals[cell]) > 1))
        picture.put(cell, Chips((victims,)), say("eaten"))


def angler(picture: Picture, column: int) -> None:
    picture.focus = 1, max(1, column)
    if 0 < column <= len(picture.ground[0]):
        picture.put((0, column), Figure(_ANGLER, "wood"), say("angler"))


def catch(picture: Picture, cell: Cell, size: int, biggest: int) -> None:
    """The shark on the hook. Another may have swum there since, and then that one is drawn."""
    is_free = not any(isinstance(each, Figure) for each in layers_of(picture.sprites.get(cell)))
    picture.put((1, cell[1]), Route("light", frozenset([UP])), say("line"))
    picture.trace([(row, cell[1]) for row in range(1, cell[0] + 1)], "light", arrows=False)
    picture.focus = cell
    if is_free:
        picture.put(
            cell, _shark(size, UP, "mover", biggest)._replace(text=f"+{size}"), say("catch")
        )
    else:
        picture.put(cell, Chips((Span(f"+{size}", "mover"),)), say("catch"))


def wakes(picture: Picture, sharks: Sharks) -> None:
    """The way that each shark has just swum, followed backwards. A lap covers all of it."""
    rows, columns, meaning = len(picture.ground), len(picture.ground[0]), say("its swim")

    def has(cell: Cell) -> bool:
        return 0 < cell[0] <= rows and 0 < cell[1] <= columns

    for cell, (speed, heading, _) in sharks.items() if len(sharks) <= _MOST_WAKES else ():
        cells, way = [cell], OPPOSITE[heading]
        for _ in range(min(speed, 2 * max(rows, columns))):
            way = way if has(ahead(cells[-1], way)) else OPPOSITE[way]
            cells += filter(has, [ahead(cells[-1], way)])
        picture.trace(cells, "faint", meaning, arrows=False, is_dotted=True)


def listing(picture: Picture, sharks: Sharks, meals: Meals, name: CellNamer) -> None:
    """The biggest sharks, after any that have just eaten."""

    def row(cell: Cell) -> Row:
        speed, heading, size = sharks[cell]
        meal = (
            [Span(" "), Span(say("ate {eaten}", eaten=sizes(meals[cell])))] if cell in meals else []
        )
        words = Span(f" {name(cell)} "), Span(say("speed {speed}", speed=speed), "dim")
        return Span(str(size), "bad" if meal else "strong", heading), *words, *meal

    listed = nsmallest(_MOST_LISTED, sharks, lambda cell: (cell not in meals, -sharks[cell][2]))
    picture.listing(say("Sharks: {count}", count=f"{len(sharks):,}"), list(map(row, listed)))


def sizes(eaten: Sequence[int]) -> str:
    named, rest = ", ".join(map(str, eaten[:_MOST_NAMED])), len(eaten) - _MOST_NAMED
    return say("{sizes} and {count} more", sizes=named, count=rest) if rest > 0 else named
