"""Finds what moves over a grid without being on it: pairs of indices, and lists of cells."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.languages.facts import Facts, VariablePath
from gridviz.trace.boards import Snapshot
from gridviz.trace.grids import Extent, is_cell
from gridviz.trace.state import ProgramState, RawValue
from gridviz.trace.tuning import DRAW

IndexPair = tuple[VariablePath, VariablePath]


class Mover(NamedTuple):
    row: VariablePath
    column: VariablePath
    layer: VariablePath | None = None

    def cell(self, state: ProgramState) -> Cell | None:
        cell = state.at(self.row), state.at(self.column)
        return cell if is_cell(cell) else None


class CellList(NamedTuple):
    """A queue, a snake, a list of sharks, or the calls of a recursion."""

    path: VariablePath
    row: int
    column: int
    layer: int | None = None
    """Where in an item these are."""

    def cells(self, state: ProgramState, layer: int | None = None) -> list[Cell]:
        value = state.at(self.path)
        box, items = state.box(value), state.items(value) or ()
        if box and box.kind == "dict" and not is_cell(next(iter(items), None)):
            items = list(box.items.values())
        records = (_parts(state, item) for item in islice(items, DRAW.longest_list))
        last = max(self.row, self.column, self.layer or 0)
        if layer is not None and (at := self.layer) is not None:
            records = (parts for parts in records if list(parts[at : at + 1]) == [layer])
        cells = ((parts[self.row], parts[self.column]) for parts in records if len(parts) > last)
        return [cell for cell in cells if type(cell[0]) is type(cell[1]) is int]


def find_movers(
    facts: Facts,
    counts: Sequence[int],
    steps: int | None,
    snapshots: Sequence[Snapshot],
    extent: Extent,
    layer_axis: int | None,
) -> list[Mover]:
    """The movers, likeliest first. `counts` are for so many `steps`, or None for single writes."""
    writes = Counter[int]()
    for site, count in zip(facts.sites, counts, strict=True):
        if site.kind != "loop":  # Its counters are assigned at a site of their own.
            writes.update(dict.fromkeys(site.writes, count))

    def keeps_pace(mover: Mover) -> bool:
        often = max(writes[path[0]] for path in mover[:2])
        return steps is None or often <= DRAW.writes_a_step * (steps + 1)

    def places(mover: Mover) -> list[Cell]:
        return [cell for state, _ in snapshots if (cell := mover.cell(state)) and near.holds(cell)]

    def in_use(mover: Mover) -> bool:
        return facts.variables[mover.row[0]].scope in snapshots[len(snapshots) // 2].scopes

    def merit(mover: Mover) -> tuple[object, ...]:
        # In `nx = x + dx`, and then `x = nx` if all is well, it is x that says where things are.
        tries = _sources(facts, mover, (False,))
        settles = any(Mover(*mover[:2]) in _sources(facts, tried, (True,)) for tried in tries)
        return in_use(mover), settles, uses[mover], len(set(places(mover)))

    # A wrong program's mover may well leave the board.
    near = Extent(*(range(axis.start - len(axis), axis.stop + 2) for axis in extent))
    uses = _pairs(facts, layer_axis)
    moving = [m for m in uses if keeps_pace(m) and len(set(places(m))) > 1]
    chosen: list[Mover] = []
    for mover in sorted(moving, key=merit, reverse=True):
        is_new = not any(_are_kin(facts, mover, other) for other in chosen)
        if is_new and len(places(mover)) > len(snapshots) / 2 and (in_use(mover) or not chosen):
            chosen.append(mover)
    return chosen[: DRAW.movers]


def find_lists(
    facts: Facts, snapshots: Sequence[Snapshot], extent: Extent, layer_axis: int | None
) -> list[CellList]:
    """The lists of cells to draw, first those that change."""
    pairs = _pairs(facts, layer_axis)
    found = {
        path: CellList(
            path,
            parts.index(row),
            parts.index(column),
            parts.index(layer) if layer and layer in parts else None,
        )
        for container, parts in facts.records
        for path in _lists_in(container, snapshots)
        for row, column, layer in pairs
        if row in parts and column in parts
    }
    for number, variable in enumerate(facts.variables):
        for path in _lists_in(number, snapshots) if variable.name != "()" else ():
            pairs_list = CellList(path, 0, 1)
            is_list = path not in found and any(_holds_pairs(state, path) for state, _ in snapshots)
            if (
                is_list
                and len({str(pairs_list.cells(s)) for s, _ in snapshots}) > variable.is_literal
            ):
                found[path] = pairs_list
    merits = {}
    for each in found.values():
        histories = [each.cells(state) for state, _ in snapshots]
        cells = [cell for cells in histories for cell in cells]
        in_use = facts.variables[each.path[0]].scope in snapshots[len(snapshots) // 2].scopes
        if cells and in_use and sum(map(extent.holds, cells)) >= DRAW.on_board_share * len(cells):
            merits[each] = len(set(map(tuple, histories)))
    by_name = {facts.name_of(each.path): each for each in sorted(merits, key=merits.__getitem__)}
    ranked = sorted(by_name.values(), key=merits.__getitem__, reverse=True)
    return [each for each in ranked if merits[each] > 1][: DRAW.lists] or ranked[:1]


def index_pairs(facts: Facts) -> list[IndexPair]:
    """Every row and column that go together."""
    return [(mover.row, mover.column) for mover in _pairs(facts, None)]


def _pairs(facts: Facts, layer_axis: int | None) -> Mapping[Mover, int]:
    """Pairs that index a grid, by how often, a store counting thrice; and those they come from."""
    uses = Counter[Mover]()
    for each in facts.indexings:
        if each.row and each.column and each.row != each.column:
            uses[Mover(each.row, each.column)] += 1 + 2 * each.is_store
    waiting = list(uses)
    for mover in waiting:
        for source in _sources(facts, mover):
            if source not in uses:
                uses[source] = 0
                waiting.append(source)
    return {
        _in_layer(mover, uses, layer_axis): count
        for mover, count in uses.items()
        if _is_in_plane(mover, uses, layer_axis)
    }


def _is_in_plane(mover: Mover, pairs: Iterable[Mover], layer_axis: int | None) -> bool:
    """`box[z][y][x]` gives the pairs z, y and y, x, of which one is a row and a column."""
    if layer_axis == 0:
        return not any(mover.column == other.row and mover.row != other.column for other in pairs)
    return not any(mover.row == other.column and mover.column != other.row for other in pairs)


def _in_layer(mover: Mover, pairs: Iterable[Mover], layer_axis: int | None) -> Mover:
    layers = {
        0: (other.row for other in pairs if other.column == mover.row),
        2: (other.column for other in pairs if other.row == mover.column),
    }
    return mover if layer_axis is None else mover._replace(layer=next(layers[layer_axis], None))


def _sources(
    facts: Facts, mover: Mover, offsets: tuple[bool, ...] = (False, True)
) -> Iterator[Mover]:
    rows, columns = (
        [f.source for f in facts.flows if f.target == path != f.source and f.is_offset in offsets]
        for path in mover[:2]
    )
    return (Mover(row, column) for row, column in zip(rows, columns, strict=False) if row != column)


def _are_kin(facts: Facts, one: Mover, other: Mover) -> bool:
    """Whether they are one thing, here and a step on."""
    families = [{Mover(*mover[:2]), *_sources(facts, mover)} for mover in (one, other)]
    return not families[0].isdisjoint(families[1]) or not set(one[:2]).isdisjoint(other[:2])


def _lists_in(variable: int, snapshots: Sequence[Snapshot]) -> list[VariablePath]:
    """The variable, or if it is an object, those of its fields that are lists."""
    state = snapshots[len(snapshots) // 2].state
    box = state.box(state.variables.get(variable))
    if box is None or box.kind in ("list", "deque", "set", "dict"):
        return [(variable,)]
    fields = ((name, state.box(value)) for name, value in box.items.items())
    return [(variable, name) for name, held in fields if held and isinstance(held.items, list)]


def _holds_pairs(state: ProgramState, path: VariablePath) -> bool:
    box = state.box(state.at(path))
    if box is None or box.kind not in ("list", "deque") or not box.items:
        return False
    return all(is_cell(_parts(state, item)) for item in box.items[:50])


def _parts(state: ProgramState, item: RawValue) -> Sequence[RawValue]:
    parts = item if type(item) is tuple else state.items(item) or ()
    return list(parts.values()) if isinstance(parts, Mapping) else parts
