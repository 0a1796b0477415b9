"""A recorded program, ready to be played."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.frames import Event
from gridviz.core.grid import Cell, CellNamer, one_based
from gridviz.core.language import printable, say
from gridviz.core.scene import Panel, Scene, Span
from gridviz.core.timeline import Timeline
from gridviz.player.playable import Playable
from gridviz.render.lines import shorten
from gridviz.view.program import scenes, words
from gridviz.view.program.show import Sheet, Show

NO_BOARD = Scene([("floor",)], {}, (1, 1), "", Panel(()))

_BREAKPOINT = re.compile(r"(?:(\w+):)?\(?(-?\d{1,9}),(-?\d{1,9})\)?")
_LONGEST_RESULT = 24


class _Frame(NamedTuple):
    step: int
    answer: int | None
    events: tuple[Event, ...] = ()


def numbered(last: int, marks: Container[object]) -> Timeline[_Frame]:
    """Steps that are only numbers, since the states are in a recording."""
    frames = (_Frame(step, 0 if step == last else None) for step in range(last + 1))
    timeline = Timeline(frames, lambda frame: frame.step in marks and frame.step > 0)
    timeline.last()
    return timeline


class ProgramReplay(Playable):
    """The timeline's marks are the breakpoints' hits or, with no breakpoints, the notes."""

    title, mode = "run", "program"

    def __init__(self, show: Show, name: str, breaks: Sequence[str] = ()) -> None:
        self.show = show
        self.name = name
        self.breaks = breaks
        self.source = show.session.program.solution.source.split("\n")
        self._hits = {
            words.cell_name(*place): {entry.step for entry in show.history(*place)[1:]}
            for place in map(self._breakpoint, breaks)
        }
        self.breakpoints = frozenset(self._hits)
        marks = set().union(*self._hits.values()) if breaks else {n.step for n in show.notes}
        self.timeline = numbered(show.level.last, marks)

    @property
    def opening_step(self) -> int:
        return self.show.opening_step

    def scene(self, step: int, name: CellNamer = one_based) -> Scene:
        return self.sheet_scene(step, 0)

    def sheet_scene(self, step: int, sheet: int, picked: Cell | None = None) -> Scene:
        show = self.show
        status = say("line {line}", line=show.line(step))
        if show.outer:
            status = say("inside step {step}, {line}", step=show.main_step(step), line=status)
        if not show.sheets:
            return replace(NO_BOARD, status=status)
        return replace(scenes.scene(show, show.sheets[sheet], step, picked), status=status)

    def sentence(self, step: int, name: CellNamer = one_based) -> str:
        return words.sentence(self.show, step)

    def summary(self, step: int, name: CellNamer) -> str:
        return self.sentence(step)

    def result(self, step: int) -> Span | None:
        show = self.show
        exit = show.session.exit
        if not show.level.is_ending(step) or show.level.recording.ending.how != "exit":
            return None
        text = shorten(printable(" ".join(exit.output[:200].split())), _LONGEST_RESULT)
        is_wrong = any(note.is_fault for note in show.notes)
        return Span(say(" Output: {text} ", text=text), "marked" if is_wrong else "good")

    def panel(self, step: int) -> Panel:
        """What is drawn over the grids, and the other variables."""
        rows = words.variables(self.show, step)
        title = say("Variables") * bool(rows)
        return Panel(list(words.legend(self.show, step)), title=title, items=rows)

    def is_at_fault(self, step: int) -> bool:
        """Whether a note is about this step's line."""
        line = self.show.line(step)
        return any(note.step == step and note.line == line for note in self.show.notes)

    def hits(self, step: int) -> list[str]:
        return [name for name, steps in self._hits.items() if step in steps]

    def _breakpoint(self, text: str) -> tuple[Sheet, Cell]:
        found = _BREAKPOINT.fullmatch("".join(text.split()))
        sheets = [s for s in self.show.sheets if found and found[1] in (None, s.board.name)]
        if not found or not sheets:
            raise UserError(
                say(
                    'cannot break on "{text}"; expected a cell of a grid, as in 3,4 or {name}:3,4',
                    text=printable(text),
                    name=self.show.boards[-1].name if self.show.boards else "board",
                )
            )
        sheet, cell = sheets[0], (int(found[2]), int(found[3]))
        if not sheet.extent.holds(cell):
            rows, columns = sheet.extent
            raise UserError(
                say(
                    "--break {text} is outside {name}, which runs from {first} to {last}",
                    text=printable(text),
                    name=sheet.title,
                    first=f"{rows.start},{columns.start}",
                    last=f"{rows.stop - 1},{columns.stop - 1}",
                )
            )
        return sheet, cell
