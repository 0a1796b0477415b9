"""What a program's variables hold, step by step: its grids, movers and numbers."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import inf
from typing import Any, Literal, NamedTuple

from gridviz.core.grid import Cell
from gridviz.diagnose.decoders import Slots, leaves
from gridviz.diagnose.traces import Held, RecordedTrace
from gridviz.judge.problems import Trial
from gridviz.record.facts import GLOBAL, Facts, VariablePath
from gridviz.run.grids import is_cell
from gridviz.run.level import Level
from gridviz.run.movers import index_pairs

Form = Literal["grid", "cells", "mover", "number"]
Portion = Literal["whole", "length", "firsts", "touched"] | int

_MOST_CELL_STEPS = 200_000
_LONGEST_RECORD = 5
_MOST_NUMBERS = 7
"""In a list whose items each have a meaning, as a die's faces do."""
_SAMPLES = 4
_OF_A_PILE: tuple[Portion, ...] = ("length", "firsts")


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
            value = value if self.part == "whole" else _field(value, at)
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
        grid = _cells(value)
        if grid and self.field is not None:
            grid = {cell: _field(item, self.field) for cell, item in grid.items()}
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

    def at(self, reading: Reading, moment: int) -> Slots | None:
        return reading.slots([self.trace.held(moment, path) for path in reading.paths])

    def name(self, reading: Reading) -> str:
        is_item = reading.shape == "number" and reading.part != "whole"
        return ", ".join(map(self.trace.name, reading.paths)) + f"[{reading.part}]" * is_item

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
    boxes = level.recording.state(level.moments[min(1, level.last)]).boxes.values()
    return max(2, _MOST_CELL_STEPS // (1 + sum(len(box.items) for box in boxes)))


def readings(runs: Sequence[SampledRun]) -> list[Reading]:
    """Those that make something of a program's variables, in a few of its states."""
    facts, found = runs[0].level.recording.facts, dict[Reading, None]()
    movers = [Reading("mover", pair) for pair in index_pairs(facts)]
    for run in runs[:3]:
        for step in {run.last * index // _SAMPLES for index in range(_SAMPLES + 1)}:
            moment = run.level.moments[step]
            paths = list(run.trace.paths(moment))
            objects = {path[:-1] for path in paths}  # Their fields are no rows.
            offered = [
                each
                for path in paths
                for each in _offers(path, run.trace.held(moment, path))
                if path not in objects or each.shape in ("number", "mover")
            ]
            found |= {r: None for r in (*offered, *movers) if r not in found and run.at(r, moment)}
    counters = _counters(facts)
    found = {
        r: None for r in found if r.shape in ("grid", "cells") or not counters.issuperset(r.paths)
    }
    indexed = {each.grid for each in facts.indexings if each.row and each.column}
    found = {r: None for r in found if r.shape != "cells" or r.paths[0] not in indexed}
    # The order within a queue or a list of cells is the program's own affair.
    lists = {r.paths for r in found if r.shape == "cells" and _grows(r, runs)}
    found = {r: None for r in found if r.shape != "grid" or r.paths not in lists}
    # One grid goes by many names, as a parameter or as a field of `self`.
    distinct: dict[object, tuple[Reading, list[Track]]] = {}
    for each in sorted(found, key=lambda each: facts.variables[each.paths[0][0]].scope != GLOBAL):
        tracks = [run.track(each) for run in runs]
        if _is_telling(tracks) and all(tracks != known for _, known in distinct.values()):
            is_field = len(each.paths[0]) > 1
            key = each._replace(paths=tuple(p[1:] for p in each.paths)) if is_field else each
            kept = distinct.get(key, (each,))[0]
            scopes = {facts.variables[one.paths[0][0]].scope for one in (kept, each)}
            # Two objects of one class in one function are two things.
            distinct.setdefault(each if kept != each and len(scopes) == 1 else key, (each, tracks))
    return [each for each, _ in distinct.values()]


def _grows(reading: Reading, runs: Sequence[SampledRun]) -> bool:
    """Whether a list has different lengths within a run. That of a game's pieces has not."""

    def lengths(run: SampledRun) -> set[int]:
        moments = (run.level.moments[step] for step, _ in run.track(reading))
        return {len(run.trace.held(moment, reading.paths[0])) for moment in moments}

    return any(len(lengths(run)) > 1 for run in runs)


def _counters(facts: Facts) -> set[VariablePath]:
    """Those that only `for` loops assign. They tell how a program scans, not what it has."""
    headers = {site.line for site in facts.sites if site.kind == "loop"}
    counted = {v for site in facts.sites if site.kind == "loop" for v in site.writes}
    assigned = {v for site in facts.sites if site.line not in headers for v in site.writes}
    return {(variable,) for variable in counted - assigned}


def _offers(path: VariablePath, value: Held) -> Iterator[Reading]:
    yield Reading("number", (path,))
    if type(value) is tuple and len(value) <= _MOST_NUMBERS and value == leaves(value):
        yield from (Reading("number", (path,), at) for at in range(len(value)))
        yield Reading("mover", (path,), 0)
    if type(value) is tuple and value and len(leaves(value[-1])) <= _LONGEST_RECORD:
        yield from (Reading("cells", (path,), at) for at in range(len(leaves(value[-1])) - 1))
    items = [item for item in (_cells(value) or {}).values() if isinstance(item, tuple | dict)]
    longest = min(_LONGEST_RECORD, max(map(len, map(leaves, items)), default=0))
    parts: list[Portion] = [*_OF_A_PILE, *range(longest)] if items else ["touched"]
    yield from (Reading("grid", (path,), part) for part in ("whole", *parts))
    if len(set(map(len, items))) == 1:
        piles = [at for at in range(_LONGEST_RECORD) if type(_field(items[-1], at)) is tuple]
        yield from (Reading("grid", (path,), part, at) for at in piles for part in _OF_A_PILE)


def _is_telling(tracks: Sequence[Track]) -> bool:
    """A constant table says nothing about any run, and nor does a grid that stays blank."""
    if any(len(track) > 1 for track in tracks):
        return True
    is_blank = all(len(set(slots.values())) < 2 for track in tracks for _, slots in track)
    return not is_blank and (len(tracks) == 1 or any(track != tracks[0] for track in tracks))


def _cells(value: Held) -> Slots | None:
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


def _field(item: Held, at: int) -> Held:
    return item[at] if type(item) is tuple and at < len(item) else None


def _part(item: Any, part: Portion) -> Held:
    if not isinstance(item, tuple | dict):
        return item
    if part == "length":
        return len(item)
    if part == "firsts":
        return tuple(first for piece in item for first in leaves(piece)[:1])
    return [*leaves(item)[part:], 0][0] if isinstance(part, int) else leaves(item)
