"""Goodbye Dust: its input, what can happen, its rules in order, its words and its picture."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridviz.core.fields import Grid
from gridviz.core.format import Input, Line, Matrix
from gridviz.core.frames import Event
from gridviz.core.grid import RIGHT, Cell, CellNamer, Heading, towards
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import HEAT, Drawing, Label, Span, Surface
from gridviz.games.base.simulation import Simulation, Tag

PURIFIER = -1
MIN_SIZE, MAX_SIZE, MAX_SECONDS, MAX_DUST = 6, 50, 1000, 1000
_MOST_CELLS, _MOST_WORK = 40_000, 50_000_000
_HEAT_FROM = (1, 5, 15, 40, 100, 250, 450, 700)
"""The least dust of each colour. The first is for dust too thin to spread."""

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

    notable = False

    cell: Cell
    amount: int
    """What it had before."""
    neighbours: int


@dataclass(frozen=True, slots=True)
class Blew(Event):
    """What each loop blew into the purifier."""

    notable = False

    upper: int
    lower: int


def _heat(amount: int) -> tuple[str, str]:
    return ("floor", *HEAT)[bisect_right(_HEAT_FROM, amount)], str(amount)


class Dust(Simulation[Case]):
    """A step is one phase: odd steps spread, and even steps blow."""

    name, Case = "dust", Case

    dust = Grid(_heat)

    def start(self) -> None:
        self.dust = [list(row) for row in self.case.dust]
        self.neighbours = self.count_neighbours()

    def play(self) -> None:
        if self.step % 2:
            self.events.append(self._fullest())
            self.spread()
        else:
            self.events.append(Blew(*map(self.blow, self.case.loops)))
        if self.step == 2 * self.case.seconds:
            self.answer = self.total()

    def count_neighbours(self) -> list[list[int]]:
        """Dust goes neither off the board nor into the purifier."""
        rows, columns = self.size()
        across = [1, *[2] * (columns - 2), 1]
        counts = [[n + (r > 0) + (r < rows - 1) for n in across] for r in range(rows)]
        for row, column in self.closed_cells():
            for r, c in ((row - 1, column), (row + 1, column), (row, column + 1)):
                counts[r - 1][c - 1] -= 1
        return counts

    def closed_cells(self) -> tuple[Cell, ...]:
        return self.case.purifier

    def spread(self) -> None:
        """All cells at once, by the old numbers, give a fifth to each neighbour."""
        fifths = [[amount // 5 if amount > 0 else 0 for amount in row] for row in self.dust]
        edge = [0] * len(fifths[0])
        rows = zip(self.dust, self.neighbours, [edge, *fifths], fifths, [*fifths[1:], edge])  # noqa: B905
        self.dust = [
            [
                amount - count * fifth + up + down + left + right
                for amount, count, fifth, up, down, left, right in zip(
                    row, counts, own, above, below, [0, *own[:-1]], [*own[1:], 0], strict=True
                )
            ]
            for row, counts, above, own, below in rows
        ]
        for row, _ in self.case.purifier:
            self.dust[row - 1][0] = PURIFIER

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
        column = self.dust[row].index(most)
        return Spread((row + 1, column + 1), most, self.neighbours[row][column])

    def stride(self) -> int:
        return 2

    @property
    def second(self) -> int:
        return (self.step + 1) // 2

    def narrate(self, name: CellNamer) -> str:
        match self.events:
            case [Spread(cell, amount, neighbours)] if amount >= 5:
                return say(
                    "All cells spread at once. The fullest, {cell}, had {amount} and gave "
                    "{amount} // 5 = {fifth} to each of its neighbours, {given} in all.",
                    cell=name(cell),
                    amount=amount,
                    fifth=amount // 5,
                    given=amount // 5 * neighbours,
                )
            case [Spread()]:
                return say("No cell has 5 or more, so a fifth rounds down to 0: nothing spread.")
            case [Blew(upper, lower)] if self.answer is not None:
                return say(
                    "The last wind blew {upper} from above and {lower} from below into the "
                    "purifier. The dust left, without the two -1, is {total}.",
                    upper=upper,
                    lower=lower,
                    total=self.answer,
                )
            case [Blew(upper, lower)]:
                return say(
                    "The wind moved both loops one cell on. The purifier took {upper} from above "
                    "and {lower} from below, and blew out 0 to its right.",
                    upper=upper,
                    lower=lower,
                )
        return say("Each second the dust spreads, and then the wind moves it along the arrows.")

    def summarize(self, name: CellNamer) -> str:
        match self.events:
            case [Blew(upper, lower)]:
                return say("wind, took {upper} + {lower}", upper=upper, lower=lower)
            case [Spread(amount=amount)]:
                return say("spread") if amount >= 5 else say("nothing spread")
        return ""

    def draw(self, picture: Picture, name: CellNamer) -> None:
        case, sprites = self.case, picture.sprites
        picture.label_width, picture.is_map = max(2, case.digits) + 1, True
        picture.focus = case.purifier[0]
        fullest = next((e.cell for e in self.events if type(e) is Spread and e.amount >= 5), None)
        if fullest:
            sprites[fullest] = Label(str(Dust.dust.at(self.dust, fullest)), emphasis=2)
        for wind, loop, purifier in zip((Wind, LowerWind), case.loops, case.purifier, strict=True):
            sprites[purifier] = Label(str(PURIFIER), "mover", heading=RIGHT)
            for cell, onward in pairwise((*loop, purifier)):
                amount = Dust.dust.at(self.dust, cell)
                sprites[cell] = wind(amount, towards(cell, onward), cell == fullest)

        total, phase = self.total(), say("spread") if self.step % 2 else say("wind")
        picture.status = say("second {second}", second=self.second)
        picture.fact(say("time"), Span(f"{self.second:,}", "strong"), f" / {case.seconds:,}")
        picture.fact(say("phase"), phase if self.step else "-")
        picture.fact(say("dust left"), Span(f"{total:,}", "strong"))
        picture.fact(say("purified"), f"{sum(map(sum, case.dust)) - 2 * PURIFIER - total:,}")
        picture.explain(Span("@", "mover"), say("the purifier"))
        picture.explain(Span("", "listed", RIGHT), say("wind, anticlockwise"))
        picture.explain(Span("", "also-listed", RIGHT), say("wind, clockwise"))
        picture.explain(Span("*", "strong"), say("highlight: had most"))
        picture.footnotes.append((Span(say("warmer: more dust"), "dim"),))

    def tags(self) -> Iterator[Tag]:
        match self.events:
            case [Spread()]:
                yield "spread"
            case [Blew(upper, lower)]:
                yield from ("wind", ("second", self.second))
                yield from ["purified"] * (upper + lower > 0)

    def tag_names(self) -> dict[str, range | None]:
        seconds = range(1, self.case.seconds + 1)
        return {"spread": None, "wind": None, "purified": None, "second": seconds}


@dataclass(frozen=True)
class Wind(Drawing):
    """A cell of the upper loop: its dust, and where that goes next."""

    ink = "listed"

    amount: int
    heading: Heading
    fullest: bool

    def flow(self) -> Heading:
        return self.heading

    def draw(self, surface: Surface) -> None:
        tall, width, text = surface.pixels_per_line, surface.width, str(self.amount)
        line = (surface.height // tall - 1) // 2
        column = max(1, (width - len(text) + 1) // 2)
        if self.fullest:
            surface.fill("changed", 0, 0, width, surface.height)
        for each in range(surface.height // tall):  # The ground's dashes would read as minus signs.
            surface.write(0, each, " " * width, "light")
        ink = "dark" if self.fullest else "light" if self.amount else "on-floor"
        surface.write(column, line, text[: width - column], ink, bold=self.fullest)
        if self.fullest and column + len(text) < width:
            surface.write(column + len(text), line, "*", ink)
        surface.fill(self.ink, 0, line * tall, 1, (line + 1) * tall)
        surface.write(0, line, surface.arrow(self.heading), "dark", bold=True)


class LowerWind(Wind):
    ink = "also-listed"
