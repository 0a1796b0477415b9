"""King of Fishing: its input, what can happen, and its rules in the statement's order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from typing import Any, NamedTuple

from gridviz.core.events import Event, When
from gridviz.core.fields import Number, Occupants
from gridviz.core.format import Input, Line, Lines, Repeats
from gridviz.core.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Cell, CellNamer, Heading
from gridviz.core.items import Choice, Int, Place, Record
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Span
from gridviz.games.base.simulation import Simulation
from gridviz.games.fishing import art

MAX_SIDE, MAX_SPEED, MAX_SIZE = 100, 1000, 10_000
_MOST_WORK = 10 * MAX_SIDE**3


class Shark(NamedTuple):
    speed: int
    heading: Heading
    size: int

    def reversed(self) -> "Shark":
        return self._replace(heading=OPPOSITE[self.heading])


class Entry(NamedTuple):
    """A shark as the input gives it."""

    cell: Cell
    speed: int
    heading: Heading
    size: int


_ENTRY = Record(
    Entry,
    Place("shark {index} of {count}", "rows", "columns"),
    Int("the speed s of shark {index}", 0, MAX_SPEED, hard=10**9),
    Choice(
        "the heading d of shark {index} (1 up, 2 down, 3 right, 4 left)",
        {"1": UP, "2": DOWN, "3": RIGHT, "4": LEFT},
    ),
    Int("the size z of shark {index}", 1, MAX_SIZE, hard=999_999),
)


@dataclass(frozen=True)
class Case(Input):
    rows: int
    columns: int
    sharks: tuple[Entry, ...]

    format = (
        Line(
            rows=Int("the number of rows R", 2, MAX_SIDE, hard=2500),
            columns=Int("the number of columns C", 2, MAX_SIDE, hard=2500),
            M=Int("the number of sharks M", 0, MAX_SIDE**2, hard=32_000),
        ),
        Lines(
            "sharks",
            "M",
            _ENTRY,
            Repeats("expected a free cell, but {key} has a shark already", lambda s: s.cell),
        ),
    )

    @cached_property
    def biggest(self) -> int:
        return max((shark.size for shark in self.sharks), default=1)

    def broken_promises(self) -> Iterator[str]:
        if len({shark.size for shark in self.sharks}) < len(self.sharks):
            yield say(
                "two sharks have one size, so if they meet, the one from the higher (then left) "
                "cell stays; officially sizes differ"
            )

    def nonsense(self) -> str | None:
        if self.rows * self.columns**2 <= _MOST_WORK:
            return None
        return say("too much to play: R x C x C may be {most} at most", most=f"{_MOST_WORK:,}")


# The last swim cannot change the answer, so it does not count.
_TURNED = When("turned", "a shark turns round", lambda e, g: g.answer is None and g.any_turned())


@dataclass(frozen=True, slots=True)
class Caught(Event):
    cell: Cell
    size: int

    says = "The angler caught {size} at {cell}, the top shark of the column. {swim_words}"
    logs, shows = "caught {size}", (When("caught", "a shark is caught"), _TURNED)

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.catch(picture, self.cell, self.size, game.case.biggest)


@dataclass(frozen=True, slots=True)
class Missed(Event):
    column: int

    says = "The angler's column had no shark. {swim_words}"
    notable, logs, shows = False, "no catch", (When("missed", "a column has no shark"), _TURNED)


def _meeting(id: str, words: str) -> When:
    return When(id, words, lambda e, g: g.answer is None and g.meetings[e.cell] == id)


@dataclass(frozen=True, slots=True)
class Ate(Event):
    cell: Cell
    size: int
    eaten: tuple[int, ...]
    """Their sizes, the biggest first."""

    says, logs = "At {cell}, {size} ate {sizes}.", "{size} ate {sizes}"
    shows = (
        When("ate"),
        _meeting("two-meet", "two sharks meet"),
        _meeting("biggest-first", "three or more meet, the biggest first"),
        _meeting("biggest-between", "three or more meet, the biggest between"),
        _meeting("biggest-last", "three or more meet, the biggest last"),
    )
    sizes = property(lambda self: art.sizes(self.eaten))


def glide(at: int, distance: int, length: int) -> tuple[int, bool]:
    """Where a swim along a line ends, and whether it ends turned round. Backwards is negative.

    There and back is a lap, so the way is a circle that is folded in two. A shark that ends on an
    edge has not turned yet.
    """
    span = length - 1
    if not distance or not span:
        return at, False
    behind = at - 1 if distance > 0 else length - at
    turns, rest = divmod(behind + abs(distance) - 1, span)
    turned = turns % 2 == 1
    return (rest + 2 if (distance > 0) != turned else span - rest), turned


class Fishing(Simulation[Case]):
    """A step is a column: the catch, the swim, and the meals."""

    name, aliases, title, Case = "fishing", ("17143",), "King of Fishing (problem 17143)", Case
    opening = "The angler starts left of the board, and will fish each column once."
    closing = "That was the last column: {summary}. The total is {total}."

    column = Number().called("the column")
    sharks = Occupants[Shark](compared="size").called("a shark of size {value}")
    total = Number().called("the haul")

    def start(self) -> None:
        self.column = self.total = 0
        self.meetings: dict[Cell, str] = {}
        """The situation that the last meal on each cell showed."""
        self.sharks = {s.cell: Shark(s.speed, s.heading, s.size) for s in self.case.sharks}

    def play(self) -> None:
        self.column += 1
        self.catch()
        self.swim()
        if self.column == self.case.columns:
            self.answer = self.total

    def top_of(self, column: int) -> Cell | None:
        cells = ((row, column) for row in range(1, self.case.rows + 1))
        return next((cell for cell in cells if cell in self.sharks), None)

    def catch(self) -> None:
        """The angler takes the top shark of the column, before any has moved."""
        if cell := self.top_of(self.column):
            size = self.sharks.pop(cell).size
            self.total += size
            self.events.append(Caught(cell, size))
        else:
            self.events.append(Missed(self.column))

    def swim(self) -> None:
        """All at once, and through each other: they meet only where they stop."""
        arrivals: dict[Cell, list[Shark]] = {}
        for cell, shark in self.swimmers():
            cell, shark = self.swum(cell, shark)
            arrivals.setdefault(cell, []).append(shark)
        self.sharks = {c: self.eat(c, met) if met[1:] else met[0] for c, met in arrivals.items()}

    def swimmers(self) -> Iterable[tuple[Cell, Shark]]:
        return sorted(self.sharks.items())

    def swum(self, cell: Cell, shark: Shark) -> tuple[Cell, Shark]:
        """Turning round at an edge costs nothing, and the new heading is kept."""
        (row, column), (speed, heading, size) = cell, shark
        sign = 1 if heading in (DOWN, RIGHT) else -1
        if heading in (UP, DOWN):
            row, turned = glide(row, sign * speed, self.case.rows)
        else:
            column, turned = glide(column, sign * speed, self.case.columns)
        return (row, column), Shark(speed, OPPOSITE[heading], size) if turned else shark

    def eat(self, cell: Cell, met: list[Shark]) -> Shark:
        """However many stop on a cell, the biggest alone stays. It does not grow."""
        biggest, *eaten = sorted(met, key=lambda shark: -shark.size)
        self.events.append(Ate(cell, biggest.size, tuple(shark.size for shark in eaten)))
        place = {0: "first", len(eaten): "last"}.get(met.index(biggest), "between")
        self.meetings[cell] = f"biggest-{place}" if eaten[1:] else "two-meet"
        return biggest

    def any_turned(self) -> bool:
        return any(self.swum(c, s.reversed())[1] != s.reversed() for c, s in self.sharks.items())

    @property
    def swim_words(self) -> str:
        return say("Then the sharks swam.") if self.sharks else say("No shark is left.")

    def meals(self) -> list[Ate]:
        return [event for event in self.events if isinstance(event, Ate)]

    def highlights(self) -> Sequence[Event]:
        return [*self.events[:1], *nlargest(1, self.meals(), lambda e: (len(e.eaten), e.size))]

    def draw(self, picture: Picture, name: CellNamer) -> None:
        meals, top = {meal.cell: meal.eaten for meal in self.meals()}, self.top_of(self.column + 1)
        art.sea(picture, self.sharks, meals, self.case.biggest)
        art.angler(picture, self.column)
        art.wakes(picture, self.sharks if self.events else {})
        picture.fact(say("haul"), Span(f"{self.total:,}", "strong"))
        next_up = top and say("{size} at {cell}", size=self.sharks[top].size, cell=name(top))
        picture.fact(say("up next"), next_up or "-")
        art.listing(picture, self.sharks, meals, name)
