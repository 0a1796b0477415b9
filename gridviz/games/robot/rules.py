"""Robot Vacuum: its input, what can happen, and its rules in the statement's order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gridviz.core.events import Event, When
from gridviz.core.fields import Facing, Field, Grid, Number, Position
from gridviz.core.format import Input, Line, Matrix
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
)
from gridviz.core.items import Choice, Int, Place
from gridviz.core.language import heading_word, say
from gridviz.core.picture import Picture
from gridviz.core.scene import Crash, Span
from gridviz.games.base.simulation import Simulation
from gridviz.games.robot import art

MAX_SIZE, HARD_SIZE = 50, 200
DIRTY, WALL, CLEAN = range(3)
_TRAIL = 12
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
    origin: Cell
    cell: Cell
    turns: int
    """To the left, before the move: 1 to 4."""

    notable, arrives, logs = False, True, "left x{turns}, cleaned {cell}"
    shows = (
        When("clean"),
        When("turns", "", lambda e, g: [e.turns], lambda case: range(1, 5)),
        When("advanced", "turns and goes forward"),
        When("full-circle", "turns four times to go straight on", lambda e, g: e.turns == 4),
        When("resumed", "finds dirt after backing", lambda e, g: g.had_backed(1)),
        When("resumed-far", "finds dirt after backing twice or more", lambda e, g: g.had_backed(2)),
    )
    times = property(lambda self: (say("once"), say("twice"), say("three times"))[self.turns - 1])

    def sentence(self, game: Any) -> str:
        if self.turns == 4:
            return (
                "Only the cell ahead was dirty, so it turned left four times to face {heading} "
                "again, went forward and cleaned {cell}."
            )
        return (
            "With dirt beside it, it turned left {times} until it faced dirt ({heading}), "
            "went forward and cleaned {cell}."
        )

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        game.draw_move(picture, self.origin, self.turns, name)


@dataclass(frozen=True, slots=True)
class Backed(Event):
    origin: Cell
    cell: Cell

    says = (
        "No side of {origin} was dirty and no wall was behind it, so it backed to {cell} without "
        "turning. It still faces {heading}."
    )
    arrives, logs, shows = True, "backed to {cell}", (When("back"), When("backed", "backs"))

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        game.draw_move(picture, self.origin, 0, name)


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    wall: Cell

    says = (
        "No side was dirty and the wall at {wall} was behind it, so it stopped. "
        "Cells cleaned: {cleaned:,}. Left dirty: {dirty:,}."
    )
    logs, shows = "stopped", (When("dirt-left", "stops with dirt left", lambda e, g: g.dirty),)

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        game.draw_move(picture, game.robot, 0, name)
        picture.put(self.wall, Crash(), say("the wall behind"))


class Robot(Simulation[Case]):
    """A step is one move, with the turns before it and the cleaning after it."""

    name, aliases, title, Case = "robot", ("14503",), "Robot Vacuum (problem 14503)", Case
    opening = "The robot starts on {robot}, facing {heading}, and cleans that cell."

    room = Grid(art.ground, width=0).called("dirty, a wall, clean")
    robot = Position(lambda game: art.robot(game.heading)).called("the robot")
    heading = Facing().called("the robot")
    cleaned = Number().called("the cleaned count")
    trail = Field[tuple[Advanced | Backed, ...]](in_json=False)
    """Its last few moves."""

    def start(self) -> None:
        self.room, self.trail = list(map(list, self.case.room)), ()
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
        self.record(Advanced(origin, self.robot, turns))
        self.clean()

    def can_back(self) -> bool:
        """Clean floor is no obstacle."""
        return self.beside(self.robot, OPPOSITE[self.heading]) != WALL

    def go_back(self) -> None:
        """The robot backs one cell, and keeps its heading."""
        origin, self.robot = self.robot, ahead(self.robot, OPPOSITE[self.heading])
        self.record(Backed(origin, self.robot))

    def stop(self) -> None:
        """The robot stops for good, whatever dirt is left."""
        self.events.append(Stopped(ahead(self.robot, OPPOSITE[self.heading])))
        self.answer = self.cleaned

    def record(self, move: Advanced | Backed) -> None:
        self.events.append(move)
        self.trail = (*self.trail[1 - _TRAIL :], move)

    def had_backed(self, times: int) -> bool:
        return [type(move) for move in self.trail[-times - 1 : -1]] == [Backed] * times

    @property
    def dirty(self) -> int:
        return sum(row.count(DIRTY) for row in self.room)

    def draw(self, picture: Picture, name: CellNamer) -> None:
        picture.is_map = True
        count, floor = Span(f"{self.cleaned:,}", "strong"), self.cleaned + self.dirty
        picture.fact(say("cleaned"), count, say(" of {floor:,}", floor=floor))
        picture.fact(say("robot"), f"{name(self.robot)} {heading_word(self.heading)}")

    def draw_move(self, picture: Picture, origin: Cell, turns: int, name: CellNamer) -> None:
        for move in self.trail:
            if move is self.events[0]:
                art.move(picture, (move.origin, move.cell), isinstance(move, Backed))
            else:
                art.trail(picture, (move.origin, move.cell))
        around = {side: self.beside(origin, side) for side in Heading}
        art.turning(picture, origin, self.heading, turns, around, name)
