"""The cases that every check runs: the stored witnesses, then the extremes of each limit."""

from collections.abc import Iterator

from gridviz.core.grid import CLOCKWISE, RIGHT, Heading
from gridviz.core.source import stored_cases
from gridviz.games.stacks.case import MAX_PIECES, MAX_SIZE, Case, Colour, Start, parse
from gridviz.games.stacks.rules import Rules, answer


def built_in() -> Iterator[Case]:
    stored = list(map(parse, stored_cases(__file__)))
    yield from stored
    # A fault often lies in one heading's branch, so the short games are also played turned round.
    turned = [case for case in stored if answer(case, _TenTurns) > 0]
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


class _TenTurns(Rules):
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
