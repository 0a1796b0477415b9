"""The largest cases, official and ten times that."""

import random

from gridviz import Heading
from gridviz.games import snake, stacks
from gridviz.games.snake.rules import Turn
from gridviz.games.stacks.rules import Start


def circling_snake(size, apples, seconds):
    """Laps of the wall for `seconds`, with every apple on the first."""
    side = size - 1
    lap = [(1, column) for column in range(2, size + 1)] + [(row, size) for row in range(2, size)]
    turns = [Turn(second, "right") for second in range(side, seconds, side)][:size]
    return snake.Case(size, tuple(lap[:apples]), tuple(turns))


def endless_stacks(size, count):
    """A piece or two to a row, going to and fro between blue cells, so four never meet."""
    rng = random.Random(1)
    colours = [[rng.choice(["white", "red"]) for _ in range(size)] for _ in range(size)]
    for row in colours:
        row[rng.randrange(size // 2, size)] = "blue"
    pieces = [Start((i // 2 + 1, i % 2 * 2 + 1), Heading.RIGHT) for i in range(count)]
    return stacks.Case(tuple(map(tuple, colours)), tuple(pieces))


def open_maze(side):
    """An input for `examples/maze.py` in which the search reaches every cell."""
    return f"{side} {side}\n" + f"{'.' * side}\n" * side
