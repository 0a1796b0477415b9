"""Each game's cases with their answers, made once for all the tests that look at them."""

from dataclasses import replace
from functools import cache
from itertools import islice

from gridviz import games


@cache
def built_in(name):
    game = games.find(name)
    return list(game.problem.built_in())


def some(name, count=150):
    """The first that `check` generates with seed 0."""
    made, rest = _generated(name)
    made += islice(rest, max(0, count - len(made)))
    return made[:count]


def some_cases(name, count=150):
    return [case.parsed for case in some(name, count)]


@cache
def _generated(name):
    return [], games.find(name).problem.generated(0, 10_000)


def snake_with(*parsed, **changes):
    """Snake's problem with only these built-in cases."""
    problem = replace(games.find("snake").problem, **changes)
    problem.built_in_inputs = lambda: parsed
    return problem
