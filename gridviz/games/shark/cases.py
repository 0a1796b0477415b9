"""The cases that programs for Baby Shark are tested on."""

from collections.abc import Iterator, Mapping

from gridviz.core.grid import Cell, all_cells, board_of, distance
from gridviz.games.base.exam import Chance, exam, stored_cases
from gridviz.games.shark import mistakes  # noqa: F401 (importing them registers them)
from gridviz.games.shark.rules import (
    BIGGEST_FISH,
    FIRST_SIZE,
    MARKER,
    MAX_SIZE,
    Case,
    Shark,
)
from gridviz.problems.cases import Expected
from gridviz.processes.allowances import Limits

_SIZES = (2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7)
_SIZE_AT_MEAL = [size for size in range(FIRST_SIZE, MARKER + 1) for _ in range(size)]
"""The shark's size at each of the 44 meals that it takes to outgrow 9."""
_MOST_FISH = 56
"""More would be slow for right programs that search once for every fish before every meal."""


def generate(rng: Chance) -> Case:
    """Among random fish a shark soon starves, so most boards are laid out to feed it."""
    feast = rng.random() < 0.06
    usual = rng.choice(_SIZES) if rng.random() < 0.98 else rng.randint(8, 14)
    size = rng.size("N", rng.randint(7, 8) if feast else usual)
    cells = all_cells(size, size)
    rng.shuffle(cells)
    shark = cells.pop()
    if feast:
        count = rng.randint(min(len(_SIZE_AT_MEAL), len(cells)), len(cells))
    else:
        count = round(len(cells) * rng.uniform(0.15, 1.1))
    # Near fish come first, and each is small enough for a shark that has eaten those before it.
    blur = rng.choice((1, size, 4 * size))
    cells = cells[: min(count, _MOST_FISH)]
    cells.sort(key=lambda cell: distance(cell, shark) + blur * rng.random())
    obstacles = 0 if feast else rng.choice((0, 0.2, 0.4, 0.6))
    fish, meals = {shark: MARKER}, 0
    for cell in cells:
        grown = min(_SIZE_AT_MEAL[min(meals, len(_SIZE_AT_MEAL) - 1)], BIGGEST_FISH + 1)
        if rng.random() < obstacles:
            fish[cell] = min(rng.choice((grown, grown + 1, BIGGEST_FISH)), BIGGEST_FISH)
        else:
            fish[cell] = rng.choice((grown - 1, rng.randrange(1, grown)))
            meals += 1
    return _case(size, fish)


def built_in() -> Iterator[Case]:
    """The stored cases, then large boards at their emptiest, fullest and most winding."""
    yield from stored_cases(Case)
    size, far, cells = MAX_SIZE, (MAX_SIZE, MAX_SIZE), all_cells(MAX_SIZE, MAX_SIZE)
    yield _case(size, {far: MARKER})
    yield _case(size, {far: MARKER, (1, 1): 1})
    yield _case(size, dict.fromkeys(cells, BIGGEST_FISH) | {(size, 1): MARKER})
    yield _case(10, dict.fromkeys(all_cells(10, 10), 1) | {(5, 5): MARKER})
    walls = [(r, c) for r, c in cells if r % 2 == 0 and c != (size if r % 4 else 1)]
    maze = dict.fromkeys(walls, BIGGEST_FISH)
    yield _case(size, maze | {(1, 1): MARKER, (size, 1): 1})
    # From end to end and back, since each meal makes only the other end's fish edible.
    ends = {(1, 1): 2, (1, 2): 2, (1, 3): 2, (size, 1): 1, (size - 1, 1): 1, (size - 1, 2): 3}
    yield _case(size, maze | ends | {(1, 4): MARKER})


def heaviest() -> Iterator[tuple[Case, Expected]]:
    """The most meals: the largest board, full of the smallest fish."""
    fish = dict.fromkeys(all_cells(MAX_SIZE, MAX_SIZE), 1)
    yield _case(MAX_SIZE, fish | {(10, 10): MARKER}), Expected(399, 400)


def _case(size: int, numbers: Mapping[Cell, int]) -> Case:
    return Case(board_of(size, size, lambda cell: numbers.get(cell, 0)))


PROBLEM = exam(
    Shark,
    generate,
    limits=Limits(seconds=2, megabytes=512),
    built_in=built_in,
    slowest=heaviest,
)
