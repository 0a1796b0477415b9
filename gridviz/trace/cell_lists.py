"""A list whose items each hold a cell, and how to read it at one moment of a run."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from gridviz.core.grid import Cell, Heading
from gridviz.languages.facts import VariablePath
from gridviz.trace.compass import Compass
from gridviz.trace.grids import is_cell
from gridviz.trace.state import ProgramState, RawValue
from gridviz.trace.tuning import DRAW


class Field(NamedTuple):
    place: int
    name: str


class Piece(NamedTuple):
    """A record, as far as it is drawn."""

    cell: Cell
    value: RawValue
    heading: Heading | None


class CellList(NamedTuple):
    """A queue, a snake, a list of sharks, or the calls of a recursion."""

    path: VariablePath
    row: int
    column: int
    layer: int | None = None
    """Where in an item these are."""
    has_pieces: bool = False
    """Whether its items are things on the board, as opposed to cells that are noted down."""
    value: Field | None = None
    direction: tuple[int, Compass] | None = None
    gone: tuple[int, RawValue] | None = None
    """A field, and what it holds in a record that has left the board."""

    def records(self, state: ProgramState, layer: int | None = None) -> list[Sequence[RawValue]]:
        """The parts of each item that is on a cell."""
        last = max(self.row, self.column, self.layer or 0)
        records = (parts_of(state, item) for item in items_in(state, self.path))
        return [
            parts
            for parts in records
            if len(parts) > last
            and type(parts[self.row]) is type(parts[self.column]) is int
            and (layer is None or self.layer is None or parts[self.layer] == layer)
            and not (self.gone and _part(parts, self.gone[0]) == self.gone[1])
        ]

    def cells(self, state: ProgramState, layer: int | None = None) -> list[Cell]:
        return [(parts[self.row], parts[self.column]) for parts in self.records(state, layer)]

    def pieces(self, state: ProgramState, layer: int | None = None) -> list[Piece]:
        return list(map(self.piece, self.records(state, layer)))

    def piece(self, parts: Sequence[RawValue]) -> Piece:
        direction = self.direction
        return Piece(
            (parts[self.row], parts[self.column]),
            _part(parts, self.value.place) if self.value else None,
            direction[1].heading(_part(parts, direction[0])) if direction else None,
        )


def items_in(state: ProgramState, path: VariablePath) -> Iterator[RawValue]:
    """Those of a list or a set; and a dict's keys if they are cells, or else its values."""
    value = state.at(path)
    box, items = state.box(value), state.items(value) or ()
    if box and box.kind == "dict" and not is_cell(next(iter(items), None)):
        items = box.items.values()
    return islice(items, DRAW.longest_list)


def parts_of(state: ProgramState, item: RawValue) -> Sequence[RawValue]:
    parts = item if type(item) is tuple else state.items(item) or ()
    return list(parts.values()) if isinstance(parts, Mapping) else parts


def _part(parts: Sequence[RawValue], place: int) -> RawValue:
    return parts[place] if place < len(parts) else None
