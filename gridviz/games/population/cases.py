"""The cases that programs for Population Movement are tested on."""

from collections.abc import Iterator
from random import Random

from gridviz.core.grid import Cell, board_of
from gridviz.games.base.exam import Chance, exam, stored_cases
from gridviz.games.population import mistakes  # noqa: F401 (importing them registers them)
from gridviz.games.population.rules import MAX_DAYS, MAX_PEOPLE, MAX_SIZE, Case, Population, sides
from gridviz.problems.cases import Expected
from gridviz.processes.allowances import Limits

_SIZES = (2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7)


def generate(rng: Chance) -> Case:
    """Random numbers link everything or nothing, and settle in a day. So they are chosen to suit L
    and R, and the longest game of a few is taken.
    """
    size = rng.size("N", rng.choice(_SIZES) if rng.random() < 0.99 else rng.randint(8, 16))
    low = rng.size("low", rng.randint(1, rng.choice((2, 5, 15, 60))))
    high = rng.size("high", min(MAX_PEOPLE, low + rng.randint(0, rng.choice((1, 4, low, 99)))))
    while True:
        drafts = [_draft(rng, size, min(low, high), high) for _ in range(rng.choice((1, 2, 3)))]
        days = list(map(Population.solve, drafts))
        if (longest := max(map(int, days))) <= MAX_DAYS:
            return drafts[days.index(longest)]


def _draft(rng: Random, size: int, low: int, high: int) -> Case:
    """Numbers on the scale of L and R, often just linked or just not linked to a neighbour."""
    spread = min(MAX_PEOPLE, rng.choice((2 * low, low + high, 3 * high)) + 1)
    least = rng.choice((0, MAX_PEOPLE - spread, rng.randint(0, MAX_PEOPLE - spread)))
    borderline, people = rng.choice((0, 0.3, 0.7)), dict[Cell, int]()
    for cell, around in sides(size).items():
        people[cell] = rng.randint(least, least + spread)
        if cell != (1, 1) and rng.random() < borderline:
            beside = people[rng.choice([side for side in around if side < cell])]
            near = beside + rng.choice((-1, 1)) * rng.choice((low - 1, low, high, high + 1))
            if 0 <= near <= MAX_PEOPLE:
                people[cell] = near
    return _case(size, low, high, people)


def relay(size: int, rng: Random) -> Case:
    """A game of N * N - 1 days: one link a day, each opened by the last, winding down the rows.

    Cells get their numbers along that path, by backtracking, so that no other link ever opens.
    """
    linked, lines = range(20, 24), range(1, size + 1)
    path = [(row, column) for row in lines for column in lines[:: 1 if row % 2 else -1]]
    turns = {cell: turn for turn, cell in enumerate(path)}
    earlier = [[turns[s] for s in sides(size)[cell] if turns[s] < turns[cell]] for cell in path]
    # The cell at `turn` holds values[turn], then means[turn], and means[turn + 1] for good.
    values, means = [50], [50]

    def fits(value: int) -> bool:
        turn, mean = len(values), (means[-1] + value) // 2
        above = [at for at in earlier[turn] if at != turn - 1]
        gaps = [value - values[-1]] * (turn > 1)
        gaps += [value - held for at in above for held in (values[at], *means[at : at + 2])]
        gaps += [mean - means[at + 1] for at in above + earlier[turn - 1]]
        return 0 <= value <= MAX_PEOPLE and not any(abs(gap) in linked for gap in gaps)

    while len(values) < len(path):
        options = [means[-1] + sign * gap for gap in linked for sign in (-1, 1)]
        if options := list(filter(fits, options)):
            values.append(rng.choice(options))
            means.append((means[-1] + values[-1]) // 2)
        else:
            kept = max(1, len(values) - rng.randint(1, size))
            del values[kept:], means[kept:]
    return _case(size, linked[0], linked[-1], dict(zip(path, values, strict=True)))


def _case(size: int, low: int, high: int, people: dict[Cell, int]) -> Case:
    return Case(low, high, board_of(size, size, people.__getitem__))


def built_in() -> Iterator[Case]:
    """The stored cases, then the extremes of groups and of days."""
    yield from stored_cases(Case)
    size, cells = MAX_SIZE, sides(MAX_SIZE)
    # One group of every cell: the deepest recursion and the greatest sum. Then the most groups.
    yield _case(size, 1, 1, {(r, c): MAX_PEOPLE - (r + c) % 2 for r, c in cells})
    yield _case(size, 2, 2, {(r, c): 20 * ((r + (c - 1) // 2) % 2) + c % 2 * 2 for r, c in cells})
    # Many days. All 2,000 take a right program in Python seconds, and are left to `heaviest`.
    yield relay(4, Random(0))
    yield relay(17, Random(0))


def heaviest() -> Iterator[tuple[Case, Expected]]:
    """The most days on the largest board. The relay is cut where its next day would be."""
    whole = relay(MAX_SIZE, Random(0))
    people = {(r, c): whole.people[r - 1][c - 1] for r, c in sides(MAX_SIZE)} | {(41, 2): 0}
    yield _case(MAX_SIZE, whole.low, whole.high, people), Expected(MAX_DAYS, MAX_DAYS + 1)


PROBLEM = exam(
    Population,
    generate,
    limits=Limits(seconds=2, megabytes=512),
    built_in=built_in,
    slowest=heaviest,
)
