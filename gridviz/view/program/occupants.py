"""What stands on a run's boards: movers, records and listed cells, with their keys in a legend."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from gridviz.core.art import POINTER, TOKEN
from gridviz.core.grid import RIGHT, Cell, Heading
from gridviz.core.language import printable, say
from gridviz.core.scene import MARK_GLYPHS, Figure, Key, Label, Mark, Sprite, Swatch
from gridviz.trace.cell_lists import CellList, Piece
from gridviz.trace.grids import HeldGrid
from gridviz.trace.state import Plain
from gridviz.view.program.colours import label
from gridviz.view.program.recorded_run import RecordedRun
from gridviz.view.program.sheets import BoardLayer

_MOVER_MARKS: tuple[Mark, ...] = ("mover", "second")
_LIST_MARKS: tuple[Mark, ...] = ("listed", "also-listed")


class Occupant(NamedTuple):
    mark: Mark
    is_figure: bool = False
    heading: Heading | None = None
    text: str | None = None
    """In place of the cell's value."""

    def sprite(self, value: str, emphasis: int = 0) -> Sprite:
        if not self.is_figure:
            return Label(value, self.mark, emphasis)
        art, text = POINTER if self.heading else TOKEN, value if self.text is None else self.text
        # Without colour, a record's arrow is enough to tell it from a cell's value.
        glyph = "" if self.heading and self.mark in _LIST_MARKS else MARK_GLYPHS[self.mark]
        return Figure(art, self.mark, text, self.heading, glyph=glyph)


def occupants(recorded: RecordedRun, sheet: BoardLayer, step: int) -> dict[Cell, Occupant]:
    """In the program's own indices. A mover hides whatever else is on its cell."""
    if not recorded.meanings.is_in_space(sheet):
        return {}
    state, found = recorded.snapshot(step).state, dict[Cell, Occupant]()
    layer = None if sheet.board.layer_axis is None else sheet.layer
    for cells, mark in reversed(_lists(recorded)):
        if cells.has_pieces:
            found |= _figures(cells.pieces(state, layer), mark, recorded.grid(sheet, step))
        else:
            found |= dict.fromkeys(cells.cells(state, layer), Occupant(mark))
    for mover, mark in reversed(list(zip(recorded.movers, _MOVER_MARKS, strict=False))):
        is_here = layer is None or mover.layer is None or state.at(mover.layer) == layer
        if is_here and (cell := recorded.place(mover, step)):
            heading = recorded.meanings.heading(mover, recorded.level, step, state)
            found[cell] = Occupant(mark, True, heading)
    return found


def keys(recorded: RecordedRun, sheet: BoardLayer, standing: Set[Occupant]) -> Iterator[Key]:
    """The same on every step, but that records are named only as they are `standing`."""
    meanings, name = recorded.meanings, recorded.facts.name_of
    if not meanings.is_in_space(sheet):
        return
    for mover, mark in zip(recorded.movers, _MOVER_MARKS, strict=False):
        text = recorded.name_of(mover)
        if facing := meanings.facings.get(mover):
            text = say("{mover}, facing {direction}", mover=text, direction=name(facing.path))
        yield _key(text, Occupant(mark, True, RIGHT if meanings.is_walker(mover) else None))
    for cells, mark in _lists(recorded):
        text, value = name(cells.path), cells.value
        if value:
            text += f"[.][{value.name}]" if value.name.isdecimal() else f": {value.name}"
        has_arrow = {each.heading is not None for each in standing if each.mark == mark}
        if not cells.has_pieces:
            yield _key(text, Occupant(mark))
            continue
        if True in has_arrow:
            yield _key(text, Occupant(mark, True, RIGHT))
            text = say("diagonal or several")
        if False in has_arrow:
            yield _key(text, Occupant(mark, True))


def record_lists(recorded: RecordedRun) -> list[CellList]:
    """The lists that are drawn as figures."""
    return [each for each, _ in _lists(recorded) if each.has_pieces]


def title(recorded: RecordedRun, sheet: BoardLayer) -> str:
    """What stands over a picture: its grids, and the records on them."""
    lists = record_lists(recorded) if recorded.meanings.is_in_space(sheet) else []
    paths = (each.path for each in lists if each.path not in sheet.board.paths.values())
    names = ", ".join(map(recorded.facts.name_of, paths))
    if names and not sheet.board.pieces:
        return say("{records} on {grid}", records=names, grid=sheet.heading)
    return ", ".join(filter(None, (sheet.heading, names)))


def _key(meaning: str, occupant: Occupant) -> Key:
    return Key(printable(meaning), (Swatch("floor", occupant.sprite("")),))


def _lists(recorded: RecordedRun) -> list[tuple[CellList, Mark]]:
    checked = (recorded.meanings.lists.get(each, each) for each in recorded.lists)
    return list(zip(checked, _LIST_MARKS, strict=False))


def _figures(pieces: Sequence[Piece], mark: Mark, grid: HeldGrid | None) -> dict[Cell, Occupant]:
    """Several on one cell are told by the grid's own list of them, or else by their number."""
    by_cell: defaultdict[Cell, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_cell[piece.cell].append(piece)
    return {
        cell: Occupant(mark, True, None, _pile(grid.at(cell) if grid else None, 1 + len(others)))
        if others
        else Occupant(mark, True, one.heading, None if one.value is None else label(one.value))
        for cell, (one, *others) in by_cell.items()
    }


def _pile(held: Plain, count: int) -> str:
    return label(held) if isinstance(held, list) and len(held) == count else f"x{count}"
