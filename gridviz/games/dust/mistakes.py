"""The mistakes that people make, each as one replaced rule."""

from collections.abc import Iterable, Iterator
from itertools import product

from gridviz.core.grid import DELTA, Cell, Heading, ahead
from gridviz.games.base.mistakes import mistake
from gridviz.games.dust.quick import QuickDust
from gridviz.games.dust.rules import PURIFIER, Dust, Loop


@mistake(
    "purifier-counted",
    "The two -1 mark the purifier, and are not dust.",
    "Your program adds them into the sum, which comes out 2 too small.",
)
class PurifierCounted(QuickDust):
    def total(self) -> int:
        return super().total() + 2 * PURIFIER


def _give(game: Dust, source: list[list[int]], cells: Iterable[Cell]) -> None:
    """Spreading as most programs write it, cell by cell from (0, 0). Any -1 is in the way."""
    dust, (rows, columns) = game.dust, game.size()
    for row, column in cells:
        if (fifth := source[row][column] // 5) > 0:
            for down, right in DELTA.values():
                r, c = row + down, column + right
                if 0 <= r < rows and 0 <= c < columns and dust[r][c] != PURIFIER:
                    dust[r][c] += fifth
                    dust[row][column] -= fifth


def _dusty(dust: list[list[int]]) -> Iterator[Cell]:
    return ((r, c) for r, row in enumerate(dust) for c, amount in enumerate(row) if amount > 0)


@mistake(
    "spreads-in-place",
    "All cells spread at once, by the numbers that they had before.",
    "Your program spreads on one board, so dust that has just arrived spreads again.",
)
class SpreadsInPlace(QuickDust):
    def spread(self) -> None:
        _give(self, self.dust, _dusty(self.dust))


@mistake("spreads-in-place")
class SpreadsInPlaceFromAList(QuickDust):
    """The dusty cells are listed first, but their amounts are read late."""

    def spread(self) -> None:
        _give(self, self.dust, list(_dusty(self.dust)))


@mistake(
    "spreads-into-purifier",
    "Dust does not spread into the purifier: that share stays where it is.",
    "Your program gives the purifier a share too, and loses it.",
)
class SpreadsIntoPurifier(QuickDust):
    def open_sides(self, cell: Cell) -> list[Heading]:
        return [side for side in Heading if self.case.has(ahead(cell, side))]


@mistake(
    "blows-minus-one",
    "The air that leaves the purifier is clean: the cell on its right becomes 0.",
    "Your program copies the purifier's -1 there, and blows it along.",
)
class BlowsMinusOne(QuickDust):
    def carry(self, loop: Loop, amounts: list[int]) -> list[int]:
        return [PURIFIER, *super().carry(loop, amounts)[1:]]


@mistake("blows-minus-one")
class BlowsPurifiers(BlowsMinusOne):
    """Programs that know the purifier by its -1, so that no dust spreads to the copies."""

    def spread(self) -> None:
        before = [row[:] for row in self.dust]
        _give(self, before, _dusty(before))


@mistake("blows-minus-one")
class BlowsPurifiersUncounted(BlowsPurifiers):
    def total(self) -> int:
        return sum(amount for row in self.dust for amount in row if amount > 0)


@mistake(
    "outlet-not-cleared",
    "The air that leaves the purifier is clean: the cell on its right becomes 0.",
    "Your program leaves that cell's dust there, as well as moving it on.",
)
class OutletNotCleared(QuickDust):
    def carry(self, loop: Loop, amounts: list[int]) -> list[int]:
        return [amounts[0], *super().carry(loop, amounts)[1:]]


# A slip in the wind may be at any corner, of either loop or of both: each is a variant.
_LOOPS = ((0,), (1,), (0, 1))


def _corners(game: Dust, loop: Loop, loops: tuple[int, ...]) -> list[int]:
    """Where on the loop it turns, if it is one of these loops."""
    if game.case.loops.index(loop) not in loops:
        return []
    leg = game.size()[1] - 1
    rise = (len(loop) + 1) // 2 - leg
    return [leg - 1, leg + rise - 1, 2 * leg + rise - 1]


def _loses_corners(loops: tuple[int, ...], corners: slice) -> type[Dust]:
    class LosesCorners(QuickDust):
        def carry(self, loop: Loop, amounts: list[int]) -> list[int]:
            moved = super().carry(loop, amounts)
            for at in _corners(self, loop, loops)[corners]:
                moved[at + 1 : at + 2] = moved[at : min(at + 1, len(loop) - 1)]
            return moved

    return LosesCorners


def _stops_short(loops: tuple[int, ...], end: int) -> type[Dust]:
    class StopsShort(QuickDust):
        def carry(self, loop: Loop, amounts: list[int]) -> list[int]:
            moved = super().carry(loop, amounts)
            if corners := _corners(self, loop, loops):
                at = [1, *corners, *(corner + 1 for corner in corners), len(loop) - 1][end]
                moved[at : at + 1] = amounts[at : at + 1]
            return moved

    return StopsShort


for _loops, _which in product(_LOOPS, (slice(0, 1), slice(1, 2), slice(2, 3), slice(3))):
    mistake(
        "corner-lost",
        "The wind carries a corner's dust round the corner.",
        "Your program overwrites a corner before it has moved what was there.",
    )(_loses_corners(_loops, _which))

for _loops, _end in product(_LOOPS, range(8)):
    mistake(
        "wind-stops-short",
        "The wind moves every cell of both loops.",
        "One of your ranges is a cell short, so a cell at the end of a side keeps its dust.",
    )(_stops_short(_loops, _end))
