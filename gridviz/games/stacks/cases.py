"""The cases that programs for New Game 2 are tested on."""

from collections.abc import Container, Iterator
from itertools import product
from random import Random

from gridviz.core.grid import (
    ANTICLOCKWISE,
    CLOCKWISE,
    DELTA,
    OPPOSITE,
    RIGHT,
    Cell,
    Heading,
    ahead,
    board_of,
    on_board,
)
from gridviz.games.base.exam import exam, stored_cases
from gridviz.games.stacks import (
    mistakes,  # noqa: F401 (importing them registers them)
    shrink,
)
from gridviz.games.stacks.rules import (
    MAX_PIECES,
    MAX_SIZE,
    MIN_PIECES,
    NEVER,
    WINNING_HEIGHT,
    Case,
    Colour,
    Stacks,
    Start,
)
from gridviz.processes.allowances import Limits

_SIZES = (4, 4, 4, 4, 4, 4, 5, 5, 5, 6, 7)
_COLOURS: tuple[Colour, ...] = ("white", "red", "blue")
_MIXES = ((4, 4, 1), (2, 2, 1), (1, 3, 1), (3, 3, 2), (1, 1, 0))
_TRIES, _TURNS_TRIED = 6, 16
"""Most faults show only in a game that ends, so a few boards are each played for some turns."""


def generate(rng: Random) -> Case:
    """Scattered pieces seldom meet, so these are penned in and set on each other."""
    for _ in range(_TRIES):
        case = _random_case(rng)
        game = Stacks(case)
        while game.answer is None and game.repeat is None and game.turn < _TURNS_TRIED:
            game.advance()
        overshot = max(map(len, game.stacks.values())) > WINNING_HEIGHT
        if game.answer and (game.turn > 1 or overshot or rng.random() < 0.3):
            break
    return case


def _random_case(rng: Random) -> Case:
    size = rng.choice(_SIZES) if rng.random() < 0.9 else rng.randint(8, MAX_SIZE)
    rows, columns = _side_of_pen(rng, size), _side_of_pen(rng, size)
    pen = list(product(rows, columns))
    colours = dict(zip(pen, rng.choices(_COLOURS, rng.choice(_MIXES), k=len(pen)), strict=True))
    count = rng.randint(MIN_PIECES, min(MAX_PIECES, len(pen)))
    if min(len(rows), len(columns)) >= 4 and rng.random() < 0.6:
        headings, count = dict(_stage_lane(rng, colours)), min(count, 6)
    else:
        headings = dict(_stage_pile(rng, colours, size))
    for cell in rng.sample(pen, count):
        if len(headings) < count:
            headings.setdefault(cell, rng.choice(list(Heading)))
    pieces = [Start(*piece) for piece in headings.items()]
    for _ in range(rng.choice((0, 1, count))):
        pieces.insert(rng.randrange(count), pieces.pop())
    return Case(board_of(size, size, lambda cell: colours.get(cell, "blue")), tuple(pieces))


def _side_of_pen(rng: Random, size: int) -> range:
    """Rows or columns, often against an edge. Outside the pen, the board is blue."""
    length = min(size, rng.choice((2, 3, 3, 4, 4, 4, 5)))
    start = rng.choice((1, size - length + 1, rng.randint(1, size - length + 1)))
    return range(start, start + length)


def _stage_pile(rng: Random, colours: dict[Cell, Colour], size: int) -> list[Start]:
    """A mover with any colours ahead and behind, and pieces that step onto it and its goal."""
    cell, heading = rng.choice(list(colours)), rng.choice(list(Heading))
    colours[cell] = rng.choice(_COLOURS[:2])
    for way in (heading, OPPOSITE[heading]):
        if on_board(ahead(cell, way), size):
            colours[ahead(cell, way)] = rng.choice((*_COLOURS, "blue"))
    riders = _converging(rng, colours, cell, rng.randrange(3))
    goal = ahead(cell, heading)
    if colours.get(goal, "blue") == "blue":
        goal = ahead(cell, OPPOSITE[heading])
    residents = _converging(rng, colours, goal, rng.choice((0, 0, 0, 1, 2, 4)))
    others = [piece for piece in residents + riders if piece.cell not in (cell, goal)]
    return [*others, Start(cell, heading)]


def _converging(rng: Random, pen: Container[Cell], cell: Cell, most: int) -> list[Start]:
    ways = [way for way in rng.sample(list(Heading), 4) if ahead(cell, way) in pen]
    return [Start(ahead(cell, way), OPPOSITE[way]) for way in ways[:most]]


def _stage_lane(rng: Random, colours: dict[Cell, Colour]) -> list[Start]:
    """A rider is carried along the pen's side, blocked by blue, and then out into the open.

    It takes all of that for the answer to depend on which way a blocked piece was left facing.
    """
    out = rng.choice(list(Heading))
    along = rng.choice((CLOCKWISE, ANTICLOCKWISE))[out]
    (out_row, out_column), (on_row, on_column) = DELTA[out], DELTA[along]
    row, column = max(
        colours, key=lambda c: c[0] * (out_row - on_row) + c[1] * (out_column - on_column)
    )

    def at(depth: int, distance: int) -> Cell:
        return (
            row - depth * out_row + distance * on_row,
            column - depth * out_column + distance * on_column,
        )

    length = rng.randint(1, 2)
    for depth, distance in product(range(3), range(length + 2)):
        walled = depth == 1 and 0 < distance <= length
        colours[at(depth, distance)] = "blue" if walled else rng.choice(("white",) * 4 + ("red",))
    return [Start(at(1, 0), out), Start(at(0, 0), along), Start(at(length, length + 1), out)]


def built_in() -> Iterator[Case]:
    """The stored cases, then the extremes of each limit."""
    stored = stored_cases(Case)
    yield from stored
    # A fault often lies in one heading's branch, so the short games are also played turned round.
    turned = [case for case in stored if _TenTurns.solve(case) != NEVER]
    for _ in range(3):
        turned = list(map(_rotated, turned))
        yield from turned
    # Nothing can ever move.
    yield _plain(4, "blue", [Start((n, n), way) for n, way in enumerate(Heading, 1)])
    # On the largest board, the last four of the most pieces meet in the far corner.
    idle = [Start((row, 2), RIGHT) for row in range(1, MAX_PIECES - 3)]
    meeting = [Start((MAX_SIZE, column), RIGHT) for column in (2, 5, 7, 8)]
    yield _plain(MAX_SIZE, "white", idle + meeting)
    yield _rotated(_plain(MAX_SIZE, "red", idle + meeting))
    # The most work: every piece moves in each of 1000 turns.
    pairs = [Start((MAX_SIZE - n // 2, n % 2 + 1), RIGHT) for n in range(MAX_PIECES)]
    yield _plain(MAX_SIZE, "red", pairs)


class _TenTurns(Stacks):
    last_turn = 10


def _rotated(case: Case) -> Case:
    """A quarter turn clockwise, which changes no answer."""
    pieces = [
        Start((column, case.size + 1 - row), CLOCKWISE[heading])
        for (row, column), heading in case.pieces
    ]
    return Case(tuple(zip(*case.colours[::-1], strict=True)), tuple(pieces))


def _plain(size: int, colour: Colour, pieces: list[Start]) -> Case:
    return Case(((colour,) * size,) * size, tuple(pieces))


PROBLEM = exam(
    Stacks,
    generate,
    limits=Limits(seconds=0.5, megabytes=512),
    built_in=built_in,
    cuts=shrink.simpler,
    bulk=shrink.bulk,
)
