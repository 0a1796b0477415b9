"""Copies a solution's values, as they are now, into plain data that JSON can carry."""

from __future__ import annotations

import enum
import io
import pickle
from collections import deque
from types import SimpleNamespace
from typing import Any

LEAVES = frozenset({int, bool, str, float, type(None)})
TOO_LARGE = b"too large"

_SEQUENCES = (list, tuple, deque, bytearray)
_DEEPEST, _SHORT_ROW, _LONGEST, _MOST_BYTES = 7, 20, 20_000, 400_000


def is_record(value: Any) -> bool:
    """An instance of one of the solution's own classes, or such a class."""
    kind = value if isinstance(value, type) else type(value)
    own = kind.__module__ == "__main__" or kind is SimpleNamespace
    return own and not issubclass(kind, (*_SEQUENCES, dict, set, enum.Enum))


def fields_of(record: Any) -> dict[str, Any]:
    names = getattr(record, "__dict__", None) or getattr(record, "__slots__", ())
    pairs = ((name, getattr(record, name, None)) for name in names if not name.startswith("__"))
    return {name: value for name, value in pairs if not callable(value)}


class _Pickler(pickle.Pickler):
    dispatch_table = {deque: lambda items: (list, (), None, iter(items))}  # noqa: RUF012


def fingerprint(value: Any) -> bytes | None:
    """Bytes that change when the value does, if there is a quick way to get some."""
    buffer = io.BytesIO()
    try:
        _Pickler(buffer, 4).dump(value)
    except Exception:
        return None
    return buffer.getvalue() if buffer.tell() < _MOST_BYTES else TOO_LARGE


class Freezer:
    """Turns a value into a leaf, or into `(index,)` of a row in a table that has no repeats."""

    def __init__(self) -> None:
        self.table: dict[tuple[Any, ...], tuple[int]] = {}
        self.items = 0
        self.met_record = False
        self._serials: dict[int, tuple[int, Any]] = {}
        self._rows: dict[int, tuple[Any, Any]] = {}
        self._counts: dict[type, int] = {}

    def freeze(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in LEAVES:
            return value
        if depth > _DEEPEST:
            return None
        if kind is list and len(value) > _SHORT_ROW:
            return self._long_row(value, depth)
        if isinstance(value, _SEQUENCES):
            return self._row(kind.__name__, value, depth)
        if isinstance(value, dict):
            return self._row("dict", value.values(), depth, self._all(value, depth))
        if isinstance(value, (set, frozenset)):
            return self._row("set", value, depth)
        if isinstance(value, enum.Enum):
            return value.name
        if kind is complex:
            return self._row("tuple", (int(value.real), int(value.imag)), depth)
        if is_record(value):
            return self._record(value, depth)
        if kind.__module__ in ("numpy", "array"):
            return self.freeze(value.tolist(), depth)
        return self.freeze(value.queue, depth) if kind.__module__ == "queue" else None

    def chain(self, record: Any, link: str, depth: int = 0) -> Any:
        """A linked list as a sequence, from this record on."""
        nodes: dict[int, Any] = {}
        kind = type(record)
        while type(record) is kind and id(record) not in nodes:
            nodes[id(record)] = self._record(record, depth + 1, linked=False)
            record = getattr(record, link, None)
        return self._intern("chain", tuple(nodes.values()), None, None)

    def serial(self, record: Any) -> int:
        """Numbers each class's instances as they are first seen. They are kept, so ids last."""
        if id(record) not in self._serials:
            self._counts[type(record)] = count = self._counts.get(type(record), 0) + 1
            self._serials[id(record)] = count - 1, record
        return self._serials[id(record)][0]

    def _record(self, record: Any, depth: int, linked: bool = True) -> Any:
        self.met_record = True
        serial, fields, items = self.serial(record), fields_of(record), []
        for name, value in fields.items():
            if value is None or type(value) is type(record):
                items.append(self.chain(record, name, depth) if linked else None)
            else:
                items.append(self.freeze(value, depth + 1))
        return self._intern(type(record).__name__, tuple(items), tuple(fields), serial)

    def _long_row(self, values: list[Any], depth: int) -> Any:
        """Most rows of a large board are as they were, and comparing is quicker than freezing."""
        copy, frozen = self._rows.get(id(values), (None, None))
        if not copy or type(values[0]) not in LEAVES or copy != values:
            frozen = self._row("list", values, depth)
            if LEAVES.issuperset(map(type, values)):
                self._rows[id(values)] = values[:], frozen
        return frozen

    def _row(self, kind: str, values: Any, depth: int, keys: Any = None) -> Any:
        if len(values) > _LONGEST:
            return None
        return self._intern(kind, self._all(values, depth), keys, None)

    def _all(self, values: Any, depth: int) -> tuple[Any, ...]:
        items = tuple(values)
        if LEAVES.issuperset(map(type, items)):
            return items
        return tuple([self.freeze(item, depth + 1) for item in items])

    def _intern(self, *row: Any) -> tuple[int]:
        if row not in self.table:
            self.table[row] = (len(self.table),)
            self.items += len(row[1])
        return self.table[row]
