"""Which lines wrote what, between two moments of a recording."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from gridviz.languages.facts import GLOBAL, VariablePath
from gridviz.trace.recording import Recording
from gridviz.trace.state import HeapReference, ProgramState, RawValue, frozen, in_groups

_DEEPEST = 3
"""A cell may be a struct, with a pile of structs."""
_VARIABLES = -1
"""Stands for an object whose items are the variables."""
_ALL = object()
"""The key of a write to every item."""

_Writers = tuple[int | None, ...]
"""The sites that wrote one value, the latest last. None is one that is not known."""
_Sites = dict[Any, Any]
"""The `_Writers` by key. A text or a tuple that was changed in part has `_Sites` of its own."""


class Writes:
    """The writes of some moments, given the state before them. It names no line on a guess."""

    def __init__(self, recording: Recording, before: ProgramState, moments: range) -> None:
        self._facts, self._is_fine = recording.facts, recording.is_fine
        self._state = before.copy()
        self._sites = defaultdict[int, _Sites](dict)
        self._editors = defaultdict[int, dict[int | None, int]](dict)
        """By object, the sites that changed it in any way, each with its last turn to."""
        self._turns = count()
        self._unticked = {
            variable
            for site in self._facts.sites
            if site.kind == "test"
            for variable in site.changes
        }
        """What a test or a `return` changes. A recorder may put that down to the next statement."""
        self._since = recording.sites[moments.start - 1]
        for moment, changes in zip(moments, recording.changes(moments), strict=True):
            self._note_names(recording.sites[moment], changes.get("names", ()))
            if len(changes) > 1 or "names" not in changes:
                self._note_objects(changes)
            self._state.apply(changes)

    def lines(self, path: Sequence[Any]) -> list[int | None]:
        """The lines that wrote a value or a part of it, the latest last, with None for one unknown.

        A write to a cell counts before one to its row, which is told only if there is no other.
        """
        sites, value = self._follow(path)
        inside = sorted(self._edits_in(value), key=lambda edit: edit[1])
        return [self._line(site, path[0]) for site in (*sites, *(site for site, _ in inside))]

    def ends_like(self, state: ProgramState, path: VariablePath) -> bool:
        """Whether they leave a variable as another recording of the run has it."""
        return bool(self._state.plain(self._state.at(path)) == state.plain(state.at(path)))

    def _follow(self, path: Sequence[Any]) -> tuple[_Writers, RawValue]:
        """The innermost writes on the way to a value, and the value."""
        state, (variable, *keys) = self._state, path
        value: RawValue = state.variables.get(variable)
        sites: _Writers = ()
        found = self._sites[_VARIABLES].get(variable, ())
        while keys:
            key, box = keys.pop(0), state.box(value)
            if box and keys and type(box.items) is dict and _is_keyed(box.items, (key, keys[0])):
                key = key, keys.pop(0)
            sites = sites if type(found) is dict else found
            inner = self._sites.get(value.number) if box else found
            found = inner.get(key, inner.get(_ALL, sites)) if type(inner) is dict else sites
            value = state.item(value, key)
        if type(found) is dict:
            found = tuple(site for each in found.values() for site in each)
        return found, value

    def _edits_in(self, value: RawValue, depth: int = _DEEPEST) -> Iterator[tuple[int | None, int]]:
        """The sites that changed an object or one inside it, each with its turn."""
        if depth and (box := self._state.box(value)):
            yield from self._editors.get(value.number, {}).items()
            items = box.items.values() if isinstance(box.items, dict) else box.items
            for item in () if box.is_flat else items:
                yield from self._edits_in(item, depth - 1)

    def _line(self, number: int | None, variable: int) -> int | None:
        if number is None:
            return None
        site = self._facts.sites[number]
        is_sure = variable not in self._unticked or variable in (*site.changes, *site.writes)
        return site.line if is_sure else None

    def _note_names(self, number: int, names: Sequence[Any]) -> None:
        site, variables = self._facts.sites[number], self._state.variables
        assigned = site.writes if self._is_fine and site.kind == "write" else ()
        for variable, value in in_groups(names, 2):
            old = variables.get(variable)
            if variable in assigned or value != old:
                is_replaced = type(value) is HeapReference and not self._is_fine
                writer = self._only_assigner(variable) if is_replaced else None
                writer = number if variable in assigned else writer
                _assign(self._sites[_VARIABLES], variable, old, value, writer)

    def _only_assigner(self, variable: int) -> int | None:
        """The one site that can still assign a variable. What leads up to a loop is over."""
        sites = self._facts.sites
        passed = self._since if sites[self._since].scope == GLOBAL else GLOBAL
        found = [
            number
            for number, site in enumerate(sites)
            if variable in site.writes and site.kind != "loop"
            if site.parent != GLOBAL or number > passed
        ]
        return found[0] if len(found) == 1 and sites[found[0]].kind == "write" else None

    def _note_objects(self, changes: Mapping[str, list[Any]]) -> None:
        boxes, edited = self._state.boxes, dict(in_groups(changes.get("edited", ()), 2))
        for number, _, keys, items in changes.get("objects", ()):
            # An object is described anew at the start of each chunk, changed or not.
            site = edited.get(number) if self._is_fine else None
            if number not in boxes:
                if number in edited:
                    self._sites[number] = {_ALL: (site,)}
                continue
            new = items if keys is None else dict(zip(map(frozen, keys), items, strict=True))
            if new != boxes[number].items:
                self._edited(number, edited.get(number))
                for key, old, value in _differences(boxes[number].items, new):
                    _assign(self._sites[number], key, old, value, site)
        for site, number, key, value in in_groups(changes.get("puts", ()), 4):
            old = _item(boxes[number].items, frozen(key)) if number in boxes else None
            _assign(self._edited(number, site), frozen(key), old, value, site)
        for site, number, key in in_groups(changes.get("removals", ()), 3):
            self._edited(number, site)[frozen(key)] = (site,)
        for site, number, from_front, from_back, front, back in changes.get("splices", ()):
            sites, site = self._edited(number, site), site if self._is_fine else None
            if from_front or front or number not in boxes:
                self._sites[number] = {_ALL: (site,)}
            else:
                end = len(boxes[number].items) - from_back
                sites.update(dict.fromkeys(range(end, end + max(from_back, len(back))), (site,)))

    def _edited(self, number: int, site: int | None) -> _Sites:
        self._editors[number][site] = next(self._turns)
        return self._sites[number]


def _assign(sites: _Sites, key: Any, old: RawValue, new: RawValue, site: int | None) -> None:
    """A row that is held as a text or a tuple is written only where it differs."""
    if type(new) in (str, list) and type(old) is type(new) and len(new) > 1:
        if type(sites.get(key)) is not dict:
            sites[key] = {_ALL: sites[key]} if key in sites else {}
        for at, _, _ in _differences(old, new):
            _add(sites[key], at, site)
    else:
        _add(sites, key, site)


def _add(sites: _Sites, key: Any, site: int | None) -> None:
    earlier = sites.pop(key, ())
    kept = (each for each in earlier if each != site) if type(earlier) is tuple else ()
    sites[key] = (*kept, site)


def _differences(old: Any, new: Any) -> Iterator[tuple[Any, RawValue, RawValue]]:
    """Each key at which two containers differ, with what they hold there."""
    keys = {
        key for each in (old, new) for key in (each if type(each) is dict else range(len(each)))
    }
    pairs = ((key, _item(old, key), _item(new, key)) for key in keys)
    return (pair for pair in pairs if pair[1] != pair[2])


def _item(items: Any, key: Any) -> RawValue:
    try:
        return items[key]
    except (LookupError, TypeError):
        return None


def _is_keyed(items: Mapping[Any, RawValue], cell: tuple[Any, Any]) -> bool:
    """Whether its keys are whole cells."""
    return type(next(iter(items), cell)) is tuple
