"""Robot Vacuum: its input, what can happen, its rules in order, its words and its picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from gridviz.core.fields import Facing, Grid, Number, Position
from gridviz.core.format import Input, Line, Matrix
from gridviz.core.frames import Event
from gridviz.core.grid import (
    ANTICLOCKWISE,
    DOWN,
    LEFT,
    OPPOSITE,
    RIGHT,
    UP,
    Cell,
    CellNamer,
    Heading,
    ahead,
    towards,
)
from gridviz.core.items import Choice, Int, Place
from gridviz.core.language import heading_word, say
from gridviz.core.picture import Picture
from gridviz.core.scene import Drawing, Label, Row, Span, Surface, Tone, Vacated
from gridviz.games.base.simulation import Simulation, Tag

MAX_SIZE, HARD_SIZE = 50, 200
DIRTY, WALL, CLEAN = range(3)
_GROUNDS = ("dirt", "wall", "floor")
_HEADING = Choice(
    "the heading d, 0 (up), 1 (right), 2 (down) or 3 (left)",
    {"0": UP, "1": RIGHT, "2": DOWN, "3": LEFT},
)


@dataclass(frozen=True)
class Case(Input):
    start: Cell
    heading: Heading
    room: tuple[tuple[int, ...], ...]

    format = (
        Line(
            N=Int("the number of rows N", 3, MAX_SIZE, hard=HARD_SIZE),
            M=Int("the number of columns M", 3, MAX_SIZE, hard=HARD_SIZE),
        ),
        Line(start=Place("the robot", "N", "M", first=0), heading=_HEADING),
        Matrix("room", "N", "M", Int("a cell in row {row} of {size} (0 floor, 1 wall)", 0, 1)),
    )

    def nonsense(self) -> str | None:
        row, column = self.start
        if self.room[row - 1][column - 1] == WALL:
            return say(
                "the robot starts in a wall: r = {row} and c = {column} are counted from 0",
                row=row - 1,
                column=column - 1,
            )
        return None

    def broken_promises(self) -> Iterator[str]:
        sides = (cell for row in self.room for cell in (row[0], row[-1]))
        if DIRTY in (*self.room[0], *self.room[-1], *sides):
            yield say("the outer ring has floor, so the edge acts as a wall; officially it is wall")


@dataclass(frozen=True, slots=True)
class Advanced(Event):
    notable = False

    origin: Cell
    cell: Cell
    turns: int
    """To the left, before the move: 1 to 4."""


@dataclass(frozen=True, slots=True)
class Backed(Event):
    origin: Cell
    cell: Cell


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    wall: Cell


@dataclass(frozen=True)
class Disc(Drawing):
    """The robot from above, with an arrow for its heading."""

    heading: Heading

    def draw(self, surface: Surface) -> None:
        width, height = surface.width, surface.height
        lines, arrow = height // surface.pixels_per_line, surface.arrow(self.heading)
        if surface.pixels_per_line == 2 and lines > 2:
            middle = complex(width - 1, height - 1) / 2
            surface.paint("mover", lambda x, y: abs(complex(x, y) - middle) <= height / 2)
        else:
            surface.fill("mover", 0, 0, width, height)
        surface.write((width - 2) // 2, (lines - 1) // 2, f"@{arrow}", "dark", bold=True)


class Sighting(NamedTuple):
    """What the robot saw on one side."""

    heading: Heading
    found: int


class Robot(Simulation[Case]):
    """A step is one move, with the turns before it and the cleaning after it."""

    name, Case = "robot", Case

    room = Grid().called("dirty, a wall, clean")
    robot = Position(lambda game: Disc(game.heading)).called("the robot")
    heading = Facing().called("the robot")
    cleaned = Number().called("the cleaned count")

    def start(self) -> None:
        self.room = list(map(list, self.case.room))
        self.robot, self.heading, self.cleaned = self.case.start, self.case.heading, 0
        self.clean()

    def play(self) -> None:
        if any(self.beside(self.robot, side) == DIRTY for side in Heading):
            self.go_forward(self.turn_to_dirt())
        elif self.can_back():
            self.go_back()
        else:
            self.stop()

    def beside(self, cell: Cell, side: Heading) -> int:
        """What is next to a cell. Beyond the board is wall."""
        row, column = neighbour = ahead(cell, side)
        return self.room[row - 1][column - 1] if self.case.has(neighbour) else WALL

    def clean(self) -> None:
        """A cell counts once."""
        row, column = self.robot
        self.cleaned += self.room[row - 1][column - 1] == DIRTY
        self.room[row - 1][column - 1] = CLEAN

    def turn_to_dirt(self) -> int:
        """Turns left until it faces dirt, so what was ahead comes last. Returns the turns."""
        turns = 1
        self.turn()
        while self.beside(self.robot, self.heading) != DIRTY:
            turns += 1
            self.turn()
        return turns

    def turn(self) -> None:
        self.heading = ANTICLOCKWISE[self.heading]

    def go_forward(self, turns: int) -> None:
        origin, self.robot = self.robot, ahead(self.robot, self.heading)
        self.events.append(Advanced(origin, self.robot, turns))
        self.clean()

    def can_back(self) -> bool:
        """Clean floor is no obstacle."""
        return self.beside(self.robot, OPPOSITE[self.heading]) != WALL

    def go_back(self) -> None:
        """The robot backs one cell, and keeps its heading."""
        origin, self.robot = self.robot, ahead(self.robot, OPPOSITE[self.heading])
        self.events.append(Backed(origin, self.robot))

    def stop(self) -> None:
        """The robot stops for good, whatever dirt is left."""
        self.events.append(Stopped(ahead(self.robot, OPPOSITE[self.heading])))
        self.answer = self.cleaned

    def origin(self) -> Cell:
        """The cell on which this step began."""
        match self.events:
            case [Advanced(origin) | Backed(origin)]:
                return origin
        return self.robot

    def sightings(self) -> list[Sighting]:
        """The sides that it saw in this step, from its left round to the one that it took."""
        seen = [
            Sighting(side, self.beside(self.origin(), side)) for side in _leftwards(self.heading)
        ]
        match self.events:
            case [Advanced(turns=turns)]:
                return [*seen[4 - turns : 3], Sighting(self.heading, DIRTY)]
        return seen if self.events else []

    def narrate(self, name: CellNamer) -> str:
        cell, heading = name(self.robot), heading_word(self.heading)
        match self.events:
            case [Advanced(turns=4)]:
                return say(
                    "Only the cell ahead was dirty, so it turned left four times to face {heading} "
                    "again, went forward and cleaned {cell}.",
                    heading=heading,
                    cell=cell,
                )
            case [Advanced(turns=turns)]:
                return say(
                    "With dirt beside it, it turned left {times} until it faced dirt "
                    "({headings}), went forward and cleaned {cell}.",
                    times=(say("once"), say("twice"), say("three times"))[turns - 1],
                    headings=", ".join(heading_word(seen.heading) for seen in self.sightings()),
                    cell=cell,
                )
            case [Backed(origin)]:
                return say(
                    "No side of {origin} was dirty and no wall was behind it, so it backed to "
                    "{cell} without turning. It still faces {heading}.",
                    origin=name(origin),
                    cell=cell,
                    heading=heading,
                )
            case [Stopped(wall)]:
                return say(
                    "No side was dirty and the wall at {wall} was behind it, so it stopped. "
                    "Cells cleaned: {cleaned:,}. Left dirty: {dirty:,}.",
                    wall=name(wall),
                    cleaned=self.cleaned,
                    dirty=self.dirty(),
                )
        return say(
            "The robot starts on {cell}, facing {heading}, and cleans that cell.",
            cell=cell,
            heading=heading,
        )

    def summarize(self, name: CellNamer) -> str:
        match self.events:
            case [Advanced(_, cell, turns)]:
                return say("left x{turns}, cleaned {cell}", turns=turns, cell=name(cell))
            case [Backed(_, cell)]:
                return say("backed to {cell}", cell=name(cell))
        return say("stopped") if self.events else ""

    def dirty(self) -> int:
        return sum(row.count(DIRTY) for row in self.room)

    def draw(self, picture: Picture, name: CellNamer) -> None:
        picture.ground = [tuple(map(_GROUNDS.__getitem__, row)) for row in self.room]
        picture.is_map = True
        floor = self.cleaned + self.dirty()
        count = Span(f"{self.cleaned:,}", "strong")
        picture.fact(say("cleaned"), count, say(" of {floor:,}", floor=floor))
        picture.fact(say("robot"), f"{name(self.robot)} {heading_word(self.heading)}")
        rows = [_sighting_row(number, seen) for number, seen in enumerate(self.sightings(), 1)]
        rows += [(Span(f"{number}", "dim"),) for number in range(len(rows) + 1, 5)]
        picture.listing(say("Seen from {cell}", cell=name(self.origin())), rows, whole=True)
        picture.explain(Span(" : ", "piece"), say("dirty"))
        picture.explain(Span(" . ", "piece"), say("clean"))
        picture.explain(Span(" # ", "piece"), say("wall"))
        picture.explain(Span(" @", "mover", self.heading), say("robot and heading"))
        match self.events:
            case [Advanced(origin, cell) | Backed(origin, cell)]:
                picture.sprites[origin] = Vacated(way := towards(origin, cell))
                picture.explain(Span(" ", "plain", way), " " + say("the way it moved"))
            case [Stopped(wall)] if self.case.has(wall):
                picture.paint([wall], "red")
                picture.sprites[wall] = Label("X")
                picture.explain(Span(" X ", "piece"), say("the wall behind"))

    def tags(self) -> Iterator[Tag]:
        for event in self.events:
            if isinstance(event, Advanced):
                yield from (event.cell, "clean", ("turns", event.turns))
            elif isinstance(event, Backed):
                yield from (event.cell, "back")

    def tag_names(self) -> dict[str, range | None]:
        return {"clean": None, "back": None, "turns": range(1, 5)}

    def at(self, cell: Cell) -> None:
        """A breakpoint on a cell waits for the robot, not for any change."""


def _leftwards(heading: Heading) -> list[Heading]:
    """The headings after one, two, three and four turns."""
    left = ANTICLOCKWISE[heading]
    return [left, OPPOSITE[heading], OPPOSITE[left], heading]


def _sighting_row(number: int, seen: Sighting) -> Row:
    found = (say("dirty"), say("wall"), say("clean"))[seen.found]
    tone: Tone = "accent" if seen.found == DIRTY else "plain"
    return Span(f"{number} ", "dim"), Span("", tone, seen.heading), Span(f" {found}", tone)
