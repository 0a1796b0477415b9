"""What a program's variables held as it ran, from a recording or from the lines that it printed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridviz.languages.facts import VariablePath
from gridviz.trace.recording import Recording
from gridviz.trace.state import SCALARS, HeapObject, ProgramState, RawValue
from gridviz.trace.tuning import READ

Value = Any
"""A value with its objects spelled out: sequences and records as tuples, sets and maps as dicts."""

_CONTAINERS = frozenset((tuple, dict))
_DEEPEST = 5
_MOST_FIELDS = 16
_KEPT_STATES = 400


class Values(ABC):
    @abstractmethod
    def at(self, moment: int, path: VariablePath) -> Value:
        """A variable's value. None if there is no such variable yet, or it is too large."""

    @abstractmethod
    def paths(self, moment: int) -> Iterator[VariablePath]:
        """The variables, and the fields of those that are objects."""


class RecordedValues(Values):
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        # What a program holds when a watchdog stops it depends on the machine.
        is_timed = recording.ending.how == "time" and recording.ending.is_whole
        self._last = max(0, len(recording) - 1 - is_timed)
        self._states: dict[int, tuple[ProgramState, dict[VariablePath, Value]]] = {}
        self._rows: dict[int, tuple[HeapObject, tuple[Value, ...]]] = {}

    def at(self, moment: int, path: VariablePath) -> Value:
        state, known = self._state(moment)
        if path not in known:
            fits = _bulk(state, value := state.at(path)) <= READ.largest_variable
            known[path] = self._spelled(state, value, _DEEPEST) if fits else None
        return known[path]

    def paths(self, moment: int) -> Iterator[VariablePath]:
        state = self._state(moment)[0]
        waiting: list[VariablePath] = [(number,) for number in state.variables]
        for path in waiting:
            box = state.box(state.at(path))
            is_object = box and box.kind not in ("list", "deque", "set", "dict")
            if box and is_object and len(path) < 3 and len(box.items) <= _MOST_FIELDS:
                waiting += ((*path, field) for field in box.items)
        return (path for path in waiting if self.recording.facts.variables[path[0]].name != "()")

    def _state(self, moment: int) -> tuple[ProgramState, dict[VariablePath, Value]]:
        if moment not in self._states:
            if len(self._states) >= _KEPT_STATES:
                self._states, self._rows = {}, {}
            self._states[moment] = self.recording.state(min(moment, self._last)), {}
        return self._states[moment]

    def _spelled(self, state: ProgramState, value: RawValue, depth: int) -> Value:
        if type(value) in SCALARS:
            return value
        box, items = state.box(value), state.items(value)
        if items is None or not depth:
            return None
        if box and box.is_flat:  # Most rows are the same object from one moment to the next.
            if id(box) not in self._rows:
                self._rows[id(box)] = box, tuple(items)
            return self._rows[id(box)][1]
        if isinstance(items, Mapping):
            if box and box.kind in ("set", "dict"):
                return {key: self._spelled(state, item, depth - 1) for key, item in items.items()}
            items = list(items.values())
        return tuple(self._spelled(state, item, depth - 1) for item in items)


class PrintedValues(Values):
    """A moment for each line that starts with `@`. Its numbers are offered in each likely form."""

    def __init__(self, text: str) -> None:
        lines = re.findall(r"(?m)^\s*@(.*)", text)
        self.lines = [tuple(map(int, re.findall(r"-?\d{1,9}", line))) for line in lines]

    def at(self, moment: int, path: VariablePath) -> Value:
        numbers = self.lines[moment]
        odd = len(numbers) % 2
        match path:
            case ("first",):
                return numbers[0] if odd else None
            case ("pairs",):
                return _grouped(numbers[odd:], size=2)
            case ("piles",):
                piles: dict[Value, Value] = {}
                for row, column, *piece in _grouped(numbers, size=4):
                    piles[row, column] = (*piles.get((row, column), ()), tuple(piece))
                return piles
        return numbers

    def paths(self, moment: int) -> Iterator[VariablePath]:
        return iter([("first",), ("pairs",), ("piles",), ("numbers",)])


def _bulk(state: ProgramState, value: RawValue, depth: int = _DEEPEST) -> int:
    """About how many scalars a value has, if all its rows are like the last."""
    items = state.items(value) if depth and state.box(value) else None
    if not isinstance(items, list | tuple) or not items:
        return 1
    return len(items) * _bulk(state, items[-1], depth - 1)


def leaves(value: Value) -> tuple[Value, ...]:
    """All the scalars in a value, in order."""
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


def _grouped(numbers: Sequence[int], size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(zip(*[iter(numbers)] * size, strict=False))
