"""The ways in which a program may hold a part of the state. Each has a name, and can be printed.

A decoder gives a mapping of slots (cells, piece numbers, or `()` for a single value) to values.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from gridviz.core.grid import Cell
from gridviz.languages.facts import VariablePath
from gridviz.trace.traces import Held

Slots = dict[Any, Any]

_CONTAINERS = frozenset((tuple, dict))


class BoardSize(NamedTuple):
    rows: int
    columns: int
    pieces: int
    """How many take a step each in one turn of the game. They are numbered."""


class Axes(NamedTuple):
    """How a program writes a cell: what it counts from, and whether the column comes first."""

    base: int
    swapped: bool

    def cell(self, first: Held, second: Held) -> Cell:
        if type(first) is not int or type(second) is not int:
            raise TypeError
        cell = first + 1 - self.base, second + 1 - self.base
        return cell[::-1] if self.swapped else cell


AXES = [Axes(base, swapped) for swapped in (False, True) for base in (0, 1)]


@dataclass(frozen=True)
class Decoder(ABC):
    paths: tuple[VariablePath, ...]

    def decode(self, values: list[Held], shape: BoardSize) -> Slots | None:
        """None if the values are not of this form."""
        try:
            return None if any(value is None for value in values) else self._decode(values, shape)
        except (TypeError, LookupError, ValueError):
            return None

    @abstractmethod
    def _decode(self, values: list[Held], shape: BoardSize) -> Slots: ...


@dataclass(frozen=True)
class Single(Decoder):
    """A variable or two, or one leaf of a small container. Headings may be counted past four."""

    leaf: int | None = None
    modulus: int = 0

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        value: Held = values[0] if len(values) == 1 else tuple(values)
        value = value if self.leaf is None else leaves(value)[self.leaf]
        hash(value)  # It has to serve as a code.
        return {(): value % self.modulus if self.modulus else value}


@dataclass(frozen=True)
class Point(Decoder):
    """A row and a column: two variables, or neighbours in a record."""

    axes: Axes
    offset: int = 0

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        return {(): self.axes.cell(*leaves(tuple(values))[self.offset : self.offset + 2])}


@dataclass(frozen=True)
class CellSequence(Decoder):
    """A sequence of cells, with its head at one end, or with the head in two variables after it."""

    axes: Axes
    head_last: bool

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        cells = [self.axes.cell(*leaves(item)[:2]) for item in _sequence(values[0])]
        head = [self.axes.cell(*values[1:])] if len(values) > 1 else []
        return {(): (*head, *(cells[::-1] if self.head_last else cells))}


@dataclass(frozen=True)
class Members(Decoder):
    """Cells in a list, a set or the keys of a dict."""

    axes: Axes

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        items = values[0]
        if isinstance(items, Mapping):
            items = [key for key, value in items.items() if value]
        return {self.axes.cell(*leaves(item)[:2]): True for item in _sequence(items)}


@dataclass(frozen=True)
class Table(Decoder):
    """A value for each cell, or one leaf of a record there. Any border is left out."""

    axes: Axes
    leaf: int | None = None

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        cells = on_board(values[0], self.axes, shape)
        if self.leaf is None:
            hash(tuple(cells.values()))  # They have to serve as codes.
            return cells
        return {cell: [*leaves(item)[self.leaf :], 0][0] or 0 for cell, item in cells.items()}


@dataclass(frozen=True)
class IndexTable(Decoder):
    """On each cell, the index of a record that is kept in the second variable."""

    axes: Axes
    empty: int
    leaf: int

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        cells = on_board(values[0], self.axes, shape).items()
        return {cell: leaves(values[1][at])[self.leaf] for cell, at in cells if at != self.empty}


@dataclass(frozen=True)
class PlacedRecords(Decoder):
    """A list of records, each with a cell and some value."""

    axes: Axes
    offset: int
    leaf: int
    flag: tuple[int, bool] | None = None
    """If those that are gone stay in the list, the leaf that tells, and its value for the rest."""

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        items = values[0].values() if isinstance(values[0], Mapping) else _sequence(values[0])
        records = [record for record in map(leaves, items) if len(record) > 2]
        if self.flag:
            records = [record for record in records if record[self.flag[0]] == self.flag[1]]
        at = slice(self.offset, self.offset + 2)
        return {self.axes.cell(*r[at]): r[self.leaf] for r in records if r[self.leaf]}


@dataclass(frozen=True)
class PileTable(Decoder):
    """A sequence of pieces on each cell. A piece may be a record, and so may the cell."""

    axes: Axes
    first_number: int
    part: int | None = None
    number_at: int = 0
    top_first: bool = False
    heading_at: int | None = None
    """If given, the result is each piece's heading instead."""
    height_at: int | None = None
    """If a pile is the start of a longer array, where its cell has its height. Or else that may be
    on a board of its own, in a second variable."""

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        piles: Slots = {}
        headings: Slots = {}
        heights = on_board(values[1], self.axes, shape) if values[1:] else {}
        for cell, item in on_board(values[0], self.axes, shape).items():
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
class Roster(Decoder):
    """Something for each numbered piece, in a list or a dict, or in two side by side."""

    first_number: int
    offset: int
    axes: Axes | None = None
    """If given, it is a cell."""
    width: int = 1
    """2 for a heading that is kept as a step in rows and columns."""

    def _decode(self, values: list[Held], shape: BoardSize) -> Slots:
        slots = {}
        for number in range(1, shape.pieces + 1):
            record = leaves(tuple(value[number - 1 + self.first_number] for value in values))
            parts = record[self.offset :]
            slots[number] = self.axes.cell(*parts[:2]) if self.axes else parts[: self.width]
        return slots


def differing_slots(one: Slots, other: Slots) -> list[Any]:
    return [slot for slot in one.keys() | other.keys() if one.get(slot) != other.get(slot)]


def leaves(value: Held) -> tuple[Held, ...]:
    """All the scalars in it, in order."""
    if type(value) is dict:
        value = tuple(value.values())
    if not isinstance(value, tuple):
        return (value,)
    if _CONTAINERS.isdisjoint(map(type, value)):
        return value
    return tuple(
        leaf
        for part in value
        for leaf in (leaves(part) if isinstance(part, tuple | dict) else (part,))
    )


def on_board(value: Held, axes: Axes, shape: BoardSize) -> Slots:
    """From rows, from one long list, or from a dict that is keyed by cell and may lack some."""
    size = (shape.columns, shape.rows) if axes.swapped else (shape.rows, shape.columns)
    rows, columns = (range(axes.base, axes.base + length) for length in size)
    if isinstance(value, Mapping) and not isinstance(next(iter(value), ()), int):
        value = {_cell_key(key): item for key, item in value.items()}
        return {axes.cell(*key): value.get(key, 0) for key in product(rows, columns)}
    if isinstance(value, tuple) and len(value) == size[0] * size[1] and type(value[0]) is int:
        keys = product(rows, columns)
        return {axes.cell(*key): item for key, item in zip(keys, value, strict=True)}
    return dict(_cells(value, axes, rows, columns))


def _cell_key(key: Held) -> Held:
    """A cell may be spelled as text, as in "3 4"."""
    return tuple(map(int, re.findall(r"\d+", key))) if isinstance(key, str) else key


def _cells(value: Held, axes: Axes, rows: range, columns: range) -> Iterator[tuple[Cell, Held]]:
    for number, row in enumerate(rows, 1):
        items = value[row]
        for at, column in enumerate(columns, 1):
            yield (at, number) if axes.swapped else (number, at), items[column]


def _sequence(value: Held) -> Held:
    if not isinstance(value, tuple | list):
        raise TypeError
    return value
