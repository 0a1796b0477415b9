"""Turns a program's objects, and its edits to them, into the changes of a recording.

It runs none of the program's code: containers are read through their built-in types.
"""

from __future__ import annotations

import sys
from collections import defaultdict, deque
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ITEM, MEMBER, ANYWHERE, APPEND, APPEND_LEFT, POP, POP_LEFT = range(7)
"""Kinds of edit. A `MEMBER` is a key that is added or taken out."""

_NUMBERS = frozenset((int, float, bool, type(None)))
_KEYS = frozenset((*_NUMBERS, str, complex))
_KEYED = (dict, defaultdict, set)
_LONGEST_TEXT = 4096
_LONGEST_GLANCE = 40
_LARGEST_CONTAINER = 2_000_000
_MOST_KEYS = 300_000
_OBJECT_BULK = 25
"""An object costs as much as so many items."""
_NESTING = (list, deque, dict, defaultdict, set)
_DEEPEST_TUPLE = 6


class Outgrown(Exception):
    """A dict or a set that was being followed has become too large for that."""


class Heap:
    """Numbers the objects that it has described. `changes` gathers those of the moment."""

    def __init__(self, kinds: list[tuple[int, int]], audits: bool, most_bulk: int) -> None:
        self._most_bulk = most_bulk
        self.kinds = kinds
        """By the number of an edit, its site and its kind."""
        self.audits = audits
        """Whether objects may change without a logged edit, and so must be compared each time."""
        self.size = 0
        """How many items it has handled, as a measure of work and of bytes."""
        self.is_last = False
        """Whether this moment ends the recording anyway, so that `Outgrown` is not raised."""
        self.changes: dict[str, list[Any]] = defaultdict(list)
        self._known: dict[int, tuple[int, Any]] = {}
        """By id. Holding an object keeps its id from being used again."""
        self._earlier: dict[int, tuple[int, Any]] = {}
        """Those known before starting over, which keep their numbers if they are met again."""
        self.count = 0
        """No object so far has a higher number."""
        self._waiting: list[Any] = []
        """Objects that have a number, and are yet to be described."""
        self._fresh: set[int] = set()
        """The ids of those that this moment describes in full."""
        self._described: dict[int, list[Any]] = {}
        self._lengths: dict[int, int] = {}
        """Of the defaultdicts, which grow when they are read."""

    def start_over(self) -> None:
        """Describe everything anew from here, which also lets go of what is no longer in use."""
        self._earlier, self._known = self._known, {}
        self._described, self._lengths, self._waiting = {}, {}, []
        self.changes = defaultdict(list)

    def let_go(self) -> None:
        """Keep no object alive. Those that are met again at the same address keep their numbers."""
        self._earlier = {address: (known[0], None) for address, known in self._known.items()}
        self._known, self._lengths = {}, {}

    def take(self) -> dict[str, list[Any]]:
        changes, self.changes = self.changes, defaultdict(list)
        self._fresh.clear()
        if self._earlier:
            self._earlier = {}
        return changes

    def value(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind in _NUMBERS:
            return value
        if kind is str:
            return value[:_LONGEST_TEXT]
        if kind is not list and issubclass(kind, tuple) and depth < _DEEPEST_TUPLE:
            if kind is tuple and _NUMBERS.issuperset(map(type, value)):
                return value
            return [self.value(part, depth + 1) for part in tuple.__iter__(value)]
        known = self._known.get(id(value))
        if known is None:
            is_short_list = kind is list and len(value) < _OBJECT_BULK  # By far the most common.
            if not is_short_list and (
                not _has_contents(kind) or _is_too_large(value, self._most_bulk)
            ):
                if kind in _KEYED and id(value) in self._earlier and not self.is_last:
                    raise Outgrown
                return _plain(value)
            self.count += 1
            number = self._earlier.get(id(value), (self.count,))[0]
            known = self._known[id(value)] = number, value
            self._fresh.add(id(value))
            self._waiting.append(value)
        return {"@": known[0]}

    def glance(self, value: Any, depth: int = 0) -> Any:
        """Like `value`, but short, and it takes on no new object."""
        kind = type(value)
        if kind in _NUMBERS:
            return value
        if known := self._known.get(id(value)):
            return {"@": known[0]}
        if kind is str:
            return value[:_LONGEST_GLANCE]
        if kind is tuple and depth < 2:
            return [self.glance(part, depth + 1) for part in value[:_LONGEST_GLANCE]]
        return _plain(value)

    def apply(self, log: list[Any]) -> None:
        """`log` has the number of an edit, its object and its key, over and over."""
        edited: dict[int, tuple[Any, dict[Any, int], list[int]]] = {}
        kinds, known, entries = self.kinds, self._known, iter(log)
        last: Any = self
        for edit, owner, key in zip(entries, entries, entries):
            if owner is not last:
                last, found = owner, edited.get(id(owner))
                if found is None:
                    found = edited[id(owner)] = (owner, {}, [])
                _, keys, others = found
            kind = kinds[edit][1]
            # Taking an item out of a list moves those behind it.
            is_keyed = (
                kind == ITEM
                or (kind == MEMBER and type(owner) in _KEYED)
                or (kind == POP and type(owner) is set)
            )
            if is_keyed and (type(key) is int or _is_key(key)):
                keys[key] = edit
            else:
                others.append(edit)
        # An edit may bring in the object that an earlier one was made to.
        unseen = []
        for found in edited.values():
            if id(found[0]) in known:
                self._edit(*found)
            else:
                unseen.append(found)
        self._describe_waiting()
        for found in unseen:
            if id(found[0]) in known:
                self._edit(*found)
        for address in [a for a, length in self._lengths.items() if len(known[a][1]) != length]:
            self._describe(known[address][1], None)
        if self.audits:
            for address in known.keys() - self._fresh:
                self._describe(known[address][1], None)
        self._describe_waiting()

    def _edit(self, owner: Any, keys: dict[Any, int], others: list[int]) -> None:
        kind, number = type(owner), self._known[id(owner)][0]
        is_fresh = id(owner) in self._fresh
        if kind in _KEYED and len(owner) > _MOST_KEYS:
            raise Outgrown
        if kind in (list, deque) and not others and self._put_items(owner, number, keys):
            return
        if kind in _KEYED and not others:
            self._put_members(owner, number, keys)
            return
        site = self.kinds[max(others[-1:] or keys.values())][0]
        kinds = [self.kinds[edit][1] for edit in (*others, *keys.values())]
        is_queue = kind is list or (kind is deque and owner.maxlen is None)
        if is_fresh:
            self.changes["edited"] += (number, site)
        elif is_queue and min(kinds) >= APPEND and not self.audits:  # An audit would repeat it.
            self._splice(owner, number, kinds, site)
        else:
            self._describe(owner, site)

    def _put_items(self, owner: Any, number: int, keys: dict[Any, int]) -> bool:
        """Returns whether they were all plain assignments."""
        puts: list[Any] = []
        length, kinds = len(owner), self.kinds
        for key, edit in keys.items():
            if type(key) is not int or not -length <= key < length:
                return False
            value = owner[key]
            if type(value) is not int:
                value = self.value(value)
            puts += (kinds[edit][0], number, key % length, value)
        self.changes["puts"] += puts
        self.size += len(keys)
        return True

    def _put_members(self, owner: Any, number: int, keys: dict[Any, int]) -> None:
        for key, edit in keys.items():
            site = self.kinds[edit][0]
            if key not in owner:
                if id(owner) in self._lengths:  # Its length no longer tells whether it has grown.
                    self._lengths[id(owner)] = -1
                self.changes["removals"] += (site, number, self.value(key))
                continue
            value = True if type(owner) is set else owner[key]
            self.changes["puts"] += (site, number, self.value(key), self.value(value))
        self.size += len(keys)

    def _splice(self, owner: Any, number: int, kinds: list[int], site: int) -> None:
        """From pushes and pops at the ends, what left and what came, without reading the rest."""
        left = len(owner) - sum(1 if kind < POP else -1 for kind in kinds)
        added, dropped = [0, 0], [0, 0]
        for kind in kinds:
            end = kind in (APPEND, POP)
            if kind < POP:
                added[end] += 1
            elif added[end] or not left:
                added[end if added[end] else not end] -= 1
            else:
                left -= 1
                dropped[end] += 1
        front = [self.value(item) for item in islice(owner, added[0])]
        back = [self.value(item) for item in islice(reversed(owner), added[1])][::-1]
        self.changes["splices"].append((site, number, *dropped, front, back))
        self.size += 1 + sum(added)

    def _describe_waiting(self) -> None:
        while self._waiting:
            self._describe(self._waiting.pop(), None)

    def _describe(self, owner: Any, site: int | None) -> None:
        kind, keys, items = ("list", None, owner[:]) if type(owner) is list else _contents(owner)
        if items and not _NUMBERS.issuperset(map(type, items)):
            items = list(map(self.value, items))
        number = self._known[id(owner)][0]
        description = [number, kind, keys and [self.value(key) for key in keys], items]
        self.size += 1 + len(items)
        if type(owner) is defaultdict:
            self._lengths[id(owner)] = len(owner)
        if self.audits:
            if self._described.get(number) == description and site is None:
                return
            self._described[number] = description
        self._fresh.add(id(owner))
        self.changes["objects"].append(description)
        if site is not None:
            self.changes["edited"] += (number, site)


def _is_key(key: Any) -> bool:
    """Whether it can be hashed without running the program's code."""
    if type(key) is not tuple:
        return type(key) in _KEYS
    return _KEYS.issuperset(map(type, key)) or all(map(_is_key, key))


def _is_too_large(value: Any, most_bulk: int) -> bool:
    if type(value) in _KEYED:
        return len(value) > _MOST_KEYS
    if type(value) in (list, deque, bytearray):
        return len(value) > _LARGEST_CONTAINER or _bulk(value) > most_bulk
    return _is_array(type(value)) and getattr(value, "size", 0) > _LARGEST_CONTAINER


def _bulk(value: Any, depth: int = 3) -> int:
    """An estimate, in items, for which a list's rows are taken to be like its first or its last."""
    kind = type(value)
    if kind not in _NESTING:
        return 0
    if kind is not list or not value or not depth:
        return _OBJECT_BULK + len(value)
    each = min(_bulk(value[0], depth - 1), _bulk(value[-1], depth - 1))
    return _OBJECT_BULK + len(value) * (1 + each)


def _is_array(kind: type) -> bool:
    return kind.__name__ in ("ndarray", "matrix", "array") and kind.__module__ in ("numpy", "array")


def _has_contents(kind: type) -> bool:
    if issubclass(kind, (list, deque, dict, set, frozenset, bytearray)) or _is_array(kind):
        return True
    is_record = not issubclass(kind, (int, str, float, tuple, type, BaseException))
    return is_record and kind.__module__ in ("__main__", "queue", "types") and type(kind) is type


def _plain(value: Any) -> Any:
    kind = type(value)
    if kind.__module__ == "numpy" and isinstance(value, sys.modules["numpy"].generic):
        value = value.item()
        return value if type(value) in (*_NUMBERS, str) else {"?": kind.__name__}
    if kind is complex:
        return {"j": [int(at) if at.is_integer() else at for at in (value.imag, value.real)]}
    if kind is bytes:
        return value[:_LONGEST_TEXT].decode("latin-1")
    if "enum" in sys.modules and issubclass(kind, sys.modules["enum"].Enum):
        return value._name_
    return {"?": kind.__name__}


def _contents(owner: Any) -> tuple[str, list[Any] | None, list[Any]]:
    """What it is, its keys if it has any, and its items."""
    kind: Any = type(owner)
    for base in (list, deque, bytearray, set, frozenset, dict):
        if issubclass(kind, base):
            items = list(base.__iter__(owner))
            if base is dict:
                return "dict", items, list(dict.values(owner))
            if base in (set, frozenset):
                return "set", items, [True] * len(items)
            return "deque" if base is deque else "list", None, items
    if _is_array(kind):
        items = owner.tolist()
        return "list", None, _tupled(items if isinstance(items, list) else [items])
    if kind.__module__ == "queue":
        return "deque", None, list(getattr(owner, "queue", ()))
    fields = {}
    slots = (slot for base in kind.__mro__ for slot in vars(base).get("__slots__", ()))
    for name in ("__dict__", *slots):
        try:
            fields[name] = object.__getattribute__(owner, name)
        except AttributeError:
            continue
    fields.update(fields.pop("__dict__", {}))
    return kind.__name__, list(fields), list(fields.values())


def _tupled(rows: list[Any]) -> list[Any]:
    """An array's rows are made anew each time, so they are values rather than objects."""
    return [tuple(_tupled(row)) for row in rows] if rows and type(rows[0]) is list else rows
