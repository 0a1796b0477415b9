"""What a run shows of its boards and movers beyond their values: walls, and headings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

from gridviz.core.grid import Cell, Heading
from gridviz.trace import walls
from gridviz.trace.boards import Board, Snapshot
from gridviz.trace.cell_lists import CellList
from gridviz.trace.facing import Facing, find_facing, last_move, walks
from gridviz.trace.grids import NOWHERE, HeldGrid
from gridviz.trace.level import Level
from gridviz.trace.list_finding import borne_out
from gridviz.trace.movers import Mover
from gridviz.trace.state import SCALARS, Plain, ProgramState
from gridviz.trace.tuning import DRAW
from gridviz.view.program.colours import label
from gridviz.view.program.sheets import BoardLayer

_STEPS_STANDING = 12
"""For so long after a move, a mover still faces the way that it went."""


@dataclass(frozen=True, eq=False)
class Terrain:
    """A board that has walls, as it was at the start."""

    sheet: BoardLayer
    grid: HeldGrid
    walls: frozenset[Plain]
    is_bare: bool
    """Whether it never changes, and tells only walls from the rest."""

    def look(self, value: Plain) -> str:
        return "wall" if type(value) in SCALARS and value in self.walls else ""


@dataclass(eq=False)
class Meanings:
    """Learned from the main steps, and good for the finer ones too."""

    level: Level
    sheets: Sequence[BoardLayer]
    movers: Sequence[Mover]
    found_lists: Sequence[CellList]
    texts: walls.Texts

    def __post_init__(self) -> None:
        self._action = cache(self._find_action)
        self.at_start = cache(self._at_start)

    def _at_start(self, sheet: BoardLayer) -> HeldGrid | None:
        return sheet.grid(self.level.snapshots[0])

    @cached_property
    def lists(self) -> dict[CellList, CellList]:
        """For each list, itself with only such headings as its records' moves bear out."""
        return {each: borne_out(each, self._trail) for each in self.found_lists if each.direction}

    @cached_property
    def facings(self) -> dict[Mover, Facing]:
        facts = self.level.recording.facts
        found = ((mover, find_facing(facts, mover, self._trail)) for mover in self.movers)
        return {mover: facing for mover, facing in found if facing}

    @cached_property
    def piece_width(self) -> int:
        """The room that a record's value takes."""
        return max(
            (
                len(label(piece.value))
                for each in self.found_lists
                for state, _ in (self.level.snapshots if each.has_pieces else ())
                for piece in each.pieces(state)
            ),
            default=0,
        )

    @cached_property
    def terrain(self) -> Terrain | None:
        """The first board of the main one's space that has walls."""
        snapshots = self.level.snapshots
        later = (*self._trail[1:], *snapshots[1:])  # At first, a mover may be a spent counter.
        start = next((cell for state, _ in later for cell in self.occupied(state)), None)
        if start is None:
            return None
        window = walls.window_round(start)
        parts = (part for sheet in self.sheets for part in sheet.parts if self.is_in_space(sheet))
        boards = {part: list(filter(None, map(part.grid, snapshots))) for part in parts}
        reached = {
            cell for state, _ in later for cell in self.occupied(state) if window.holds(cell)
        }
        # A run may well end with its mover in a wall.
        reached.difference_update(mover.cell(snapshots[-1].state) for mover in self.movers)
        reached.update(*(walls.written(grids, window) for grids in boards.values()))
        for part, grids in boards.items():
            is_flat = part.board.layer_axis is None and not part.board.pieces
            if (
                is_flat
                and grids
                and (found := walls.find_walls(grids, reached, window, self.texts))
            ):
                is_bare = part.palette.is_fixed and len(part.palette.values - found) <= 1
                return Terrain(part, grids[0], found, is_bare)
        return None

    @cached_property
    def indexes(self) -> set[Board]:
        """The boards that only note where the records are, so that these hide all their values."""
        lists = [each for each in self.found_lists if each.has_pieces]

        def is_covered(sheet: BoardLayer, snapshot: Snapshot) -> bool:
            grid = sheet.grid(snapshot) or HeldGrid([], NOWHERE)
            cells = Counter(cell for each in lists for cell in each.cells(snapshot.state))
            return max(cells.values(), default=1) == 1 and all(
                c in cells or not sheet.palette.label(grid.at(c)) for c in product(*grid.extent)
            )

        sheets = [sheet for sheet in self.sheets if lists and self.is_in_space(sheet)]
        snapshots = self.level.snapshots[1:]
        return {
            s.board
            for s in sheets
            if not (s.joined or s.palette.is_fixed)
            and all(is_covered(s, each) for each in snapshots)
        }

    @cached_property
    def is_cropped(self) -> bool:
        """Whether no grid tells where the main board ends, so that it is cut to what is in use."""

        def is_whole(part: BoardLayer) -> bool:
            grid = next(filter(None, map(part.grid, self.level.snapshots[::-1])))
            if grid.is_sparse:
                return part.palette.is_fixed and None not in grid.values()
            return not part.board.is_oversized

        parts = (part for sheet in self.sheets if self.is_in_space(sheet) for part in sheet.parts)
        return bool(self.sheets) and not any(map(is_whole, parts))

    def occupied(self, state: ProgramState) -> Iterator[Cell]:
        """The cells of the movers and the lists."""
        yield from filter(None, (mover.cell(state) for mover in self.movers))
        for each in self.found_lists:
            yield from each.cells(state)

    def last_action(self, sheet: BoardLayer, step: int) -> Cell | None:
        """A cell that changed at about this main step or before it, or else the soonest after."""
        count = len(self.level.snapshots) - 1
        now = min(count, -(-step * count // max(1, self.level.last)))
        stretches = (*range(now, 0, -1), *range(now + 1, count + 1))
        return next(filter(None, (self._action(sheet, each) for each in stretches)), None)

    def _find_action(self, sheet: BoardLayer, stretch: int) -> Cell | None:
        if sheet.palette.is_fixed:
            return None
        before, now = map(sheet.grid, self.level.snapshots[stretch - 1 : stretch + 1])
        cells = now.changes_from(before) if now and before else []
        return cells[len(cells) // 2] if cells else None

    def is_in_space(self, sheet: BoardLayer) -> bool:
        """Whether its cells are those of the main board."""
        return sheet.extent.is_like(self.sheets[0].extent)

    def is_drawn_over(self, sheet: BoardLayer) -> bool:
        """Whether the other boards show all that it has: a maze's walls, or a table's records."""
        if self.terrain and self.terrain.is_bare and sheet is self.terrain.sheet:
            return True
        is_listed = any(each.path in sheet.board.paths.values() for each in self.found_lists)
        return is_listed and not self.is_in_space(sheet)

    def is_walker(self, mover: Mover) -> bool:
        return mover in self._walkers or mover in self.facings

    def heading(self, mover: Mover, level: Level, step: int, now: ProgramState) -> Heading | None:
        """By its direction variable, or else the way that it last went."""
        if mover in self.facings:
            return self.facings[mover].heading(now)
        earlier = range(step)[::-1][: min(_STEPS_STANDING, len(self._trail))]
        for before in (level.snapshot(at).state for at in earlier if self.is_walker(mover)):
            if mover.cell(before) != mover.cell(now):
                return last_move(mover, before, now)
        return None

    @cached_property
    def _walkers(self) -> list[Mover]:
        return [mover for mover in self.movers if walks(mover, self._trail)]

    @cached_property
    def _trail(self) -> list[Snapshot]:
        """The first steps, one after another."""
        level, recording = self.level, self.level.recording
        # Decoded, a step takes about ten times the bytes that it is written in.
        cost = max(level.snapshots[-1].state.weight, 10 * recording.size // (level.last + 1))
        count = min(DRAW.trail_steps, DRAW.trail_bytes // max(1, cost), level.last)
        return [level.snapshot(step) for step in range(count + 1)]
