"""Goodbye Dust: its input, what can happen, and its rules in the statement's order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gridviz.core.events import Event, When
from gridviz.core.fields import Grid
from gridviz.core.format import Input, Line, Matrix
from gridviz.core.grid import Cell, CellNamer, Heading, ahead, all_cells
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Span
from gridviz.games.base.simulation import Simulation
from gridviz.games.dust import art

PURIFIER = -1
MIN_SIZE, MAX_SIZE, MAX_SECONDS, MAX_DUST = 6, 50, 1000, 1000
_MOST_CELLS, _MOST_WORK = 40_000, 50_000_000

Loop = tuple[Cell, ...]
"""Downwind, from the cell right of the purifier to the one that blows into it."""


@dataclass(frozen=True)
class Case(Input):
    seconds: int
    dust: tuple[tuple[int, ...], ...]

    format = (
        Line(
            R=Int("the number of rows R", MIN_SIZE, MAX_SIZE, hard=500, lowest=4),
            C=Int("the number of columns C", MIN_SIZE, MAX_SIZE, hard=500, lowest=2),
            seconds=Int("the number of seconds T", 1, MAX_SECONDS, hard=1_000_000),
        ),
        Matrix("dust", "R", "C", Int("the dust in row {row} of {size}", -1, MAX_DUST, hard=99_999)),
    )

    @cached_property
    def purifier(self) -> tuple[Cell, ...]:
        """The upper cell, then the lower."""
        rows = enumerate(self.dust, 1)
        return tuple((r, c) for r, row in rows for c, a in enumerate(row, 1) if a == PURIFIER)

    @cached_property
    def loops(self) -> tuple[Loop, Loop]:
        """The upper loop, then the lower."""
        (rows, columns), ((upper, _), (lower, _)) = self.rows_and_columns, self.purifier
        return _loop(upper, 1, columns), _loop(lower, rows, columns)

    @cached_property
    def digits(self) -> int:
        """The most digits that a cell can hold: spreading cannot pass the next multiple of 5."""
        return len(str(max(map(max, self.dust))))

    @cached_property
    def height(self) -> int:
        """-1 if the purifier is as high as it may be, 1 if it is as low, and otherwise 0."""
        top, allowed = self.purifier[0][0], heights(len(self.dust))
        return -1 if top <= allowed.start else int(top >= allowed.stop - 1)

    def nonsense(self) -> str | None:
        (rows, columns), top = self.rows_and_columns, self.purifier[0][0] if self.purifier else 0
        if self.purifier != ((top, 1), (top + 1, 1)):
            return say("the purifier must be two -1, one above the other in the first column")
        if not 1 < top < rows - 1:
            return say("the wind needs a row above the purifier and a row below it")
        if rows * columns > _MOST_CELLS:
            return say("R x C is past the hard limit of {limit:,}", limit=_MOST_CELLS)
        if rows * columns * self.seconds > _MOST_WORK:
            return say("R x C x T is past the hard limit of {limit:,}", limit=_MOST_WORK)
        return None

    def broken_promises(self) -> Iterator[str]:
        if self.purifier[0][0] not in heights(len(self.dust)):
            yield say("the purifier has only one row above or below it; officially it has two")


def heights(rows: int) -> range:
    """The rows that the purifier's upper cell may officially be in."""
    return range(3, rows - 2)


def _loop(row: int, edge: int, columns: int) -> Loop:
    """Right along the purifier's row, out to the edge, left along it, and back."""
    outwards = 1 if edge > row else -1
    between = range(row + outwards, edge, outwards)
    return (
        *((row, column) for column in range(2, columns + 1)),
        *((each, columns) for each in between),
        *((edge, column) for column in range(columns, 0, -1)),
        *((each, 1) for each in reversed(between)),
    )


@dataclass(frozen=True, slots=True)
class Spread(Event):
    """All cells spread. The fields are those of the cell that had most, as an example."""

    cell: Cell
    amount: int
    """What it had before."""
    neighbours: int

    notable, logs = False, "spread"
    shows = (
        When("spread"),
        When("spreads", "dust spreads", lambda e, g: e.fifth),
        When("too-thin", "all dust is too thin to spread", lambda e, g: not e.fifth),
        When("highest", "the purifier is as high as it may be", lambda e, g: g.case.height < 0),
        When("between", "the purifier is in between", lambda e, g: g.case.height == 0),
        When("lowest", "the purifier is as low as it may be", lambda e, g: g.case.height > 0),
    )
    fifth = property(lambda self: self.amount // 5)
    given = property(lambda self: self.fifth * self.neighbours)

    def sentence(self, game: Any) -> str:
        if not self.fifth:
            return "No cell has 5 or more, so a fifth rounds down to 0: nothing spread."
        return (
            "All cells spread at once. The fullest, {cell}, had {amount} and gave "
            "{amount} // 5 = {fifth} to each of its neighbours, {given} in all."
        )

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        if self.fifth:
            art.spreading(picture, self.cell, game.open_sides(self.cell))


@dataclass(frozen=True, slots=True)
class Blew(Event):
    """What each loop blew into the purifier."""

    upper: int
    lower: int

    notable, logs = False, "wind, took {upper} + {lower}"
    shows = (
        When("wind"),
        When("purified", test=lambda e, g: e.upper + e.lower > 0),
        When("second", "", lambda e, g: [g.second], lambda case: range(1, case.seconds + 1)),
        When("upper", "the upper loop's dust is purified", lambda e, g: e.upper > 0),
        When("lower", "the lower loop's dust is purified", lambda e, g: e.lower > 0),
        When(
            "lap", "the wind goes a whole lap", lambda e, g: g.second >= max(map(len, g.case.loops))
        ),
    )

    def sentence(self, game: Any) -> str:
        if game.answer is None:
            return (
                "The wind moved both loops one cell on. The purifier took {upper} from above and "
                "{lower} from below, and blew out 0 to its right."
            )
        return (
            "The last wind blew {upper} from above and {lower} from below into the purifier. "
            "The dust left, without the two -1, is {answer}."
        )

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.wind(picture, game.case.purifier, game.case.loops)


class Dust(Simulation[Case]):
    """A step is one phase: odd steps spread, and even steps blow."""

    name, aliases, title, Case = "dust", ("17144",), "Goodbye Dust (problem 17144)", Case
    opening = "Each second the dust spreads, and then the purifier's wind moves it round two loops."

    dust = Grid(art.heat)

    def start(self) -> None:
        self.dust = [list(row) for row in self.case.dust]

    def play(self) -> None:
        if self.step % 2:
            self.events.append(self._fullest())
            self.spread()
        else:
            self.events.append(Blew(*map(self.blow, self.case.loops)))
        if self.step == 2 * self.case.seconds:
            self.answer = self.total()

    def open_sides(self, cell: Cell) -> list[Heading]:
        """Dust goes neither off the board nor into the purifier."""
        around = {side: ahead(cell, side) for side in Heading}
        return [s for s, c in around.items() if self.case.has(c) and c not in self.case.purifier]

    def spread(self) -> None:
        """All cells at once, by the old numbers, give a fifth to each neighbour."""
        before, self.dust = self.dust, [list(row) for row in self.dust]
        for row, column in all_cells(*self.size()):
            fifth = max(0, before[row - 1][column - 1]) // 5
            for side in self.open_sides((row, column)):
                r, c = ahead((row, column), side)
                self.dust[r - 1][c - 1] += fifth
                self.dust[row - 1][column - 1] -= fifth

    def blow(self, loop: Loop) -> int:
        """What is on a loop's last cell goes into the purifier, and is returned."""
        dust = self.dust
        amounts = [dust[row - 1][column - 1] for row, column in loop]
        for (row, column), amount in zip(loop, self.carry(loop, amounts), strict=True):
            dust[row - 1][column - 1] = amount
        return amounts[-1]

    def carry(self, loop: Loop, amounts: list[int]) -> list[int]:
        """Everything moves on by one cell, and clean air comes in behind."""
        return [0, *amounts[:-1]]

    def total(self) -> int:
        """The purifier's two -1 are not dust."""
        return sum(map(sum, self.dust)) - 2 * PURIFIER

    def _fullest(self) -> Spread:
        peaks = list(map(max, self.dust))
        row = peaks.index(most := max(peaks))
        cell = row + 1, self.dust[row].index(most) + 1
        return Spread(cell, most, len(self.open_sides(cell)))

    def stride(self) -> int:
        return 2

    @property
    def second(self) -> int:
        return (self.step + 1) // 2

    def draw(self, picture: Picture, name: CellNamer) -> None:
        case, total = self.case, self.total()
        art.room(picture, case.purifier, case.digits)
        phase = say("spread") if self.step % 2 else say("wind")
        picture.status = say("second {second}", second=self.second)
        picture.fact(say("time"), Span(f"{self.second:,}", "strong"), f" / {case.seconds:,}")
        picture.fact(say("phase"), phase if self.step else "-")
        picture.fact(say("dust left"), Span(f"{total:,}", "strong"))
        picture.fact(say("purified"), f"{sum(map(sum, case.dust)) - 2 * PURIFIER - total:,}")
