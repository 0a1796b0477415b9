"""Snake: single rules, a second implementation, and the generator."""

from collections import deque
from itertools import pairwise

import pytest
from hypothesis import given

from gridviz import Heading, games
from gridviz.games import snake
from gridviz.games.snake import Ate, Case, HitBody, HitWall, Moved, Turned
from gridviz.games.snake.rules import Snake, Turn
from tests.support import naive
from tests.support.problems import built_in, some, some_cases
from tests.support.solutions import SNAKE
from tests.support.strategies import snake_cases

RIGHT, DOWN, LEFT, UP = Heading
RING = [(2, 1), (2, 2), (1, 2), (1, 1)]

# name: (body, heading, apples, turn in this second), events, (body, heading, apples, answer)
STEPS = {
    "the tail follows the head": (
        ([(1, 2), (1, 1)], RIGHT, [], None),
        [Moved((1, 3), RIGHT, (1, 1))],
        ([(1, 3), (1, 2)], RIGHT, [], None),
    ),
    "an apple is gone and the tail stays": (
        ([(1, 1)], RIGHT, [(1, 2), (2, 1)], None),
        [Moved((1, 2), RIGHT, None), Ate((1, 2))],
        ([(1, 2), (1, 1)], RIGHT, [(2, 1)], None),
    ),
    "a right turn comes after the move": (
        ([(1, 1)], RIGHT, [], "right"),
        [Moved((1, 2), RIGHT, (1, 1)), Turned("right", DOWN)],
        ([(1, 2)], DOWN, [], None),
    ),
    "a left turn is relative to the heading": (
        ([(1, 1)], DOWN, [], "left"),
        [Moved((2, 1), DOWN, (1, 1)), Turned("left", RIGHT)],
        ([(2, 1)], RIGHT, [], None),
    ),
    "the wall ends the game before any turn": (
        ([(1, 3)], RIGHT, [], "right"),
        [HitWall((1, 4))],
        ([(1, 3)], RIGHT, [], 1),
    ),
    "the tail has not moved yet": (
        (RING, UP, [], None),
        [HitBody((1, 1), True)],
        (RING, UP, [], 1),
    ),
    "the body ends the game": (
        ([(2, 2), (2, 3), (1, 3), (1, 2), (1, 1)], UP, [], None),
        [HitBody((1, 2), False)],
        ([(2, 2), (2, 3), (1, 3), (1, 2), (1, 1)], UP, [], 1),
    ),
}


@pytest.mark.parametrize(("before", "events", "after"), STEPS.values(), ids=STEPS)
def test_one_second(before, events, after):
    body, heading, apples, side = before
    game = Snake(Case(3, tuple(apples), (Turn(1, side),) if side else ()))
    game.body, game.occupied, game.heading = deque(body), set(body), heading
    assert list(game.advance()) == events
    assert (list(game.body), game.heading, sorted(game.apples), game.answer) == after


@given(snake_cases())
def test_every_second_agrees_with_a_naive_implementation(case):
    bodies, answer = naive.snake_states(str(case))
    assert [list(frame.body) for frame in snake.frames(case)] == [*bodies, bodies[-1]]
    assert snake.answer(case) == answer


def test_the_cases_that_programs_get_are_rightly_answered():
    for case in built_in("snake") + some("snake", 300):
        assert naive.snake_states(case.text)[1] == case.expected.answer


def test_the_body_is_connected_and_grows_by_the_apples_eaten():
    for case in some_cases("snake", 60):
        for frame in snake.frames(case):
            assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(frame.body))
            eaten = len(case.apples) - len(frame.apples)
            assert len(set(frame.body)) == len(frame.body) == 1 + eaten


def test_the_mistakes_keep_their_ids():
    assert [each.id for each in games.find("snake").problem.known_mistakes()] == list(SNAKE)


def test_the_built_in_cases_reach_each_official_limit():
    cases = [problem.parsed for problem in built_in("snake")]
    assert {case.size for case in cases} >= {2, 100}
    assert {len(case.apples) for case in cases} >= {0, 100}
    assert {len(case.turns) for case in cases} >= {1, 100}
    assert {turn.second for case in cases for turn in case.turns} >= {1, 10_000}


def test_generated_snakes_live_and_meet_their_tails():
    for rule in ("near-miss", "hit-tail", "hit-body", "revisited"):
        assert sum(rule in case.expected.rules for case in some("snake", 300)) > 15
