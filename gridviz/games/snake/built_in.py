"""The cases that every check runs: the stored witnesses, then the extremes of each limit."""

from collections.abc import Iterator
from itertools import accumulate, product

from gridviz.core.source import stored_cases
from gridviz.games.snake.case import MAX_APPLES, MAX_SECOND, MAX_SIZE, MAX_TURNS, Case, Turn, parse
from gridviz.games.snake.course import along, course_of


def built_in() -> Iterator[Case]:
    yield from map(parse, stored_cases(__file__))
    size, side = MAX_SIZE, MAX_SIZE - 1
    yield Case(2, (), (Turn(MAX_SECOND, "left"),))
    yield Case(size, (), (Turn(MAX_SECOND, "right"),))
    yield Case(size, ((1, size), (size, size), (size, 1)), _right_turns(side, side, side))
    orchard = tuple(product(range(1, 11), range(1, 11)))[1:]
    yield Case(10, orchard, _right_turns(9, 9, 9, 8, 8, 7, 7))
    # As many turns as there may be, all one way: right on the spot, then left.
    yield Case(3, ((1, 2),), _right_turns(*[1] * MAX_TURNS))
    lefts = [Turn(second, "left") for second in range(3, MAX_TURNS + 1)]
    yield Case(4, ((1, 2), (2, 2)), (Turn(1, "right"), Turn(2, "left"), *lefts))
    # The longest snake, which bites its tail and then just misses it.
    yield _fed(Case(size, (), _right_turns(25, 25, 25)), 99)
    yield _fed(Case(size, (), _right_turns(25, 26, 25, 26, 25)), MAX_APPLES)
    # The longest games: every row in turn, then laps of the wall up to the last second.
    columns = range(1, size + 1)
    rows = [(row, column) for row in range(1, 51) for column in columns[:: 1 if row % 2 else -1]]
    yield along(size, rows, rows[49::50])
    yield _fed(Case(size, (), _right_turns(*[side] * MAX_TURNS)), MAX_APPLES)


def _right_turns(*legs: int) -> tuple[Turn, ...]:
    return tuple(Turn(second, "right") for second in accumulate(legs))


def _fed(case: Case, apples: int) -> Case:
    return Case(case.size, tuple(course_of(case)[1 : apples + 1]), case.turns)
