"""Which of the channels that the readers offer are worth trying, by a few of a program's states."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridviz.languages.facts import GLOBAL, Facts, VariablePath
from gridviz.trace import shapes
from gridviz.trace.channels import Candidate
from gridviz.trace.level import Level
from gridviz.trace.list_finding import find_lists
from gridviz.trace.movers import index_pairs
from gridviz.trace.offers import Variables, offered
from gridviz.trace.programs import ProgramTrace, RecordedTrace
from gridviz.trace.readers import Line, Members, Pieces
from gridviz.trace.traces import Track
from gridviz.trace.tuning import READ
from gridviz.trace.values import Value, leaves

_LONGEST_MEASURED = 30
"""A longer container is as full at the start as later, and slow to flatten."""


def early_variables(traces: Sequence[ProgramTrace]) -> Variables:
    """The fullest value of each variable in a few early steps, which are likely to be right."""
    samples: dict[VariablePath, Value] = {}
    for trace in traces[: READ.runs_sampled]:
        for moment in (*trace.moments[:1], *trace.moments[1 : READ.samples_a_run : 2]):
            for path in trace.values.paths(moment):
                value = trace.values.at(moment, path)
                is_fuller = path not in samples or _fullness(value) > _fullness(samples[path])
                if value is not None and is_fuller:
                    samples[path] = value
    recording = traces[0].recording
    return Variables(samples, index_pairs(recording.facts) if recording else ())


def candidates(traces: Sequence[RecordedTrace]) -> list[Candidate]:
    """The channels of a program that tell something about its runs, with no rules to go by."""
    facts = traces[0].recording.facts
    counters = _counters(facts)
    indexed = {each.grid for each in facts.indexings if each.row and each.column}
    found = [
        each
        for each in readings(traces)
        if type(each.reader) is not Line  # Any two lists would be tried, and few are boards.
        if _is_board(each) or not counters.issuperset(each.paths)
        if type(each.reader) is not Members or each.paths[0] not in indexed
    ]
    for trace in traces:
        trace.tracks(found)
    # The order within a queue or a list of cells is the program's own affair.
    lists = {each.paths for each in found if each.shape is shapes.CELLS and _grows(each, traces)}
    found = [each for each in found if each.shape is not shapes.GRID or each.paths not in lists]
    return _distinct(found, traces, facts)


def _fullness(value: Value) -> int:
    is_measured = isinstance(value, tuple | dict) and len(value) < _LONGEST_MEASURED
    return len(leaves(value)) if is_measured else 0


def _is_board(channel: Candidate) -> bool:
    return channel.shape.is_board


def readings(traces: Sequence[RecordedTrace]) -> list[Candidate]:
    """The candidates that make something of the variables, in a few states of some runs."""
    pieces = dict.fromkeys(_pieces(max(traces, key=lambda trace: trace.last)))
    listed = {each.paths for each in pieces}
    found: dict[Candidate, None] = {}
    pairs, count = index_pairs(traces[0].recording.facts), READ.samples_a_run
    for trace in traces[: READ.runs_sampled]:
        for step in sorted({trace.last * index // count for index in range(count + 1)}):
            moment = trace.moments[step]
            samples = {path: trace.values.at(moment, path) for path in trace.values.paths(moment)}
            objects = {path[:-1] for path in samples}  # Their fields are no rows.
            for each in offered(Variables(samples, pairs)):
                is_new = each not in found and not (_is_board(each) and each.paths[0] in objects)
                if is_new and each.read(trace.values, moment):
                    found[each] = None
    return [*(e for e in found if e.shape is not shapes.CELLS or e.paths not in listed), *pieces]


def _pieces(trace: RecordedTrace) -> Iterator[Candidate]:
    """The lists of records that are drawn as things on the board, read as they are drawn."""
    snapshots = Level(trace.recording, None, trace.moments[: trace.last + 1]).snapshots
    for found in find_lists(trace.recording.facts, snapshots, None, None):
        if found.has_pieces:
            reader = Pieces(found.row, found.column, found.gone)
            yield Candidate(shapes.CELLS, (found.path,), reader)
            sizes = (len(record) for state, _ in snapshots for record in found.records(state)[:1])
            for part in range(min(READ.record, next(sizes, 0))):
                if part not in (found.row, found.column):
                    yield Candidate(shapes.OCCUPANTS, (found.path,), replace(reader, part=part))


def _distinct(
    found: Sequence[Candidate], traces: Sequence[RecordedTrace], facts: Facts
) -> list[Candidate]:
    """One of each set of channels that hold the same, as a parameter or a field: the global."""

    def scope(channel: Candidate) -> int:
        return facts.variables[channel.paths[0][0]].scope

    distinct: dict[Candidate, tuple[Candidate, list[Track]]] = {}
    for each in sorted(found, key=lambda each: scope(each) != GLOBAL):
        tracks = [trace.track(each) for trace in traces]
        if _is_informative(tracks) and all(tracks != known for _, known in distinct.values()):
            is_field = len(each.paths[0]) > 1
            key = each._replace(paths=tuple(p[1:] for p in each.paths)) if is_field else each
            if key in distinct and scope(distinct[key][0]) == scope(each):
                key = each  # Two objects of one class in one function are two things.
            distinct.setdefault(key, (each, tracks))
    return [each for each, _ in distinct.values()]


def _grows(channel: Candidate, traces: Sequence[RecordedTrace]) -> bool:
    """Whether a list has different lengths within a run. That of a game's pieces has not."""

    def lengths(trace: RecordedTrace) -> set[int]:
        moments = (trace.moments[step] for step, _ in trace.track(channel))
        return {len(trace.values.at(moment, channel.paths[0])) for moment in moments}

    return any(len(lengths(trace)) > 1 for trace in traces)


def _counters(facts: Facts) -> set[VariablePath]:
    """The variables that only `for` loops assign: how a program scans, not what it has."""
    headers = {site.line for site in facts.sites if site.kind == "loop"}
    counted = {v for site in facts.sites if site.kind == "loop" for v in site.writes}
    assigned = {v for site in facts.sites if site.line not in headers for v in site.writes}
    return {(variable,) for variable in counted - assigned}


def _is_informative(tracks: Sequence[Track]) -> bool:
    """Whether it tells runs or steps apart, as no constant table or blank grid does."""
    if any(len(track) > 1 for track in tracks):
        return True
    is_blank = all(len(set(slots.values())) <= 1 for track in tracks for _, slots in track)
    return not is_blank and (len(tracks) == 1 or any(track != tracks[0] for track in tracks))
