"""The cases that programs for Rolling the Die are tested on."""

from collections.abc import Iterator
from random import Random

from gridviz.core.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cell,
    Heading,
    ahead,
    board_of,
)
from gridviz.games.base.exam import Chance, exam, stored_cases
from gridviz.games.dice import mistakes  # noqa: F401 (importing them registers them)
from gridviz.games.dice.rules import (
    MAX_ORDERS,
    MAX_SIZE,
    Case,
    Dice,
)
from gridviz.processes.allowances import Limits

_SIZES = (1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6)


def generate(rng: Chance) -> Case:
    """A wrong face or cell shows only once it has come round to the top, so the die is kept
    rolling, over cells that it has been on. On a large board it starts by an edge.
    """
    sizes = _SIZES if rng.random() < 0.92 else range(1, MAX_SIZE + 1)
    rows, columns = rng.size("N", rng.choice(sizes)), rng.size("M", rng.choice(sizes))
    count = rng.size("K", rng.randint(1, rng.choice((8, 30, 60, 120))))
    row, column = (rng.choice((1, size, rng.randint(1, size))) for size in (rows, columns))
    start = row, column
    board = _board(rng, rows, columns, start, filled=rng.choice((0.3, 0.7, 1, 1)))
    has, clumsiness = Case(start, board, ()).has, rng.choice((0.01, 0.2, 0.5, 1))
    cell, headings, orders = start, list(Heading), list[Heading]()
    for _ in range(count):
        weights = [1 if has(ahead(cell, heading)) else clumsiness for heading in headings]
        orders += rng.choices(headings, weights)
        if has(target := ahead(cell, orders[-1])):
            cell = target
    return Case(start, board, tuple(orders))


def _board(
    rng: Random, rows: int, columns: int, start: Cell, filled: float = 1
) -> tuple[tuple[int, ...], ...]:
    def digit(cell: Cell) -> int:
        return rng.randint(1, 9) if cell != start and rng.random() < filled else 0

    return board_of(rows, columns, digit)


def built_in() -> Iterator[Case]:
    yield from stored_cases(Case)
    rng = Random(0)

    def case(rows: int, columns: int, start: Cell, orders: list[Heading]) -> Case:
        return Case(start, _board(rng, rows, columns, start), tuple(orders[:MAX_ORDERS]))

    # Nowhere to go; then there and back along one row and one column, into both ends.
    yield case(1, 1, (1, 1), [RIGHT, LEFT, UP, DOWN])
    yield case(1, 5, (1, 2), ([RIGHT] * 5 + [UP] + [LEFT] * 5 + [DOWN]) * 2)
    yield case(5, 1, (2, 1), ([DOWN] * 5 + [LEFT] + [UP] * 5 + [RIGHT]) * 2)
    # Laps each way that run into every wall, on a wide board and on a tall one.
    lap = [RIGHT] * 4 + [DOWN] * 4 + [LEFT] * 4 + [UP] * 4
    yield case(3, 4, (1, 3), lap * 2 + lap[::-1] * 2)
    yield case(4, 3, (3, 2), lap[::-1] * 2 + lap * 2)
    # The most orders: none obeyed, all obeyed, and over every cell of the largest board and back.
    yield case(2, 2, (1, 1), [UP, LEFT] * MAX_ORDERS)
    yield case(2, 3, (1, 1), [RIGHT, RIGHT, DOWN, LEFT, LEFT, UP] * MAX_ORDERS)
    size = MAX_SIZE
    up, down = (([LEFT] * size + [way] + [RIGHT] * size + [way]) * 10 for way in (UP, DOWN))
    yield case(size, size, (size, size), up + down + up)


PROBLEM = exam(
    Dice,
    generate,
    limits=Limits(seconds=2, megabytes=512),
    built_in=built_in,
)
