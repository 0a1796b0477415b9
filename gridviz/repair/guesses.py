"""The guesses at an edit that are the same in every language, and what they cost.

A cost tells how unlikely an edit is to undo a slip: 1 for the commonest slips, such as a wrong
operator, and more the more that it makes up. Edits are tried from the cheapest on.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations

from gridviz.repair.likeness import (
    WORD,
    analogies,
    cells,
    likeness,
    names_same_cell,
    shape,
    words,
)

Guesses = Iterator[tuple[float, str]]
"""Statements, each with its cost."""
NamePairs = Collection[tuple[str, str]]
"""Names that stand side by side somewhere, as `x, y` and `[nx][ny]` do."""

PLENTY = 100_000
"""A size or a count of steps that is enough for any case."""
UNREAD_DISCOUNT = 0.8
"""A value that is never read was most likely meant for the statement that is missing."""
DONE_COST = 0.5
"""A statement is seldom missing where its like is already there."""
SET_UP_COST = 0.4
"""Nor is one often missing where the input is read."""
_FARTHEST = 16


def name_cost(old: str, new: str, pairs: NamePairs) -> float:
    """For one variable in place of another."""
    return 1.3 if (old, new) in pairs or (new, old) in pairs else 2.6 - 1.6 * likeness(old, new)


def near_numbers(old: int, row: Iterable[int | None]) -> list[int]:
    """What a number may have been meant to be, if it is not just off by one or in its sign."""
    return [0, old + 2, old - 2, *(new for entry in row if entry for new in (entry, -entry))]


def renamings(
    kinds: Mapping[str, object], pairs: NamePairs, visible: Collection[str]
) -> Iterator[tuple[float, dict[str, str]]]:
    """Two names swapped, or `x, y` for `nx, ny`. `kinds` has the names of some piece of code."""
    for one, other in combinations(kinds, 2):
        if kinds[one] == kinds[other]:
            yield 2.3 - likeness(one, other), {one: other, other: one}
    for old in (pair for pair in pairs if set(pair) <= kinds.keys()):
        for new in (pair for pair in pairs if all(name in visible for name in pair)):
            yield 2.3 - likeness(old[0], new[0]), dict(zip(old, new, strict=True))


def renamed(code: str, names: Mapping[str, str]) -> str:
    return WORD.sub(lambda word: names.get(word[0], word[0]), code)


def partners(pairs: NamePairs) -> dict[str, str]:
    """For each name the other of its pair, as `y` for `x`."""
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


class Neighbours:
    """Where a program uses each name, and which statement it puts next to which line."""

    def __init__(self, distance_cost: float, stranger_cost: float) -> None:
        self._distance_cost = distance_cost
        """For each doubling of the lines to a name's nearest use."""
        self._stranger_cost = stranger_cost
        """For a statement about a cell that the lines beside it do not name."""
        self.uses = defaultdict[str, set[int]](set)
        self._beside = defaultdict[tuple[bool, str], dict[tuple[str, str], None]](dict)
        """By the side and shape of a line: that line, and the statement next to it."""

    def add(self, is_above: bool, line: str, statement: str) -> None:
        self._beside[is_above, shape(line)][line, statement] = None

    def by_analogy(self, is_above: bool, line: str) -> Iterator[tuple[float, str, str]]:
        """Code is often written twice, so what stands by a like line may belong by this one.

        Gives a cost, the statement as adapted to this line, and the statement as it was.
        """
        for mistaken, statement in self._beside[is_above, shape(line)]:
            for cost, text in analogies(mistaken, statement, line):
                yield cost, text, statement

    def strangeness(self, line: int, beside: Sequence[str]) -> Callable[[str], float]:
        """What a statement costs for being out of place under a line, next to the code `beside`."""

        @cache
        def distance(name: str) -> float:
            lines = min((abs(use - line - 0.5) for use in self.uses.get(name, ())), default=0)
            return self._distance_cost * math.log2(min(max(lines, 1), _FARTHEST))

        def cost(statement: str) -> float:
            if any(names_same_cell(statement, code) for code in beside):
                return 0
            # A plain sum would depend on the set's order, and so would the order of the edits.
            far = math.fsum(map(distance, words(statement)))
            return self._stranger_cost * bool(cells(statement)) + far

        return cost
