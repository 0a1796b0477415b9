"""Frames: an immutable record of the game after each piece's move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gridviz.core.frozen import Vector
from gridviz.core.game import Event, Tag
from gridviz.core.grid import Cell, Heading
from gridviz.games.stacks.case import WINNING_HEIGHT, Case
from gridviz.games.stacks.events import Blocked, Bounced, Carried, Joined, Moved, Repeated, Reversed
from gridviz.games.stacks.rules import Group, Rules


class Place(NamedTuple):
    """Where a piece is. Level 0 is the bottom of its stack."""

    cell: Cell
    level: int
    heading: Heading


class Stack(NamedTuple):
    cell: Cell
    pieces: Group


@dataclass(frozen=True, slots=True)
class Frame:
    step: int
    turn: int
    piece: int | None
    """The piece that has just had its move."""
    places: Sequence[Place]
    """Piece 1 first."""
    repeat: Repeated | None
    """From the moment when it is known that the game never ends."""
    events: tuple[Event, ...]
    answer: int | None

    @property
    def stacks(self) -> tuple[Stack, ...]:
        """In reading order, each with its pieces bottom first."""
        groups: dict[Cell, Group] = {}
        for place, piece in sorted((place, piece) for piece, place in enumerate(self.places, 1)):
            groups[place.cell] = (*groups.get(place.cell, ()), piece)
        return tuple(Stack(*group) for group in groups.items())

    @property
    def headings(self) -> tuple[Heading, ...]:
        """Piece 1 first."""
        return tuple(place.heading for place in self.places)


def frames(case: Case, rules: type[Rules] = Rules) -> Iterator[Frame]:
    """The start, then a frame a move up to the last. Each is made when it is asked for."""
    game = rules(case)

    def place(piece: int) -> Place:
        cell = game.cells[piece]
        return Place(cell, game.stacks[cell].index(piece), game.headings[piece])

    places = Vector.of([place(piece) for piece in game.cells])
    step = 0
    yield Frame(step, 0, None, places, None, (), None)
    while game.answer is None:
        events = game.step()
        step += 1
        touched = game.stacks[game.cells[game.piece]]
        places = places.replace({piece - 1: place(piece) for piece in touched})
        yield Frame(step, game.turn, game.piece, places, game.repeat, events, game.answer)


def state_json(frame: Frame) -> dict[str, object]:
    return {
        "turn": frame.turn,
        "piece": frame.piece,
        "stacks": [stack._asdict() for stack in frame.stacks],
        "headings": frame.headings,
    }


def tags(frame: Frame) -> Iterator[Tag]:
    if frame.piece:
        yield "piece", frame.piece
    if frame.piece == 1:
        yield "turn"
    for event in frame.events:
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


def tag_names(case: Case) -> dict[str, range | None]:
    return dict.fromkeys(("turn", "bounce", "blocked", "reverse", "join")) | {
        "piece": range(1, len(case.pieces) + 1),
        "height": range(2, 2 * WINNING_HEIGHT - 1),
    }
