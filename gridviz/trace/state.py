"""A program's variables and objects at one moment, and how a moment's changes are applied."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

from gridviz.languages.facts import Literals, VariablePath

RawValue = Any
"""A number, text, None, a list of values that cannot change, a `HeapReference`, a `Complex`
or an `Opaque`."""

Plain = Any
"""A value with its objects spelled out as lists and dicts, fit to compare and to put in JSON."""

SCALARS = frozenset((int, float, bool, str, type(None)))
_DEEPEST = 4
_BOX_BYTES, _ITEM_BYTES, _ENTRY_BYTES = 400, 20, 300
"""Roughly what they take in memory, with their values."""
_UNASSIGNED, _UNKNOWN_SITE = -1, -2


class HeapReference(NamedTuple):
    number: int


class Opaque(NamedTuple):
    """Something that is not recorded, such as a function or a file."""

    kind: str


class Complex(NamedTuple):
    """A complex number. As a pair it is a cell, with the real part running across."""

    imaginary: float
    real: float

    def __repr__(self) -> str:
        return repr(complex(self.real, self.imaginary))


class HeapObject:
    """A list, a deque, a dict, a set (whose values are all True), or an object of some class."""

    __slots__ = ("_is_flat", "_sites", "items", "kind", "site")

    def __init__(self, kind: str, items: Any) -> None:
        self.kind = kind
        self.items = items
        """A list or a dict."""
        self.site: int | None = None
        """Where it was last changed as a whole."""
        self._sites: Any = None
        """Where each item was assigned, if any was seen to be: an array for a list, or a dict."""
        self._is_flat: bool | None = None

    @property
    def was_assigned_to(self) -> bool:
        return self._sites is not None

    def site_of(self, key: Any, otherwise: int | None) -> int | None:
        """Where an item was assigned, if that is known; `otherwise` if it was not seen to be."""
        try:
            site: int = self._sites[key]
        except (LookupError, TypeError):
            return otherwise
        return {_UNASSIGNED: otherwise, _UNKNOWN_SITE: None}.get(site, site)

    def copy(self) -> "HeapObject":
        other = HeapObject(self.kind, self.items.copy())
        other.site, other._sites = self.site, self._sites and copy(self._sites)
        return other

    def _start_sites(self) -> Any:
        if self._sites is None:
            is_list = type(self.items) is list
            self._sites = array("i", [_UNASSIGNED]) * len(self.items) if is_list else {}
        return self._sites

    @property
    def is_flat(self) -> bool:
        """Whether it is a list of scalars."""
        if self._is_flat is None:
            self._is_flat = type(self.items) is list and SCALARS.issuperset(map(type, self.items))
        return self._is_flat


class ProgramState:
    """`copy` is cheap: a box is shared until one of the copies changes it."""

    def __init__(self, literals: Literals) -> None:
        self.literals = literals
        self.variables: dict[int, RawValue] = {}
        self.boxes: dict[int, HeapObject] = {}
        self._own: dict[int, HeapObject] = {}
        """The boxes that no copy shares."""

    def copy(self) -> "ProgramState":
        other = ProgramState(self.literals)
        other.variables, other.boxes = dict(self.variables), dict(self.boxes)
        self._own = {}
        return other

    @property
    def weight(self) -> int:
        """Roughly the bytes of memory that it takes, if it shares none."""
        return sum(
            _BOX_BYTES + len(box.items) * (_ITEM_BYTES if type(box.items) is list else _ENTRY_BYTES)
            for box in self.boxes.values()
        )

    def box(self, value: RawValue) -> HeapObject | None:
        return self.boxes.get(value.number) if type(value) is HeapReference else None

    def items(self, value: RawValue) -> Sequence[RawValue] | Mapping[Any, RawValue] | None:
        """What can be indexed in it, text included."""
        if type(value) in (list, str, Complex):
            return value  # type: ignore[no-any-return]
        return box.items if (box := self.box(value)) else None

    def item(self, value: RawValue, key: Any) -> RawValue:
        try:
            return self.items(value)[key]  # type: ignore[index]
        except (LookupError, TypeError):
            return None

    def at(self, path: VariablePath) -> RawValue:
        value = self.variables.get(path[0])
        for key in path[1:]:
            value = self.item(value, key)
        return value

    def plain(self, value: RawValue, depth: int = _DEEPEST) -> Plain:
        if type(value) in SCALARS:
            return value
        if type(value) is Complex:
            return repr(value)
        box, items = self.box(value), self.items(value)
        if items is None or not depth:
            return f"<{value.kind}>" if type(value) is Opaque else "..."
        if box and box.is_flat:
            return items
        if box and box.kind == "set":
            return [_thawed(key) for key in items]
        if isinstance(items, Mapping):
            return {str(key): self.plain(item, depth - 1) for key, item in items.items()}
        return [self.plain(item, depth - 1) for item in items]

    def apply(self, changes: Mapping[str, list[Any]]) -> None:
        """See `gridviz.trace.recording` for their form."""
        self.variables.update(in_groups(changes.get("names", ()), 2))
        if len(changes) > 1 or "names" not in changes:
            self._change_objects(changes)

    def _change_objects(self, changes: Mapping[str, list[Any]]) -> None:
        for number, kind, keys, items in changes.get("objects", ()):
            if keys is None:
                items = list(items)
            else:
                items = dict(zip(map(frozen, keys), items, strict=True))
            self.boxes[number] = self._own[number] = HeapObject(kind, items)
        for site, number, key, value in in_groups(changes.get("puts", ()), 4):
            box = self._own.get(number) or self._take(number)
            key = key if type(key) is int else frozen(key)
            box.items[key], box._is_flat = value, None
            (box._sites or box._start_sites())[key] = _UNKNOWN_SITE if site is None else site
        for site, number, key in in_groups(changes.get("removals", ()), 3):
            box = self._own.get(number) or self._take(number)
            box.items.pop(frozen(key), None)
            box._start_sites()[frozen(key)] = _UNKNOWN_SITE if site is None else site
        for site, number, from_front, from_back, front, back in changes.get("splices", ()):
            box = self._own.get(number) or self._take(number)
            box.items[len(box.items) - from_back :] = back
            box.items[:from_front] = front
            box.site, box._sites, box._is_flat = site, None, None
        for number, site in in_groups(changes.get("edited", ()), 2):
            (self._own.get(number) or self._take(number)).site = site

    def _take(self, number: int) -> HeapObject:
        box = self.boxes[number] = self._own[number] = self.boxes[number].copy()
        return box


def in_groups(flat: Sequence[Any], size: int) -> Iterator[tuple[Any, ...]]:
    return zip(*[iter(flat)] * size, strict=True)


def frozen(key: RawValue) -> Any:
    """Fit to be the key of a dict."""
    return tuple(map(frozen, key)) if type(key) is list else key


def _thawed(key: Any) -> Plain:
    return list(map(_thawed, key)) if isinstance(key, tuple) else key
