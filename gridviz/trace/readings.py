"""Which of a program's variables are worth pairing, and in which ways to read them."""

from collections.abc import Iterator, Sequence

from gridviz.languages.facts import GLOBAL, Facts, VariablePath
from gridviz.trace.decoders import leaves
from gridviz.trace.movers import index_pairs
from gridviz.trace.traces import Held
from gridviz.trace.tracks import Portion, Reading, SampledRun, Track, by_cell, field_of

_LONGEST_RECORD = 5
_MOST_NUMBERS = 7
"""In a list whose items each have a meaning, as a die's faces do."""
_SAMPLES = 4
_OF_A_PILE: tuple[Portion, ...] = ("length", "firsts")


def readings(runs: Sequence[SampledRun]) -> list[Reading]:
    facts = runs[0].level.recording.facts
    counters = _counters(facts)
    indexed = {each.grid for each in facts.indexings if each.row and each.column}
    found = [
        each
        for each in _readable(runs, facts)
        if each.shape in ("grid", "cells") or not counters.issuperset(each.paths)
        if each.shape != "cells" or each.paths[0] not in indexed
    ]
    # The order within a queue or a list of cells is the program's own affair.
    lists = {each.paths for each in found if each.shape == "cells" and _grows(each, runs)}
    return _distinct([r for r in found if r.shape != "grid" or r.paths not in lists], runs, facts)


def _readable(runs: Sequence[SampledRun], facts: Facts) -> list[Reading]:
    """Those that make something of the variables, in a few of the program's states."""
    found: dict[Reading, None] = {}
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
    return list(found)


def _distinct(found: Sequence[Reading], runs: Sequence[SampledRun], facts: Facts) -> list[Reading]:
    """One grid goes by many names, as a parameter or as a field of `self`. The global is kept."""

    def scope(reading: Reading) -> int:
        return facts.variables[reading.paths[0][0]].scope

    distinct: dict[Reading, tuple[Reading, list[Track]]] = {}
    for each in sorted(found, key=lambda each: scope(each) != GLOBAL):
        tracks = [run.track(each) for run in runs]
        if _is_informative(tracks) and all(tracks != known for _, known in distinct.values()):
            is_field = len(each.paths[0]) > 1
            key = each._replace(paths=tuple(p[1:] for p in each.paths)) if is_field else each
            if key in distinct and scope(distinct[key][0]) == scope(each):
                key = each  # Two objects of one class in one function are two things.
            distinct.setdefault(key, (each, tracks))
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
    items = [item for item in (by_cell(value) or {}).values() if isinstance(item, tuple | dict)]
    longest = min(_LONGEST_RECORD, max(map(len, map(leaves, items)), default=0))
    parts: list[Portion] = [*_OF_A_PILE, *range(longest)] if items else ["touched"]
    yield from (Reading("grid", (path,), part) for part in ("whole", *parts))
    if len(set(map(len, items))) == 1:
        piles = [at for at in range(_LONGEST_RECORD) if type(field_of(items[-1], at)) is tuple]
        yield from (Reading("grid", (path,), part, at) for at in piles for part in _OF_A_PILE)


def _is_informative(tracks: Sequence[Track]) -> bool:
    """A constant table says nothing about any run, and nor does a grid that stays blank."""
    if any(len(track) > 1 for track in tracks):
        return True
    is_blank = all(len(set(slots.values())) < 2 for track in tracks for _, slots in track)
    return not is_blank and (len(tracks) == 1 or any(track != tracks[0] for track in tracks))
