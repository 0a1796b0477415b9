"""Guarantees about places on a grid, whatever its size: its rim, its corners, its diagonal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product
from random import Random

from gridviz.core.grid import Cell
from gridviz.problems.vary.guarantee import Guarantee, holding
from gridviz.problems.vary.layout import Datum, Tables

Place = Callable[[int, int], Iterable[Cell]]
"""The cells that it has on a grid of this height and width."""

_LEAST_SIDE = 3
"""On a smaller grid, a line is of one kind too often by chance."""


def rim(height: int, width: int) -> Iterable[Cell]:
    return chain(*(side(height, width) for side in _SIDES))


def _diagonal(height: int, width: int) -> Iterable[Cell]:
    return ((at, at) for at in range(min(height, width)))


def _centre(height: int, width: int) -> Iterable[Cell]:
    return [(height // 2, width // 2)]


def _corner(cell: Cell) -> Place:
    return lambda height, width: [cell]


_CORNERS = [_corner((row, column)) for row, column in product((0, -1), repeat=2)]
_SIDES: list[Place] = [
    lambda height, width: product([0], range(width)),
    lambda height, width: product([-1], range(width)),
    lambda height, width: product(range(height), [0]),
    lambda height, width: product(range(height), [-1]),
]


@dataclass(frozen=True)
class Fixed:
    """A place holds one value, as a wall round a room does, or the free cell at a start."""

    block: int
    place: Place
    value: Datum

    def holds(self, case: Tables) -> bool:
        return all(case[self.block][row][column] == self.value for row, column in self._cells(case))

    def keep(self, case: Tables, rng: Random) -> None:
        for row, column in self._cells(case):
            case[self.block][row][column] = self.value

    def _cells(self, case: Tables) -> Iterable[Cell]:
        grid = case[self.block]
        return self.place(len(grid), len(grid[0])) if grid and grid[0] else ()


@dataclass(frozen=True)
class Symmetric:
    """The grid is its own transpose, as a table of distances is."""

    block: int

    def holds(self, case: Tables) -> bool:
        grid = case[self.block]
        return all(grid[a][b] == grid[b][a] for a, b in combinations(range(len(grid)), 2))

    def keep(self, case: Tables, rng: Random) -> None:
        grid = case[self.block]
        for a, b in combinations(range(len(grid)), 2):
            grid[b][a] = grid[a][b]


def learn_places(
    block: int, is_square: bool, meaningful: Callable[[Datum], bool], cases: Sequence[Tables]
) -> Iterator[Guarantee]:
    """The lines of one value; and the single cells, if that value is `meaningful` there."""
    grids = [case[block] for case in cases]
    height, width = len(grids[0]), len(grids[0][0])

    def fixed(places: Iterable[Place]) -> list[Fixed]:
        firsts = ((place, next(iter(place(height, width)))) for place in places)
        return holding((Fixed(block, place, grids[0][r][c]) for place, (r, c) in firsts), cases)

    if any(min(len(grid), len(grid[0])) >= _LEAST_SIDE for grid in grids):
        yield from fixed([*_SIDES, *[_diagonal] * is_square])
        yield from holding([Symmetric(block)] * is_square, cases)
    has_centre = is_square and all(len(grid) % 2 for grid in grids)
    yield from (each for each in fixed(_CORNERS + [_centre] * has_centre) if meaningful(each.value))
