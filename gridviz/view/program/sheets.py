"""Which pictures a run's boards make: one for each layer, and one for all the sets of a space."""

from collections.abc import Sequence
from typing import NamedTuple

from gridviz.trace.boards import Board, Snapshot
from gridviz.trace.grids import Extent, HeldGrid
from gridviz.view.program.colours import Members, Palette, sampled


class BoardLayer(NamedTuple):
    """What is drawn as one picture: a board, or one layer of it."""

    board: Board
    layer: int
    palette: Palette
    extent: Extent
    joined: tuple["BoardLayer", ...] = ()
    """For a set, the others that are drawn with it."""

    @property
    def title(self) -> str:
        return self.board.title(self.layer)

    @property
    def parts(self) -> tuple["BoardLayer", ...]:
        return self, *self.joined

    @property
    def heading(self) -> str:
        """What stands over the picture."""
        return ", ".join(part.title for part in self.parts)

    def grid(self, snapshot: Snapshot) -> HeldGrid | None:
        grid = self.board.grid(snapshot)
        return grid and self.board.layer(grid, self.layer)


def sheets_of(boards: Sequence[Board], snapshots: Sequence[Snapshot]) -> list[BoardLayer]:
    groups: list[list[BoardLayer]] = []
    for sheet in (_sheet(b, layer, snapshots) for b in boards for layer in range(b.layers)):
        group = next((group for group in groups if _share_space(group[0], sheet)), None)
        if group is None:
            groups.append([sheet])
        else:
            group.append(sheet)
    return [_joined(group) if len(group) > 1 else group[0] for group in groups]


def _sheet(board: Board, layer: int, snapshots: Sequence[Snapshot]) -> BoardLayer:
    grids = [board.layer(grid, layer) for each in snapshots if (grid := board.grid(each))]
    extent = max((grid.extent for grid in grids), key=lambda e: len(e.rows) * len(e.columns))
    kinds = {box.kind for each in snapshots if (box := each.state.box(board.value(each)))}
    is_fixed = all(grid.rows == grids[0].rows for grid in grids)
    palette = Members(0, is_fixed) if kinds == {"set"} else Palette(map(sampled, grids), is_fixed)
    return BoardLayer(board, layer, palette, extent)


def _share_space(one: BoardLayer, other: BoardLayer) -> bool:
    are_sets = all(each.palette.is_set for each in (one, other))
    return are_sets and one.extent.touches(other.extent)


def _joined(sets: Sequence[BoardLayer]) -> BoardLayer:
    first, *others = (
        each._replace(palette=Members(number, each.palette.is_fixed))
        for number, each in enumerate(sets)
    )
    return first._replace(joined=tuple(others))
