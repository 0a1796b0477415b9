"""Rolling the Die: its input, what can happen, its rules in order, its words and picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gridviz.core.fields import Field, Grid, Number, Position, Series
from gridviz.core.format import Input, Line, Lines, Matrix
from gridviz.core.frames import Event
from gridviz.core.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Cell, CellNamer, Heading, ahead
from gridviz.core.items import Choice, Int, Place
from gridviz.core.language import heading_word, say
from gridviz.core.picture import Picture
from gridviz.core.scene import Drawing, Label, Row, Span, Surface, Tone
from gridviz.games.base.simulation import Simulation, Tag

MAX_SIZE, MAX_ORDERS = 20, 1000

_ORDER = Choice(
    "order {index} of {count} (1 right, 2 left, 3 up, 4 down)",
    {"1": RIGHT, "2": LEFT, "3": UP, "4": DOWN},
)
# As many as fit the narrowest panel.
_ORDERS_SHOWN, _OUTPUTS_A_ROW = 6, 10
_OUTPUT_ROWS = 10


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


@dataclass(frozen=True, slots=True)
class Ignored(Event):
    heading: Heading


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    notable = False

    cell: Cell
    heading: Heading


@dataclass(frozen=True, slots=True)
class Stamped(Event):
    """The bottom face's number was copied to the cell."""

    notable = False

    value: int


@dataclass(frozen=True, slots=True)
class PickedUp(Event):
    """The cell's number went to the bottom face."""

    notable = False

    value: int


@dataclass(frozen=True, slots=True)
class Printed(Event):
    notable = False

    value: int


class Dice(Simulation[Case]):
    """A step is an order."""

    name, Case = "dice", Case

    board = Grid(lambda value: ("kind1" if value else "floor", str(value)))
    die = Position(lambda game: Die(game.faces, game.under)).called("the die")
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
        self.lines, self.output = 0, []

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
        self.events.append(Stamped(self.under))

    def pick_up(self, value: int) -> None:
        """A number other than 0 goes to the bottom face, and leaves 0 behind."""
        self.faces, self.under = self.faces._replace(bottom=value), 0
        self.events.append(PickedUp(value))

    def print_top(self) -> None:
        self.output.append(self.faces.top)
        self.lines += 1
        self.events.append(Printed(self.faces.top))

    def narrate(self, name: CellNamer) -> str:
        if self.answer is not None:
            return say(
                "That was the last order: {summary}. Orders: {count:,}; lines printed: {lines:,}.",
                summary=self.summarize(name),
                lines=self.lines,
                count=self.step,
            )
        match self.events:
            case [Ignored(heading)]:
                return say(
                    "Rolling {heading} from {cell} would leave the board, "
                    "so the order is ignored and nothing is printed.",
                    heading=heading_word(heading),
                    cell=name(self.die),
                )
            case [Rolled(cell, heading), Stamped(value), Printed(top)]:
                return say(
                    "The die rolled {heading} to {cell}. The cell held 0, so the bottom face, "
                    "{value}, was copied to it. The top face, {top}, is printed.",
                    heading=heading_word(heading),
                    cell=name(cell),
                    value=value,
                    top=top,
                )
            case [Rolled(cell, heading), PickedUp(value), Printed(top)]:
                return say(
                    "The die rolled {heading} to {cell}. The cell's {value} was copied to the "
                    "bottom face, and the cell became 0. The top face, {top}, is printed.",
                    heading=heading_word(heading),
                    cell=name(cell),
                    value=value,
                    top=top,
                )
        return say("The die starts on {cell} with 0 on every face.", cell=name(self.die))

    def summarize(self, name: CellNamer) -> str:
        match self.events:
            case [Rolled(cell), _, Printed(top)]:
                copied = self._copied()
                return say(
                    "{cell}, {copied}, printed {top}", cell=name(cell), copied=copied, top=top
                )
            case [Ignored(heading)]:
                return say("{heading}, ignored", heading=heading_word(heading))
        return ""

    def _copied(self) -> str:
        match self.events:
            case [_, Stamped(value), _]:
                return say("{value} to the cell", value=value)
            case [_, PickedUp(value), _]:
                return say("{value} to the die", value=value)
        return say("nothing")

    def draw(self, picture: Picture, name: CellNamer) -> None:
        orders = self.case.orders
        picture.status = say("order {step:,} of {count:,}", step=self.step, count=len(orders))
        match self.events:
            case [Rolled(cell, heading), *_]:
                row, column = left = ahead(cell, OPPOSITE[heading])
                value = self.board[row - 1][column - 1]
                picture.sprites[left] = Label(str(value), "listed", heading=heading)
        picture.fact(say("die"), say("{cell} on {value}", cell=name(self.die), value=self.under))
        picture.fact(say("copied"), Span(self._copied(), "strong"))
        codes, arrows = self._orders_nearby()
        picture.fact(say("orders"), *codes)
        picture.fact(" ", *arrows)
        picture.fact("")
        self._unfold(picture)
        rows = self._output_rows()
        picture.listing(say("Lines printed: {lines:,}", lines=self.lines), rows, len(rows))
        picture.explain(Span("@", "mover"), say("the die's top face"))
        picture.explain(Span(":", "listed"), say("where it came from"))

    def _orders_nearby(self) -> tuple[list[Span], list[Span]]:
        """The input's codes, with this step's in brackets, and an arrow for under each."""
        orders, now = self.case.orders, self.step - 1
        first = max(0, min(now - 2, len(orders) - _ORDERS_SHOWN))
        current: Tone = "bad" if any(isinstance(e, Ignored) for e in self.events) else "accent"
        codes, arrows = [], []
        for index, order in enumerate(orders[first : first + _ORDERS_SHOWN], first):
            tone: Tone = current if index == now else "dim" if index < now else "plain"
            text = {now: "[{}]", now + 1: "{}" if self.step else " {}"}.get(index, " {}")
            codes.append(Span(text.format(_ORDER.write(order)), tone))
            arrows.append(Span(" ", tone, order))
        return codes, arrows

    def _unfold(self, picture: Picture) -> None:
        """Draws the die as the statement does: the sides round the top, and the bottom last."""
        top, north, east, west, south, bottom = self.faces
        picture.fact(say("north"), "   ", Span(f" {north} ", "piece"))
        sides = Span(f" {west} ", "piece"), Span(f" {east} ", "piece")
        picture.fact(say("top"), sides[0], Span(f"@{top} ", "mover"), sides[1])
        picture.fact(say("south"), "   ", Span(f" {south} ", "piece"))
        picture.fact(say("bottom"), "   ", Span(f" {bottom} ", "second"))

    def _output_rows(self) -> list[Row]:
        """The end of the output, with what this step printed picked out."""
        starts = range(0, self.lines, _OUTPUTS_A_ROW)
        rows: list[Row] = [
            tuple(Span(f"{value} ") for value in self.output[start : start + _OUTPUTS_A_ROW])
            for start in starts[-_OUTPUT_ROWS:]
        ]
        if self.events and isinstance(self.events[-1], Printed):
            rows[-1] = (*rows[-1][:-1], Span(str(self.output[-1]), "accent"))
        return [(Span("  ...", "dim"),)] * (len(starts) > len(rows)) + rows

    def tags(self) -> Iterator[Tag]:
        for event in self.events:
            yield (event.kind, event.value) if isinstance(event, Printed) else event.kind
            if isinstance(event, Rolled):
                yield event.cell

    def tag_names(self) -> dict[str, range | None]:
        return {"ignored": None, "stamped": None, "picked-up": None, "printed": range(10)}

    def at(self, cell: Cell) -> None:
        """A breakpoint on a cell waits for the die to arrive, which is when the cell can change."""


@dataclass(frozen=True)
class Die(Drawing):
    """Seen from above: the top face and, where there is room, the four sides round it.

    The number on its cell shows through a corner.
    """

    faces: Faces
    under: int

    def draw(self, surface: Surface) -> None:
        top, north, east, west, south, _ = map(str, self.faces)
        width, lines = surface.width, surface.height // surface.pixels_per_line
        column, line = width // 2, (lines - 1) // 2
        surface.fill("mover", 0, 0, width, surface.height)
        if lines >= 3 and not surface.coloured:
            for row in range(lines):
                edge = f"+{'-' * (width - 2)}+" if row in (0, lines - 1) else f"|{'':{width - 2}}|"
                surface.write(0, row, edge, "dark")
        surface.write(column - 1, line, f"@{top}", "dark", bold=True)
        if lines >= 3:
            across = max(2, width // 3)
            down = across // 2
            surface.write(column, line - down, north, "dark")
            surface.write(column, line + down, south, "dark")
            surface.write(column - max(3, across), line, west, "dark")
            surface.write(column + across, line, east, "dark")
        if lines >= 2:
            corner = (lines - 1) * surface.pixels_per_line
            surface.fill(
                "kind1" if self.under else "floor", width - 1, corner, width, surface.height
            )
            surface.write(width - 1, lines - 1, str(self.under), "light")
