"""Snake: its input, what can happen, its rules in the statement's order, its words and picture."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

from gridviz.core.errors import CaseError
from gridviz.core.fields import Cells, Facing, Path
from gridviz.core.format import Input, Line, Lines, Repeats
from gridviz.core.frames import Event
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
from gridviz.core.scene import BodyLink, Crash, Fruit, Row, Span
from gridviz.games.base.simulation import Simulation, Tag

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
_NEARBY_TURNS = 12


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
    notable = False

    cell: Cell
    heading: Heading
    vacated: Cell | None
    """The cell that the tail left, unless the snake grew."""


@dataclass(frozen=True, slots=True)
class Ate(Event):
    cell: Cell


@dataclass(frozen=True, slots=True)
class Turned(Event):
    side: TurnSide
    heading: Heading


@dataclass(frozen=True, slots=True)
class HitWall(Event):
    cell: Cell
    """One cell off the board."""


@dataclass(frozen=True, slots=True)
class HitBody(Event):
    cell: Cell
    tail: bool


class Snake(Simulation[Case]):
    """A step is a second. A crash leaves the body as it was."""

    name, Case = "snake", Case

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

    def narrate(self, name: CellNamer) -> str:
        second, heading = self.step, heading_word(self.heading)
        match self.events:
            case [HitWall()]:
                return say(
                    "In second {second} the head ran {heading} from {cell} into the wall, "
                    "which ends the game.",
                    second=second,
                    heading=heading,
                    cell=name(self.body[0]),
                )
            case [HitBody(cell, tail=True)]:
                return say(
                    "In second {second} the head ran into the tail at {cell}: "
                    "the tail has not moved yet when the head arrives.",
                    second=second,
                    cell=name(cell),
                )
            case [HitBody(cell)]:
                return say(
                    "In second {second} the head ran into the body at {cell}, which ends the game.",
                    second=second,
                    cell=name(cell),
                )
            case [Moved() as moved, *_, Turned(side)]:
                return say(
                    "{move}. Then it turned to its {side} ({second} {letter}), to face {heading}.",
                    move=_move(moved, name),
                    side=heading_word(Heading(side)),
                    second=second,
                    letter=_SIDE.write(side),
                    heading=heading,
                )
            case [Moved() as moved, *_]:
                return _move(moved, name) + "."
        return say("The snake starts on {cell} with length 1, facing right.", cell=name(START))

    def summarize(self, name: CellNamer) -> str:
        def words(event: Event) -> str:
            match event:
                case Moved(cell):
                    return say("to {cell}", cell=name(cell))
                case Turned(side):
                    return say("turned {letter}", letter=_SIDE.write(side))
            return say("ate") if isinstance(event, Ate) else say("crashed")

        return ", ".join(map(words, self.events))

    def draw(self, picture: Picture, name: CellNamer) -> None:
        match self.events:
            case [HitWall(cell) | HitBody(cell)]:
                hit = picture.sprites.get(cell)
                picture.sprites[cell] = Crash(hit if isinstance(hit, BodyLink) else None)
        picture.status = say("second {second}", second=self.step)
        picture.fact(say("time"), Span(say("{second} s", second=self.step), "strong"))
        picture.fact(say("length"), Span(str(len(self.body)), "strong"))
        picture.fact(say("head"), f"{name(self.body[0])} {heading_word(self.heading)}")
        picture.fact(say("apples"), say("{count} left", count=len(self.apples)))
        turns = self.case.schedule
        survived = self.step - (self.answer is not None)
        done = bisect_right(turns, survived, key=lambda turn: turn.second)
        nearby = range(max(0, done - _NEARBY_TURNS), min(len(turns), done + _NEARBY_TURNS))
        rows = [_turn_row(turns[index], turns[-1], index - done) for index in nearby]
        title = say("Turns, {done} of {count} made", done=done, count=len(turns))
        picture.listing(title, rows, done - nearby.start)
        picture.explain(Span("L", "strong"), say("to its own left"))
        picture.explain(Span("D", "strong"), say("to its own right"))

    def tags(self) -> Iterator[Tag]:
        for event in self.events:
            match event:
                case Moved(cell) | HitBody(cell):
                    yield cell
                case Ate() | Turned():
                    yield "apple" if isinstance(event, Ate) else "turn"

    def tag_names(self) -> dict[str, range | None]:
        return {"apple": None, "turn": None}

    def at(self, cell: Cell) -> None:
        """A breakpoint on a cell waits for the head, not for any change."""


def _move(moved: Moved, name: CellNamer) -> str:
    heading, cell = heading_word(moved.heading), name(moved.cell)
    if moved.vacated:
        return say(
            "The head moved {heading} to {cell} and found no apple, so the tail followed",
            heading=heading,
            cell=cell,
        )
    return say(
        "The head moved {heading} and ate the apple at {cell}, so the tail stayed",
        heading=heading,
        cell=cell,
    )


def _turn_row(turn: Turn, last: Turn, turns_away: int) -> Row:
    """A turn's row, with the input's L or D: "left" would be read as a direction on the board."""
    second = say("{second} s", second=str(turn.second).rjust(len(str(last.second))))
    text = f"{second}  {_SIDE.write(turn.side)}"
    if turns_away == 0:
        return (Span(f"> {text}", "accent"), Span(say("  next"), "accent"))
    return (Span(f"  {text}", "dim" if turns_away < 0 else "plain"),)
