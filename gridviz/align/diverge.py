"""The diverge stage: the first step on which the program leaves the reference, seen in detail."""

from contextlib import suppress

from gridviz.align.alignment import Alignment
from gridviz.align.divergence import Comparison, Divergence, Kind
from gridviz.align.lockstep import Lockstep, own_step_of
from gridviz.align.paced import Paced
from gridviz.trace.programs import RecordedTrace, ShownTrace
from gridviz.trace.tracer import NotRecorded, Tracer, is_cut, steps_in_close_up
from gridviz.trace.traces import Trace, TracePair
from gridviz.trace.tracing import Traces


def compare(pair: TracePair, alignment: Alignment) -> Comparison:
    return Lockstep(pair, alignment) if pair.is_declared else Paced(pair, alignment)


def diverge(traces: Traces, alignment: Alignment) -> tuple[Traces, Divergence | None]:
    """The divergence on the case that is shown, and traces that have its every statement.

    A long run is recorded again for that. Raises `NotRecorded` if it then proves unfaithful.
    """
    first = compare(traces.pairs[-1], alignment)
    (yours, theirs), found = first.pair, first.divergence()
    is_settled = found and found.kind in (Kind.STATE, Kind.CARRIES_ON)
    if traces.reference_tracer:  # Both have all their steps, since the player draws them.
        yours = _in_detail(traces.tracer, yours, found.own_step if found else None)
        theirs = _in_detail(traces.reference_tracer, theirs, found.their_step if found else None)
    elif isinstance(yours, RecordedTrace) and is_cut(yours.recording) and not is_settled:
        yours, found = _to_the_end(traces.tracer, yours, theirs, alignment)
    return traces.showing(yours, theirs), found


def _to_the_end(
    tracer: Tracer, beginning: RecordedTrace, rules: Trace, alignment: Alignment
) -> tuple[Trace, Divergence | None]:
    """Follows a run past its beginning. The end of the game is the first guess at where to look
    closely, and the run itself then gives a better one.
    """
    last = own_step_of(TracePair(beginning, rules), rules.last)

    def around(step: int) -> tuple[Trace, Divergence | None]:
        longer = RecordedTrace(beginning.trial, tracer.close_up(beginning, step, last))
        comparison = compare(TracePair(longer, rules), alignment)
        return comparison.yours, comparison.divergence()

    yours, found = around(last)
    window = steps_in_close_up(beginning)
    if found and not yours.boundary.pacer and window < found.own_step <= last - window / 2:
        return around(found.own_step)
    return yours, found


def _in_detail(tracer: Tracer, trace: Trace, step: int | None) -> Trace:
    """A trace that has all its steps, with every statement of one of them or else of the last."""
    assert isinstance(trace, ShownTrace)
    beginning, step = trace.beginning, trace.last_shown if step is None else step
    if is_cut(beginning.recording) and step + 1 >= len(beginning.moments) - 1:
        with suppress(NotRecorded):  # The beginning still tells something.
            return trace.with_detail(tracer.close_up(beginning, step, step))
    return trace.with_detail(beginning.recording)
