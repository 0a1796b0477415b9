"""What a program's variables hold, step by step: its grids, movers and numbers."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import inf
from typing import Any, Literal, NamedTuple

from gridviz.core.grid import Cell
from gridviz.languages.facts import VariablePath
from gridviz.problems.cases import Trial
from gridviz.trace.decoders import Slots, leaves
from gridviz.trace.grids import is_cell
from gridviz.trace.level import Level, by_passes
from gridviz.trace.recording import Recording
from gridviz.trace.traces import Held, RecordedTrace

Form = Literal["grid", "cells", "mover", "number"]
Portion = Literal["whole", "length", "firsts", "touched"] | int

_MOST_CELL_STEPS = 200_000


class Reading(NamedTuple):
    """One way to read a variable, or a pair of them."""

    shape: Form
    paths: tuple[VariablePath, ...]
    part: Portion = "whole"
    """Of a record or a pile on each cell; or only whether the cell has been `touched` since the
    start. For a mover or a list of cells, where the row is; for a number, its index in a list.
    """
    field: int | None = None
    """For a pile that is kept in a record on each cell, where in that it is."""

    def slots(self, held: Sequence[Held]) -> Slots | None:
        """By cell, or under `()` for a single value. None if it is not of this shape."""
        value = held[0] if len(held) == 1 else tuple(held)
        at = self.part if isinstance(self.part, int) else 0
        if self.shape == "number":
            value = value if self.part == "whole" else field_of(value, at)
            return {(): value} if type(value) in (int, str) else None
        if self.shape == "mover":
            return {(): cell} if is_cell(cell := leaves(value)[at : at + 2]) else None
        if self.shape == "cells":
            if type(value) is not tuple:
                return None
            # Programs that count from 1 leave anything at all in item 0.
            cells = [leaves(item)[at : at + 2] for item in value]
            cells = cells[bool(cells[1:]) and not is_cell(cells[0]) :]
            return dict.fromkeys(cells, True) if all(map(is_cell, cells)) else None
        grid = by_cell(value)
        if grid and self.field is not None:
            grid = {cell: field_of(item, self.field) for cell, item in grid.items()}
        return grid and {cell: _part(item, self.part) for cell, item in grid.items()}


Track = list[tuple[int, Slots]]
"""Each step at which a reading changes, with what it then is."""


class SampledRun:
    """One run, looked at after each of its steps."""

    def __init__(self, trial: Trial, level: Level, most_steps: float = inf) -> None:
        self.trial, self.level, self.trace = trial, level, RecordedTrace(level.recording)
        self.last = int(min(level.last, most_steps, _affordable_steps(level)))
        self._tracks: dict[Reading, Track] = {}
        self.footprint = cache(self._footprint)

    @property
    def has_ended(self) -> bool:
        """Whether its last step is the program's."""
        ending = self.level.recording.ending
        return self.level.is_ending(self.last) and ending.how in ("exit", "crash")

    def in_detail(self, fine: Recording) -> "SampledRun":
        """The same run with the same steps, from a recording of its every statement."""
        return SampledRun(self.trial, by_passes(fine, self.level.loops or frozenset()))

    def at(self, reading: Reading, moment: int) -> Slots | None:
        return reading.slots([self.trace.held(moment, path) for path in reading.paths])

    def name(self, reading: Reading) -> str:
        is_item = reading.shape == "number" and reading.part != "whole"
        names = map(self.level.recording.facts.name_of, reading.paths)
        return ", ".join(names) + f"[{reading.part}]" * is_item

    def _footprint(self, reading: Reading) -> set[Cell]:
        """The cells that change, or that a mover visits."""
        states = [slots for _, slots in self.track(reading)]
        if reading.shape == "mover":
            return {slots[()] for slots in states}
        return {cell for old, new in pairwise(states) for cell, _ in old.items() ^ new.items()}

    def track(self, reading: Reading) -> Track:
        self.follow([reading])
        return self._tracks[reading]

    def follow(self, wanted: Iterable[Reading]) -> None:
        """Makes several tracks in one go, since it is the seeking that takes time."""
        new: dict[Reading, Track] = {each: [] for each in wanted if each not in self._tracks}
        before: dict[Reading, list[Held]] = {}
        for step, moment in enumerate(self.level.moments[: self.last + 1] if new else ()):
            for reading, track in new.items():
                held = [self.trace.held(moment, path) for path in reading.paths]
                slots = reading.slots(held) if held != before.get(reading) else None
                if slots is not None and (not track or slots != track[-1][1]):
                    track.append((step, slots))
                before[reading] = held
        self._tracks |= {r: _touches(t) if r.part == "touched" else t for r, t in new.items()}


def _touches(track: Track) -> Track:
    start = track[0][1] if track else {}
    return [
        (step, {cell: value != start.get(cell) for cell, value in slots.items()})
        for step, slots in track
    ]


def _affordable_steps(level: Level) -> int:
    """The larger its boards, the fewer steps are compared."""
    boxes = level.recording.state(level.moments[min(1, level.last)]).boxes.values()
    return max(2, _MOST_CELL_STEPS // (1 + sum(len(box.items) for box in boxes)))


def by_cell(value: Held) -> Slots | None:
    """From rows, or from a dict or a set that is keyed by cell."""
    if isinstance(value, dict):
        return value if all(map(is_cell, value)) else None
    if type(value) is not tuple or not value or not isinstance(value[-1], tuple | str):
        return None
    rows = (row.rstrip("\r\n") if isinstance(row, str) else row for row in value)
    return {
        (r, c): item
        for r, row in enumerate(rows)
        if isinstance(row, tuple | str)
        for c, item in enumerate(row)
    }


def field_of(item: Held, at: int) -> Held:
    return item[at] if type(item) is tuple and at < len(item) else None


def _part(item: Any, part: Portion) -> Held:
    if not isinstance(item, tuple | dict):
        return item
    if part == "length":
        return len(item)
    if part == "firsts":
        return tuple(first for piece in item for first in leaves(piece)[:1])
    return [*leaves(item)[part:], 0][0] if isinstance(part, int) else leaves(item)
