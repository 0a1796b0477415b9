"""Population Movement: its input, what can happen, and its rules in the statement's order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import nlargest
from typing import Any

from gridviz.core.events import Event, When
from gridviz.core.fields import Grid, Number
from gridviz.core.format import Input, Line, Matrix
from gridviz.core.grid import DOWN, RIGHT, Cell, CellNamer, ahead, all_cells, on_board
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.games.base.simulation import Simulation
from gridviz.games.population import art

MAX_SIZE, MAX_PEOPLE, MAX_DAYS = 50, 100, 2000
_SPELLED_OUT = 6
"""The most cells whose sum is written out in a sentence."""


@lru_cache(maxsize=16)
def sides(size: int) -> dict[Cell, tuple[Cell, ...]]:
    """Every cell in reading order, with its neighbours: up, down, left and right."""
    return {
        (r, c): tuple(
            cell
            for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
            if on_board(cell, size)
        )
        for r, c in all_cells(size, size)
    }


@dataclass(frozen=True)
class Case(Input):
    low: int
    high: int
    people: tuple[tuple[int, ...], ...]

    format = (
        Line(
            N=Int("the land's size N", 1, MAX_SIZE, hard=200),
            low=Int("the least difference L", 1, MAX_PEOPLE, hard=999, lowest=0),
            high=Int("the greatest difference R", 1, MAX_PEOPLE, hard=999, lowest=0),
        ),
        Matrix("people", "N", "N", Int("a population in row {row}", 0, MAX_PEOPLE, hard=999)),
    )

    @cached_property
    def size(self) -> int:
        return len(self.people)

    def nonsense(self) -> str | None:
        """Why the case cannot be played. Any other ends: each day lowers the sum of squares."""
        if self.low == 0 and Population(self).find_unions():
            return say("with L = 0 equal neighbours are linked every day, so this never settles")
        return None

    def broken_promises(self) -> Iterator[str]:
        if self.low > self.high:
            yield say("L is greater than R, so nothing is ever linked; officially L is at most R")
        game = Population(self)
        while game.answer is None and game.days <= MAX_DAYS:
            game.advance()
        if game.days > MAX_DAYS:
            yield say("people move for more than 2,000 days; officially the answer is at most that")


@dataclass(frozen=True, slots=True)
class Shared(Event):
    """A union shared out its people."""

    cells: tuple[Cell, ...]
    before: tuple[int, ...]
    """What each of the cells had in the morning."""
    total: int
    mean: int

    notable, logs = False, "unions: {unions}, cells: {members}"
    shows = (
        When("exactly-low", "links a difference of exactly L", lambda e, g: g.case.low in e.gaps),
        When("exactly-high", "links a difference of exactly R", lambda e, g: g.case.high in e.gaps),
        When(
            "roundabout",
            "joins unlinked neighbours by way of others",
            lambda e, g: e.gaps.difference(g.differences()),
        ),
        When("groups", "has several unions on one day", lambda e, g: g.unions > 1),
        When(
            "touching", "has unions that touch", lambda e, g: e is g.events[0] and g.unions_touch()
        ),
        When("rounded", "rounds a mean down", lambda e, g: e.total % e.size),
        When(
            "regrouped",
            "has a cell in a union two days running",
            lambda e, g: e is g.events[0] and _cells(g.earlier) & _cells(g.events),
        ),
    )
    size = property(lambda self: len(self.cells))
    first = property(lambda self: self.cells[0])

    @property
    def gaps(self) -> set[int]:
        """The differences between its neighbouring cells."""
        had = dict(zip(self.cells, self.before, strict=True))
        pairs = ((cell, ahead(cell, side)) for cell in had for side in (RIGHT, DOWN))
        return {abs(had[cell] - had[other]) for cell, other in pairs if other in had}

    @property
    def sharing(self) -> str:
        terms = f"{'+'.join(map(str, self.before))} = " * (self.size <= _SPELLED_OUT)
        mean = say("{mean} (rounded down)", mean=self.mean) if self.total % self.size else self.mean
        total = f"{terms}{self.total}"
        return say(
            "Its {cells} cells share {total}: each gets {mean}.",
            cells=self.size,
            total=total,
            mean=mean,
        )

    def sentence(self, game: Any) -> str:
        if game.unions == 1:
            return "One union formed, at {first}. {sharing}"
        return "{unions} unions formed in one day; the largest is at {first}. {sharing}"


@dataclass(frozen=True, slots=True)
class Settled(Event):
    """A day without a link."""

    says = "On day {step} no neighbours differ by {gap}, so nobody moves. That day does not count."
    logs = "no link"
    shows = (
        When("still", "has no link at all", lambda e, g: g.days == 0),
        When("long", "goes on for five days or more", lambda e, g: g.days >= 5),
    )


def _cells(unions: Iterable[Shared]) -> set[Cell]:
    return {cell for union in unions for cell in union.cells}


class Population(Simulation[Case]):
    """A step is a day. The last is the first without a link."""

    name, aliases, Case = "population", ("16234",), Case
    title = "Population Movement (problem 16234)"
    opening = (
        "Each day, the border opens between neighbours that differ by {gap}, "
        "and every cell of a union gets the union's mean."
    )

    people = Grid()
    days = Number("days moved").called("the day count")

    def start(self) -> None:
        self.people, self.days = list(map(list, self.case.people)), 0
        self.unsettled = set(sides(self.case.size))
        """Where a link may be: only on or beside a cell of yesterday's unions."""

    def play(self) -> None:
        unions = self.find_unions()
        if not unions:
            return self.end()
        for union in unions:
            self.share(union)
        self.count(unions)
        around = sides(self.case.size)
        self.unsettled = {side for union in unions for cell in union for side in around[cell]}

    def differences(self) -> range:
        """Neighbours are linked if they differ by L to R, both included."""
        return range(self.case.low, self.case.high + 1)

    def find_unions(self) -> list[list[Cell]]:
        """All of them are found by the morning's numbers, before anyone moves."""
        seen = self.morning_marks()
        grown = (self.grow(cell, seen) for cell in sorted(self.unsettled) if cell not in seen)
        return [union for union in grown if len(union) > 1]

    def morning_marks(self) -> set[Cell]:
        """Each day any cell may join a union anew."""
        return set()

    def grow(self, first: Cell, seen: set[Cell]) -> list[Cell]:
        """A union is all that can be reached along links."""
        people, around, linked = self.people, sides(self.case.size), self.differences()
        union = [first]
        seen.add(first)
        for cell in union:
            here = people[cell[0] - 1][cell[1] - 1]
            for side in around[cell]:
                if side not in seen and abs(here - people[side[0] - 1][side[1] - 1]) in linked:
                    seen.add(side)
                    union.append(side)
        return union

    def share(self, union: list[Cell]) -> None:
        """Each cell gets the mean, rounded down."""
        cells = tuple(sorted(union))
        before = tuple(self.people[row - 1][column - 1] for row, column in cells)
        mean = sum(before) // len(cells)
        for row, column in cells:
            self.people[row - 1][column - 1] = mean
        self.events.append(Shared(cells, before, sum(before), mean))

    def count(self, unions: list[list[Cell]]) -> None:
        """A day counts once, however many unions it has."""
        self.days += 1

    def end(self) -> None:
        """The day without a link does not count."""
        self.events.append(Settled())
        self.answer = self.days

    def shared(self) -> list[Shared]:
        return [event for event in self.events if isinstance(event, Shared)]

    unions = property(lambda self: len(self.shared()))
    members = property(lambda self: len(_cells(self.shared())))
    gap = property(lambda self: say("{low} to {high}", low=self.case.low, high=self.case.high))

    def unions_touch(self) -> bool:
        owners = {cell: union.first for union in self.shared() for cell in union.cells}
        around = sides(self.case.size)
        return any(owners.get(side, own) != own for c, own in owners.items() for side in around[c])

    def highlights(self) -> Sequence[Event]:
        return nlargest(1, self.shared(), key=lambda union: union.size) or self.events

    def draw(self, picture: Picture, name: CellNamer) -> None:
        picture.status = say("day {day}", day=self.step)
        picture.fact(say("link gap"), self.gap)
        unions = [(dict(zip(u.cells, u.before, strict=True)), u.mean) for u in self.shared()]
        art.land(picture, self.people, max(map(max, self.case.people)), _cells(self.shared()))
        art.borders(picture, [had for had, _ in unions], self.differences())
        art.sharing(picture, unions, name)
