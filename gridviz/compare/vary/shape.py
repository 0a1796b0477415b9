"""All that the samples tell about a case, given its layout; and new cases like them."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from random import Random

from gridviz.compare.vary.boxes import Boxes, learn_boxes
from gridviz.compare.vary.columns import (
    is_numeric,
    learn_column,
    learn_limits,
    learn_order,
    learn_rows,
    learn_serial,
)
from gridviz.compare.vary.graphs import Connected, learn_graph
from gridviz.compare.vary.grids import learn_grid
from gridviz.compare.vary.guarantee import Guarantee
from gridviz.compare.vary.layout import Block, Column, Dimension, InputLayout, Rows, Tables
from gridviz.compare.vary.positions import Bounds, Positions, learn_positions, learn_rectangles
from gridviz.compare.vary.tallies import learn_tallies
from gridviz.compare.vary.values import Domain, Length

_ATTEMPTS, _MENDS = 30, 4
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
        self.positions: list[Positions] = []
        self._boxes: list[Boxes] = []
        self._numbers = [
            field
            for number, block in enumerate(layout.blocks)
            for field in self._fields(number)
            if block.kind == "line" and is_numeric(field, cases)
        ]
        """Those that stand alone, outside any table."""
        counts = layout.sizes
        serials = [each for field in self._first_columns() for each in learn_serial(field, cases)]
        placed = {each.field for each in serials}
        graphs = self._learn_graphs(placed)
        placed |= {field for graph in graphs for field in (graph.tail, graph.head)}
        self._learn_positions(counts | placed | {graph.vertices for graph in graphs})
        placed |= {field for each in self.positions for field in (each.row, each.column)}
        placed |= {field for each in self._boxes for field in (each.height, each.width)}
        self.sizes = self._learn_sizes(counts, [graph.vertices for graph in graphs])
        self._numbers = [field for field in self._numbers if field not in placed]
        self.guarantees += serials
        for number, block in enumerate(layout.blocks):
            if block.kind == "grid":
                self.cells[number], kept = learn_grid(number, block.rows == block.columns, cases)
                self.guarantees += kept
            else:
                fields = self._fields(number)
                self._learn_fields(block, fields, set(fields) - placed - self.sizes.keys())
        self._learn_tables()
        self.guarantees += [*graphs, *self.positions, *learn_rectangles(self.positions, cases)]
        self.guarantees += self._boxes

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
            for _ in range(_MENDS):  # To keep one may undo another.
                if not (broken := [each for each in self.guarantees if not each.holds(case)]):
                    return case
                for guarantee in broken:
                    guarantee.keep(case, rng)
        return rng.choice(self._cases)

    def _table(self, number: int, block: Block, case: Tables, rng: Random, scale: float) -> Rows:
        height = block.rows.of(case)
        if block.kind == "grid":
            return self.cells[number].draw_grid(rng, height, block.columns.of(case))
        columns = [
            [self.sizes[field].draw(rng, scale)]
            if field in self.sizes
            else self.domains.get(field, _UNPLACED).draw_list(rng, height)
            for field in self._fields(number)
        ]
        return [list(row) for row in zip(*columns, strict=True)]

    def _fields(self, number: int) -> list[Column]:
        block = self.layout.blocks[number]
        return [Column(number, at) for at in range(block.columns.plus) if block.kind != "grid"]

    def _seen(self, field: Column) -> list[int]:
        return [number for case in self._cases for number in field.numbers(case)]

    def _first_columns(self) -> Iterator[Column]:
        """Those of records that have more than a position, and are not a tree's edges."""
        for number, block in enumerate(self.layout.blocks):
            if block.kind == "records" and block.columns.plus > 2 and not block.rows.plus:
                yield Column(number, 0)

    def _pairs(self, number: int) -> Iterator[tuple[Column, Column]]:
        """A block's neighbouring fields that are both numbers."""
        for pair in pairwise(self._fields(number)):
            if all(is_numeric(field, self._cases) for field in pair):
                yield pair

    def _learn_graphs(self, taken: set[Column]) -> list[Connected]:
        """At most one a block, and none beside a grid, where pairs of numbers are its cells."""
        blocks, found = self.layout.blocks, list[Connected]()
        for number, block in enumerate(blocks):
            if block.kind == "records" and all(each.kind != "grid" for each in blocks):
                before = [field for field in self._numbers if field.block < number]
                pairs = filter(taken.isdisjoint, self._pairs(number))
                graphs = (learn_graph(*pair, before, self._cases) for pair in pairs)
                found += islice(filter(None, graphs), 1)
        return found

    def _learn_positions(self, taken: set[Column]) -> None:
        """Records come first, since they alone can show a board that has no grid."""
        blocks, counts = self.layout.blocks, self.layout.sizes
        for number in sorted(range(len(blocks)), key=lambda at: blocks[at].kind == "line"):
            boards = list(self._boards(number, blocks[number], counts))
            for pair in self._pairs(number):
                if taken.isdisjoint(pair) and (
                    found := learn_positions(*pair, boards, self.positions, self._cases)
                ):
                    self.positions.append(found)
                    taken.update(pair, found.board.rows.factors, found.board.columns.factors)
                    sides = [Column(number, pair[1].column + after) for after in (1, 2)]
                    if (sides[0], sides[1]) in self._pairs(number) and (
                        boxes := learn_boxes(found, sides[0], sides[1], self._cases)
                    ):
                        self._boxes.append(boxes)
                        taken.update(sides)

    def _boards(self, number: int, block: Block, counts: set[Column]) -> Iterator[Bounds]:
        """The grids. Without any, records may be on a board of which only the sides are given."""
        blocks = self.layout.blocks
        grids = [Bounds(b.rows, b.columns, at) for at, b in enumerate(blocks) if b.kind == "grid"]
        yield from grids
        if not grids and number:
            yield from dict.fromkeys(each.board for each in self.positions)
        if not grids and block.kind == "records" and blocks[0].kind == "line":
            free = [field for field in self._fields(0) if field not in counts]
            sides = [Dimension((field,)) for field in free[:2] if is_numeric(field, self._cases)]
            # A count between them, as in `N M K`, says that they are not a pair of sides.
            if len(sides) == 2 and free[1].column == free[0].column + 1:
                yield Bounds(sides[0], sides[1])
            yield from (Bounds(side, side) for side in sides[:1])

    def _learn_sizes(self, counts: set[Column], vertices: list[Column]) -> dict[Column, Length]:
        """The two sides of a board share their limits."""
        boards = [(b.rows, b.columns) for b in self.layout.blocks if b.kind == "grid"]
        boards += [(each.board.rows, each.board.columns) for each in self.positions]
        lengths = sorted({*counts, *vertices})
        sizes = {field: Length.of(self._seen(field), is_side=False) for field in lengths}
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
        limits = self._limits(block)
        for field in sorted(free):
            self.guarantees += learn_limits(field, limits, is_line, cases)

    def _limits(self, block: Block) -> list[Dimension]:
        """What a block's numbers may be unable to exceed.

        A lone number is seen too seldom to be held to more than the sides. A list's own length
        bounds its items only if nothing else could, as in a permutation.
        """
        sides = [field for field, size in self.sizes.items() if size.is_side]
        others = [field for field in self._numbers if field not in block.rows.factors]
        if block.kind == "line":
            first = [field for field in self._numbers[:1] if block != self.layout.blocks[0]]
            return [Dimension((field,)) for field in sides or [*self.sizes, *first]]
        areas = [b.rows for b in self.layout.blocks if len(b.rows.factors) > 1]
        areas += [
            Dimension(b.rows.factors + b.columns.factors)
            for b in self.layout.blocks
            if b.kind == "grid" and b.rows.factors and b.columns.factors
        ]
        return [*(Dimension((field,)) for field in others or self.sizes), *areas]

    def _learn_tables(self) -> None:
        """What holds of a table as a whole."""
        numbers = [f for f in self._numbers if f not in self.sizes or not self.sizes[f].is_side]
        for number, block in enumerate(self.layout.blocks):
            if block.kind in ("grid", "records"):
                self.guarantees += learn_rows(number, self._cases)
            if block.kind == "grid":
                self.guarantees += learn_tallies(number, numbers, self.sizes.keys(), self._cases)


_UNPLACED = Domain.of([-1])
"""For a position, until its guarantee is kept."""
