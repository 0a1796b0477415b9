"""For each type of field, the aspects of it that a program may keep, and the decoders to try."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, Literal

from gridviz.core import fields
from gridviz.core.grid import Heading
from gridviz.languages.facts import VariablePath
from gridviz.trace.decoders import (
    AXES,
    CellSequence,
    Decoder,
    IndexTable,
    Members,
    PileTable,
    PlacedRecords,
    Point,
    Roster,
    Single,
    Slots,
    Table,
    leaves,
)
from gridviz.trace.traces import Held

AspectKind = Literal[
    "number",
    "heading",
    "position",
    "path",
    "cells",
    "grid",
    "piles",
    "places",
    "headings",
    "occupants",
]

_LONGEST_RECORD, _MOST_LEAVES = 7, 12
_SHORTEST_PILE_ARRAY = 4


@dataclass(frozen=True)
class Variables:
    """What there is to decode: a sample of each variable, and the pairs that go together."""

    samples: Mapping[VariablePath, Held]
    pairs: Sequence[tuple[VariablePath, VariablePath]]

    def scalars(self) -> list[VariablePath]:
        return [path for path, value in self.samples.items() if type(value) in (int, str)]

    def records(self) -> dict[VariablePath, int]:
        """Small containers, with how many leaves they have."""
        sizes = {
            path: len(leaves(v)) for path, v in self.containers().items() if len(v) <= _MOST_LEAVES
        }
        return {path: size for path, size in sizes.items() if size <= _MOST_LEAVES}

    def containers(self) -> dict[VariablePath, Held]:
        return {path: v for path, v in self.samples.items() if isinstance(v, tuple | dict)}

    def tables(self) -> dict[VariablePath, int]:
        """Those that may be boards, with the most leaves that a cell has."""
        found = {}
        for path, value in self.containers().items():
            items = list(value.values() if isinstance(value, dict) else value)[:12]
            if not (isinstance(value, dict) and isinstance(next(iter(value), ()), tuple)):
                items = [
                    cell for row in items if isinstance(row, tuple | str) for cell in row[:12]
                ] or items
            found[path] = min(_LONGEST_RECORD, max(map(len, map(leaves, items)), default=1))
        return found

    def flags(self, path: VariablePath) -> list[int]:
        """The first or the last leaf, if it is 0 or 1 in all the records of a container."""
        items = self.samples[path]
        records = map(leaves, items.values() if isinstance(items, dict) else items)
        columns = list(zip(*(record for record in records if len(record) > 2), strict=False))
        ends = {0, len(columns) - 1} if columns else ()
        return [leaf for leaf in ends if all(value in (0, 1) for value in columns[leaf])]

    def rosters(self) -> dict[VariablePath, int]:
        """Containers, with how many leaves their last item has."""
        lasts = {
            p: [*(v.values() if isinstance(v, dict) else v[-12:])]
            for p, v in self.containers().items()
        }
        sizes = {path: max(map(len, map(leaves, items))) for path, items in lasts.items() if items}
        return {path: size for path, size in sizes.items() if size <= _LONGEST_RECORD}


@dataclass(frozen=True, eq=False)
class Aspect:
    """A view of one field."""

    name: str
    kind: AspectKind
    field: fields.Field[Any]
    slots: Callable[[Any, Any], Slots]
    """From the field's value in a frame, and in the first frame."""
    decoders: Callable[[Variables], Iterator[Decoder]]
    is_fallback: bool = False
    """Whether it says nothing more once the field's first aspect has been found."""
    index: int = 0
    """For one part of a record."""

    def of(self, frame: Any, start: Any) -> Slots:
        """Its value in a frame of a game that began with `start`."""
        return self.slots(getattr(frame, self.field.name), getattr(start, self.field.name))

    @property
    def is_coded(self) -> bool:
        """Whether a program has values of its own for it, which are learned."""
        return self.kind in ("heading", "headings", "cells", "grid")

    @property
    def is_rich(self) -> bool:
        """Whether agreeing on it once is already no accident."""
        return self.kind not in ("number", "heading", "position")


def all_aspects(game_fields: Sequence[fields.Field[Any]], start: Any) -> list[Aspect]:
    """`start` is some first frame."""
    return [a for each in game_fields for a in aspects_of(each, getattr(start, each.name))]


def aspects_of(field: fields.Field[Any], start: Any) -> Iterator[Aspect]:
    """`start` is the field's value in some first frame. The fullest aspect comes first."""

    def aspect(
        kind: AspectKind, slots: Callable[[Any], Slots], decoders: Any, name: str = "", **more: Any
    ) -> Aspect:
        return Aspect(
            name or field.name, kind, field, lambda value, _: slots(value), decoders, **more
        )

    match field:
        case fields.Number():
            yield aspect("number", _whole, _numbers)
        case fields.Facing():
            yield aspect("heading", _whole, _headings)
        case fields.Position():
            yield aspect("position", _whole, _points)
        case fields.Path():
            yield aspect("path", _whole, _cell_sequences)
            yield aspect("cells", _members, _cell_sets, "marks")
            yield aspect("position", lambda body: {(): body[0]}, _points, "head", is_fallback=True)
        case fields.Cells():
            yield aspect("cells", _members, _cell_sets)
        case fields.Grid():
            yield aspect("grid", _numbered_cells, _tables)
            yield Aspect("visited", "cells", field, _changed_cells, _cell_sets, is_fallback=True)
        case fields.Piles():
            yield aspect("piles", dict, _pile_tables)
            yield aspect("places", _places, _placed_rosters, "positions")
        case fields.Occupants(compared=part) if part:
            yield aspect(
                "occupants", lambda pairs: {c: getattr(r, part) for c, r in pairs}, _occupants
            )
        case _ if not field.in_json or not isinstance(start, tuple) or not start:
            return
        case _ if isinstance(start[0], Heading):
            yield aspect(
                "headings", lambda headings: dict(enumerate(headings, 1)), _heading_rosters
            )
        case _ if all(type(part) is int for part in start):  # A record, in any order.
            for index, name in enumerate(getattr(start, "_fields", range(len(start)))):
                yield aspect("number", _part(index), _numbers, f"{field.name}.{name}", index=index)


def _whole(value: Any) -> Slots:
    return {(): value}


def _part(index: int) -> Callable[[Any], Slots]:
    return lambda record: {(): record[index]}


def _members(cells: Any) -> Slots:
    return dict.fromkeys(cells, True)


def _numbered_cells(rows: Sequence[Sequence[int]]) -> Slots:
    """A negative number marks a fixture, for which programs keep whatever suits them."""
    return {(r, c): v for r, row in enumerate(rows, 1) for c, v in enumerate(row, 1) if v >= 0}


def _changed_cells(rows: Any, first: Any) -> Slots:
    """A program may leave its board alone, and mark on another where it has been."""
    start, most = _numbered_cells(first), max(map(max, first))
    # The start cell may be marked already, with a value that no other cell has yet.
    return {
        cell: True for cell, v in _numbered_cells(rows).items() if v != start[cell] or v == most > 1
    }


def _places(stacks: Any) -> Slots:
    return dict(sorted((piece, cell) for cell, pieces in stacks for piece in pieces))


def _numbers(found: Variables) -> Iterator[Decoder]:
    yield from (Single((path,)) for path in found.scalars())
    for path, size in found.records().items():
        yield from (Single((path,), leaf) for leaf in range(size))


def _headings(found: Variables) -> Iterator[Decoder]:
    yield from _numbers(found)
    yield from (Single((path,), None, 4) for path in found.scalars())
    yield from (Single((path,)) for path, size in found.records().items() if size == 2)
    yield from (Single(pair) for pair in found.pairs)


def _points(found: Variables) -> Iterator[Decoder]:
    yield from (Point(pair, axes) for pair in found.pairs for axes in AXES)
    for path, size in found.records().items():
        yield from (Point((path,), axes, at) for at in range(min(size - 1, 3)) for axes in AXES)


def _cell_sequences(found: Variables) -> Iterator[Decoder]:
    rosters = found.rosters()
    for path, axes, head_last in product(found.containers(), AXES, (True, False)):
        if rosters.get(path, 2) in (2, 3):
            yield CellSequence((path,), axes, head_last)
            yield from (CellSequence((path, *pair), axes, head_last) for pair in found.pairs[:4])


def _cell_sets(found: Variables) -> Iterator[Decoder]:
    yield from (Members((path,), axes) for path in found.containers() for axes in AXES)
    yield from _tables(found)


def _tables(found: Variables) -> Iterator[Decoder]:
    for (path, size), axes in product(found.tables().items(), AXES):
        yield from (Table((path,), axes, leaf) for leaf in ([None] if size < 2 else range(size)))


def _occupants(found: Variables) -> Iterator[Decoder]:
    for path, axes, leaf in product(found.tables(), AXES, range(5)):
        yield Table((path,), axes, leaf)
    for (path, size), axes in product(found.rosters().items(), AXES):
        yield from (
            PlacedRecords((path,), axes, at, leaf, flag)
            for flag in (None, *product(found.flags(path), (True, False)))
            for at in (0, 1)
            for leaf in range(size)
            if size > 3
        )
    tables = [path for path, size in found.tables().items() if size == 1]
    for table, (records, size), axes in product(tables, found.rosters().items(), AXES[:2]):
        yield from (
            IndexTable((table, records), axes, empty, leaf)
            for empty in (0, -1)
            for leaf in range(size if size > 2 else 0)
        )


def _pile_tables(found: Variables) -> Iterator[PileTable]:
    tables = found.tables()
    for path, axes, first in product(tables, AXES, (0, 1)):
        yield from (PileTable((path,), axes, first, None, at) for at in (0, 1))
        yield from (PileTable((path,), axes, first, part) for part in range(3))
        yield PileTable((path,), axes, first, top_first=True)
        if tables[path] >= _SHORTEST_PILE_ARRAY:
            for part, at in ((None, 0), (0, 1), (1, 0)):
                yield PileTable((path,), axes, first, part, height_at=at)
            heights = (other for other, size in tables.items() if size == 1)
            yield from (PileTable((path, other), axes, first) for other in heights)


def _placed_rosters(found: Variables) -> Iterator[Decoder]:
    rosters = found.rosters()
    flat = [path for path, size in rosters.items() if size == 1]
    for first, axes in product((0, 1), AXES):
        yield from (
            Roster((p,), first, at, axes) for p, size in rosters.items() for at in range(size - 1)
        )
        yield from (Roster(pair, first, 0, axes) for pair in pairwise(flat))


def _heading_rosters(found: Variables) -> Iterator[Decoder]:
    for (path, size), first in product(found.rosters().items(), (0, 1)):
        for width in (1, 2):
            yield from (Roster((path,), first, at, None, width) for at in range(size + 1 - width))
    for path, axes, first, at in product(found.tables(), AXES[:2], (0, 1), (0, 1)):
        yield from (PileTable((path,), axes, first, part, at, False, 1 - at) for part in (None, 1))
