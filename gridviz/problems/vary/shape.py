"""All that the samples tell about a case, and new cases like them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from gridviz.problems.sizes import Size
from gridviz.problems.vary.guarantee import Guarantee
from gridviz.problems.vary.layout import Block, Column, Datum, InputLayout, Rows, Tables
from gridviz.problems.vary.positions import Positions
from gridviz.problems.vary.values import Domain, Length

_ATTEMPTS, _MENDS = 30, 4
_MOST_CASES = 3
_UNPLACED = Domain.of([-1])
"""For a field that a guarantee fills in, such as a position."""


@dataclass
class InputShape:
    layout: InputLayout
    samples: Sequence[Tables]
    sizes: dict[Column, Length] = field(default_factory=dict)
    cells: dict[int, Domain] = field(default_factory=dict)
    """For each grid."""
    unseen: dict[int, Datum] = field(default_factory=dict)
    """For a grid that is all one kind in the samples, the kind that is guessed to go with it."""
    domains: dict[Column, Domain] = field(default_factory=dict)
    """For each field that is neither a size nor filled in by a guarantee."""
    positions: list[Positions] = field(default_factory=list)
    guarantees: list[Guarantee] = field(default_factory=list)
    """In the order in which to keep them."""

    def vary(self, rng: Random) -> str:
        count = rng.randint(1, _MOST_CASES) if self.layout.has_several else 1
        return self.layout.write([self.draw(rng) or rng.choice(self.samples) for _ in range(count)])

    def size_of(self, case: Tables) -> Size | None:
        """That of its first board or its longest list, whichever varies. None with neither."""
        grids = (block for block in self.layout.blocks if block.kind == "grid")
        boards = [(each.rows, each.columns) for each in grids]
        boards += [(each.board.rows, each.board.columns) for each in self.positions]
        lengths = [length for each in self.sizes for length in each.numbers(case)]
        if lengths:
            boards = [(rows, columns) for rows, columns in boards if rows.factors + columns.factors]
        if boards:
            return Size("board", tuple(side.of(case) for side in boards[0]))
        return Size("items", (max(lengths),)) if lengths else None

    def draw(self, rng: Random, attempts: int = _ATTEMPTS) -> Tables | None:
        """A case that keeps every guarantee. None if so many attempts bring none."""
        for _ in range(attempts):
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
        return None

    def _table(self, number: int, block: Block, case: Tables, rng: Random, scale: float) -> Rows:
        height = block.rows.of(case)
        if block.kind == "grid":
            return self.cells[number].draw_grid(rng, height, block.columns.of(case))
        columns = [
            [self.sizes[each].draw(rng, scale)]
            if each in self.sizes
            else self.domains.get(each, _UNPLACED).draw_list(rng, height)
            for each in self.layout.fields(number)
        ]
        return [list(row) for row in zip(*columns, strict=True)]
