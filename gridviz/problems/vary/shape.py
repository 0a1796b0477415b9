"""All that the samples tell about a case, and new cases like them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from gridviz.problems.vary.guarantee import Guarantee
from gridviz.problems.vary.layout import Block, Column, InputLayout, Rows, Tables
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
    domains: dict[Column, Domain] = field(default_factory=dict)
    """For each field that is neither a size nor filled in by a guarantee."""
    positions: list[Positions] = field(default_factory=list)
    guarantees: list[Guarantee] = field(default_factory=list)
    """In the order in which to keep them."""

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
        return rng.choice(self.samples)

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
