"""Finds the lists whose items hold a cell, and what the other parts of such an item mean."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import islice, pairwise

from gridviz.core.grid import DELTA
from gridviz.languages.facts import Facts, VariablePath
from gridviz.trace.boards import Snapshot
from gridviz.trace.cell_lists import CellList, Field, Piece, items_in, parts_of
from gridviz.trace.compass import compasses
from gridviz.trace.grids import Extent, is_cell
from gridviz.trace.movers import Mover, indexing_pairs
from gridviz.trace.state import SCALARS, ProgramState, RawValue
from gridviz.trace.tuning import DRAW

Names = Sequence[Set[str]]
"""What the program calls each part of an item."""

_ROW_AND_COLUMN = ("r", "c"), ("row", "col"), ("row", "column")
_AMOUNTS = "size z mass m cnt count num n weight w hp power value val v amount".split()
"""The likeliest first."""
_DIRECTIONS = {"d", "dir", "direction", "dr"}
_GONE_WHEN = dict.fromkeys(("alive", "live", "isalive", "exist", "active"), False)
_GONE_WHEN |= dict.fromkeys(("dead", "die", "died", "isdead", "removed", "caught"), True)


def find_lists(
    facts: Facts, snapshots: Sequence[Snapshot], extent: Extent | None, layer_axis: int | None
) -> list[CellList]:
    """The lists to draw, first those that change. `extent` is None if there is no grid."""
    pairs, middle = list(indexing_pairs(facts, layer_axis)), snapshots[len(snapshots) // 2]
    ranked: list[tuple[CellList, int]] = []
    seen: list[object] = []
    for path in _paths(facts, middle):
        names = _names(facts, path, snapshots)
        known = names and _known_cell(facts, path, names, pairs, has_grid=extent is not None)
        found = known or (
            CellList(path, 0, 1) if extent and _holds_pairs(path, snapshots) else None
        )
        if not found:
            continue
        histories = [tuple(found.cells(state)) for state, _ in snapshots]
        cells = [cell for cells in histories for cell in cells]
        on_board = sum(map(extent.holds, cells)) if extent else len(cells)
        # Pairs that are only used up are as likely to be orders from the input.
        is_telling = known or not set(cells) <= set(histories[0])
        if cells and is_telling and on_board >= DRAW.on_board_share * len(cells):
            if histories[1:] not in seen and facts.name_of(path) not in seen:
                found = _with_meanings(facts, found, names, snapshots) if known else found
                ranked.append((found, len(set(histories))))
            seen += histories[1:], facts.name_of(path)
    ranked.sort(key=lambda each: (each[0].has_pieces and each[1] > 1, each[1]), reverse=True)
    changing = [each for each, looks in ranked if looks > 1]
    return changing[: DRAW.lists] or [each for each, _ in ranked[:1] if extent]


def borne_out(found: CellList, trail: Sequence[Snapshot]) -> CellList:
    """The list without headings, if its records move across them. `trail` has steps in a row."""
    agrees = Counter[bool]()
    steps = (_told_apart(found, state) for state, _ in trail if found.direction)
    for before, now in pairwise(steps):
        for old, new in ((before[key], now[key]) for key in before.keys() & now.keys()):
            moved = tuple(a != b for a, b in zip(old.cell, new.cell, strict=True))
            axes = [tuple(map(bool, DELTA[each.heading])) for each in (old, new) if each.heading]
            if any(moved) and len(axes) == 2:
                agrees[moved in axes] += 1
    is_true = agrees[True] >= DRAW.borne_out * agrees.total()
    return found if is_true else found._replace(direction=None)


def _told_apart(found: CellList, state: ProgramState) -> dict[str, Piece]:
    """The records that can be known again by what does not change as they move."""
    moving = found.row, found.column, found.direction and found.direction[0]
    keyed = [
        (str([part for at, part in enumerate(parts) if at not in moving]), found.piece(parts))
        for parts in found.records(state)
    ]
    counts = Counter(key for key, _ in keyed)
    return {key: piece for key, piece in keyed if counts[key] == 1}


def _paths(facts: Facts, snapshot: Snapshot) -> Iterator[VariablePath]:
    """The variables in use; or for an object, those of its fields that are lists."""
    state = snapshot.state
    for number, variable in enumerate(facts.variables):
        box = state.box(state.variables.get(number))
        if variable.scope not in snapshot.scopes:
            continue
        if box is None or box.kind in ("list", "deque", "set", "dict"):
            yield (number,)
            continue
        fields = ((name, state.box(value)) for name, value in box.items.items())
        yield from ((number, key) for key, held in fields if held and isinstance(held.items, list))


def _names(facts: Facts, path: VariablePath, snapshots: Sequence[Snapshot]) -> Names:
    """Fields have their own; other parts go by the variables that they come from or go into."""
    lasts = (
        (state, item)
        for state, _ in snapshots
        for item in list(islice(items_in(state, path), 2))[-1:]
        if type(item) not in SCALARS
    )
    state, item = next(lasts, (snapshots[0].state, None))
    fields, size = state.items(item), len(parts_of(state, item))
    if not 2 <= size <= DRAW.longest_record:
        return []
    if isinstance(fields, Mapping):
        return [{str(name)} for name in fields]
    spelled = [parts for parts in _records(facts, path) if len(parts) == size]
    return [
        {facts.last_name(part) for parts in spelled if (part := parts[at])} for at in range(size)
    ]


def _records(facts: Facts, path: VariablePath) -> list[tuple[VariablePath | None, ...]]:
    """The parts of its items, also under the names that the whole list is handed to or from."""
    copies = [flow[:2] for flow in facts.flows if path in flow[:2] and not flow.is_offset]
    same = {path[0], *(each[0] for pair in copies for each in pair if len(each) == 1)}
    return [parts for container, parts in facts.records if container in same]


def _known_cell(
    facts: Facts, path: VariablePath, names: Names, pairs: Sequence[Mover], has_grid: bool
) -> CellList | None:
    """By the parts that index a grid; or else by those that are called a row and a column."""
    for parts in _records(facts, path):
        for row, column, layer in pairs:
            if row in parts and column in parts:
                at = parts.index(layer) if layer and layer in parts else None
                return CellList(path, parts.index(row), parts.index(column), at)
    called = [(facts.last_name(row), facts.last_name(column)) for row, column, _ in pairs]
    for pair in (*called, *_ROW_AND_COLUMN, *[("x", "y")] * (not has_grid)):
        rows, columns = ([at for at, each in enumerate(names) if name in each] for name in pair)
        if len(rows) == len(columns) == 1 and rows != columns:
            is_open = pair == ("x", "y") and pair not in called  # Either may be the row.
            row_at, column_at = sorted(rows + columns) if is_open else rows + columns
            return CellList(path, row_at, column_at)
    is_moved = {"0", "1"} <= _moved_parts(facts, path)
    return CellList(path, 0, 1) if is_moved and len(names) > 2 else None


def _moved_parts(facts: Facts, path: VariablePath) -> set[str]:
    """What a table of directions is added to, where the list or an item of it is read."""
    near = {path[0], *(v for site in facts.sites if path[0] in site.reads for v in site.writes)}
    return {s.moved for s in facts.strides if not near.isdisjoint(facts.sites[s.site].reads)}


def _holds_pairs(path: VariablePath, snapshots: Sequence[Snapshot]) -> bool:
    boxes = ((state, state.box(state.at(path))) for state, _ in snapshots)
    return any(
        all(is_cell(parts_of(state, item)) for item in box.items[:50])
        for state, box in boxes
        if box and box.kind in ("list", "deque") and box.items
    )


def _with_meanings(
    facts: Facts, found: CellList, names: Names, snapshots: Sequence[Snapshot]
) -> CellList:
    """With its records' direction and value, if they are things on the board."""
    state = snapshots[len(snapshots) // 2].state
    if not any(names):
        names = [{str(at)} for at in range(len(names))]
    if max(found.row, found.column) >= len(names) or facts.variables[found.path[0]].name == "()":
        return found
    others = {at: names[at] for at in range(len(names)) if at not in found[1:4]}
    known = compasses(facts, state, names[found.row], names[found.column])
    directions = ((at, known[n]) for at in others for n in sorted(others[at]) if n in known)
    direction = next(directions, None)
    first = found.records(snapshots[0].state)
    box = state.box(state.at(found.path))
    is_queue = box and box.kind == "deque"
    if not (direction or (others and len(first) > 1 and not is_queue)):
        return found
    amounts = {
        at: each
        for at, each in others.items()
        if not (direction and at == direction[0])
        and each.isdisjoint(_DIRECTIONS | _GONE_WHEN.keys())
        and all(type(parts[at]) is int for parts in first if at < len(parts))
    }
    value = _value(amounts)
    gone = _gone(others, value, first)
    return found._replace(has_pieces=True, value=value, direction=direction, gone=gone)


def _value(amounts: Mapping[int, Set[str]]) -> Field | None:
    fields = [Field(at, name) for at in amounts for name in sorted(amounts[at], key=_shortest)]
    named = (field for name in _AMOUNTS for field in fields if field.name.lower() == name)
    return next(named, next(iter(fields), None))


def _shortest(name: str) -> tuple[int, str]:
    return len(name), name


def _gone(
    others: Mapping[int, Set[str]], value: Field | None, first: Sequence[Sequence[RawValue]]
) -> tuple[int, RawValue] | None:
    """A flag that says so; or else an amount that has run out, if none began at 0."""
    for at, names in others.items():
        for name in names:
            if (flag := name.lower().replace("_", "")) in _GONE_WHEN:
                return at, _GONE_WHEN[flag]
    if value and value.name.lower() in _AMOUNTS and first:
        return (value.place, 0) if all(0 not in p[value.place :][:1] for p in first) else None
    return None
