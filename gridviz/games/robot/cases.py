"""The cases that programs for Robot Vacuum are tested on."""

from collections.abc import Callable, Iterator
from itertools import product

from gridviz.core.grid import DOWN, RIGHT, UP, Cell, Heading, board_of
from gridviz.games.base.exam import Chance, exam
from gridviz.games.base.situations import noticed
from gridviz.games.robot import mistakes  # noqa: F401 (importing them registers them)
from gridviz.games.robot.rules import DIRTY, MAX_SIZE, WALL, Case, Robot
from gridviz.processes.allowances import Limits

_SIZES = (3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 9, 10, 12)


def generate(rng: Chance) -> Case:
    """A robot put down at random seldom finds dirt again once it has backed, and until it does
    most faults leave the answer alone. So the most eventful of a few rooms is taken.
    """
    sizes = _SIZES if rng.random() < 0.97 else range(13, MAX_SIZE + 1)
    rows, columns = (rng.size(name, rng.choice(sizes)) for name in "NM")
    tries = rng.choice((1, 3, 6)) if sizes is _SIZES else 1
    cases = [_scattered(rng, rows, columns) for _ in range(tries)]
    return max(cases, key=lambda case: len(noticed(Robot(case)))) if tries > 1 else cases[0]


def _scattered(rng: Chance, rows: int, columns: int) -> Case:
    start = rng.randint(2, rows - 1), rng.randint(2, columns - 1)
    density, heading = rng.choice((0, 0.05, 0.1, 0.15, 0.2, 0.35)), rng.choice(list(Heading))
    return _room(rows, columns, start, heading, lambda cell: rng.random() < density)


def _room(
    rows: int,
    columns: int,
    start: Cell,
    heading: Heading,
    is_wall: Callable[[Cell], bool] = lambda cell: False,
) -> Case:
    def value(cell: Cell) -> int:
        walled = cell[0] in (1, rows) or cell[1] in (1, columns) or is_wall(cell)
        return WALL if walled and cell != start else DIRTY

    return Case(start, heading, board_of(rows, columns, value))


def built_in() -> Iterator[Case]:
    """Small rooms in every heading, then the longest walks, which a recursion may not survive."""
    for heading in Heading:
        yield _room(3, 3, (2, 2), heading)
        yield _room(5, 5, (3, 3), heading, lambda cell: 3 not in cell)
        yield _room(6, 7, (3, 4), heading)
        yield _room(7, 7, (4, 3), heading, lambda cell: cell in ((3, 3), (5, 4), (2, 6)))
    size, last = MAX_SIZE, MAX_SIZE - 1
    for (rows, columns), heading in product([(3, size), (size, 3)], (UP, RIGHT)):
        yield _room(rows, columns, (rows // 2 + 1, columns // 2 + 1), heading)
    yield _room(size, size, (2, 2), UP)
    yield _room(size, size, (last, last), DOWN)
    yield _room(size, size, (size // 2, size // 2), RIGHT)
    yield _room(size, size, (2, 2), UP, _is_beside_corridor)


def _is_beside_corridor(cell: Cell) -> bool:
    """One corridor winds through every other row of the largest room."""
    row, column = cell
    return row % 2 == 1 and column != (2 if row % 4 == 1 else MAX_SIZE - 1)


PROBLEM = exam(
    Robot,
    generate,
    limits=Limits(seconds=2, megabytes=512),
    built_in=built_in,
)
