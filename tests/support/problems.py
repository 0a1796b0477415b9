"""Each game's cases with their surveys, made once for all the tests that look at them."""

from functools import cache
from itertools import islice

from gridviz import games
from gridviz.judge.problems import generated, pose


@cache
def built_in(name):
    game = games.find(name)
    return [pose(game, case) for case in game.exam.built_in()]


def some(name, count=150):
    """The first that `check` generates with seed 0."""
    made, rest = _generated(name)
    made += islice(rest, max(0, count - len(made)))
    return made[:count]


def some_cases(name, count=150):
    return [problem.case for problem in some(name, count)]


@cache
def _generated(name):
    return [], generated(games.find(name), 0)
