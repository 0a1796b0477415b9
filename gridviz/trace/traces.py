"""What a program held as it ran, from a recording or from the lines that it printed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gridviz.languages.facts import VariablePath
from gridviz.trace.recording import Recording
from gridviz.trace.state import SCALARS, HeapObject, ProgramState, Value

Held = Any
"""A value with its objects spelled out: sequences and records as tuples, sets and maps as dicts."""

_DEEPEST = 5
_MOST_FIELDS = 16
_KEPT_STATES = 400


class Trace(ABC):
    @abstractmethod
    def held(self, moment: int, path: VariablePath) -> Held:
        """None if there is no such variable yet."""

    @abstractmethod
    def paths(self, moment: int) -> Iterator[VariablePath]:
        """The variables, and the fields of those that are objects."""


class RecordedTrace(Trace):
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._states: dict[int, tuple[ProgramState, dict[VariablePath, Held]]] = {}
        self._rows: dict[int, tuple[HeapObject, tuple[Held, ...]]] = {}

    def held(self, moment: int, path: VariablePath) -> Held:
        state, known = self._at(moment)
        if path not in known:
            known[path] = self._spelled(state, state.at(path), _DEEPEST)
        return known[path]

    def paths(self, moment: int) -> Iterator[VariablePath]:
        state = self._at(moment)[0]
        waiting: list[VariablePath] = [(number,) for number in state.variables]
        for path in waiting:
            box = state.box(state.at(path))
            is_object = box and box.kind not in ("list", "deque", "set", "dict")
            if box and is_object and len(path) < 3 and len(box.items) <= _MOST_FIELDS:
                waiting += ((*path, field) for field in box.items)
        return (path for path in waiting if self.recording.facts.variables[path[0]].name != "()")

    def _at(self, moment: int) -> tuple[ProgramState, dict[VariablePath, Held]]:
        if moment not in self._states:
            if len(self._states) >= _KEPT_STATES:
                self._states, self._rows = {}, {}
            self._states[moment] = self.recording.state(moment), {}
        return self._states[moment]

    def _spelled(self, state: ProgramState, value: Value, depth: int) -> Held:
        if type(value) in SCALARS:
            return value
        box, items = state.box(value), state.items(value)
        if items is None or not depth:
            return None
        if box and box.is_flat:  # Most rows are the same box from one moment to the next.
            if id(box) not in self._rows:
                self._rows[id(box)] = box, tuple(items)
            return self._rows[id(box)][1]
        if isinstance(items, Mapping):
            if box and box.kind in ("set", "dict"):
                return {key: self._spelled(state, item, depth - 1) for key, item in items.items()}
            items = list(items.values())
        return tuple(self._spelled(state, item, depth - 1) for item in items)


class PrintedTrace(Trace):
    """A moment for each line that starts with `@`. Its numbers are offered in each likely shape."""

    def __init__(self, text: str) -> None:
        lines = re.findall(r"(?m)^\s*@(.*)", text)
        self.lines = [tuple(map(int, re.findall(r"-?\d{1,9}", line))) for line in lines]

    def held(self, moment: int, path: VariablePath) -> Held:
        numbers = self.lines[moment]
        odd = len(numbers) % 2
        match path:
            case ("first",):
                return numbers[0] if odd else None
            case ("pairs",):
                return _grouped(numbers[odd:], 2)
            case ("piles",):
                piles: dict[Held, Held] = {}
                for row, column, *piece in _grouped(numbers, 4):
                    piles[row, column] = (*piles.get((row, column), ()), tuple(piece))
                return piles
        return numbers

    def paths(self, moment: int) -> Iterator[VariablePath]:
        return iter([("first",), ("pairs",), ("piles",), ("numbers",)])


def _grouped(numbers: Sequence[int], size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(zip(*[iter(numbers)] * size, strict=False))
