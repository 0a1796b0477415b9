"""Rolling the Die: its input, what can happen, and its rules in the statement's order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridviz.core.events import Event, When
from gridviz.core.fields import Field, Grid, Number, Position, Series
from gridviz.core.format import Input, Line, Lines, Matrix
from gridviz.core.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Cell, CellNamer, Heading, ahead
from gridviz.core.items import Choice, Int, Place
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.games.base.simulation import Simulation
from gridviz.games.dice import art

MAX_SIZE, MAX_ORDERS = 20, 1000

_ORDER = Choice(
    "order {index} of {count} (1 right, 2 left, 3 up, 4 down)",
    {"1": RIGHT, "2": LEFT, "3": UP, "4": DOWN},
)


@dataclass(frozen=True)
class Case(Input):
    start: Cell
    board: tuple[tuple[int, ...], ...]
    orders: tuple[Heading, ...]

    format = (
        Line(
            N=Int("the map's height N", 1, MAX_SIZE, hard=100),
            M=Int("the map's width M", 1, MAX_SIZE, hard=100),
            start=Place("the die", "N", "M", first=0),
            K=Int("the number of orders K", 1, MAX_ORDERS, hard=20_000),
        ),
        Matrix("board", "N", "M", Int("a digit in row {row} of {size}", 0, 9)),
        Lines("orders", "K", _ORDER, inline=True),
    )

    def broken_promises(self) -> Iterator[str]:
        if value := self.board[self.start[0] - 1][self.start[1] - 1]:
            yield say("the die starts on a cell that holds {value}; officially 0", value=value)


class Faces(NamedTuple):
    """North is up on the board. The order is that of the statement's numbers, 1 to 6."""

    top: int = 0
    north: int = 0
    east: int = 0
    west: int = 0
    south: int = 0
    bottom: int = 0


def _edge(heading: Heading, words: str) -> When:
    return When(f"ignored-{heading}", words, lambda e, g: e.heading == heading)


@dataclass(frozen=True, slots=True)
class Ignored(Event):
    heading: Heading

    says = (
        "Rolling {heading} from {die} would leave the board, so the order is ignored and nothing "
        "is printed."
    )
    logs = "{heading}, ignored"
    shows = (
        When("ignored"),
        _edge(RIGHT, "is stopped by the right edge"),
        _edge(LEFT, "is stopped by the left edge"),
        _edge(UP, "is stopped by the top edge"),
        _edge(DOWN, "is stopped by the bottom edge"),
        When("no-output", "prints nothing", lambda e, g: g.answer == ""),
    )

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.refusal(picture, game.die, self.heading)


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    cell: Cell
    heading: Heading

    notable, arrives, says, logs = False, True, "The die rolled {heading} to {cell}.", "to {cell}"

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        picture.trace(
            (ahead(self.cell, OPPOSITE[self.heading]), self.cell), "mover", say("its roll")
        )


@dataclass(frozen=True, slots=True)
class Stamped(Event):
    value: int

    says = "The cell held 0, so the bottom face, {value}, was copied to it."
    notable, logs = False, "{value} to the cell"
    shows = When("stamped"), When("stamped", "copies the die to a cell", lambda e, g: e.value)

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.copy(picture, game.die, self.value, 0, game.under)


@dataclass(frozen=True, slots=True)
class PickedUp(Event):
    value: int

    says = "The cell's {value} was copied to the bottom face, and the cell became 0."
    notable, logs = False, "{value} to the die"
    shows = (
        When("picked-up", "copies a cell to the die"),
        When(
            "picked-up-again",
            "picks up a number that it left",
            lambda e, g: g.die in g.stamped,
        ),
    )

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.copy(picture, game.die, self.value, self.value, game.under)


@dataclass(frozen=True, slots=True)
class Printed(Event):
    value: int

    notable, says, logs = False, "The top face, {value}, is printed.", "printed {value}"
    shows = (When("printed", "", lambda e, g: [e.value], lambda case: range(10)),)


class Dice(Simulation[Case]):
    """A step is an order."""

    name, aliases, title, Case = "dice", ("14499",), "Rolling the Die (problem 14499)", Case
    opening = "The die starts on {die} with 0 on every face."
    closing = "That was the last order: {summary}. Orders: {step:,}; lines printed: {lines:,}."

    board = Grid(art.cell)
    die = Position(lambda game: art.die(game.faces.top)).called("the die")
    faces = Field[Faces]().called(
        "the top face, the north face, the east face, "
        "the west face, the south face, the bottom face"
    )
    lines = Number().called("the line count")
    """The length of `output`, which would be long to repeat in the JSON of every frame."""
    output = Series[int](in_json=False)

    def start(self) -> None:
        self.board = list(map(list, self.case.board))
        self.die, self.faces = self.place_die(), Faces()
        self.lines, self.output, self.stamped = 0, [], set[Cell]()

    def play(self) -> None:
        heading = self.read_order()
        if self.case.has(cell := ahead(self.die, heading)):
            self.die = cell
            self.events.append(Rolled(cell, heading))
            self.roll(heading)
            if value := self.under:
                self.pick_up(value)
            else:
                self.stamp()
            self.print_top()
        else:
            self.ignore(heading)
        if self.step == len(self.case.orders):
            self.answer = "\n".join(map(str, self.output))

    @property
    def under(self) -> int:
        """The number on the die's cell."""
        return self.board[self.die[0] - 1][self.die[1] - 1]

    @under.setter
    def under(self, value: int) -> None:
        self.board[self.die[0] - 1][self.die[1] - 1] = value

    def place_die(self) -> Cell:
        """x is the row, and y the column."""
        return self.case.start

    def read_order(self) -> Heading:
        return self.case.orders[self.step - 1]

    def ignore(self, heading: Heading) -> None:
        """An order that would leave the board changes nothing, and prints nothing."""
        self.events.append(Ignored(heading))

    def roll(self, heading: Heading) -> None:
        """The top tips over to the side that the die rolls to. Two faces stay as they are."""
        top, north, east, west, south, bottom = self.faces
        if heading == RIGHT:
            top, east, bottom, west = west, top, east, bottom
        elif heading == LEFT:
            top, west, bottom, east = east, top, west, bottom
        elif heading == UP:
            top, north, bottom, south = south, top, north, bottom
        else:
            top, south, bottom, north = north, top, south, bottom
        self.faces = Faces(top, north, east, west, south, bottom)

    def stamp(self) -> None:
        """A cell that holds 0 gets a copy of the bottom face."""
        self.under = self.faces.bottom
        self.stamped.add(self.die)
        self.events.append(Stamped(self.under))

    def pick_up(self, value: int) -> None:
        """A number other than 0 goes to the bottom face, and leaves 0 behind."""
        self.faces, self.under = self.faces._replace(bottom=value), 0
        self.events.append(PickedUp(value))

    def print_top(self) -> None:
        self.output.append(self.faces.top)
        self.lines += 1
        self.events.append(Printed(self.faces.top))

    def draw(self, picture: Picture, name: CellNamer) -> None:
        orders, kinds = self.case.orders, set(map(type, self.events))
        picture.is_wide = True
        picture.status = say("order {step:,} of {count:,}", step=self.step, count=len(orders))
        picture.fact(say("die"), say("{cell} on {value}", cell=name(self.die), value=self.under))
        if Rolled not in kinds:
            art.covered(picture, self.die, self.under)
        art.orders(picture, orders, self.step, Ignored in kinds, _ORDER.write)
        art.net(picture, self.faces)
        art.output(picture, self.output, Printed in kinds)
