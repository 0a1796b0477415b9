"""Gathers what the probes tell between two moments."""

from __future__ import annotations

from . import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_VALUES = 400
"""For one moment. A comprehension over a board would tell the same thing again and again."""


class EventLog:
    def __init__(self) -> None:
        self._told: list[Any] = []

    def mark(self, probe: int, value: bool | None) -> None:
        self._told += probe, value

    def tested(self, probe: int, value: object) -> bool:
        outcome = bool(value)
        self._told += probe, outcome
        return outcome

    def saw(self, probe: int, value: Any) -> Any:
        if len(self._told) < _MOST_VALUES:
            self._told += probe, value
        return value

    def drop(self) -> None:
        del self._told[:]

    def take(self, objects: heap.Heap, log: list[Any]) -> list[Any]:
        """In the form of `gridviz.trace.recording.Events`. `log` is of the moment's edits."""
        told, self._told = self._told, []
        glance, edits = objects.glance, []
        entries = iter(log[:_MOST_VALUES])
        for edit, owner, key in zip(entries, entries, entries):
            site, kind = objects.kinds[edit]
            if kind == heap.ITEM and type(key) is int and key < 0 and type(owner) is list:
                key += len(owner)
            edits.append((site, glance(owner), glance(key) if kind == heap.ITEM else None))
        return [[v if type(v) is int else glance(v) for v in told], edits, objects.count]
