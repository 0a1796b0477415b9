"""King of Fishing: its input, its events, its rules in the statement's order, words and picture."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple

from gridviz.core.fields import Number, Occupants
from gridviz.core.format import Input, Line, Lines, Repeats
from gridviz.core.frames import Event
from gridviz.core.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Cell, CellNamer, Heading
from gridviz.core.items import Choice, Int, Place, Record
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import HEAT, Label, Row, Span
from gridviz.games.base.simulation import Simulation

MAX_SIDE, MAX_SPEED, MAX_SIZE = 100, 1000, 10_000
_MOST_WORK = 10 * MAX_SIDE**3
_MOST_LISTED, _MOST_NAMED = 60, 3


class Shark(NamedTuple):
    speed: int
    heading: Heading
    size: int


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


@dataclass(frozen=True, slots=True)
class Caught(Event):
    cell: Cell
    size: int


@dataclass(frozen=True, slots=True)
class Missed(Event):
    notable = False

    column: int


@dataclass(frozen=True, slots=True)
class Ate(Event):
    cell: Cell
    size: int
    eaten: tuple[int, ...]
    """Their sizes, the biggest first."""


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

    name, Case = "fishing", Case

    column = Number().called("the column")
    sharks = Occupants[Shark](compared="size").called("a shark of size {value}")
    total = Number().called("the haul")

    def start(self) -> None:
        self.column = self.total = 0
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
        return biggest

    def narrate(self, name: CellNamer) -> str:
        match self.events:
            case [Caught(cell, size), *_]:
                catch = say(
                    "The angler caught {size} at {cell}, the top shark of the column.",
                    size=size,
                    cell=name(cell),
                )
            case [Missed(), *_]:
                catch = say("The angler's column had no shark.")
            case _:
                return say("The angler starts left of the board, and will fish each column once.")
        if self.answer is not None:
            end = say("That was the last column, so the total is {total}.", total=self.total)
            return f"{catch} {end}"
        return f"{catch} {self._swim_words(name)}"

    def _swim_words(self, name: CellNamer) -> str:
        if not (meals := self._meals()):
            return say("Then the sharks swam.") if self.sharks else say("No shark is left.")
        meal = max(meals.values(), key=lambda meal: (len(meal.eaten), meal.size))
        words = say(
            "After the swim, {size} ate {eaten} at {cell}",
            size=meal.size,
            eaten=_sizes(meal.eaten),
            cell=name(meal.cell),
        )
        more = say(" (meals in all: {count})", count=len(meals)) if len(meals) > 1 else ""
        return f"{words}{more}."

    def summarize(self, name: CellNamer) -> str:
        caught = self._caught()
        words = say("caught {size}", size=caught.size) if caught else say("no catch")
        eaten = sum(len(meal.eaten) for meal in self._meals().values())
        return f"{words}, {say('{count} eaten', count=eaten)}" if eaten else words

    def draw(self, picture: Picture, name: CellNamer) -> None:
        caught, meals = self._caught(), self._meals()
        self._draw_sea(picture, caught, meals)

        def where(size: int, cell: Cell) -> str:
            return say("{size} at {cell}", size=size, cell=name(cell))

        picture.fact(say("haul"), Span(f"{self.total:,}", "strong"))
        picture.fact(say("catch"), where(caught.size, caught.cell) if caught else "-")
        top = self.top_of(self.column + 1)
        picture.fact(say("up next"), where(self.sharks[top].size, top) if top else "-")
        listed = nsmallest(
            _MOST_LISTED, self.sharks, lambda cell: (cell not in meals, -self.sharks[cell].size)
        )
        rows = [_shark_row(name(cell), self.sharks[cell], meals.get(cell)) for cell in listed]
        picture.listing(say("Sharks: {count}", count=f"{len(self.sharks):,}"), rows)
        picture.explain(Span("7", "strong", RIGHT), say("size and heading"))
        picture.explain(Span(":", "listed"), " " + say("the angler's column"))
        picture.explain(Span("@", "mover"), " " + say("where the catch was"))
        picture.explain(Span("*", "good"), " " + say("has just eaten"))

    def _draw_sea(self, picture: Picture, caught: Caught | None, meals: dict[Cell, Ate]) -> None:
        """A meal is a ground, not a mark: marks would cover the whole map of a crowded sea."""
        line = [(row, self.column) for row in range(1, self.case.rows + 1) if self.column]
        labels = dict.fromkeys(line, Label("", "listed"))
        if caught:
            labels[caught.cell] = Label(f"+{caught.size}", "mover")
        grounds = {"kind5": line}
        for cell, (_, heading, size) in self.sharks.items():
            mark = labels[cell].mark if cell in labels else ""
            labels[cell] = Label("*" * (cell in meals) + str(size), mark, heading=heading)
            heat = HEAT[1 + (size - 1) * (len(HEAT) - 1) // self.case.biggest]
            grounds.setdefault("kind2" if cell in meals else heat, []).append(cell)
        for ground, cells in grounds.items():
            picture.paint(cells, ground)
        picture.sprites.update(labels)
        picture.label_width, picture.is_map = len(str(self.case.biggest)) + 2, True
        picture.focus = caught.cell if caught else (1, max(1, self.column))

    def _caught(self) -> Caught | None:
        return next((event for event in self.events if isinstance(event, Caught)), None)

    def _meals(self) -> dict[Cell, Ate]:
        return {event.cell: event for event in self.events if isinstance(event, Ate)}


def _sizes(sizes: tuple[int, ...]) -> str:
    named, rest = ", ".join(map(str, sizes[:_MOST_NAMED])), len(sizes) - _MOST_NAMED
    return say("{sizes} and {count} more", sizes=named, count=rest) if rest > 0 else named


def _shark_row(cell: str, shark: Shark, meal: Ate | None) -> Row:
    row = (
        Span(str(shark.size), "good" if meal else "strong", shark.heading),
        Span(f" {cell} "),
        Span(say("speed {speed}", speed=shark.speed), "dim"),
    )
    return (*row, Span(" "), Span(say("ate {eaten}", eaten=_sizes(meal.eaten)))) if meal else row
