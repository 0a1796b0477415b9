"""How large a board is where the program does not say: its array is too large, or it has none."""

from collections.abc import Sequence

from gridviz.languages.facts import Facts
from gridviz.trace.boards import Board, Snapshot
from gridviz.trace.cell_lists import CellList
from gridviz.trace.grids import Extent, extent_of
from gridviz.trace.list_finding import find_lists
from gridviz.trace.movers import index_pairs
from gridviz.trace.state import ProgramState
from gridviz.trace.tuning import DRAW


def input_size(facts: Facts, state: ProgramState, most: Extent) -> Extent:
    """The first one or two numbers of the input, which are nearly always the board's size."""
    first = next((site.writes for site in facts.sites if site.input and site.writes), ())
    sizes = {n: size for n in first[:2] if type(size := state.variables.get(n)) is int}
    pairs = index_pairs(facts)

    def side(axis: int) -> int:
        """The number that a loop takes this index up to, if only one is. `N K` is not `N M`."""
        indices = {pair[axis][0] for pair in pairs}
        heads = {site.line for site in facts.sites if site.kind == "loop"}
        read = {
            number
            for site in facts.sites
            if site.line in heads and not indices.isdisjoint((*site.writes, *site.reads))
            for number in site.reads
        }
        bounds = [size for number, size in sizes.items() if number in read]
        return int(bounds[0] if len(bounds) == 1 else ([*sizes.values()] * 2 or [1, 1])[axis])

    rows, columns = side(0), side(1)
    return Extent(most.rows[: max(1, rows)], most.columns[: max(1, columns)])


def boards_for_records(facts: Facts, snapshots: Sequence[Snapshot]) -> list[Board]:
    """A board for records that hold a cell, in a program that keeps no grid for them."""
    # Bare pairs may be anything, unless the program moves something by a table of directions.
    lists = [e for e in find_lists(facts, snapshots, None, None) if e.has_pieces or facts.strides]
    if not lists:
        return []
    extent, path = _covered(lists, snapshots), lists[0].path
    size = input_size(facts, snapshots[0].state, Extent(*[range(DRAW.sampled_side)] * 2))
    for first in (1, 0) if min(axis.start for axis in extent) else (0,):
        stated = Extent(*(range(first, first + len(axis)) for axis in size))
        if stated.union(extent) == stated and max(map(len, size)) < DRAW.sampled_side:
            extent = stated
    scope = facts.variables[path[0]].scope
    board = Board(facts.name_of(path), {scope: path}, extent, pieces=lists[0])
    return [board] if all(map(board.grid, snapshots)) else []


def _covered(lists: Sequence[CellList], snapshots: Sequence[Snapshot]) -> Extent:
    return extent_of(cell for each in lists for state, _ in snapshots for cell in each.cells(state))


def is_oversized(board: Board, extent: Extent, is_literal: bool, state: ProgramState) -> bool:
    """Whether it is large, with its size in the source. A field's is, if no variable has it."""
    sides = list(map(len, extent))
    if min(sides) < DRAW.oversized:
        return False
    is_field = all(len(path) > 1 for path in board.paths.values())
    owners = (state.items(state.at(path[:-1] or path)) for path in board.paths.values())
    fields = (value for owner in owners if isinstance(owner, dict) for value in owner.values())
    numbers = [value for value in (*state.variables.values(), *fields) if type(value) is int]
    is_counted = any(0 <= side - number <= 2 for side in sides for number in numbers)
    return is_literal or (is_field and not is_counted)
