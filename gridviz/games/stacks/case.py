"""A New Game 2 case and its text form."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Cell, Heading
from gridviz.core.language import say
from gridviz.core.reader import Reader, outside

WINNING_HEIGHT = 4

MIN_SIZE, MAX_SIZE, MIN_PIECES, MAX_PIECES = 4, 12, 4, 10
HARD_SIZE, HARD_PIECES = 500, 200

Colour = Literal["white", "red", "blue"]
COLOURS: dict[str, Colour] = {"0": "white", "1": "red", "2": "blue"}
HEADINGS = {"1": RIGHT, "2": LEFT, "3": UP, "4": DOWN}
_CODES = {meaning: code for code, meaning in (*COLOURS.items(), *HEADINGS.items())}


class Start(NamedTuple):
    cell: Cell
    heading: Heading


@dataclass(frozen=True, slots=True)
class Case:
    colours: tuple[tuple[Colour, ...], ...]
    pieces: tuple[Start, ...]
    """Piece 1 first."""

    @property
    def size(self) -> int:
        return len(self.colours)

    def __str__(self) -> str:
        """The case as a judge would give it."""
        board = [" ".join(_CODES[colour] for colour in row) for row in self.colours]
        pieces = [f"{row} {column} {_CODES[heading]}" for (row, column), heading in self.pieces]
        return "".join(f"{line}\n" for line in (f"{self.size} {len(pieces)}", *board, *pieces))


def parse(text: str) -> Case:
    """The case in this text. Raises `CaseError` if there is none."""
    reader = Reader(text)
    size = reader.amount(say("the board size N"), 1, HARD_SIZE)
    count = reader.amount(say("the number of pieces K"), 1, HARD_PIECES)
    colours = tuple(_parse_row(reader, row, size) for row in range(1, size + 1))
    pieces = tuple(_parse_pieces(reader, count, size))
    reader.finish()
    return Case(colours, pieces)


def _parse_row(reader: Reader, row: int, size: int) -> tuple[Colour, ...]:
    what = say("a colour in row {row} of {size} (0 white, 1 red, 2 blue)", row=row, size=size)
    return tuple(reader.choice(what, COLOURS) for _ in range(size))


def _parse_pieces(reader: Reader, count: int, size: int) -> Iterator[Start]:
    heights: Counter[Cell] = Counter()
    for number in range(1, count + 1):
        piece = say("piece {number} of {count}", number=number, count=count)
        cell = reader.cell(piece, size)
        heights[cell] += 1
        if heights[cell] == WINNING_HEIGHT:
            raise reader.error(say("expected another cell: four pieces cannot start on one"))
        what = say("the heading of {piece} (1 right, 2 left, 3 up, 4 down)", piece=piece)
        yield Start(cell, reader.choice(what, HEADINGS))


def broken_limits(case: Case) -> Iterator[str]:
    yield from outside(say("the board size N"), case.size, MIN_SIZE, MAX_SIZE)
    yield from outside(say("the number of pieces K"), len(case.pieces), MIN_PIECES, MAX_PIECES)
    if len({piece.cell for piece in case.pieces}) < len(case.pieces):
        yield say(
            "pieces start on one cell and are stacked in order; officially cells are distinct"
        )
