"""Guarantees that a grid's cells are numbered, each number once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

from gridviz.problems.vary.guarantee import Guarantee, holding
from gridviz.problems.vary.layout import Datum, Tables
from gridviz.problems.vary.values import Domain

_LEAST_NUMBERED = 4


@dataclass(frozen=True)
class Numbered:
    """The cells that are not `blank` count up from `first`, in any order."""

    block: int
    first: int
    blank: Datum | None = None

    def holds(self, case: Tables) -> bool:
        cells = [cell for cell in chain(*case[self.block]) if cell != self.blank]
        return set(cells) == set(range(self.first, self.first + len(cells)))

    def keep(self, case: Tables, rng: Random) -> None:
        grid = case[self.block]
        cells = [
            (r, c) for r, row in enumerate(grid) for c, each in enumerate(row) if each != self.blank
        ]
        rng.shuffle(cells)
        for number, (row, column) in enumerate(cells, self.first):
            grid[row][column] = number


@dataclass(frozen=True)
class Paired:
    """Each cell takes two columns: its own number, from 1, and then some other value."""

    block: int
    seconds: Domain

    def holds(self, case: Tables) -> bool:
        cells = list(chain(*case[self.block]))
        is_numbered = set(cells[::2]) == set(range(1, len(cells) // 2 + 1))
        return is_numbered and all(value in self.seconds.allowed for value in cells[1::2])

    def keep(self, case: Tables, rng: Random) -> None:
        count = sum(map(len, case[self.block])) // 2
        pairs = zip(
            rng.sample(range(1, count + 1), count), self.seconds.draw(rng, count), strict=True
        )
        values = chain(*pairs)
        for row in case[self.block]:
            row[:] = [next(values, old) for old in row]


def learn_numbering(block: int, cases: Sequence[Tables]) -> list[Guarantee]:
    """The one way in which the cells are numbered, if they are."""
    lists = [[cell for cell in chain(*case[block]) if cell] for case in cases]
    # Whoever makes up a sample may well just count, so the numbers have to be out of order.
    if not any(len(cells) >= _LEAST_NUMBERED and cells[:3] != [1, 2, 3] for cells in lists):
        return []
    ways: list[Guarantee] = [Numbered(block, 0), Numbered(block, 1), Numbered(block, 1, 0)]
    if max(map(len, lists)) > 2 * _LEAST_NUMBERED:
        seconds = [value for case in cases for row in case[block] for value in row[1::2]]
        ways += [Paired(block, Domain.of(seconds))] if seconds else []
    return holding(ways, cases)[:1]
