"""The table of readers: which of them are tried on which variables, and for which shapes."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from gridviz.core.grid import OPPOSITE
from gridviz.languages.facts import VariablePath
from gridviz.trace import readers, shapes
from gridviz.trace.channels import Candidate
from gridviz.trace.grids import by_cell
from gridviz.trace.movers import IndexPair
from gridviz.trace.readers import Reader, is_record, part_of
from gridviz.trace.shapes import Shape
from gridviz.trace.tuning import READ
from gridviz.trace.values import Value, leaves

Offers = Iterator[tuple[tuple[VariablePath, ...], Reader]]

_FIRST_NUMBERS = (0, 1)
_EMPTY_INDICES = (0, -1)
_CELL = 2
"""How many leaves a cell has."""


@dataclass(frozen=True)
class Variables:
    """What there is to read: a sample of each variable, and the pairs that index a grid."""

    samples: Mapping[VariablePath, Value]
    index_pairs: Sequence[IndexPair]

    @cached_property
    def scalars(self) -> list[VariablePath]:
        return [path for path, value in self.samples.items() if type(value) in (int, str)]

    @cached_property
    def pairs(self) -> list[IndexPair]:
        """Those that index a grid, and then numbers that are named one after the other."""
        numbers = [path for path, value in self.samples.items() if type(value) is int]
        numbers.sort(key=lambda path: path[0])
        return list(dict.fromkeys([*self.index_pairs, *pairwise(numbers)]))

    @cached_property
    def containers(self) -> dict[VariablePath, Value]:
        return {path: v for path, v in self.samples.items() if isinstance(v, tuple | dict)}

    @cached_property
    def records(self) -> dict[VariablePath, int]:
        """The small containers, with how many leaves they have."""
        sizes = {p: len(leaves(v)) for p, v in self.containers.items() if len(v) <= READ.leaves}
        return {path: size for path, size in sizes.items() if size <= READ.leaves}

    @cached_property
    def flat_records(self) -> dict[VariablePath, int]:
        """Those of them that are a few scalars in a row."""
        small = {path: size for path, size in self.records.items() if size <= READ.flat_leaves}
        return {p: size for p, size in small.items() if self.samples[p] == leaves(self.samples[p])}

    @cached_property
    def rosters(self) -> dict[VariablePath, int]:
        """The containers of short records, with the most leaves that one of the last has."""
        lasts = {p: _items(v)[-READ.items :] for p, v in self.containers.items()}
        sizes = {path: _most_leaves(items) for path, items in lasts.items() if items}
        return {path: size for path, size in sizes.items() if size <= READ.record}

    @cached_property
    def tables(self) -> dict[VariablePath, int]:
        """The containers as boards of any form, with the most leaves that a cell has."""
        found = {}
        for path, value in self.containers.items():
            items = _items(value)[: READ.items]
            if not (isinstance(value, dict) and isinstance(next(iter(value), ()), tuple)):
                rows = (row for row in items if isinstance(row, tuple | str))
                items = [cell for row in rows for cell in row[: READ.items]] or items
            found[path] = min(READ.record, _most_leaves(items) if items else 1)
        return found

    @cached_property
    def grids(self) -> dict[VariablePath, list[Value]]:
        """Those that are boards whatever their size, with the cells that hold containers."""
        found = {}
        for path, value in self.containers.items():
            with suppress(TypeError):
                found[path] = [v for v in by_cell(value).values() if isinstance(v, tuple | dict)]
        return found

    def flags(self, path: VariablePath) -> list[int]:
        """The first or the last leaf, if it is 0 or 1 in all the records of a container."""
        records = filter(is_record, map(leaves, _items(self.samples[path])))
        columns = list(zip(*records, strict=False))
        ends = [0, len(columns) - 1] if columns else []
        return [leaf for leaf in ends if all(value in (0, 1) for value in columns[leaf])]


def _items(container: Value) -> Sequence[Value]:
    return list(container.values()) if isinstance(container, dict) else container


def _most_leaves(items: Sequence[Value]) -> int:
    return max(len(leaves(item)) for item in items)


def _scalars(found: Variables) -> Offers:
    return (((path,), readers.Single()) for path in found.scalars)


def _flat_leaves(found: Variables) -> Offers:
    for path, size in found.flat_records.items():
        numbers = (at for at in range(size) if type(found.samples[path][at]) in (int, str))
        yield from (((path,), readers.Single(leaf=at)) for at in numbers)


def _leaves(found: Variables) -> Offers:
    for path, size in found.records.items():
        yield from (((path,), readers.Single(leaf=at)) for at in range(size))


def _turns_and_steps(found: Variables) -> Offers:
    """A heading as a count of turns, or as a step in rows and columns."""
    yield from (((path,), readers.Single(modulus=len(OPPOSITE))) for path in found.scalars)
    yield from (((p,), readers.Single()) for p, size in found.records.items() if size == _CELL)
    yield from ((pair, readers.Single()) for pair in found.pairs)


def _plain_points(found: Variables) -> Offers:
    yield from (((path,), readers.Point()) for path in found.flat_records)
    yield from ((pair, readers.Point()) for pair in found.index_pairs)


def _points(found: Variables) -> Offers:
    yield from ((pair, readers.Point()) for pair in found.pairs)
    for path, size in found.records.items():
        starts = range(size - 1)[: _CELL + 1]  # At most another cell comes before it.
        yield from (((path,), readers.Point(row_at=at)) for at in starts)


def _cell_sequences(found: Variables) -> Offers:
    for path, head_last in product(found.containers, (True, False)):
        if found.rosters.get(path, _CELL) in (_CELL, _CELL + 1):
            reader = readers.CellSequence(head_last)
            yield (path,), reader
            yield from (((path, *head), reader) for head in found.pairs[: READ.head_pairs])


def _members(found: Variables) -> Offers:
    return (((path,), readers.Members()) for path in found.containers)


def _listed_records(found: Variables) -> Offers:
    for path, value in found.containers.items():
        size = len(leaves(value[-1])) if type(value) is tuple and value else 0
        if size <= READ.plain_record:
            yield from (((path,), readers.Members(row_at=at)) for at in range(size - 1))


def _tables(found: Variables) -> Offers:
    for path, size in found.tables.items():
        parts = range(size) if size > 1 else [None]
        yield from (((path,), readers.Table(leaf)) for leaf in parts)


def _grids(found: Variables) -> Offers:
    """Each cell whole; and as touched or not, or by each part of the records or piles on it."""
    for path, cells in found.grids.items():
        offered: list[Reader] = [readers.Table()]
        if cells:
            longest = min(READ.plain_record, _most_leaves(cells))
            offered += readers.Heights(), readers.Firsts(), *map(readers.Table, range(longest))
        else:
            offered.append(readers.Touched())
        for part in range(READ.plain_record) if len(set(map(len, cells))) == 1 else ():
            if type(part_of(cells[-1], part)) is tuple:
                offered += readers.Heights(part), readers.Firsts(part)
        yield from (((path,), reader) for reader in offered)


def _lines(found: Variables) -> Offers:
    return (((path,), readers.Line()) for path in found.containers if path not in found.grids)


def _records_on_cells(found: Variables) -> Offers:
    """The board may be empty in every sample, so its records may be of any length."""
    for path, leaf in product(found.tables, range(READ.plain_record)):
        yield (path,), readers.Table(leaf)


def _placed_records(found: Variables) -> Offers:
    for path, size in found.rosters.items():
        if size > _CELL + 1:
            flags = [(None, True), *product(found.flags(path), (True, False))]
            for (flag_at, present), row_at, leaf in product(flags, (0, 1), range(size)):
                yield (path,), readers.PlacedRecords(row_at, leaf, flag_at, present)


def _index_tables(found: Variables) -> Offers:
    tables = [path for path, size in found.tables.items() if size == 1]
    rosters = {path: size for path, size in found.rosters.items() if size > _CELL}
    for table, (roster, size), empty in product(tables, rosters.items(), _EMPTY_INDICES):
        yield from (((table, roster), readers.IndexTable(empty, leaf)) for leaf in range(size))


def _piles(found: Variables) -> Offers:
    for path, first in product(found.tables, _FIRST_NUMBERS):
        yield from (((path,), readers.PileTable(first, number_at=at)) for at in (0, 1))
        yield from (((path,), readers.PileTable(first, part=part)) for part in (0, 1, 2))
        yield (path,), readers.PileTable(first, top_first=True)


def _pile_arrays(found: Variables) -> Offers:
    """Arrays of a fixed length, with the height before the pile, beside it or on its own board."""
    arrays = [path for path, size in found.tables.items() if size >= READ.pile_array]
    heights = [path for path, size in found.tables.items() if size == 1]
    for path, first in product(arrays, _FIRST_NUMBERS):
        yield (path,), readers.PileTable(first, height_at=0)
        yield (path,), readers.PileTable(first, part=0, height_at=1)
        yield (path,), readers.PileTable(first, part=1, height_at=0)
        yield from (((path, other), readers.PileTable(first)) for other in heights)


def _placed_rosters(found: Variables) -> Offers:
    flat = [path for path, size in found.rosters.items() if size == 1]
    for first in _FIRST_NUMBERS:
        for path, size in found.rosters.items():
            yield from (((path,), readers.PlacedRoster(first, at)) for at in range(size - 1))
        yield from ((pair, readers.PlacedRoster(first)) for pair in pairwise(flat))


def _heading_rosters(found: Variables) -> Offers:
    for (path, size), first, width in product(found.rosters.items(), _FIRST_NUMBERS, (1, _CELL)):
        yield from (((path,), readers.Roster(first, at, width)) for at in range(size + 1 - width))


def _headings_in_piles(found: Variables) -> Offers:
    for path, first, at, part in product(found.tables, _FIRST_NUMBERS, (0, 1), (None, 1)):
        yield (path,), readers.PileTable(first, part, number_at=at, heading_at=1 - at)


class Row(NamedTuple):
    offers: Callable[[Variables], Offers]
    declared: Collection[Shape] = ()
    """The shapes of the rules' channels that it is tried for."""
    alone: Shape | None = None
    """Its shape with no rules. Without one, it is too wild a guess to hold against another."""


_CELL_SETS = shapes.CELLS, shapes.VISITED

READERS = (
    Row(_scalars, declared=(shapes.NUMBER, shapes.HEADING), alone=shapes.NUMBER),
    Row(_flat_leaves, alone=shapes.NUMBER),
    Row(_leaves, declared=(shapes.NUMBER, shapes.HEADING)),
    Row(_turns_and_steps, declared=(shapes.HEADING,)),
    Row(_points, declared=(shapes.POSITION, shapes.HEAD)),
    Row(_cell_sequences, declared=(shapes.PATH,)),
    Row(_members, declared=_CELL_SETS),
    Row(_listed_records, alone=shapes.CELLS),
    Row(_tables, declared=(*_CELL_SETS, shapes.GRID)),
    Row(_grids, alone=shapes.GRID),
    Row(_lines, alone=shapes.GRID),
    Row(_plain_points, alone=shapes.POSITION),
    Row(_records_on_cells, declared=(shapes.OCCUPANTS,)),
    Row(_placed_records, declared=(shapes.OCCUPANTS,)),
    Row(_index_tables, declared=(shapes.OCCUPANTS,)),
    Row(_piles, declared=(shapes.PILES,)),
    Row(_pile_arrays, declared=(shapes.PILES,)),
    Row(_placed_rosters, declared=(shapes.PLACES,)),
    Row(_heading_rosters, declared=(shapes.HEADINGS,)),
    Row(_headings_in_piles, declared=(shapes.HEADINGS,)),
)
"""Where two readings do equally well, the earlier is taken."""


def offered(found: Variables, declared: Shape | None = None) -> Iterator[Candidate]:
    """The candidates for a declared channel of some shape, or else all that need none."""
    for row in READERS:
        if shape := (declared if declared in row.declared else None if declared else row.alone):
            yield from (Candidate(shape, *offer) for offer in row.offers(found))
