"""Snake: its input, what can happen, and its rules in the statement's order."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from gridviz.core.errors import CaseError
from gridviz.core.events import Event, When
from gridviz.core.fields import Cells, Facing, Path
from gridviz.core.format import Input, Line, Lines, Repeats
from gridviz.core.grid import (
    ANTICLOCKWISE,
    CLOCKWISE,
    RIGHT,
    Cell,
    CellNamer,
    Heading,
    ahead,
    on_board,
)
from gridviz.core.items import Choice, Int, Place, Record
from gridviz.core.language import heading_word, say
from gridviz.core.picture import Picture
from gridviz.core.scene import Fruit, Span
from gridviz.games.base.simulation import Simulation
from gridviz.games.snake import art

START: Cell = (1, 1)
MAX_SIZE, MAX_APPLES, MAX_TURNS, MAX_SECOND = 100, 100, 100, 10_000

TurnSide = Literal["left", "right"]
SIDES: tuple[TurnSide, ...] = ("left", "right")
OTHER_SIDE: dict[TurnSide, TurnSide] = {"left": "right", "right": "left"}
_SIDE = Choice(
    "the side of a turn, L (left) or D (right)", {"L": "left", "D": "right", "R": "right"}
)
_SECOND = Int("the second X of a turn (there are {count})", 1, MAX_SECOND, hard=250_000)
# `N M K`, the apples, and then either a move with its direction first, or no moves at all.
_CODETREE = r"(?im)\d+ \d+ (?:\d+\n(?:\d+ \d+\n)*[UDLR] \d+$|0(?:\n\d+ \d+)+\Z)"


class Turn(NamedTuple):
    second: int
    side: TurnSide


@dataclass(frozen=True)
class Case(Input):
    size: int
    apples: tuple[Cell, ...]
    turns: tuple[Turn, ...]

    format = (
        Line(size=Int("the board size N", 2, MAX_SIZE, hard=5000)),
        Line(K=Int("the number of apples K", 0, MAX_APPLES, hard=10_000)),
        Lines("apples", "K", Place("apple {index} of {count}", "size", "size")),
        Line(L=Int("the number of turns L", 1, MAX_TURNS, hard=100_000, lowest=0)),
        Lines(
            "turns",
            "L",
            Record(Turn, _SECOND, _SIDE),
            Repeats(
                "expected a new second, but {key} has a turn already", lambda turn: turn.second
            ),
        ),
    )

    @cached_property
    def schedule(self) -> tuple[Turn, ...]:
        """The turns in the order in which they come."""
        return tuple(sorted(self.turns))

    def broken_promises(self) -> Iterator[str]:
        if START in self.apples:
            yield say("an apple lies on the start cell (1,1); officially none does")
        if len(set(self.apples)) < len(self.apples):
            yield say("two apples share a cell and count as one; officially they are distinct")
        if self.turns != self.schedule:
            yield say("the turns are out of order; officially X increases")

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            return super().parse(text)
        except CaseError:
            if not re.match(_CODETREE, text):
                raise
        problem = say(
            "this is CodeTree's snake (N M K, then moves such as R 2), which is another game; "
            "gridviz plays BOJ 3190"
        )
        raise CaseError(problem, 1, text.partition("\n")[0])


@dataclass(frozen=True, slots=True)
class Moved(Event):
    cell: Cell
    heading: Heading
    vacated: Cell | None
    """The cell that the tail left, unless the snake grew."""

    notable, arrives, logs = False, True, "to {cell}"
    shows = (
        When(
            "revisited",
            "crosses an eaten apple's cell",
            lambda e, g: e.vacated and e.cell in g.case.apples,
        ),
        When(
            "near-miss",
            "just misses its tail",
            lambda e, g: g.step > 1 and e.cell == g.earlier[0].vacated,
        ),
    )

    def sentence(self, game: Any) -> str:
        if self.vacated:
            return "The head moved {heading} to {cell} and found no apple, so the tail followed."
        return "The head moved {heading} and ate the apple at {cell}, so the tail stayed."


@dataclass(frozen=True, slots=True)
class Ate(Event):
    cell: Cell

    logs, shows = "ate", (When("apple"), When("ate", "eats an apple"))


@dataclass(frozen=True, slots=True)
class Turned(Event):
    side: TurnSide
    heading: Heading

    says = "Then it turned to its {hand} ({step} {letter}), to face {heading}."
    logs = "turned {letter}"
    shows = (
        When("turn"),
        When("left", "turns left", lambda e, g: e.side == "left"),
        When("right", "turns right", lambda e, g: e.side == "right"),
    )
    hand = property(lambda self: Heading(self.side))
    letter = property(lambda self: _SIDE.write(self.side))


_OUTLIVED = When(
    "outlived-turns",
    "goes on after the last turn",
    lambda e, g: g.step > max(g.turns, default=g.step),
)


@dataclass(frozen=True, slots=True)
class HitWall(Event):
    cell: Cell
    """One cell off the board."""

    says = "In second {step} the head ran {heading} from {head} into the wall, which ends the game."
    logs, shows = "crashed", (When("hit-wall", "hits a wall"), _OUTLIVED)

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.crash(picture, self.cell)


@dataclass(frozen=True, slots=True)
class HitBody(Event):
    cell: Cell
    tail: bool

    arrives, logs = True, "crashed"
    shows = (
        When("hit-body", "hits its body", lambda e, g: not e.tail),
        When("hit-tail", "hits its tail", lambda e, g: e.tail),
        _OUTLIVED,
    )

    def sentence(self, game: Any) -> str:
        if self.tail:
            return (
                "In second {step} the head ran into the tail at {cell}: "
                "the tail has not moved yet when the head arrives."
            )
        return "In second {step} the head ran into the body at {cell}, which ends the game."

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.crash(picture, self.cell)


class Snake(Simulation[Case]):
    """A step is a second. A crash leaves the body as it was."""

    name, aliases, title, Case = "snake", ("3190",), "Snake (problem 3190)", Case
    opening = "The snake starts on {head} with length 1, facing right."

    body = Path(facing="heading").called("body")
    heading = Facing().called("the snake")
    apples = Cells(Fruit()).called("apple")

    def start(self) -> None:
        self.body, self.heading = deque([START]), RIGHT
        self.occupied = {START}
        self.apples = self.place_apples()
        self.turns = self.schedule_turns()

    def play(self) -> None:
        cell = ahead(self.body[0], self.heading)
        if not on_board(cell, self.case.size):
            self.end(HitWall(cell))
        elif self.is_body(cell):
            self.end(HitBody(cell, tail=cell == self.body[-1]))
        else:
            self.move(cell)
            self.turn()

    def place_apples(self) -> set[Cell]:
        return set(self.case.apples)

    def schedule_turns(self) -> dict[int, TurnSide]:
        """X counts from the start of the game."""
        return dict(self.case.turns)

    def is_body(self, cell: Cell) -> bool:
        """The tail has not moved yet, so its cell counts."""
        return cell in self.occupied

    def move(self, cell: Cell) -> None:
        """On an apple the tail stays. Otherwise it moves up."""
        vacated = None if self.eat(cell) else self.body.pop()
        if vacated:
            self.occupied.discard(vacated)
        self.body.appendleft(cell)
        self.occupied.add(cell)
        self.events.append(Moved(cell, self.heading, vacated))
        if not vacated:
            self.events.append(Ate(cell))

    def eat(self, cell: Cell) -> bool:
        """An apple is gone once it is eaten."""
        if cell not in self.apples:
            return False
        self.apples.remove(cell)
        return True

    def turn(self) -> None:
        """A turn comes at the end of its second, after the move."""
        self.steer(self.turns.get(self.step))

    def steer(self, side: TurnSide | None) -> None:
        """Left and right are the snake's own."""
        if side:
            self.heading = (ANTICLOCKWISE if side == "left" else CLOCKWISE)[self.heading]
            self.events.append(Turned(side, self.heading))

    def end(self, crash: Event) -> None:
        """The answer is the second of the crash."""
        self.events.append(crash)
        self.answer = self.step

    @property
    def head(self) -> Cell:
        return self.body[0]

    def draw(self, picture: Picture, name: CellNamer) -> None:
        picture.status = say("second {second}", second=self.step)
        picture.fact(say("time"), Span(say("{second} s", second=self.step), "strong"))
        picture.fact(say("length"), Span(str(len(self.body)), "strong"))
        picture.fact(say("head"), f"{name(self.head)} {heading_word(self.heading)}")
        picture.fact(say("apples"), say("{count} left", count=len(self.apples)))
        art.turns(picture, self.case.schedule, self.step - (self.answer is not None), _SIDE.write)
