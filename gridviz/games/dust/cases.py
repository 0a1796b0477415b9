"""The cases that programs for Goodbye Dust are tested on.

The answer is a sum, so dust in the wrong place shows only once the purifier has taken too much or
too little of it. That takes up to a lap of the wind; many laps later the room is clean either way.
"""

from collections.abc import Callable, Iterator
from random import Random

from gridviz.core.grid import Cell, board_of
from gridviz.games.base.exam import Chance, exam
from gridviz.games.dust import mistakes  # noqa: F401 (importing them registers them)
from gridviz.games.dust.quick import QuickDust
from gridviz.games.dust.rules import (
    MAX_DUST,
    MAX_SECONDS,
    MAX_SIZE,
    MIN_SIZE,
    PURIFIER,
    Case,
    heights,
)
from gridviz.problems.cases import Expected
from gridviz.processes.allowances import Limits

_ROWS, _COLUMNS = (6, 6, 7, 7, 7, 8, 8, 9, 10), (6, 6, 6, 7, 7, 8, 9)
_MOST_WORK = 6000
"""Cells times seconds, for a generated case."""


def room(rows: int, columns: int, top: int, seconds: int, dust: Callable[[Cell], int]) -> Case:
    """`top` is the row of the purifier's upper cell."""
    board = list(map(list, board_of(rows, columns, dust)))
    board[top - 1][0] = board[top][0] = PURIFIER
    return Case(seconds, tuple(map(tuple, board)))


def generate(rng: Chance) -> Case:
    def side(usual: tuple[int, ...]) -> int:
        return rng.choice(usual) if rng.random() < 0.98 else rng.randint(11, MAX_SIZE)

    rows, columns = rng.size("R", side(_ROWS)), rng.size("C", side(_COLUMNS))
    top = rng.choice(heights(rows))
    loops = room(rows, columns, top, 1, lambda cell: 0).loops
    if rng.random() < 0.08:
        # A speck too thin to spread, stopped as it reaches the purifier or a second before.
        loop = rng.choice(loops)
        away = rng.randint(1, min(len(loop), _MOST_WORK // (rows * columns)))
        seconds, speck = max(1, away - rng.randrange(2)), rng.randint(1, 4)
        seconds = rng.size("seconds", seconds)
        return room(rows, columns, top, seconds, lambda cell: speck * (cell == loop[-away]))
    lap = max(map(len, loops))
    seconds = rng.randint(1, 3) if rng.random() < 0.25 else rng.randint(lap // 3, lap + 2)
    seconds = rng.size("seconds", min(seconds, _MOST_WORK // (rows * columns)))
    # Heavy, uneven dust survives rounding on its way. Thin dust tries the bounds at 0 and at 5.
    most = rng.choice((4, 6, 12, 60, MAX_DUST, MAX_DUST, MAX_DUST, MAX_DUST))
    density = rng.choice((0.1, 0.4, 1, 1))
    return room(
        rows, columns, top, seconds, lambda cell: rng.randint(0, most) * (rng.random() < density)
    )


def built_in() -> Iterator[Case]:
    rng = Random(0)

    def heavy(cell: Cell) -> int:
        return rng.randint(0, MAX_DUST)

    # The purifier at every height: on small boards for a lap, and on the tallest for a while.
    for rows in range(MIN_SIZE, 10):
        yield from (room(rows, 7, top, 2 * rows + 6, heavy) for top in heights(rows))
    yield from (room(MAX_SIZE, MIN_SIZE, top, 4, heavy) for top in heights(MAX_SIZE))
    yield room(6, 6, 3, 1, lambda cell: 0)
    yield room(6, 6, 3, 2, lambda cell: 5 * (cell == (2, 3)))
    yield room(6, 6, 3, 14, lambda cell: rng.randint(1, 4))
    # The largest sum, and cells that come to hold more than any did at first.
    yield room(MAX_SIZE, MAX_SIZE, 25, 1, lambda cell: MAX_DUST)
    yield room(7, 7, 3, 3, lambda cell: MAX_DUST - sum(cell) % 2)
    # A lap of the longest loops.
    yield room(MAX_SIZE, MIN_SIZE, 3, 104, heavy)
    yield room(MAX_SIZE, MIN_SIZE, MAX_SIZE - 3, 104, heavy)
    yield room(MIN_SIZE, MAX_SIZE, 3, 104, heavy)
    # The longest time, in a room so large that the last second still counts.
    yield room(20, 16, 3, MAX_SECONDS, heavy)


def heaviest() -> Iterator[tuple[Case, Expected]]:
    """The largest room for the longest time, so full that every cell spreads in every second."""
    yield (
        room(MAX_SIZE, MAX_SIZE, 25, MAX_SECONDS, lambda cell: MAX_DUST),
        Expected(1_179_144, 2000),
    )


PROBLEM = exam(
    QuickDust,
    generate,
    limits=Limits(seconds=1, megabytes=512),
    built_in=built_in,
    slowest=heaviest,
)
