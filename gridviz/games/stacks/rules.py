"""New Game 2: its input, what can happen, its rules in the statement's order, words and picture."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal, NamedTuple

from gridviz.core.fields import Field, Piles, Series
from gridviz.core.format import Input, Line, Lines, Matrix, Repeats
from gridviz.core.frames import Event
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
from gridviz.core.language import heading_word, say
from gridviz.core.picture import Picture
from gridviz.core.scene import Gauge, Pile, Row, Span, Tone, Vacated
from gridviz.games.base.simulation import Simulation, Tag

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


@dataclass(frozen=True, slots=True)
class Bounced(Event):
    """The mover faced an obstacle at `cell`, and now faces `heading`."""

    obstacle: Obstacle
    cell: Cell
    heading: Heading


@dataclass(frozen=True, slots=True)
class Blocked(Event):
    """After bouncing, the mover faced a second obstacle at `cell`."""

    obstacle: Obstacle
    cell: Cell


@dataclass(frozen=True, slots=True)
class Moved(Event):
    notable = False

    origin: Cell
    cell: Cell
    colour: Literal["white", "red"]


@dataclass(frozen=True, slots=True)
class Carried(Event):
    notable = False

    riders: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Reversed(Event):
    """Red turned the moving group over, into this order."""

    pieces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """The group landed on these pieces."""

    residents: tuple[int, ...]
    height: int


@dataclass(frozen=True, slots=True)
class ReachedFour(Event):
    cell: Cell
    height: int


@dataclass(frozen=True, slots=True)
class Repeated(Event):
    """`turn` ended just as `earlier` did, so the game goes round for ever. Turn 0 is the start."""

    settles_answer = True

    turn: int
    earlier: int


@dataclass(frozen=True, slots=True)
class OutOfTurns(Event):
    turn: int


class Stacks(Simulation[Case]):
    """A step is one piece's move."""

    name, Case = "stacks", Case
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

    def narrate(self, name: CellNamer) -> str:
        if self.piece is None:
            return say("Each turn the pieces move once, in order, until four stand on one cell.")
        did = reduce(
            lambda a, b: say("{first}, {then}", first=a, then=b), _clauses(self.events, name)
        )
        move = say("Piece {piece} {did}.", piece=counted(self.piece or 1, name), did=did)
        match self.events[-1]:
            case ReachedFour(height=height):
                ending = say(
                    "A stack of {height} ends the game in turn {turn}.",
                    height=height,
                    turn=self.turn,
                )
                return f"{ending} {move}"
            case OutOfTurns(turn):
                ending = say("No stack reached four by the end of turn {turn}.", turn=turn)
                return f"{ending} {_never_ends(self.repeat)}" if self.repeat else ending
            case Repeated() as repeat:
                return f"{_never_ends(repeat)} {move}"
        return move

    def summarize(self, name: CellNamer) -> str:
        parts = []
        for event in self.events:
            match event:
                case Bounced():
                    parts.append(say("bounced"))
                case Blocked():
                    parts[-1] = say("blocked")
                case Moved(cell=cell):
                    parts.append(say("to {cell}", cell=name(cell)))
                case Carried(riders):
                    parts.append(say("with {pieces}", pieces=_numbers(riders, name)))
                case Reversed():
                    parts.append(say("flipped"))
                case Joined(residents):
                    parts.append(say("onto {pieces}", pieces=_numbers(residents, name)))
        return say("piece {piece} {did}", piece=counted(self.piece or 1, name), did=" ".join(parts))

    def draw(self, picture: Picture, name: CellNamer) -> None:
        piles = self._piles(name)
        picture.ground, picture.labelled = list(self.case.colours), True
        picture.sprites.update({cell: Pile(pieces) for cell, pieces in piles.items()})
        for moved in (event for event in self.events if isinstance(event, Moved)):
            stayed = piles.get(moved.origin, ())
            picture.sprites[moved.origin] = Vacated(towards(moved.origin, moved.cell), stayed)
        focus = max(piles, key=lambda cell: (self.piece or 1) in self.stacks[cell])
        picture.focus, picture.status = focus, say("start")
        if self.piece:
            picture.status = say(
                "turn {turn}, piece {piece}", turn=self.turn, piece=counted(self.piece, name)
            )
        tallest = max(map(len, piles.values()))
        height = say(" {tallest} of {limit}", tallest=tallest, limit=WINNING_HEIGHT)
        if tallest >= WINNING_HEIGHT:
            height = say(" {tallest} high", tallest=tallest)
        picture.fact(say("tallest"), Gauge(tallest, WINNING_HEIGHT), height)
        picture.alert = _never_ends(self.repeat) if self.repeat else ""
        width = max(len(name(cell)) for cell in piles) + 1
        rows: list[Row] = [
            (
                Span(name(cell).ljust(width), "accent" if cell == focus else "dim"),
                *(span for piece in pieces for span in (piece, Span(" "))),
            )
            for cell, pieces in piles.items()
        ]
        picture.listing(say("Stacks, bottom to top"), rows, list(piles).index(focus), whole=True)
        picture.explain(Span(" R ", "piece"), say("reverses a group"))
        picture.explain(Span(" B ", "piece"), say("turns a mover back"))

    def _piles(self, name: CellNamer) -> dict[Cell, tuple[Span, ...]]:
        """The stacks as the panel lists them, with this step's mover and its riders picked out."""
        tones: dict[int | None, Tone] = {self.piece: "mover"}
        tones |= dict.fromkeys(_riders(self.events), "rider")
        facing = dict(enumerate(self.headings, 1))
        return {
            cell: tuple(
                Span(str(counted(n, name)), tones.get(n, "piece"), facing.get(n)) for n in pieces
            )
            for cell, pieces in sorted(self.stacks.items())
        }

    def tags(self) -> Iterator[Tag]:
        if self.piece:
            yield "piece", self.piece
        if self.piece == 1:
            yield "turn"
        for event in self.events:
            match event:
                case Moved(cell=cell):
                    yield cell
                case Carried(riders):
                    yield from (("piece", rider) for rider in riders)
                case Bounced():
                    yield "bounce"
                case Blocked():
                    yield "blocked"
                case Reversed():
                    yield "reverse"
                case Joined(height=height):
                    yield "join"
                    yield from (("height", reached) for reached in range(2, height + 1))

    def tag_names(self) -> dict[str, range | None]:
        return dict.fromkeys(("turn", "bounce", "blocked", "reverse", "join")) | {
            "piece": range(1, len(self.case.pieces) + 1),
            "height": range(2, 2 * WINNING_HEIGHT - 1),
        }

    def at(self, cell: Cell) -> None:
        """A breakpoint on a cell waits for an arrival, not for any change."""

    def stride(self) -> int:
        return len(self.case.pieces)


def _riders(events: Iterable[Event]) -> Pieces:
    return next((event.riders for event in events if isinstance(event, Carried)), ())


def _never_ends(repeat: Repeated) -> str:
    if repeat.earlier == 0:
        return say("Turn {turn} repeats the start, so this never ends.", turn=repeat.turn)
    return say(
        "Turn {turn} repeats turn {earlier}, so this never ends.",
        turn=repeat.turn,
        earlier=repeat.earlier,
    )


def _clauses(events: Sequence[Event], name: CellNamer) -> Iterator[str]:
    for event in events:
        match event:
            case Bounced(obstacle, cell):
                yield say("turned round at {obstacle}", obstacle=_obstacle(obstacle, cell, name))
            case Blocked(obstacle, cell):
                yield say(
                    "met {obstacle} behind it too, so it stays and keeps its new heading",
                    obstacle=_obstacle(obstacle, cell, name),
                )
            case Moved():
                yield _move(event, _riders(events), name)
            case Reversed(pieces):
                yield say("which flips them to {pieces}", pieces=_numbers(pieces, name))
            case Joined(residents):
                yield say("landing on {pieces}", pieces=_numbers(residents, name))


def _move(moved: Moved, riders: Pieces, name: CellNamer) -> str:
    heading = heading_word(towards(moved.origin, moved.cell))
    colour = say("red") if moved.colour == "red" else say("white")
    tile = f"{colour} {name(moved.cell)}"
    if riders:
        return say(
            "moved {heading} with {riders} to {tile}",
            riders=_numbers(riders, name),
            heading=heading,
            tile=tile,
        )
    return say("moved {heading} to {tile}", heading=heading, tile=tile)


def _obstacle(obstacle: Obstacle, cell: Cell, name: CellNamer) -> str:
    return say("the edge") if obstacle == "edge" else say("blue {cell}", cell=name(cell))


def _numbers(pieces: Pieces, name: CellNamer) -> str:
    return say("+").join(say("{piece}", piece=counted(piece, name)) for piece in pieces)
