"""Each program's side of a divergence, in its own steps, names, indices and values."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gridviz.align.divergence import Divergence
from gridviz.core.grid import Cell
from gridviz.trace import shapes
from gridviz.trace.channels import Candidate, Channel
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.readers import Line, Pieces
from gridviz.trace.state import Plain
from gridviz.trace.traces import Trace, TracePair


class SideValue(NamedTuple):
    step: int
    line: int | None = None
    """The one that wrote it."""
    variable: str | None = None
    """A grid, a list of cells or a number; or a mover's pair, as in `r, c`. None for an ending."""
    cell: Cell | None = None
    value: Plain = None
    """For a mover, its cell. For a list of cells, whether it has this one."""
    is_list: bool = False
    records: Sequence[Plain] = ()
    """Of a list of pieces, those on the cell."""


class SideValues(NamedTuple):
    yours: SideValue
    theirs: SideValue
    due: Plain = None
    """Their value as your program would write it, if that is another."""


def places_of(pair: TracePair, found: Divergence) -> SideValues:
    yours, theirs, due = SideValue(found.own_step), SideValue(found.their_step), None
    for link, slot, _ in found.differences[:1]:
        yours = _place(pair.yours, link.yours, found.own_step, slot and link.axes.yours(slot))
        theirs = _place(pair.theirs, link.theirs, found.their_step, slot)
        if link.shape is shapes.POSITION:
            due = link.axes.yours(theirs.value)
        elif type(theirs.value) in (int, str) and type(yours.value) in (int, str):
            due = link.codes.as_yours(theirs.value)
    return SideValues(
        yours._replace(step=found.step),
        theirs._replace(step=min(theirs.step, pair.theirs.last_shown)),
        None if due in (theirs.value, yours.value) else due,
    )


def _place(trace: Trace, channel: Channel, step: int, slot: Any) -> SideValue:
    assert isinstance(trace, RecordedTrace) and isinstance(channel, Candidate)
    track = trace.track(channel)
    values = [(at, slots.get(slot)) for at, slots in track if at <= max(step, track[0][0])]
    since, value = values.pop()
    while values and values[-1][1] == value:
        since = values.pop()[0]
    if channel.shape is shapes.GRID:  # All of the cell is told, whichever part of it was compared.
        state, [path] = trace.recording.state(trace.moments[step]), channel.paths
        keyed = state.item(state.at(path), slot)
        keys = slot[type(channel.reader) is Line :]
        value = state.plain(state.at((*path, *keys)) if keyed is None else keyed)
    line, name = _writer(trace.detail, channel, slot, since), trace.name_of(channel)
    place = SideValue(step, line, name, slot or None, value)
    if isinstance(channel.reader, Pieces):
        items = trace.values.at(trace.moments[step], channel.paths[0]) or ()
        place = place._replace(is_list=True, records=channel.reader.records(items).get(slot, ()))
    if channel.shape is shapes.CELLS:
        return place._replace(is_list=True, value=bool(value))
    return place


def _writer(trace: RecordedTrace, channel: Candidate, slot: Any, step: int) -> int | None:
    """The line that last changed a slot, within a step."""
    if step >= len(trace.moments):
        return None
    moments = range(trace.moments[step - 1] if step else 0, trace.moments[step] + 1)

    def held(moment: int) -> object:
        return (channel.read(trace.values, moment) or {}).get(slot)

    last = held(moments[-1])
    writer = next((moment + 1 for moment in reversed(moments) if held(moment) != last), moments[0])
    site = trace.recording.facts.sites[trace.recording.sites[writer]]
    return site.line if site.kind in ("write", "function") else None
