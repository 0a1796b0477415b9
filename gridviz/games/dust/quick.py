"""Goodbye Dust with its spreading done a row at a time, which the largest cases need.

It gives the frames that the plain rules give, as a test checks.
"""

from gridviz.core.grid import board_of
from gridviz.games.dust.rules import PURIFIER, Dust


class QuickDust(Dust):
    def start(self) -> None:
        super().start()
        self.neighbours = board_of(*self.size(), lambda cell: len(self.open_sides(cell)))

    def spread(self) -> None:
        fifths = [[amount // 5 if amount > 0 else 0 for amount in row] for row in self.dust]
        edge = [0] * len(fifths[0])
        rows = zip(self.dust, self.neighbours, [edge, *fifths], fifths, [*fifths[1:], edge])  # noqa: B905
        self.dust = [
            [
                amount - count * fifth + up + down + left + right
                for amount, count, fifth, up, down, left, right in zip(
                    row, counts, own, above, below, [0, *own[:-1]], [*own[1:], 0], strict=True
                )
            ]
            for row, counts, above, own, below in rows
        ]
        for row, _ in self.case.purifier:
            self.dust[row - 1][0] = PURIFIER
