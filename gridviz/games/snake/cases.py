"""The cases that programs for Snake are tested on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from random import Random

from gridviz.core.grid import (
    ANTICLOCKWISE,
    CLOCKWISE,
    Cell,
    Heading,
    ahead,
    all_cells,
    distance,
    on_board,
)
from gridviz.games.base.exam import exam, stored_cases
from gridviz.games.snake import (
    mistakes,  # noqa: F401 (importing them registers them)
    shrink,
)
from gridviz.games.snake.course import along, course_of
from gridviz.games.snake.rules import (
    MAX_APPLES,
    MAX_SECOND,
    MAX_SIZE,
    MAX_TURNS,
    SIDES,
    START,
    Case,
    Snake,
    Turn,
)
from gridviz.processes.allowances import Limits

_SIZES = (2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9, 10, 12)
_LONGEST_HUNT = 16
"""Seconds for which a snake may look for its own body, once its time is up."""


def generate(rng: Random) -> Case:
    """A snake that turns at random dies at once, so it is steered."""
    size = rng.choice(_SIZES) if rng.random() < 0.97 else rng.randint(13, MAX_SIZE)
    course, eaten = _roam(rng, size)
    elsewhere = [(rng.randint(1, size), rng.randint(1, size)) for _ in range(rng.randrange(size))]
    apples = [*eaten, *(cell for cell in elsewhere if cell not in course)][:MAX_APPLES]
    rng.shuffle(apples)
    case = along(size, course, apples)
    # Turns that come at or after the end still steer a program that wrongly plays on.
    second = max(len(course) - 2, case.turns[-1].second)
    turns = list(case.turns)
    for _ in range(rng.choice((0, 0, 1, 3))):
        second += rng.randint(1, 3)
        turns.append(Turn(second, rng.choice(SIDES)))
    # A steered snake never turns left first. Some programs show their fault only if it does.
    if rng.random() < 0.08:
        turns = [Turn(turn.second, rng.choice(SIDES)) for turn in turns]
        turns[0] = Turn(turns[0].second, "left")
    return replace(case, turns=tuple(turns[:MAX_TURNS]))


def _roam(rng: Random, size: int) -> tuple[list[Cell], list[Cell]]:
    """A course that stays alive for a while, often close behind the tail; and its apples."""
    game = Snake(Case(size, (), ()))
    lifetime = rng.randint(1, rng.choice((2, 4, 10)) * size)
    full_length = rng.choice((1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 12, MAX_APPLES))
    appetite = rng.choice((0.3, 0.6, 1))  # The chance of an apple on each new cell.
    calm = rng.choice((0.5, 1, 2, size))  # How much it prefers going straight,
    curl = rng.choice((1, 4, 12))  # and staying near its tail.
    bites = rng.random() < 0.6
    course, eaten = [START], list[Cell]()

    def appeal(heading: Heading) -> float:
        cell, tail = ahead(game.body[0], heading), game.body[-1]
        if not on_board(cell, size):
            return 1e-6
        if game.is_body(cell):
            return 1e-3 if game.step < lifetime else 1e3 if cell == tail else 3
        near = len(game.body) > 2 and distance(cell, tail) < 3
        return (calm if heading == game.heading else 1) * (curl if near else 1)

    while game.answer is None and game.step < lifetime + bites * _LONGEST_HUNT:
        if game.step:
            options = (game.heading, CLOCKWISE[game.heading], ANTICLOCKWISE[game.heading])
            [game.heading] = rng.choices(options, list(map(appeal, options)))
        cell = ahead(game.body[0], game.heading)
        if len(game.body) < full_length and cell not in course and rng.random() < appetite:
            game.apples.add(cell)
            eaten.append(cell)
        course.append(cell)
        game.advance()
    return course, eaten


def built_in() -> Iterator[Case]:
    """The stored cases, then the extremes of each limit."""
    yield from stored_cases(Case)
    size, side = MAX_SIZE, MAX_SIZE - 1
    yield Case(2, (), (Turn(MAX_SECOND, "left"),))
    yield Case(size, (), (Turn(MAX_SECOND, "right"),))
    yield Case(size, ((1, size), (size, size), (size, 1)), _right_turns(side, side, side))
    orchard = tuple(all_cells(10, 10)[1:])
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


PROBLEM = exam(
    Snake,
    generate,
    limits=Limits(seconds=1, megabytes=128),
    built_in=built_in,
    cuts=shrink.simpler,
    bulk=shrink.bulk,
)
