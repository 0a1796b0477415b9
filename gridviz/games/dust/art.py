"""Goodbye Dust's room: the dust as a heat map, the purifier, and its wind."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

from gridviz.core.art import OWN, Art, Box, Oval
from gridviz.core.grid import Cell, Heading
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import HEAT, Figure, Route

_HEAT_FROM = (1, 5, 15, 30, 50, 100, 200, 500)
"""The least dust of each colour. The first is for dust too thin to spread."""


_LETTERS = "[={}]", "[={}]"
_FAN = Art(
    (
        Box(OWN, 0.5, 0.5, 1, 1, 0.2),
        Box(OWN, 0.5, 0.8, 1, 0.5),
        Oval("accent", 0.5, 0.52, 0.7, 0.7),
        *(Box("light", 0.5, 0.52, *blade) for blade in ((0.54, 0.1), (0.1, 0.54))),
    ),
    letters=_LETTERS,
    bitmaps=("#### #bb# #bb# ####", ".####. ##bb## #bwwb# #bwwb# ##bb## ######"),
)
_GRILLE = Art(
    (
        Box(OWN, 0.5, 0.5, 1, 1, 0.2),
        Box(OWN, 0.5, 0.2, 1, 0.5),
        *(Box("dark", 0.5, y, 0.66, 0.11) for y in (0.19, 0.44, 0.69)),
    ),
    letters=_LETTERS,
    bitmaps=("#oo# #### #oo# ####", "###### #oooo# ###### #oooo# ###### .####."),
)


def heat(amount: int) -> tuple[str, str]:
    return ("floor", *HEAT)[bisect_right(_HEAT_FROM, amount)], str(amount or "")


def room(picture: Picture, purifier: Sequence[Cell], digits: int) -> None:
    picture.label_width, picture.is_map, picture.focus = max(2, digits) + 1, True, purifier[0]
    picture.grounds = dict.fromkeys(HEAT, say("more dust"))
    for cell, half in zip(purifier, (_FAN, _GRILLE), strict=True):
        picture.put(cell, Figure(half, "steel"), say("the purifier"))


def spreading(picture: Picture, cell: Cell, sides: Iterable[Heading]) -> None:
    ways = frozenset(sides)
    picture.put(cell, Route("mover", ways, ways), say("the fullest spreads"))


def wind(picture: Picture, purifier: Sequence[Cell], loops: Sequence[Sequence[Cell]]) -> None:
    looks = ("listed", say("upper wind")), ("food", say("lower wind"))
    for cell, loop, look in zip(purifier, loops, looks, strict=True):
        picture.trace((cell, *loop, cell), *look)
