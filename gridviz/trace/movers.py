"""Finds the pairs of indices that move over a grid without being on it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.languages.facts import Facts, VariablePath
from gridviz.trace.boards import Snapshot
from gridviz.trace.grids import Extent, is_cell
from gridviz.trace.state import Complex, ProgramState
from gridviz.trace.tuning import DRAW

IndexPair = tuple[VariablePath, VariablePath]


class Mover(NamedTuple):
    row: VariablePath
    column: VariablePath
    layer: VariablePath | None = None

    def cell(self, state: ProgramState) -> Cell | None:
        cell = state.at(self.row), state.at(self.column)
        return cell if is_cell(cell) else None

    def name(self, facts: Facts, state: ProgramState, source: str) -> str:
        """As in `r, c`; or `pos` for a complex number, whose parts have no names."""
        if type(state.at(self.row[:-1] or self.row)) is Complex:
            return facts.name_of(self.row[:-1])
        return ", ".join(_as_written(facts, path, source) for path in self[:2])


def _as_written(facts: Facts, path: VariablePath, source: str) -> str:
    """A C++ pair's parts are recorded by number, but written `.first`, or by a macro for that."""
    if path[1:] and path[-1] in (0, 1):
        owner, part = facts.name_of(path[:-1]), "second" if path[-1] else "first"
        words = "|".join([part, *re.findall(rf"#define\s+(\w+)\s+{part}\b", source)])
        if written := re.search(rf"\b{re.escape(owner)}(?:\.|->)(?:{words})\b", source):
            return written[0]
    return facts.name_of(path)


def find_movers(
    facts: Facts,
    counts: Sequence[int],
    steps: int | None,
    snapshots: Sequence[Snapshot],
    extent: Extent,
    layer_axis: int | None,
    spent: Set[int],
) -> list[Mover]:
    """The movers, likeliest first. `counts` are for so many `steps`, or None for single writes.

    The `spent` variables are left over from loops that are not running on these steps.
    """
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
    uses = {**dict.fromkeys(_whole_cells(snapshots), 0), **indexing_pairs(facts, layer_axis)}
    live = (mover for mover in uses if spent.isdisjoint((mover.row[0], mover.column[0])))
    moving = [m for m in live if keeps_pace(m) and len(set(places(m))) > 1]
    chosen: list[Mover] = []
    for mover in sorted(moving, key=merit, reverse=True):
        is_new = not any(_are_kin(facts, mover, other) for other in chosen)
        if is_new and len(places(mover)) > len(snapshots) / 2 and (in_use(mover) or not chosen):
            chosen.append(mover)
    return chosen[: DRAW.movers]


def index_pairs(facts: Facts) -> list[IndexPair]:
    """Every row and column that go together."""
    return [(mover.row, mover.column) for mover in indexing_pairs(facts, None)]


def indexing_pairs(facts: Facts, layer_axis: int | None) -> Mapping[Mover, int]:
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


def family(facts: Facts, mover: Mover) -> set[Mover]:
    """The pair, and those that it gets its values from."""
    return {Mover(*mover[:2]), *_sources(facts, mover)}


def _whole_cells(snapshots: Sequence[Snapshot]) -> Iterator[Mover]:
    """The variables that hold one of the keys of a dict or a set of cells, as `pos` does."""
    held: defaultdict[int, set[Cell]] = defaultdict(set)
    for state, _ in snapshots:
        boxes = (box for value in state.variables.values() if (box := state.box(value)))
        keyed = [box.items for box in boxes if box.kind in ("set", "dict")]
        for number, value in state.variables.items():
            if is_cell(value) and any(tuple(value) in keys for keys in keyed):
                held[number].add(tuple(value))
    for number, cells in held.items():
        if any(abs(index) > 1 for cell in cells for index in cell):  # Or it may be a direction.
            yield Mover((number, 0), (number, 1))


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
    families = family(facts, one), family(facts, other)
    return not families[0].isdisjoint(families[1]) or not set(one[:2]).isdisjoint(other[:2])
