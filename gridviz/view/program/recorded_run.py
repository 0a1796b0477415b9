"""A run as it is shown at one level of detail: its boards, movers and notes, step by step."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.grid import Cell
from gridviz.core.language import printable, say
from gridviz.languages.facts import GLOBAL, Facts, VariablePath
from gridviz.trace import notes
from gridviz.trace.board_ranking import find_boards, paths_by_name
from gridviz.trace.boards import Board, Snapshot
from gridviz.trace.cell_history import history
from gridviz.trace.cell_lists import CellList
from gridviz.trace.counters import Counters
from gridviz.trace.grids import NOWHERE, Extent, HeldGrid
from gridviz.trace.level import Level, by_passes, by_writes, without_idle_end
from gridviz.trace.list_finding import find_lists
from gridviz.trace.movers import Mover, find_movers
from gridviz.trace.notes import Note
from gridviz.trace.phases import Phases
from gridviz.trace.session import ProgramSession
from gridviz.trace.state import Plain
from gridviz.trace.tuning import DRAW
from gridviz.trace.walls import Texts
from gridviz.view.program.crop import widened
from gridviz.view.program.meanings import Meanings
from gridviz.view.program.sheets import BoardLayer, sheets_of
from gridviz.view.program.variables import board_name, inventory, ranked_variables

TOLD_SHEETS = 6
"""Of so many sheets, a step tells the changes."""
_STEPS_AT_HAND = 3
"""Two steps of a vast grid may share no row."""


class PastValue(NamedTuple):
    """A value in a cell's history."""

    step: int
    value: Plain
    line: int | None
    exists: bool


@dataclass(eq=False)
class RecordedRun:
    session: ProgramSession
    level: Level
    boards: Sequence[Board]
    sheets: Sequence[BoardLayer]
    notes: Sequence[Note]
    main: Level
    """The main steps in the same recording as `level`."""
    first_step: int = 0
    """The number of the first of those in the whole run."""
    outer: "RecordedRun | None" = None
    """The level above."""
    writes: Level | None = None
    """Below the main steps, the single writes of the same recording."""
    is_by_blocks: bool = False
    """Whether it was entered at phases that end where the counters of their loops are spent."""
    is_chosen: bool = False
    """Whether the user has named the boards."""
    _histories: dict[tuple[str, Cell], list[PastValue]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.snapshot = lru_cache(_STEPS_AT_HAND)(self.level.snapshot)
        self.grid = lru_cache(_STEPS_AT_HAND * len(self.parts))(self._grid)
        self._counters = Counters(self.facts)

    @property
    def facts(self) -> Facts:
        return self.session.facts

    @property
    def parts(self) -> list[BoardLayer]:
        """The sheets, with sets that share a picture taken apart."""
        return [part for sheet in self.sheets for part in sheet.parts]

    @cached_property
    def meanings(self) -> Meanings:
        if self.outer:
            return self.outer.meanings
        texts = Texts(self.session.program.solution.source, self.session.text)
        return Meanings(self.level, self.sheets, self.movers, self.lists, texts)

    @cached_property
    def movers(self) -> list[Mover]:
        """Closer up, each keeps its mark. Inside a loop, the cell being tried joins them."""
        found = list(self.outer.movers) if self.outer else []
        session, paces = self.session, [self.level.loops]
        if self.outer:
            paces = [] if self.is_by_blocks else [session.loops.finer(session.main), None]
        for loops in paces:
            steps = None if loops is None else sum(session.counts[loop] for loop in loops)
            found += find_movers(
                self.facts, session.counts, steps, self.samples, *self._space, self._idle
            )
        return list(dict.fromkeys(found))[: DRAW.movers]

    @cached_property
    def lists(self) -> list[CellList]:
        extent, layer_axis = self._space
        has_grid = not any(board.pieces for board in self.boards)
        found = find_lists(self.facts, self.samples, extent if has_grid else None, layer_axis)
        kept = self.outer.lists if self.outer else []
        first = [part.board for sheet in self.sheets[:1] for part in sheet.parts]
        taken = {path for board in first if not board.pieces for path in board.paths.values()}
        taken |= {each.path for each in kept}
        return [*kept, *(each for each in found if each.path not in taken)][: DRAW.lists]

    @property
    def overlaid(self) -> list[VariablePath]:
        """The variables that are drawn over the boards."""
        indices = (path for mover in self.movers for path in (mover.row, mover.column))
        return [*indices, *(each.path for each in self.lists)]

    @property
    def samples(self) -> Sequence[Snapshot]:
        """The same for all the finer levels, so that they agree on what is drawn."""
        return (self.writes or self.level).snapshots

    @cached_property
    def variable_order(self) -> dict[int, bool]:
        return ranked_variables(self.facts, self.level.snapshots)

    @property
    def _idle(self) -> Set[int]:
        """The counters whose loops are not running on any of the steps, once all is set up."""
        level, start = self.writes or self.level, self.main.moments[0]
        sites = {level.recording.sites[at] for at in level.moments[:-1] if at >= start}
        return set.intersection(*(set(self._counters.spent(site)) for site in sites or {GLOBAL}))

    @property
    def _space(self) -> tuple[Extent, int | None]:
        """Where movers move: the main grid's cells, and which index is its layer."""
        return (
            (self.sheets[0].extent, self.boards[0].layer_axis) if self.sheets else (NOWHERE, None)
        )

    @property
    def opening_step(self) -> int:
        return next((note.step or 0 for note in self.notes if note.id == "crash"), 0)

    def line(self, step: int) -> int:
        """The line that the program is on, or on which the step's phase starts."""
        level = self.level
        if (phase := level.phase(step)) and not level.is_ending(step):
            return phase.line
        if not level.is_ending(step):
            return level.site(step).line
        return level.recording.ending.line or level.site(max(0, step - 1)).line

    def spent(self, step: int) -> Set[int]:
        """The counters that are left over from loops that have ended. A crash has none."""
        level = self.level
        if level.is_ending(step):
            if level.recording.ending.how != "exit":
                return set()
            step = max(0, step - 1)
        return self._counters.spent(level.recording.sites[level.moments[step]])

    def is_set_up(self, step: int) -> bool:
        """Whether the first main step is reached. Finer steps start before the input is read."""
        return self.level.moments[step] >= self.main.moments[0]

    def place(self, mover: Mover, step: int) -> Cell | None:
        is_live = self.spent(step).isdisjoint((mover.row[0], mover.column[0]))
        return mover.cell(self.snapshot(step).state) if is_live else None

    def name_of(self, mover: Mover) -> str:
        return mover.name(
            self.facts, self.level.snapshots[-1].state, self.session.program.solution.source
        )

    def history(self, sheet: BoardLayer, cell: Cell) -> list[PastValue]:
        """Every value where the whole run fits a fine recording, and otherwise one a step."""
        if (sheet.title, cell) not in self._histories:
            level, whole = self.level, self.session.whole
            if whole is not None and whole is not level.recording:
                level = by_passes(whole, self.session.main)
            self._histories[sheet.title, cell] = [
                PastValue(min(level.step_of(change.moment), self.level.last), *change[1:])
                for change in history(level.recording, sheet.board, sheet.layer, cell)
            ]
        return self._histories[sheet.title, cell]

    def has_history(self, sheet: BoardLayer, cell: Cell) -> bool:
        """Whether it is at hand. Working one out can take seconds."""
        return (sheet.title, cell) in self._histories

    def finer(self, step: int) -> "tuple[RecordedRun, int] | None":
        """The next level down, and the step in it with which this one begins."""
        if self.level.loops is None:
            return None
        outer, main, first = self.level, self.main, self.first_step
        if self.outer is None:
            main, first = self.session.around(step)
            outer, step = main, min(step - first, main.last)
        drawn = [*self.overlaid, *(path for each in self.boards for path in each.paths.values())]
        source = self.session.program.solution.source.split("\n")
        phases = Phases(main.recording, self.session.loops, source, {path[0] for path in drawn})
        level = writes = self.writes or by_writes(main.recording)
        if phase := phases.first(outer, min(max(1, step), outer.last)):
            level = phases.finer(outer)
        boards, sheets = self.boards, self.sheets
        shown = RecordedRun(self.session, level, boards, sheets, [], main, first, self, writes)
        shown.is_by_blocks = phase is not None and phase.loop is None
        ended = [n._replace(step=level.last) for n in self.notes if n.step == self.level.last]
        shown.notes = [
            *notes.silent_faults(level, boards),
            *(ended if self._reaches_end(level) else ()),
        ]
        return shown, level.step_of(outer.moments[step - 1] + 1 if step else outer.moments[0])

    def step_in(self, outer: "RecordedRun", step: int) -> int:
        """The step of the level above that one of ours is part of."""
        if outer.outer:
            return outer.level.step_of(self.level.moments[step])
        return min(self.main_step(step), outer.level.last)

    def main_step(self, step: int) -> int:
        return self.first_step + self.main.step_of(self.level.moments[step])

    def _reaches_end(self, level: Level) -> bool:
        return level.recording.ending.how == self.session.level.recording.ending.how != "size"

    def _grid(self, sheet: BoardLayer, step: int) -> HeldGrid | None:
        return sheet.grid(self.snapshot(step))


def recorded_run(
    session: ProgramSession, wanted: Sequence[str], expected: notes.StatedOutput | None
) -> RecordedRun:
    """The run at its main steps. `wanted` names the grids to show, if the user has chosen."""
    level = session.level
    known = paths_by_name(session.facts, level.snapshots) if wanted else {}
    wanted = [board_name(session.facts, known, name) for name in wanted]
    boards = find_boards(session.facts, level.snapshots, wanted)
    if missing := [name for name in wanted if name not in (board.name for board in boards)]:
        raise UserError(
            say(
                "--show {name}: the program has no such grid or list. It has: {names}",
                name=printable(missing[0]),
                names=inventory(session.facts, level.snapshots),
            )
        )
    level = session.level = without_idle_end(level, boards)
    sheets = sheets_of(boards, level.snapshots)
    found = [*notes.silent_faults(level, boards), *notes.endings(session, expected)]
    found += notes.left_out(level)
    # A run that was over before its first step has not shown whether it has a grid.
    if not boards and (level.last or level.recording.ending.how not in ("crash", "size")):
        text = say(
            "No grid was found. The program has: {names}. --show NAME draws a list as a row.",
            names=inventory(session.facts, level.snapshots),
        )
        found.insert(0, Note("no-grid", text))
    run = RecordedRun(session, level, boards, sheets, found, level, is_chosen=bool(wanted))
    if (wider := widened(boards, run.meanings)) != boards:
        return replace(run, boards=wider, sheets=sheets_of(wider, level.snapshots))
    return run
