"""New Game 2: its input, what can happen, and its rules in the statement's order."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any, Literal, NamedTuple

from gridviz.core.events import Event, When
from gridviz.core.fields import Field, Piles, Series
from gridviz.core.format import Input, Line, Lines, Matrix, Repeats
from gridviz.core.grid import (
    DOWN,
    LEFT,
    OPPOSITE,
    RIGHT,
    UP,
    Cell,
    CellNamer,
    Heading,
    ahead,
    counted,
    on_board,
    towards,
)
from gridviz.core.items import Choice, Int, Place, Record
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.games.base.simulation import Simulation
from gridviz.games.stacks import art

WINNING_HEIGHT, NEVER = 4, -1
MIN_SIZE, MAX_SIZE, MIN_PIECES, MAX_PIECES = 4, 12, 4, 10

Colour = Literal["white", "red", "blue"]
Obstacle = Literal["blue", "edge"]
Pieces = tuple[int, ...]
"""Piece numbers, bottom first."""

_COLOUR = Choice(
    "a colour in row {row} of {size} (0 white, 1 red, 2 blue)",
    {"0": "white", "1": "red", "2": "blue"},
)
_HEADING = Choice(
    "the heading of piece {index} of {count} (1 right, 2 left, 3 up, 4 down)",
    {"1": RIGHT, "2": LEFT, "3": UP, "4": DOWN},
)


class Start(NamedTuple):
    cell: Cell
    heading: Heading


@dataclass(frozen=True)
class Case(Input):
    colours: tuple[tuple[Colour, ...], ...]
    pieces: tuple[Start, ...]
    """Piece 1 first."""

    format = (
        Line(
            N=Int("the board size N", MIN_SIZE, MAX_SIZE, hard=500),
            K=Int("the number of pieces K", MIN_PIECES, MAX_PIECES, hard=200),
        ),
        Matrix("colours", "N", "N", _COLOUR),
        Lines(
            "pieces",
            "K",
            Record(Start, Place("piece {index} of {count}", "N", "N"), _HEADING),
            Repeats("expected another cell: four pieces cannot start on one", lambda s: s.cell, 3),
        ),
    )

    @property
    def size(self) -> int:
        return len(self.colours)

    def broken_promises(self) -> Iterator[str]:
        if len({piece.cell for piece in self.pieces}) < len(self.pieces):
            yield say(
                "pieces start on one cell and are stacked in order; officially cells are distinct"
            )


_EACH_MOVE = (
    When("turn", test=lambda e, g: g.piece == 1),
    When(
        "piece", "", lambda e, g: (g.piece, *g.riders), lambda case: range(1, len(case.pieces) + 1)
    ),
)
_NEVER_ENDS = When("never-ends", "the answer is -1")
_LAST_TURN = When("last-turn", "turn 1000 decides", lambda e, g: g.turn == g.last_turn)


@dataclass(frozen=True, slots=True)
class Bounced(Event):
    """The mover faced an obstacle at `cell`, and now faces `heading`."""

    obstacle: Obstacle
    cell: Cell
    heading: Heading

    logs, shows = "bounced", (When("bounce"), When("bounced", "a piece turns round"))

    def sentence(self, game: Any) -> str:
        if self.obstacle == "edge":
            return "turned round at the edge"
        return "turned round at blue {cell}"


@dataclass(frozen=True, slots=True)
class Blocked(Event):
    """After bouncing, the mover faced a second obstacle at `cell`."""

    obstacle: Obstacle
    cell: Cell

    logs, shows = "and is blocked", (*_EACH_MOVE, When("blocked", "a piece is blocked both ways"))

    def sentence(self, game: Any) -> str:
        if self.obstacle == "edge":
            return "met the edge behind it too, so it stays and keeps its new heading"
        return "met blue {cell} behind it too, so it stays and keeps its new heading"


@dataclass(frozen=True, slots=True)
class Moved(Event):
    origin: Cell
    cell: Cell
    colour: Literal["white", "red"]

    notable, arrives, logs, shows = False, True, "to {cell}", _EACH_MOVE
    heading = property(lambda self: towards(self.origin, self.cell))

    def sentence(self, game: Any) -> str:
        if game.riders:
            return "moved {heading} with {riders} to {colour} {cell}"
        return "moved {heading} to {colour} {cell}"

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        art.departure(picture, self.origin, self.heading)


@dataclass(frozen=True, slots=True)
class Carried(Event):
    riders: Pieces

    notable, logs, shows = False, "with {riders}", (When("carried", "a piece carries others"),)


@dataclass(frozen=True, slots=True)
class Reversed(Event):
    """Red turned the moving group over, into this order."""

    pieces: Pieces

    says, logs = "which flips them to {pieces}", "flipped"
    shows = When("reverse"), When("reversed", "red reverses a group")


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """The group landed on these pieces."""

    residents: Pieces
    height: int

    says, logs = "landing on {residents}", "onto {residents}"
    shows = (
        When("join"),
        When("joined", "a group lands on others"),
        When("height", "", lambda e, g: range(2, e.height + 1), lambda _: range(2, 7)),
    )


@dataclass(frozen=True, slots=True)
class ReachedFour(Event):
    cell: Cell
    height: int

    says = "A stack of {height} ends the game in turn {turn}."
    shows = (
        When("reached-four", "a stack reaches four"),
        When("past-four", "a stack jumps past four", lambda e, g: e.height > WINNING_HEIGHT),
        _LAST_TURN,
    )


@dataclass(frozen=True, slots=True)
class Repeated(Event):
    """`turn` ended just as `earlier` did, so the game goes round for ever. Turn 0 is the start."""

    turn: int
    earlier: int

    settles_answer, shows = True, (_NEVER_ENDS, _LAST_TURN)

    def sentence(self, game: Any) -> str:
        if self.earlier:
            return "Turn {turn} repeats turn {earlier}, so this never ends."
        return "Turn {turn} repeats the start, so this never ends."


@dataclass(frozen=True, slots=True)
class OutOfTurns(Event):
    turn: int

    says, shows = "No stack reached four by the end of turn {turn}.", (_NEVER_ENDS, _LAST_TURN)


class Stacks(Simulation[Case]):
    """A step is one piece's move."""

    name, aliases, Case = "stacks", ("17837", "newgame2"), Case
    title = "New Game 2 (problem 17837)"
    opening = "Each turn the pieces move once, in order, until four stand on one cell."
    last_turn = 1000

    turn = Field[int]()
    piece = Field[int | None]()
    """The one that has just had its move."""
    stacks = Piles()
    headings = Series[Heading]()
    """Piece 1 first."""
    repeat = Field[Repeated | None](in_json=False)
    """From the moment when it is known that the game never ends."""

    def start(self) -> None:
        self.turn, self.piece, self.repeat = 0, None, None
        self.cells = {piece: start.cell for piece, start in enumerate(self.case.pieces, 1)}
        self.headings = [start.heading for start in self.case.pieces]
        self.stacks = {}
        for piece, cell in self.cells.items():
            self.stacks[cell] = (*self.stacks.get(cell, ()), piece)
        self._turn_of = {self._position(): 0}

    def play(self) -> None:
        """In a turn, pieces 1 to K each move once, in order."""
        piece = self.piece = (self.piece or 0) % len(self.cells) + 1
        if piece == 1:
            self.turn += 1
        self.take_move(piece)
        self.check_height(self.cells[piece])
        if self.answer is None and piece == len(self.cells):
            self.end_turn()

    def take_move(self, piece: int) -> None:
        """With blue or the edge ahead, the piece turns round and looks once more."""
        target = ahead(self.cells[piece], self.headings[piece - 1])
        if first := self.obstacle(target):
            self.turn_round(piece)
            self.events.append(Bounced(first, target, self.headings[piece - 1]))
            target = ahead(self.cells[piece], self.headings[piece - 1])
            if second := self.obstacle(target):
                self.events.append(Blocked(second, target))
                self.stay(piece, first, second)
                return
        self.move(piece, target)

    def obstacle(self, cell: Cell) -> Obstacle | None:
        if not on_board(cell, self.case.size):
            return "edge"
        return "blue" if self.case.colours[cell[0] - 1][cell[1] - 1] == "blue" else None

    def turn_round(self, piece: int) -> None:
        """The mover alone reverses its heading."""
        self.headings[piece - 1] = OPPOSITE[self.headings[piece - 1]]

    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        """Blocked both ways, nothing moves, and the mover keeps its new heading."""

    def move(self, piece: int, target: Cell) -> None:
        """Red reverses the moving group alone. White keeps its order."""
        red = self.is_red(target)
        self.events.append(Moved(self.cells[piece], target, "red" if red else "white"))
        group = self.lift(piece)
        if len(group) > 1:
            self.events.append(Carried(group[1:]))
            if red:
                group = group[::-1]
                self.events.append(Reversed(group))
        residents = self.stacks.get(target, ())
        if residents:
            self.events.append(Joined(residents, len(residents) + len(group)))
        self.stacks[target] = self.land(group, residents, target)
        for moved in group:
            self.cells[moved] = target

    def is_red(self, cell: Cell) -> bool:
        return self.case.colours[cell[0] - 1][cell[1] - 1] == "red"

    def lift(self, piece: int) -> Pieces:
        """A piece carries every piece above it, and leaves those below."""
        cell = self.cells[piece]
        stack = self.stacks.pop(cell)
        level = stack.index(piece)
        if level:
            self.stacks[cell] = stack[:level]
        return stack[level:]

    def land(self, group: Pieces, residents: Pieces, cell: Cell) -> Pieces:
        """The group lands on top of what is there."""
        return residents + group

    def check_height(self, cell: Cell) -> None:
        """The game ends at once, mid-turn, when a stack is full."""
        height = len(self.stacks[cell])
        if self.is_full(height):
            self.events.append(ReachedFour(cell, height))
            self.answer = self.turn

    def is_full(self, height: int) -> bool:
        """Four or more."""
        return height >= WINNING_HEIGHT

    def end_turn(self) -> None:
        """A game that is still on after the last turn has no answer. Nor has one that repeats."""
        if self.repeat is None:
            earlier = self._turn_of.setdefault(self._position(), self.turn)
            if earlier < self.turn:
                self.repeat = Repeated(self.turn, earlier)
                self.events.append(self.repeat)
                self.known_answer = NEVER
                self._turn_of.clear()
        if self.turn == self.last_turn:
            self.events.append(OutOfTurns(self.turn))
            self.answer = NEVER

    def _position(self) -> tuple[object, ...]:
        """Everything that the rest of the game depends on."""
        cells = self.cells.values()
        return (*cells, *self.headings, *map(self.stacks.__getitem__, cells))

    def stride(self) -> int:
        return len(self.case.pieces)

    @property
    def riders(self) -> Pieces:
        return next((event.riders for event in self.events if isinstance(event, Carried)), ())

    def word(self, key: str, value: Any, name: CellNamer) -> object:
        if key in ("riders", "pieces", "residents"):
            return say("+").join(say("{piece}", piece=counted(piece, name)) for piece in value)
        if key == "colour":
            return say("red") if value == "red" else say("white")
        return super().word(key, value, name)

    def narrate(self, name: CellNamer) -> str:
        """A move's events are the clauses of one sentence, and how the game ends comes first."""
        if self.piece is None:
            return super().narrate(name)
        if isinstance(last := self.events[-1], OutOfTurns):
            return f"{self.told(last, name)} {self.told(self.repeat, name)}".strip()
        clauses = filter(None, (self.told(event, name) for event in self.events if event.logs))
        did = reduce(lambda first, then: say("{first}, {then}", first=first, then=then), clauses)
        move = say("Piece {piece} {did}.", piece=counted(self.piece, name), did=did)
        return move if last.logs else f"{self.told(last, name)} {move}"

    def summarize(self, name: CellNamer) -> str:
        did = " ".join(self.fill(event.logs, event, name) for event in self.events if event.logs)
        return say("piece {piece} {did}", piece=counted(self.piece or 1, name), did=did)

    def draw(self, picture: Picture, name: CellNamer) -> None:
        art.board(picture, self.case.colours)
        art.pieces(picture, self.stacks, self.headings, (self.piece, self.riders), name)
        art.tallest(picture, max(map(len, self.stacks.values())), WINNING_HEIGHT)
        picture.alert, picture.status = self.told(self.repeat, name), say("start")
        if self.piece:
            piece = counted(self.piece, name)
            picture.status = say("turn {turn}, piece {piece}", turn=self.turn, piece=piece)
