"""What a picture's grids hold, spelled out. Its labels leave out and shorten some of that."""

from functools import cache

from gridviz.core.language import printable
from gridviz.languages.facts import Literals
from gridviz.render.lines import shorten
from gridviz.view.program.recorded_run import RecordedRun
from gridviz.view.program.rows import Look, looks
from gridviz.view.program.sheets import BoardLayer
from gridviz.view.view import SpelledGrid

_LONGEST_VALUE = 200


def spelled_grids(recorded: RecordedRun, sheet: BoardLayer, step: int) -> list[SpelledGrid]:
    """One for each of its parts. A part that does not exist on this step has no rows."""
    spelled = []
    for part in sheet.parts:
        name, grid = printable(part.title), recorded.grid(part, step)
        if grid is None:
            spelled.append(SpelledGrid(name, (0, 0), []))
            continue
        spell = _speller(recorded.facts.literals, grid.is_sparse)
        origin = grid.extent.rows.start, grid.extent.columns.start
        spelled.append(SpelledGrid(name, origin, [looks(spell, row) for row in grid.rows]))
    return spelled


@cache
def _speller(literals: Literals, is_sparse: bool) -> Look:
    """Cached, since `looks` remembers by the function."""

    def spell(value: object) -> str:
        is_absent = is_sparse and value is None
        return "" if is_absent else shorten(printable(literals.repr(value)), _LONGEST_VALUE)

    return spell
