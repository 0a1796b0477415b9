"""Every value that one cell has had."""

from collections.abc import Iterable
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


def history(recording: Recording, board: Board, layer: int, cell: Cell) -> list[CellChange]:
    facts, changes = recording.facts, list[CellChange]()
    keys = board.keys(layer, cell)
    scopes = {site: facts.active_scopes(site) for site in set(recording.sites)}
    for moment, state in enumerate(recording.states()):
        site = recording.sites[moment]
        grid = board.value(Snapshot(state, scopes[site]))
        if grid is None:
            continue
        value, writer = _look_up(state, grid, keys)
        if board.pieces:
            value, writer = cell in board.pieces.cells(state), None
        value = state.plain(value)
        if not changes or value != changes[-1].value:
            # In a fine recording, a moment is itself the write.
            writer = site if facts.sites[site].kind == "write" and moment else writer
            line = None if writer is None else facts.sites[writer].line
            changes.append(CellChange(moment, deepcopy(value), line))
    return changes


def _look_up(
    state: ProgramState, value: RawValue, keys: tuple[int, ...]
) -> tuple[RawValue, int | None]:
    """A cell's value, and the site of the innermost write that is known to have made it."""
    box = state.box(value)
    is_keyed = box and isinstance(box.items, dict) and isinstance(next(iter(box.items), ()), tuple)
    writer = None
    for key in [keys] if is_keyed else keys:
        if box := state.box(value):
            writer = box.site_of(key, writer if box.site is None else box.site)
        value = state.item(value, key)
    inside = [state.box(value), *(state.box(part) for part in _fields(state, value))]
    return value, next((box.site for box in inside[::-1] if box and box.site is not None), writer)


def _fields(state: ProgramState, value: RawValue) -> Iterable[RawValue]:
    items = state.items(value)
    return items.values() if isinstance(items, dict) else ()
