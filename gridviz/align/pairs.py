"""Which of two programs' variables hold the same thing, told by content on several inputs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import sqrt
from statistics import fmean
from typing import Any, NamedTuple

from gridviz.align.codes import Codes, Cooccurrences, learn
from gridviz.align.paces import (
    LOOSE,
    STRICT,
    Agreement,
    Pace,
    SlotValues,
    StateSeries,
    differing,
    in_any_order,
)
from gridviz.core.grid import Cell
from gridviz.trace.readings import readings
from gridviz.trace.traces import Held
from gridviz.trace.tracks import Reading, SampledRun, Track

_KINDS = {"grid": "board", "cells": "board", "mover": "mover", "number": "number"}
_LEAST_SCORE = {"board": 4, "mover": 6, "number": 10}
_MOST_A_RUN, _PLENTY_A_RUN = 8, 3
_LEAST_OVERLAP, _NEARLY = 0.25, 0.9
_MOST_HEADINGS = 4
_MOST_MARKERS = 8


class RunPair(NamedTuple):
    """Of the two programs, on one input."""

    yours: SampledRun
    theirs: SampledRun


class IndexMap(NamedTuple):
    """From your indices to theirs, which may count from elsewhere or put the column first."""

    offset: int = 0
    swapped: bool = False

    def theirs(self, cell: Cell) -> Cell:
        moved = cell[0] + self.offset, cell[1] + self.offset
        return moved[::-1] if self.swapped else moved

    def yours(self, cell: Cell) -> Cell:
        return IndexMap(-self.offset, self.swapped).theirs(cell)


_INDEX_MAPS = [IndexMap(offset, swapped) for swapped in (False, True) for offset in (0, 1, -1)]


class PairedSeries(NamedTuple):
    """A pair on one input."""

    slots: Sequence[Any]
    """Their cells, or the one `()`."""
    yours: StateSeries
    theirs: StateSeries

    def is_last(self, agreement: Agreement) -> bool:
        """Whether the mismatch is in a last step, which each program leaves half done."""
        found = agreement.mismatch
        if found is None:
            return False
        sides = (self.yours, found.step), (self.theirs, found.their_step)
        is_at_end = any(side.has_ended and step >= side.last > 0 for side, step in sides)
        return found.is_late or (is_at_end and found.step >= self.yours.steps[-1])


@dataclass(frozen=True)
class VariablePair:
    """One of your variables and one of theirs, and how to read them so that they agree."""

    yours: Reading
    theirs: Reading
    indices: IndexMap
    codes: Codes = field(default_factory=Codes)
    pace: Pace = STRICT[0]
    score: float = 0
    is_steady: bool = False
    """Whether the two agree on every input on which the outputs do, and there is one."""
    finishes: bool = True
    """Whether they then agree on the last step too."""
    has_labels: bool = False
    """Whether it is a board of distances or labels, each cell of which is written once."""

    @property
    def kind(self) -> str:
        return _KINDS[self.yours.shape]

    def own_slot(self, slot: Any) -> Any:
        return slot and self.indices.yours(slot)

    def on(self, runs: RunPair) -> PairedSeries | None:
        raw = self.raw(runs)
        return raw and self.coded(raw)

    def coded(self, raw: PairedSeries) -> PairedSeries:
        if not self.codes.size:
            return raw
        sides = ((raw.yours, self.codes.yours), (raw.theirs, self.codes.theirs))
        return PairedSeries(raw.slots, *(_mapped(series, code) for series, code in sides))

    def raw(self, runs: RunPair) -> PairedSeries | None:
        """In their indices, but with each program's own codes."""
        own, other = runs.yours.track(self.yours), runs.theirs.track(self.theirs)
        if not (own and other):
            return None
        slots = self._slots(own, other) if self.kind == "board" else [()]
        yours = _series(runs.yours, own, [self.own_slot(slot) for slot in slots])
        if self.kind == "mover":
            yours = _mapped(yours, self.indices.theirs)
        return PairedSeries(slots, yours, _series(runs.theirs, other, slots)) if slots else None

    def _slots(self, own: Track, other: Track) -> list[Cell]:
        """A border that only one has is left out. A set lacks what is not in it yet."""
        cells = [{cell for _, slots in track for cell in slots} for track in (own, other)]
        cells[0] = set(map(self.indices.theirs, cells[0]))
        full = [
            each
            for each, track, reading in zip(
                cells, (own, other), (self.yours, self.theirs), strict=True
            )
            if reading.shape == "grid" and len(track[0][1]) == len(each) > 1
        ]
        slots = set.intersection(*full) if full else cells[0] | cells[1]
        return sorted(slots - self._seeds(own, other) if self.yours.part == "touched" else slots)

    def _seeds(self, own: Track, other: Track) -> set[Cell]:
        """The first cell of a search, which one program may have marked before its first step."""

        def touched(track: Track, index: int) -> set[Cell]:
            return {cell for cell, is_touched in track[index][1].items() if is_touched}

        firsts, lasts = (
            (set(map(self.indices.theirs, touched(own, i))), touched(other, i))
            for i in (min(1, len(own) - 1, len(other) - 1), -1)
        )
        return {
            cell
            for first, other_last in zip(firsts, lasts[::-1], strict=True)
            for cell in first - other_last
            if len(first) == 1
        }


def find_pairs(inputs: Sequence[RunPair]) -> list[VariablePair]:
    """The likeliest first. One that is not steady is kept only if neither side has a better."""
    yours, theirs = (readings(side) for side in zip(*inputs, strict=True))
    found = [
        pair
        for one, other in product(yours, theirs)
        if _may_pair(one, other) and (pair := _best(one, other, inputs))
    ]
    if any(pair.pace is in_any_order for pair in found):
        # They work in different orders, so what they hold in passing is alike only by chance.
        found = [pair for pair in found if pair.kind == "board" or pair.is_steady]
    kept: list[VariablePair] = []
    for pair in sorted(found, key=lambda pair: -pair.score):
        if pair.is_steady or not any(_displaces(better, pair) for better in kept):
            kept.append(pair)
    return kept


def _displaces(better: VariablePair, pair: VariablePair) -> bool:
    """Two readings of one variable may both be right, if they do about as well."""
    sides = (better.yours, pair.yours), (better.theirs, pair.theirs)
    is_worse = pair.score < _NEARLY * better.score
    return any(one == other or (is_worse and one.paths == other.paths) for one, other in sides)


def _may_pair(one: Reading, other: Reading) -> bool:
    """That a cell is in a list goes with any plain grid, or with how much is on the cell."""
    if {one.shape, other.shape} == {"grid", "cells"}:
        return (one if one.shape == "grid" else other).part in ("whole", "length")
    return one.shape == other.shape and (one.part == "touched") == (other.part == "touched")


def _best(yours: Reading, theirs: Reading, inputs: Sequence[RunPair]) -> VariablePair | None:
    tried = (
        _tried(VariablePair(yours, theirs, indices), inputs)
        for indices in _index_maps(yours, theirs, inputs)
    )
    found = [*filter(None, tried)]
    # On an open board a search looks much the same transposed, and few programs transpose.
    fitting = _not_outdone(found)
    return max(fitting, key=lambda pair: (not pair.indices.swapped, pair.score), default=None)


def _not_outdone(pairs: Sequence[VariablePair]) -> list[VariablePair]:
    """Those than which none does much better."""
    best = max((each.score for each in pairs), default=0)
    return [each for each in pairs if each.score >= best * 2 / 3]


def _index_maps(yours: Reading, theirs: Reading, inputs: Sequence[RunPair]) -> list[IndexMap]:
    """Those under which much the same cells change. This rules out most pairs at little cost."""
    if yours.shape == "number":
        return _INDEX_MAPS[:1]
    footprints = [(runs.yours.footprint(yours), runs.theirs.footprint(theirs)) for runs in inputs]
    if not any(own for own, _ in footprints):  # Yours may fail to change it at all.
        return _INDEX_MAPS
    if not (footprints := [(own, other) for own, other in footprints if own and other]):
        return []

    def overlap(indices: IndexMap) -> float:
        moved = ((set(map(indices.theirs, own)), other) for own, other in footprints)
        return fmean(len(own & other) / sqrt(len(own) * len(other)) for own, other in moved)

    overlaps = {indices: overlap(indices) for indices in _INDEX_MAPS}
    least = max(_LEAST_OVERLAP, _NEARLY * max(overlaps.values()))
    return [indices for indices in _INDEX_MAPS if overlaps[indices] >= least]


def _tried(pair: VariablePair, inputs: Sequence[RunPair]) -> VariablePair | None:
    """The pair with the codes and the pace that fit it best."""
    raws = [(raw, not runs.yours.trial.failed) for runs in inputs if (raw := pair.raw(runs))]
    if len(raws) < len(inputs) / 2:
        return None
    # Codes would make any two short series of numbers alike, unless a right run supports them.
    if pair.kind == "board" or (pair.kind == "number" and any(passed for _, passed in raws)):
        pair = replace(pair, codes=learn([_cooccurrences(*each) for each in raws]))
    most = _MOST_MARKERS if pair.kind == "board" else _MOST_HEADINGS * pair.codes.is_one_to_one
    if pair.codes.size > most:
        pair = replace(pair, codes=Codes())
    coded = [(pair.coded(raw), passed) for raw, passed in raws]
    sides = zip(*((paired.yours, paired.theirs) for paired, _ in coded), strict=True)
    moves = [any(len(series.steps) > 1 for series in side) for side in sides]
    if moves[0] > moves[1] or not (moves[0] or pair.kind == "board"):
        return None
    paced: list[VariablePair] = []
    for pace in (*STRICT, *(LOOSE if pair.kind == "board" and moves[0] else ())):
        if found := _paced(replace(pair, pace=pace), coded):
            if found.is_steady and found.score >= _PLENTY_A_RUN * len(coded):
                return found
            paced.append(found)
    # The strictest pace tells the step best, so a looser one must do much better to be taken.
    fitting = _not_outdone(paced)
    return max(fitting, key=lambda p: (p.is_steady, p.pace in STRICT, p.score), default=None)


def _paced(pair: VariablePair, coded: Sequence[tuple[PairedSeries, bool]]) -> VariablePair | None:
    """The pair with its score at its pace, or None if it agrees too little.

    A wrong program may be wrong about a board and yet print the right thing. But a number that
    differs where the outputs agree is more likely some other number.
    """
    cost, misses, finishes = pair.codes.size / 2, 0, True
    passed, evidence = sum(is_passed for _, is_passed in coded), set[object]()
    for count, (paired, is_passed) in enumerate(coded):
        if count > len(coded) / 2 and not evidence:
            return None
        agreement = pair.pace(paired.yours, paired.theirs)
        evidence.update(_evidence(pair, paired, agreement))
        if is_passed and agreement.mismatch:
            finishes = False
            misses += not paired.is_last(agreement)
            cost += 0.5
            if misses > {"number": 0, "mover": passed / 2, "board": passed}[pair.kind]:
                return None
    finishes = finishes and (bool(passed) or pair.pace is not in_any_order)
    score = (len(evidence) - cost) / (1 + (pair.yours.part == "touched"))  # It tells the least.
    found = replace(pair, score=score, is_steady=bool(passed) and not misses, finishes=finishes)
    # One that seldom agrees to the end must at least get some way each time.
    least = _LEAST_SCORE[pair.kind] + 2 * len(coded) * (misses > passed / 2)
    return found if score >= least else None


def _evidence(pair: VariablePair, paired: PairedSeries, agreement: Agreement) -> Iterator[object]:
    """A key for each run of states that both had from the start. Keys are counted over all inputs,
    so what every run begins with, as a loop's counter does, counts only once.
    """
    states = tuple(paired.theirs.at(step) for _, step in agreement.shared[: _MOST_A_RUN + 1])
    is_alike = pair.kind == "board" and pair.yours.shape == pair.theirs.shape
    is_informative = is_alike and states and len(set(states[0])) > 1
    return (hash(states[:length]) for length in range(1 if is_informative else 2, len(states) + 1))


def _cooccurrences(raw: PairedSeries, is_passed: bool) -> Cooccurrences:
    """At the start, at the end of a run that is right, and while both change the same cells."""
    own, other = raw.yours.states, raw.theirs.states
    met = Counter(zip(own[0], other[0], strict=True))
    if is_passed and raw.yours.has_ended and raw.theirs.has_ended:
        met.update(zip(own[-1], other[-1], strict=True))
    for slots, values in _same_changes(own, other):
        met.update((values[0][slot], values[1][slot]) for slot in slots)
    return met


def _same_changes(
    own: Sequence[SlotValues], other: Sequence[SlotValues]
) -> Iterator[tuple[list[int], tuple[SlotValues, SlotValues]]]:
    for index in range(1, min(len(own), len(other), _MOST_A_RUN)):
        slots = differing(own[index - 1], own[index])
        if slots != differing(other[index - 1], other[index]):
            return
        yield slots, (own[index], other[index])


def _series(run: SampledRun, track: Track, slots: Sequence[Any]) -> StateSeries:
    states = [(step, tuple(map(held.get, slots))) for step, held in track]
    return _distinct(states, run.last, run.has_ended)


def _mapped(series: StateSeries, code: Callable[[Held], Held]) -> StateSeries:
    table = {value: code(value) for value in {value for state in series.states for value in state}}
    states = [tuple(map(table.__getitem__, state)) for state in series.states]
    return _distinct(list(zip(series.steps, states, strict=True)), series.last, series.has_ended)


def _distinct(states: Sequence[tuple[int, SlotValues]], last: int, has_ended: bool) -> StateSeries:
    kept = [now for index, now in enumerate(states) if not index or now[1] != states[index - 1][1]]
    return StateSeries([step for step, _ in kept], [state for _, state in kept], last, has_ended)
