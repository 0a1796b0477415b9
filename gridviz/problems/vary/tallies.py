"""Guarantees that tie a lone number to what a grid holds."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from gridviz.problems.vary.grids import cells_of, is_map
from gridviz.problems.vary.guarantee import Guarantee, holding
from gridviz.problems.vary.layout import Column, Datum, Tables


@dataclass(frozen=True)
class Tally:
    """A number says how many cells are of a kind, or how many of those to choose."""

    field: Column
    block: int
    value: Datum
    is_exact: bool
    is_size: bool
    instead: Datum
    """The kind from or to which cells are changed, to suit the number."""

    def holds(self, case: Tables) -> bool:
        [number], count = self.field.numbers(case), len(cells_of(case[self.block], self.value))
        return number == count if self.is_exact else number <= count

    def keep(self, case: Tables, rng: Random) -> None:
        if not self.is_size and rng.random() < 0.5:
            self.recount(case)
        if self.holds(case):
            return
        grid = case[self.block]
        lacking = self.field.numbers(case)[0] - len(cells_of(grid, self.value))
        old, new = (self.instead, self.value) if lacking > 0 else (self.value, self.instead)
        cells = cells_of(grid, old)
        for row, column in rng.sample(cells, min(abs(lacking), len(cells))):
            grid[row][column] = new

    def recount(self, case: Tables) -> None:
        """Changes the number to suit the grid, unless it is a size."""
        if not self.is_size and not self.holds(case):
            self.field.put(case, [len(cells_of(case[self.block], self.value))])


@dataclass(frozen=True)
class Ceiling:
    """No cell is greater than a number, as when that counts the colours."""

    field: Column
    block: int

    def holds(self, case: Tables) -> bool:
        return self.greatest(case) <= self.field.numbers(case)[0]

    def keep(self, case: Tables, rng: Random) -> None:
        if not self.holds(case):
            self.field.put(case, [self.greatest(case)])

    def greatest(self, case: Tables) -> int:
        return max((cell for cell in chain(*case[self.block]) if isinstance(cell, int)), default=0)


def learn_tallies(
    block: int, numbers: Sequence[Column], sizes: Set[Column], cases: Sequence[Tables]
) -> Iterator[Guarantee]:
    """What ties each of these numbers to a grid. Some of them are the `sizes` of lists."""
    counts = [Counter(chain(*case[block])) for case in cases]
    kinds = sum(counts, Counter[Datum]())
    # A kind that is never there twice is a marker, which says nothing about any number.
    counted = [
        value for value, _ in kinds.most_common() if any(count[value] > 1 for count in counts)
    ]
    for field in numbers:
        tallies = _tallies(field, block, kinds, counted, field in sizes) if is_map(kinds) else []
        at_most = holding((replace(each, is_exact=False) for each in tallies), cases)
        # A grid has no room to suit a size in every kind at once.
        yield from holding(tallies, cases)[:1] or (at_most[-1:] if field in sizes else at_most)
        ceiling = Ceiling(field, block)
        if field not in sizes and any([ceiling.greatest(c)] == field.numbers(c) for c in cases):
            yield from holding([ceiling], cases)


def _tallies(
    field: Column, block: int, kinds: Counter[Datum], counted: Sequence[Datum], is_size: bool
) -> list[Tally]:
    """An exact one for each kind that is `counted`, if there is another kind."""
    return [
        Tally(field, block, value, True, is_size, instead)
        for value in counted
        for instead in [kind for kind, _ in kinds.most_common(2) if kind != value][:1]
    ]
