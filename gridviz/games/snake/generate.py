"""Random cases. A snake that turns at random dies at once, so these are steered."""

from dataclasses import replace
from random import Random

from gridviz.core.grid import ANTICLOCKWISE, CLOCKWISE, Cell, Heading, ahead, on_board
from gridviz.games.snake.case import MAX_APPLES, MAX_SIZE, MAX_TURNS, SIDES, START, Case, Turn
from gridviz.games.snake.course import along
from gridviz.games.snake.rules import Rules

_SIZES = (2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9, 10, 12)
_LONGEST_HUNT = 16
"""Seconds for which a snake may look for its own body, once its time is up."""


def generate(rng: Random) -> Case:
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
    game = Rules(Case(size, (), ()))
    lifetime = rng.randint(1, rng.choice((2, 4, 10)) * size)
    full_length = rng.choice((1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 12, MAX_APPLES))
    appetite, calm = rng.choice((0.3, 0.6, 1)), rng.choice((0.5, 1, 2, size))
    curl, bites = rng.choice((1, 4, 12)), rng.random() < 0.6
    course, eaten = [START], list[Cell]()

    def appeal(heading: Heading) -> float:
        cell, tail = ahead(game.body[0], heading), game.body[-1]
        if not on_board(cell, size):
            return 1e-6
        if game.is_body(cell):
            return 1e-3 if game.second < lifetime else 1e3 if cell == tail else 3
        near = len(game.body) > 2 and abs(cell[0] - tail[0]) + abs(cell[1] - tail[1]) < 3
        return (calm if heading == game.heading else 1) * (curl if near else 1)

    while game.answer is None and game.second < lifetime + bites * _LONGEST_HUNT:
        if game.second:
            options = (game.heading, CLOCKWISE[game.heading], ANTICLOCKWISE[game.heading])
            [game.heading] = rng.choices(options, list(map(appeal, options)))
        cell = ahead(game.body[0], game.heading)
        if len(game.body) < full_length and cell not in course and rng.random() < appetite:
            game.apples.add(cell)
            eaten.append(cell)
        course.append(cell)
        game.step()
    return course, eaten
