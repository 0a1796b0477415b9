"""The ways in which a program may hold a part of its state. Each turns variables into slots."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from gridviz.core.grid import Cell
from gridviz.trace.grids import by_cell, is_cell
from gridviz.trace.slots import WHOLE, BoardLayout, Slots
from gridviz.trace.values import Value, leaves


@dataclass(frozen=True)
class Reader(ABC):
    has_cells: ClassVar[bool] = True
    """Whether what it reads depends on the axes."""

    def read(self, values: Sequence[Value], layout: BoardLayout) -> Slots | None:
        """Slots in the reference's indices. None if the values are not of this form."""
        if not any(value is None for value in values):
            with suppress(TypeError, LookupError, ValueError):
                return self._read(values, layout)
        return None

    @abstractmethod
    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots: ...


@dataclass(frozen=True)
class Single(Reader):
    """A variable or two, or one leaf of a small container."""

    has_cells = False
    leaf: int | None = None
    modulus: int = 0
    """For a heading that is counted on past a whole turn."""

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        value: Value = values[0] if len(values) == 1 else tuple(values)
        value = value if self.leaf is None else leaves(value)[self.leaf]
        hash(value)  # It has to serve as a code.
        return {WHOLE: value % self.modulus if self.modulus else value}


@dataclass(frozen=True)
class Point(Reader):
    """A row and a column: two variables, or neighbours in a record."""

    row_at: int = 0

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        return {WHOLE: layout.axes.theirs(_pair(tuple(values), self.row_at))}


@dataclass(frozen=True)
class CellSequence(Reader):
    """A sequence of cells, with its head at one end, or with the head in two variables after it."""

    head_last: bool

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        cells = [layout.axes.theirs(_pair(item)) for item in _sequence(values[0])]
        head = [layout.axes.theirs((values[1], values[2]))] if values[1:] else []
        return {WHOLE: (*head, *(cells[::-1] if self.head_last else cells))}


@dataclass(frozen=True)
class Members(Reader):
    """Cells in a list, a set or the keys of a dict. Each may be part of a record."""

    row_at: int = 0

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        items = values[0]
        if isinstance(items, Mapping):
            items = [key for key, value in items.items() if value]
        cells = [_pair(item, self.row_at) for item in _sequence(items)]
        if cells[1:] and not is_cell(cells[0]):  # Those who count from 1 leave anything in item 0.
            del cells[0]
        return dict.fromkeys(map(layout.axes.theirs, cells), True)


@dataclass(frozen=True)
class Pieces(Reader):
    """The records of a list that are still on the board: their cells, or one part of each."""

    row: int
    column: int
    gone: tuple[int, Value] | None
    """A part, and what it holds in a record that has left the board."""
    part: int | None = None

    def records(self, items: Value) -> dict[Cell, list[Value]]:
        """By cell, in the program's own indices."""
        found = defaultdict(list)
        for record in items.values() if isinstance(items, Mapping) else _sequence(items):
            cell = part_of(record, self.row), part_of(record, self.column)
            if is_cell(cell) and not (self.gone and part_of(record, self.gone[0]) == self.gone[1]):
                found[cell].append(record)
        return dict(found)

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        records = self.records(values[0]).items()
        return {layout.axes.theirs(cell): self._of(each) for cell, each in records}

    def _of(self, records: Sequence[Value]) -> Value:
        if self.part is None:
            return True
        parts = tuple(sorted(record[self.part] for record in records))
        hash(parts)  # They have to serve as a code.
        return parts if parts[1:] else parts[0]


@dataclass(frozen=True)
class Line(Reader):
    """A flat list, as a board of one row."""

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        if (items := _sequence(values[0])) != leaves(items):
            raise TypeError
        return {(0, index): item for index, item in enumerate(items)}


@dataclass(frozen=True)
class Table(Reader):
    """A value on each cell, or one leaf of a record there."""

    leaf: int | None = None

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        cells = by_cell(values[0], layout)
        if self.leaf is not None:
            return {cell: [*leaves(item)[self.leaf :], 0][0] or 0 for cell, item in cells.items()}
        return {
            cell: leaves(item) if isinstance(item, tuple | dict) else item
            for cell, item in cells.items()
        }


@dataclass(frozen=True)
class Touched(Table):
    """Only whether each cell has changed since the start, which `Trace.track` works out."""


@dataclass(frozen=True)
class Heights(Reader):
    """How many things each cell holds."""

    part: int | None = None
    """If the cell is a record, where in it they are."""

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        cells = by_cell(values[0], layout).items()
        piles = ((c, item if self.part is None else part_of(item, self.part)) for c, item in cells)
        return {c: self._of(pile) if isinstance(pile, tuple | dict) else pile for c, pile in piles}

    def _of(self, pile: Value) -> Value:
        return len(pile)


@dataclass(frozen=True)
class Firsts(Heights):
    """The first leaf of each thing that a cell holds, which is mostly its number."""

    def _of(self, pile: Value) -> Value:
        return tuple(first for piece in pile for first in leaves(piece)[:1])


@dataclass(frozen=True)
class IndexTable(Reader):
    """On each cell, the index of a record that is kept in the second variable."""

    empty: int
    leaf: int

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        cells = by_cell(values[0], layout).items()
        return {cell: leaves(values[1][at])[self.leaf] for cell, at in cells if at != self.empty}


@dataclass(frozen=True)
class PlacedRecords(Reader):
    """A list of records, each with a cell and some value."""

    row_at: int
    leaf: int
    flag_at: int | None = None
    """If those that are gone stay in the list, the leaf that tells."""
    present: bool = True
    """That leaf's value for the rest."""

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        items = values[0].values() if isinstance(values[0], Mapping) else _sequence(values[0])
        return {
            layout.axes.theirs(_pair(record, self.row_at)): record[self.leaf]
            for record in map(leaves, items)
            if is_record(record) and (self.flag_at is None or record[self.flag_at] == self.present)
            if record[self.leaf]
        }


@dataclass(frozen=True)
class PileTable(Reader):
    """A sequence of pieces on each cell. A piece may be a record, and so may the cell."""

    first_number: int
    part: int | None = None
    """If the cell is a record, where in it the pile is."""
    number_at: int = 0
    top_first: bool = False
    heading_at: int | None = None
    """If given, the result is each piece's heading instead."""
    height_at: int | None = None
    """If a pile is the start of a longer array, where its cell has its height. Or else that may be
    on a board of its own, in a second variable."""

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        piles: Slots = {}
        headings: Slots = {}
        heights = by_cell(values[1], layout) if values[1:] else {}
        for cell, item in by_cell(values[0], layout).items():
            pile = (item if self.part is None else item[self.part]) or ()
            if self.height_at is not None:
                pile = pile[self.part is None :][: item[self.height_at]]
            pile = pile[: heights[cell]] if heights else pile
            records = [leaves(piece) for piece in pile][:: -1 if self.top_first else 1]
            numbers = [int(record[self.number_at]) + 1 - self.first_number for record in records]
            if numbers:
                piles[cell] = tuple(numbers)
            if self.heading_at is not None:
                headings |= {n: r[self.heading_at] for n, r in zip(numbers, records, strict=True)}
        return piles if self.heading_at is None else headings


@dataclass(frozen=True)
class Roster(Reader):
    """Some leaves of each numbered piece, in a list or a dict, or in two side by side."""

    has_cells = False
    first_number: int
    start: int = 0
    width: int = 1
    """2 for a heading that is kept as a step in rows and columns."""

    def _read(self, values: Sequence[Value], layout: BoardLayout) -> Slots:
        assert layout.size
        indices = range(self.first_number, self.first_number + layout.size.pieces)
        records = (leaves(tuple(value[index] for value in values)) for index in indices)
        return {n: self._of(record, layout) for n, record in enumerate(records, start=1)}

    def _of(self, record: Value, layout: BoardLayout) -> Value:
        return record[self.start :][: self.width]


@dataclass(frozen=True)
class PlacedRoster(Roster):
    """The cell of each numbered piece."""

    has_cells = True

    def _of(self, record: Value, layout: BoardLayout) -> Value:
        return layout.axes.theirs(_pair(record, self.start))


def is_record(parts: Sequence[Value]) -> bool:
    """Whether there is more to it than a cell."""
    return bool(parts[2:])


def part_of(item: Value, index: int) -> Value:
    return item[index] if type(item) is tuple and index < len(item) else None


def _pair(value: Value, start: int = 0) -> Value:
    return leaves(value)[start : start + 2]


def _sequence(value: Value) -> Value:
    if not isinstance(value, tuple | list):
        raise TypeError
    return value
