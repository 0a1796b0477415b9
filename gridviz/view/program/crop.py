"""Widens the boards that are cut to their cells in use, so that they hold what stands on them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gridviz.core.grid import Cell
from gridviz.trace.boards import Board
from gridviz.trace.grids import LARGEST_SPARSE, Extent, extent_of
from gridviz.view.program.meanings import Meanings


def holding(extent: Extent, board: Board, cells: Iterable[Cell]) -> Extent:
    """An extent of the board with these cells too, but for any that it could never have."""
    reach = LARGEST_SPARSE // 2
    most = Extent(
        *(
            range(0 if board.is_oversized else axis.stop - reach, axis.start + reach)
            for axis in extent
        )
    )
    return extent.union(extent_of(filter(most.holds, cells)))


def widened(boards: Sequence[Board], meanings: Meanings) -> list[Board]:
    """The boards, with room for the records, lists and movers of the sampled steps."""
    if not meanings.is_cropped:
        return list(boards)
    (first, _), *later = meanings.level.snapshots
    # At first, a mover may be a spent counter.
    cells = {cell for each in meanings.found_lists for cell in each.cells(first)}
    cells.update(*(meanings.occupied(state) for state, _ in later))
    in_space = {p.board for s in meanings.sheets if meanings.is_in_space(s) for p in s.parts}
    extents = {board: holding(board.extent, board, cells) for board in in_space}
    return [
        replace(board, extent=extents[board])
        if extents.get(board, board.extent) != board.extent
        else board
        for board in boards
    ]
