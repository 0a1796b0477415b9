"""Every value that one cell has had."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.trace.boards import Board, Snapshot
from gridviz.trace.recording import Recording
from gridviz.trace.state import Plain, ProgramState, RawValue


class CellChange(NamedTuple):
    moment: int
    value: Plain
    line: int | None
    """The one that wrote it, if that is known."""
    exists: bool
    """Whether the grid has such a cell."""


def history(recording: Recording, board: Board, layer: int, cell: Cell) -> list[CellChange]:
    facts, changes = recording.facts, list[CellChange]()
    keys = board.keys(layer, cell)
    scopes = {site: facts.active_scopes(site) for site in set(recording.sites)}
    for moment, state in enumerate(recording.states()):
        site = recording.sites[moment]
        grid = board.value(Snapshot(state, scopes[site]))
        if grid is None:
            continue
        value, writer, exists = _look_up(state, grid, keys)
        if board.pieces:
            value, writer, exists = cell in board.pieces.cells(state), None, True
        value = state.plain(value)
        if not changes or (value, exists) != (changes[-1].value, changes[-1].exists):
            # In a fine recording, a moment is itself the write.
            writer = site if facts.sites[site].kind == "write" and moment else writer
            line = None if writer is None else facts.sites[writer].line
            changes.append(CellChange(moment, deepcopy(value), line, exists))
    return changes


def _look_up(
    state: ProgramState, value: RawValue, keys: tuple[int, ...]
) -> tuple[RawValue, int | None, bool]:
    """A cell's value, the site of the innermost write known to have made it, and if it exists."""
    box = state.box(value)
    is_keyed = box and isinstance(box.items, dict) and isinstance(next(iter(box.items), ()), tuple)
    writer, exists = None, True
    for key in [keys] if is_keyed else keys:
        if box := state.box(value):
            writer = box.site_of(key, writer if box.site is None else box.site)
        items = state.items(value) or ()
        exists = key in (items if isinstance(items, Mapping) else range(len(items)))
        value = state.item(value, key) if exists else None
    inside = [state.box(value), *(state.box(part) for part in _fields(state, value))]
    writer = next((box.site for box in inside[::-1] if box and box.site is not None), writer)
    return value, writer, exists


def _fields(state: ProgramState, value: RawValue) -> Iterable[RawValue]:
    items = state.items(value)
    return items.values() if isinstance(items, dict) else ()
