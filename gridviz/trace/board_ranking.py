"""Picks the variables that are grids, and ranks them by how much they matter."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import le
from typing import NamedTuple

from gridviz.languages.facts import GLOBAL, Facts, VariablePath
from gridviz.trace.board_sizes import boards_for_records, input_size, is_oversized
from gridviz.trace.boards import Board, Snapshot, used_extent
from gridviz.trace.grids import Extent, HeldGrid
from gridviz.trace.state import Complex, HeapReference, ProgramState, RawValue
from gridviz.trace.tuning import DRAW


class _Found(NamedTuple):
    board: Board
    grids: list[HeldGrid]
    """In the snapshots that have it."""
    presence: float
    indexings: int
    """How many places index it by two variables."""
    is_literal: bool
    is_input: bool

    @property
    def changes(self) -> bool:
        return any(one.rows != other.rows for one, other in pairwise(self.grids))

    @property
    def covered(self) -> Extent:
        return reduce(Extent.union, (grid.extent for grid in self.grids))

    @property
    def is_resized(self) -> bool:
        """Whether it stays a rectangle as its sides change. Records would keep their width."""
        widths = [{len(row) for row in grid.rows} for grid in self.grids]
        is_even = all(len(each) == 1 for each in widths) and len(self.grids[-1].rows) > 1
        return is_even and len(set().union(*widths)) > 1

    @property
    def is_grid(self) -> bool:
        """Whether it is no list of records, which grows and shrinks and is not indexed twice."""
        last = self.grids[-1]
        height, width = map(len, last.extent)
        is_small = all(map(le, sorted((height, width)), DRAW.small_table))
        if self.is_literal and not self.changes and is_small and not last.is_sparse:
            # A table of directions, or else a tiny board that is spelled out.
            return self.indexings > 0 and min(height, width) > 2 and not _are_steps(last)
        if last.is_sparse:
            return height * width > 0
        if _dimensions(self.grids[0].rows) > 3:
            return False
        keeps_shape = len({frozenset(grid.extent) for grid in self.grids}) == 1
        is_even = len({len(row) for row in last.rows[1:]}) == 1
        return width > 0 and (
            self.indexings > 0
            or self.is_resized
            or (keeps_shape and is_even and max(height, width) > 2 and width > 2 - self.changes)
        )

    @property
    def is_used_as_grid(self) -> bool:
        return self.indexings > 0 or self.grids[-1].is_keyed or (self.is_input and self.changes)

    @property
    def score(self) -> tuple[float, ...]:
        rows = (row for grid in self.grids[-2:] for row in grid.rows[: DRAW.sampled_side])
        kinds = {repr(value) for row in rows for value in row[: DRAW.sampled_side]}
        return (
            self.indexings > 0 or (self.grids[-1].is_keyed and self.changes),
            self.changes,
            self.is_input + (len(kinds) > 2) / 2 + self.presence - self.is_literal / 4,
            self.indexings,
        )


def find_boards(
    facts: Facts, snapshots: Sequence[Snapshot], wanted: Sequence[str] = ()
) -> list[Board]:
    """The boards, the main one first; or those of the `wanted` names that can be shown."""
    named = paths_by_name(facts, snapshots)
    found = {name: _found(facts, Board(name, paths), snapshots) for name, paths in named.items()}
    if wanted:
        rows = {n: replace(Board(n, named[n]), is_row=True) for n in wanted if n in named}
        chosen = [found[n] or _found(facts, row, snapshots) for n, row in rows.items()]
        return _shaped(facts, [each for each in chosen if each], snapshots)
    ranked = sorted(
        (c for c in found.values() if c and c.is_grid), key=lambda c: c.score, reverse=True
    )
    kept: list[_Found] = []
    for each in sorted(ranked, key=lambda each: _nearness(facts, each.board, snapshots)):
        if not any(_is_alias(each.board, other.board, snapshots) for other in kept):
            kept.append(each)
    ranked = [each for each in ranked if any(each is other for other in kept)]
    # Beside a real grid, a table that is never indexed like one is a list of orders or records.
    real = [each for each in ranked if each.is_used_as_grid]
    real = [each for each in real if each.changes or each.is_input or not each.is_literal] or real
    is_indexed = any(each.indexings or each.grids[-1].is_keyed for each in real)
    spaces = [] if is_indexed else boards_for_records(facts, snapshots)
    if spaces:
        return spaces + _shaped(
            facts, [c for c in real if c.board.name != spaces[0].name], snapshots
        )
    in_use = [each for each in ranked if not _nearness(facts, each.board, snapshots)[0]]
    return _shaped(facts, real or in_use or ranked, snapshots)


def paths_by_name(
    facts: Facts, snapshots: Sequence[Snapshot]
) -> dict[str, dict[int, VariablePath]]:
    """Containers by name and scope. A field goes by its own name, if no other has it."""
    found: defaultdict[tuple[str, int], dict[VariablePath, None]] = defaultdict(dict)
    for state, _ in snapshots:
        for number, value in state.variables.items():
            name, scope, _ = facts.variables[number]
            for path in _containers(state, (number,), value) if name != "()" else ():
                found[path[-1] if len(path) > 1 else name, scope][path] = None
    named: defaultdict[str, dict[int, VariablePath]] = defaultdict(dict)
    for (name, scope), paths in found.items():
        for path in paths:
            named[name if len(paths) == 1 else facts.name_of(path)].setdefault(scope, path)
    return named


def _containers(state: ProgramState, path: VariablePath, value: RawValue) -> Iterator[VariablePath]:
    box = state.box(value)
    if box and isinstance(box.items, dict) and box.items and all(type(k) is str for k in box.items):
        for field, item in box.items.items() if len(path) < 3 and len(box.items) < 40 else ():
            yield from _containers(state, (*path, field), item)
    elif box or type(value) is list:
        yield path


def _found(facts: Facts, board: Board, snapshots: Sequence[Snapshot]) -> _Found | None:
    grids = [grid for snapshot in snapshots if (grid := board.grid(snapshot))]
    if not grids:
        return None
    own = set(board.paths.values())
    names = (
        own
        | {path[:-1] for path in own}
        | {target for target, source, _ in facts.flows if source in own}
    )
    names |= {target for target, source, _ in facts.flows if source in names}
    indexings = sum(
        (each.grid in names or each.grid[-1] == board.name) and None not in (each.row, each.column)
        for each in facts.indexings
    )
    variables = {path[0] for path in own}
    readers = {number for number, site in enumerate(facts.sites) if site.input}
    readers |= {facts.sites[number].parent or -1 for number in readers}
    is_input = any(
        not variables.isdisjoint((*site.writes, *site.reads))
        for reader in readers - {-1}
        if facts.sites[reader].kind != "function"
        for site in (facts.sites[each] for each in facts.inside(reader))
        if not site.calls
    )
    is_literal = all(len(path) == 1 and facts.variables[path[0]].is_literal for path in own)
    # One that is there from the start is the state, and one that turns up later is scratch.
    presence = (len(grids) / len(snapshots) + (board.grid(snapshots[0]) is not None)) / 2
    return _Found(board, grids, presence, indexings, is_literal, is_input)


def _nearness(facts: Facts, board: Board, snapshots: Sequence[Snapshot]) -> tuple[bool, bool, int]:
    """Of two names for one grid, the one to keep is the least: in use, global, named first."""
    in_use = any(scope in board.paths for scope in snapshots[len(snapshots) // 2].scopes)
    return not in_use, GLOBAL not in board.paths, min(path[0] for path in board.paths.values())


def _is_alias(board: Board, other: Board, snapshots: Sequence[Snapshot]) -> bool:
    """Whether it holds little but what the other does, or did a moment ago."""
    ours, theirs = (
        [
            found
            for snapshot in snapshots
            if (found := _identity(snapshot.state, each.value(snapshot)))
        ]
        for each in (board, other)
    )
    return bool(ours) and sum(value in theirs for value in ours) > DRAW.alias_share * len(ours)


def _identity(state: ProgramState, grid: RawValue) -> RawValue:
    """What tells one grid from another: its last row, since two lists may have the same rows."""
    return next((v for v in (state.item(grid, -1), grid) if type(v) is HeapReference), None)


def _shaped(facts: Facts, candidates: list[_Found], snapshots: Sequence[Snapshot]) -> list[Board]:
    flat = [c.grids[-1].extent for c in candidates if not c.grids[-1].is_sparse and not _is_deep(c)]
    boards = []
    for each in candidates:
        board, last = each.board, each.grids[-1]
        if last.is_sparse:
            spaces = flat[:1] or [
                other.covered for other in candidates if other.grids[-1].is_sparse
            ]
            extent = reduce(Extent.union, filter(each.covered.touches, spaces), each.covered)
            board = replace(board, extent=extent, is_complex=_is_complex(board, snapshots))
        elif _is_deep(each):
            depth = len(next(cell for grid in each.grids[::-1] for cell in grid.values()))
            height, width = map(len, last.extent)
            is_first = last.extent not in flat and (
                Extent(range(width), range(depth)) in flat or height <= min(width, depth)
            )
            layers = min(height if is_first else depth, DRAW.layers)
            board = replace(board, layer_axis=0 if is_first else 2, layers=layers)
        elif is_oversized(board, last.extent, each.is_literal, snapshots[0].state):
            size = input_size(facts, snapshots[0].state, last.extent)
            board = replace(
                board,
                is_oversized=True,
                extent=reduce(Extent.union, map(used_extent, each.grids), size),
            )
        boards.append(board)
    return boards


def _is_complex(board: Board, snapshots: Sequence[Snapshot]) -> bool:
    held = (each.state.items(board.value(each)) or () for each in snapshots)
    return any(type(next(iter(keys), None)) is Complex for keys in held)


def _is_deep(candidate: _Found) -> bool:
    """Whether every cell is a row of one length and one type, as no pile or record would be."""
    lengths, types = set[int](), set[type]()
    for grid in candidate.grids[:1] + candidate.grids[-1:]:
        for cell in grid.values():
            if not isinstance(cell, list):
                return False
            lengths.add(len(cell))
            types.update(map(type, cell))
    return len(lengths) == 1 and min(lengths) > 1 and list not in types and bool(types)


def _dimensions(value: RawValue) -> int:
    return 1 + _dimensions(value[-1]) if isinstance(value, list) and value else 0


def _are_steps(grid: HeldGrid) -> bool:
    return all(isinstance(value, int) and abs(value) <= 2 for value in grid.values()) and any(
        value < 0 for value in grid.values()
    )
