"""All that the samples tell about a case, given its layout; and new cases like them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from gridviz.compare.vary.columns import is_numeric, learn_column, learn_limits, learn_order
from gridviz.compare.vary.grids import learn_grid
from gridviz.compare.vary.guarantee import Guarantee
from gridviz.compare.vary.layout import Block, Column, Dimension, InputLayout, Rows, Tables
from gridviz.compare.vary.positions import Bounds, Positions, learn_positions
from gridviz.compare.vary.values import Domain, Length

_ATTEMPTS = 30
_MOST_CASES = 3


class InputShape:
    def __init__(self, layout: InputLayout, cases: Sequence[Tables]) -> None:
        self.layout = layout
        self._cases = cases
        self.cells: dict[int, Domain] = {}
        """For each grid."""
        self.domains: dict[Column, Domain] = {}
        """For each field that is neither a size nor part of a position."""
        self.guarantees: list[Guarantee] = []
        counts = {
            field for block in layout.blocks for field in block.rows.factors + block.columns.factors
        }
        self.positions = self._learn_positions(counts)
        self.sizes = self._learn_sizes(counts)
        placed = {field for each in self.positions for field in (each.row, each.column)}
        for number, block in enumerate(layout.blocks):
            if block.kind == "grid":
                self.cells[number], kept = learn_grid(number, cases)
                self.guarantees += kept
            else:
                fields = self._fields(number)
                self._learn_fields(block, fields, set(fields) - placed - self.sizes.keys())
        self.guarantees += self.positions

    def vary(self, rng: Random) -> str:
        count = rng.randint(1, _MOST_CASES) if self.layout.has_several else 1
        return self.layout.write([self._case(rng) for _ in range(count)])

    def _case(self, rng: Random) -> Tables:
        for _ in range(_ATTEMPTS):
            case: Tables = []
            scale = rng.random()
            for number, block in enumerate(self.layout.blocks):
                case.append(self._table(number, block, case, rng, scale))
            for guarantee in self.guarantees:
                guarantee.keep(case, rng)
            if all(guarantee.holds(case) for guarantee in self.guarantees):
                return case
        return rng.choice(self._cases)

    def _table(self, number: int, block: Block, case: Tables, rng: Random, scale: float) -> Rows:
        height = block.rows.of(case)
        if block.kind == "grid":
            return self.cells[number].draw_grid(rng, height, block.columns.of(case))
        columns = [
            [self.sizes[field].draw(rng, scale)]
            if field in self.sizes
            else self.domains.get(field, _UNPLACED).draw(rng, height)
            for field in self._fields(number)
        ]
        return [list(row) for row in zip(*columns, strict=True)]

    def _fields(self, number: int) -> list[Column]:
        block = self.layout.blocks[number]
        return [Column(number, at) for at in range(block.columns.plus) if block.kind != "grid"]

    def _seen(self, field: Column) -> list[int]:
        return [number for case in self._cases for number in field.numbers(case)]

    def _learn_positions(self, counts: set[Column]) -> list[Positions]:
        found: list[Positions] = []
        taken = set(counts)
        for number, block in enumerate(self.layout.blocks):
            boards = list(self._boards(number, block, counts))
            for pair in pairwise(self._fields(number)):
                if (
                    taken.isdisjoint(pair)
                    and all(is_numeric(field, self._cases) for field in pair)
                    and (positions := learn_positions(*pair, boards, self._cases))
                ):
                    found.append(positions)
                    taken.update(pair)
        return found

    def _boards(self, number: int, block: Block, counts: set[Column]) -> Iterator[Bounds]:
        """The grids. Without any, records may be on a board of which only the sides are given."""
        blocks = self.layout.blocks
        grids = [Bounds(b.rows, b.columns, at) for at, b in enumerate(blocks) if b.kind == "grid"]
        yield from grids
        if not grids and block.kind == "records" and blocks[0].kind == "line":
            free = [field for field in self._fields(0) if field not in counts]
            sides = [Dimension((field,)) for field in free[:2] if is_numeric(field, self._cases)]
            # A count between them, as in `N M K`, says that they are not a pair of sides.
            if len(sides) == 2 and free[1].column == free[0].column + 1:
                yield Bounds(sides[0], sides[1])
            yield from (Bounds(side, side) for side in sides[:1])

    def _learn_sizes(self, counts: set[Column]) -> dict[Column, Length]:
        """The two sides of a board share their limits."""
        boards = [(b.rows, b.columns) for b in self.layout.blocks if b.kind == "grid"]
        boards += [(each.board.rows, each.board.columns) for each in self.positions]
        sizes = {field: Length.of(self._seen(field), is_side=False) for field in sorted(counts)}
        for rows, columns in boards:
            sides = rows.factors + columns.factors
            for side in sides:
                # A third factor counts layers, of which there may be fewer.
                alike = sides if len(sides) == 2 else (side,)
                seen = [number for each in alike for number in self._seen(each)]
                sizes[side] = Length.of_exponent(seen) if rows.is_power else Length.of(seen, True)
        return sizes

    def _learn_fields(self, block: Block, fields: Sequence[Column], free: set[Column]) -> None:
        cases, is_line = self._cases, block.kind == "line"
        for field in sorted(free):
            if is_line:
                self.domains[field] = Domain.around([field.values(case)[0] for case in cases])
            else:
                self.domains[field], kept = learn_column(field, cases)
                self.guarantees += kept
        for low, high in reversed(list(pairwise(fields))):
            if low in free and high in free:
                self.guarantees += learn_order(low, high, is_line, cases)
        # A list's own length bounds its items only if nothing else could, as in a permutation.
        sides = [field for field, size in self.sizes.items() if size.is_side]
        others = [field for field in self.sizes if field not in block.rows.factors]
        for field in sorted(free):
            self.guarantees += learn_limits(field, sides or others or self.sizes, is_line, cases)


_UNPLACED = Domain.of([-1])
"""For a position, until its guarantee is kept."""
