"""What a traced program's variables held, and the general shapes that it may be read in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeGuard

from gridviz.core.grid import Cell

Leaf = int | float | str | None


@dataclass(frozen=True, eq=False)
class Box:
    """A list, a set, a dict, an object or the like. It compares by identity."""

    kind: str
    items: tuple["Value", ...]
    keys: tuple["Value", ...] | None = None
    """A dict's keys, or an object's field names."""
    serial: int | None = None
    """An object's place among those of its class."""

    @cached_property
    def leaves(self) -> tuple[Leaf, ...]:
        """All that is inside, in order, but for what it links to."""
        parts = (item for item in self.items if not (is_box(item) and item.kind == "chain"))
        return tuple(leaf for part in parts for leaf in leaves(part))

    @cached_property
    def table(self) -> dict[Cell, "Value"]:
        """What it holds under two indices: as rows, or as a dict whose keys are pairs."""
        table: dict[Cell, Value] = {}
        for index, item in self.indexed():
            if is_box(index) and (pair := pair_in(index)):
                table[pair] = item
            elif isinstance(index, int) and is_box(item):
                table.update({(index, at): v for at, v in item.indexed() if isinstance(at, int)})
        return table

    def indexed(self) -> Iterator[tuple["Value", "Value"]]:
        return zip(self.keys or range(len(self.items)), self.items, strict=True)

    def __str__(self) -> str:
        """Much as Python would write it."""
        items = [show(item) for item in self.items]
        if self.kind == "dict":
            return "{" + ", ".join(f"{show(key)}: {show(v)}" for key, v in self.indexed()) + "}"
        if self.keys is not None:
            fields = (f"{key}={show(v)}" for key, v in self.indexed() if not _is_chain(v))
            return f"{self.kind}({', '.join(fields)})"
        before, after = _BRACKETS.get(self.kind, (f"{self.kind}(", ")"))
        return before + ", ".join(items) + after


Value = Leaf | Box

_BRACKETS = {
    "list": ("[", "]"),
    "chain": ("[", "]"),
    "tuple": ("(", ")"),
    "set": ("{", "}"),
    "deque": ("deque([", "])"),
}


def is_box(value: Value) -> TypeGuard[Box]:
    return type(value) is Box


def _is_chain(value: Value) -> bool:
    return is_box(value) and value.kind == "chain"


def show(value: Value) -> str:
    return str(value) if is_box(value) else repr(value)


def leaves(value: Value) -> tuple[Leaf, ...]:
    return value.leaves if isinstance(value, Box) else (value,)


def part(value: Value, index: int | None) -> Value:
    """One of a record's items; or, for no index, the whole."""
    if index is None:
        return value
    return value.items[index] if is_box(value) and index < len(value.items) else None


def pair_in(value: Value, start: int = 0) -> Cell | None:
    """Two whole numbers next to each other in a record."""
    match leaves(value)[start : start + 2]:
        case (int(first), int(second)):
            return first, second
    return None


class Axes(NamedTuple):
    """How a program writes a cell: what it counts from, and whether the column comes first."""

    base: int
    swapped: bool

    def ours(self, pair: Cell) -> Cell:
        first, second = pair[0] + 1 - self.base, pair[1] + 1 - self.base
        return (second, first) if self.swapped else (first, second)


AXES = [Axes(base, swapped) for swapped in (False, True) for base in (0, 1)]


def board(
    value: Value, axes: Axes, size: int, wanted: Callable[[Value], object]
) -> dict[Cell, Value] | None:
    """The `wanted` contents of a grid, a dict or one long list, leaving out any border."""
    if not is_box(value) or value.kind == "set":
        return None
    lines = range(axes.base, size + axes.base)
    if value.kind == "dict" or len(value.items) == size * size > 9:
        numbered = {divmod(n, size): item for n, item in value.indexed() if type(n) is int}
        has_rows = any(is_box(item) and item.kind == "dict" for item in value.items)
        pairs = (numbered if numbered and not has_rows else value.table).items()
        inside = ((pair, item) for pair, item in pairs if pair[0] in lines and pair[1] in lines)
        return {axes.ours(pair): item for pair, item in inside if wanted(item)}
    rows = [_wanted_in(row, lines, wanted) for row in value.items[axes.base : lines.stop]]
    if len(rows) < size or None in rows:
        return None
    found = ((at, *each) for at, row in enumerate(rows, axes.base) for each in row or ())
    return {axes.ours((row, column)): item for row, column, item in found}


@lru_cache(maxsize=4096)
def _wanted_in(
    row: Value, columns: range, wanted: Callable[[Value], object]
) -> list[tuple[int, Value]] | None:
    """Cached, since a step changes few of a board's rows."""
    if not is_box(row) or len(row.items) < columns.stop:
        return None
    return [(column, row.items[column]) for column in columns if wanted(row.items[column])]


def roster(value: Value, base: int, count: int) -> tuple[Value, ...] | None:
    """What a list or a dict holds for each of `count` things that are numbered from `base`."""
    if not is_box(value):
        return None
    entries = dict(value.indexed())
    numbers = range(base, base + count)
    return tuple(entries[n] for n in numbers) if all(n in entries for n in numbers) else None
