"""The cases that programs for King of Fishing are tested on."""

from collections.abc import Iterator
from itertools import permutations, product
from math import ceil

from gridviz.core.grid import (
    DOWN,
    LEFT,
    OPPOSITE,
    RIGHT,
    UP,
    Heading,
    all_cells,
)
from gridviz.games.base.exam import Chance, exam
from gridviz.games.fishing import mistakes  # noqa: F401 (importing them registers them)
from gridviz.games.fishing.rules import (
    MAX_SIDE,
    MAX_SIZE,
    MAX_SPEED,
    Case,
    Entry,
    Fishing,
    Shark,
)
from gridviz.problems.cases import Expected
from gridviz.processes.allowances import Limits

_SIDES = (2, 3, 3, 4, 4, 5, 5, 6, 7, 8)
_MOST_PAST_LAPS = 24
"""The cells swum beyond whole laps. Right programs swim those one by one, so more would be slow."""


def generate(rng: Chance) -> Case:
    """Three sharks seldom meet by chance, so meetings are planned, and the rest strewn about."""
    sides = _SIDES if rng.random() < 0.98 else range(9, 31)
    rows, columns = rng.size("rows", rng.choice(sides)), rng.size("columns", rng.choice(sides))
    usual = rng.randint(1, rng.choice((4, 8, 8, 30)))
    count = rng.size("M", min(usual + 2 * (rng.random() < 0.8), rows * columns))
    if count > rows * columns:
        rows, columns = ceil(count / MAX_SIDE), MAX_SIDE
    sea = Fishing(Case(rows, columns, ()))
    for _ in range(rng.choice((0, 1, 1, 1, 2, 2))):
        _plan_meeting(rng, sea, min(rng.choice((3, 3, 3, 3, 4)), count - len(sea.sharks)))
    free = [cell for cell in all_cells(rows, columns) if cell not in sea.sharks]
    for cell in rng.sample(free, count - len(sea.sharks)):
        sea.sharks[cell] = _shark(rng, sea.case)
    # Sizes and lines are dealt apart from places, so that sharks meet in every order of size,
    # whether a program goes by its list or by the board.
    sizes = rng.sample(range(1, max(count, rng.choice((9, 99, 99, MAX_SIZE))) + 1), count)
    placed = zip(rng.sample(list(sea.sharks.items()), count), sizes, strict=True)
    return Case(rows, columns, tuple(Entry(c, s.speed, s.heading, z) for (c, s), z in placed))


def _shark(rng: Chance, case: Case) -> Shark:
    """A random shark, with no size yet. Some swim whole laps first."""
    heading = rng.choice(list(Heading))
    lap = 2 * ((case.rows if heading in (UP, DOWN) else case.columns) - 1)
    laps = rng.choice((0, 0, 0, 1, 2, rng.randint(0, MAX_SPEED // lap)))
    return Shark(min(laps * lap + rng.randrange(min(lap, _MOST_PAST_LAPS)), MAX_SPEED), heading, 0)


def _plan_meeting(rng: Chance, sea: Fishing, count: int) -> None:
    """Swims sharks back from a cell that the angler has yet to reach, so that the meal matters."""
    rows, columns = sea.size()
    swims = min(rng.choice((1, 1, 1, 2, 3)), columns - 1)
    target = rng.randint(1, rows), rng.randint(swims + 1, columns)
    wanted = len(sea.sharks) + count
    for _ in range(10 * count):
        cell, shark, in_reach = target, _shark(rng, sea.case), False
        for column in range(swims, 0, -1):
            cell, shark = sea.swum(cell, shark)
            in_reach |= cell[1] == column
        if len(sea.sharks) < wanted and not in_reach:
            sea.sharks.setdefault(cell, shark._replace(heading=OPPOSITE[shark.heading]))


def built_in() -> Iterator[Case]:
    # Three meet on (2,3) and then part, so that the angler would get any that was wrongly left.
    trio = (((1, 3), 1, DOWN), ((2, 2), 1, RIGHT), ((2, 3), 0, UP))
    for sizes in permutations((1, 2, 4)):
        yield Case(3, 5, tuple(Entry(*s, size) for s, size in zip(trio, sizes, strict=True)))
    # Full boards, with speeds of every kind.
    for seed, (rows, columns) in enumerate([(2, 2), (2, 7), (7, 3), (4, 6), (5, 8), (6, 5)]):
        rng, cells = Chance(seed), all_cells(rows, columns)
        rng.shuffle(cells)
        sizes = tuple(rng.sample(range(1, 100), len(cells)))
        sharks = (
            Entry(cell, rng.randint(0, 20), rng.choice(list(Heading)), size)
            for cell, size in zip(cells, sizes, strict=True)
        )
        yield Case(rows, columns, tuple(sharks))
    # The highest speed from each corner, into the wall and away from it.
    corners = list(product((1, MAX_SIDE), (1, MAX_SIDE)))
    for heading in Heading:
        fastest = (Entry(c, MAX_SPEED, heading, MAX_SIZE - n) for n, c in enumerate(corners))
        yield Case(MAX_SIDE, MAX_SIDE, tuple(fastest))
    yield _shoal(1, laps=0)


def _shoal(rows: int, laps: int) -> Case:
    """Sharks that swim whole laps, so none is ever eaten. That is slow only if done cell by cell.

    The angler gets the hundred biggest, which is the highest answer there is.
    """
    shoal = enumerate(all_cells(rows, MAX_SIDE))
    lappers = (
        Entry(c, 2 * laps * (MAX_SIDE - 1), (LEFT, DOWN)[n % 2], MAX_SIZE - n) for n, c in shoal
    )
    return Case(MAX_SIDE, MAX_SIDE, tuple(lappers))


def heaviest() -> Iterator[tuple[Case, Expected]]:
    """A shark on every cell of the largest board, none of which is ever eaten."""
    yield _shoal(MAX_SIDE, laps=1), Expected(995_050, 100)


PROBLEM = exam(
    Fishing,
    generate,
    limits=Limits(seconds=1, megabytes=512),
    built_in=built_in,
    slowest=heaviest,
)
