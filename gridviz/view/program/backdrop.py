"""A board's grounds and values, with its walls, under whatever stands on it."""

from collections.abc import Iterator, Sequence
from functools import cache

from gridviz.core.grid import Cell
from gridviz.core.language import printable, say
from gridviz.core.scene import Key, Swatch
from gridviz.trace.grids import Extent, HeldGrid
from gridviz.view.program.crop import holding
from gridviz.view.program.recorded_run import RecordedRun
from gridviz.view.program.rows import LazyRows, Look, looks
from gridviz.view.program.sheets import BoardLayer

_Row = tuple[tuple[str, ...], tuple[str, ...]]
"""Its grounds, and its labels."""


class Backdrop:
    def __init__(self, recorded: RecordedRun, sheet: BoardLayer, step: int) -> None:
        self._sheet = sheet
        grids = ((part, recorded.grid(part, step)) for part in sheet.parts)
        self._grids = [(part, grid) for part, grid in grids if grid and all(grid.extent)]
        extent = self._grids[0][1].extent if self._grids else sheet.extent
        for _, grid in self._grids:
            extent = extent.union(grid.extent)
        meanings = self._meanings = recorded.meanings
        is_in_space = meanings.is_in_space(sheet)
        if is_in_space and meanings.is_cropped:
            state = recorded.snapshot(step).state
            cells = [cell for each in recorded.lists for cell in each.cells(state)]
            cells += filter(None, (recorded.place(mover, step) for mover in meanings.movers))
            extent = holding(extent, sheet.board, cells)
        self.extent = extent if all(extent) else Extent(range(1), range(1))
        terrain = meanings.terrain if is_in_space and recorded.is_set_up(step) else None
        self._terrain = terrain if terrain and recorded.grid(terrain.sheet, step) else None
        row, rows = cache(self._row), self.extent.rows
        self.ground = LazyRows(len(rows), lambda index: row(rows[index])[0])
        self.labels = LazyRows(len(rows), lambda index: row(rows[index])[1])

    def text(self, cell: Cell) -> str:
        """A cell's label, which is empty if it holds nothing."""
        texts = (part.palette.label(grid.at(cell)) for part, grid in self._grids)
        return next(filter(None, texts), "")

    def keys(self) -> Iterator[Key]:
        terrain = self._terrain
        if terrain:
            values = ", ".join(sorted(map(str, terrain.walls)))
            name = terrain.sheet.title
            if not terrain.sheet.palette.is_set:
                # A number may mean something else on the next board.
                is_text = all(type(value) is str for value in terrain.walls)
                name = values if is_text else f"{name} = {values}"
            yield Key(say("wall ({what})", what=printable(name)), (Swatch("wall"),))
        for part in self._sheet.parts:
            walls = terrain.walls if terrain and part.board is terrain.sheet.board else frozenset()
            if not (walls and part.palette.is_set):
                yield from part.palette.keys(printable(part.title), walls)

    def _row(self, number: int) -> _Row:
        width = len(self.extent.columns)
        grounds, labels = ["floor"] * width, [""] * width
        at_start = [""] * width
        for part, grid in self._grids[::-1]:
            texts = self._looks(part.palette.label, grid, number)
            colours = self._looks(part.palette.ground, grid, number)
            for at, text in enumerate(texts):
                if text:
                    grounds[at], labels[at] = colours[at], text
            if self._terrain and (first := self._meanings.at_start(part)):
                firsts = self._looks(part.palette.label, first, number)
                at_start = [new or old for new, old in zip(firsts, at_start, strict=True)]
        if terrain := self._terrain:
            was = self._looks(terrain.sheet.palette.label, terrain.grid, number)
            # A wall never hides what the program has written there since the start.
            for at, wall in enumerate(self._looks(terrain.look, terrain.grid, number)):
                if wall and labels[at] in ("", was[at], at_start[at]):
                    grounds[at], labels[at] = wall, ""
        return tuple(grounds), tuple(labels)

    def _looks(self, look: Look, grid: HeldGrid, number: int) -> Sequence[str]:
        """One for each column of the picture. It is empty where the grid has no such cell."""
        columns = self.extent.columns
        part = grid.within(Extent(range(number, number + 1), columns))
        found = looks(look, part.rows[0]) if part.rows else ()
        before = part.extent.columns.start - columns.start if found else 0
        return (*[""] * before, *found, *[""] * (len(columns) - before - len(found)))
