"""Aligns a program again with the help of its fixed copy.

What a program never gets right cannot be told from its own runs: a board without its apples, a
counter that stands still. In the fixed copy it can, and the variables are the same.
"""

from dataclasses import replace

from gridviz.align.aligner import align
from gridviz.align.alignment import Alignment
from gridviz.align.paced import Paced
from gridviz.align.undeclared import learned_from
from gridviz.judge.session import Session
from gridviz.trace.channels import Candidate
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.renumbering import Renumbering
from gridviz.trace.tracing import Traces, by_loops


def realign(
    traces: Traces, before: Alignment | None, copy: Session
) -> tuple[Traces, Alignment] | None:
    """The program's recorded traces, and the links that hold for the fixed `copy`, carried over.

    None if there are none.
    """
    if traces.theirs is None:
        return None
    if traces.reference_tracer is None:  # Those at hand may be prints, or a close-up of elsewhere.
        traces = replace(traces, own=traces.tracer.beginnings(traces.trials))
    if not isinstance(yours := traces.yours, RecordedTrace):
        return None
    fixed = traces.of_copy(copy)
    if not isinstance(right := fixed.yours, RecordedTrace):
        return None
    there = Renumbering(yours.recording.facts, right.recording.facts)
    if not there.is_possible:
        return None
    if fixed.pairs[-1].is_declared:
        found = _holding_to_rules(fixed)
    else:
        fixed = replace(fixed, own=by_loops(fixed.own, there.loops(yours.boundary.sites)))
        found = _holding_to_program(fixed, before and _renumbered(before, there))
    if not (found and found.links):
        return None
    return traces, _renumbered(found, Renumbering(right.recording.facts, yours.recording.facts))


def _holding_to_rules(fixed: Traces) -> Alignment | None:
    found = align(fixed)
    return found and replace(found, links=[link for link in found.links if not link.lost])


def _holding_to_program(fixed: Traces, before: Alignment | None) -> Alignment | None:
    """The links that the copy keeps on the very case that is shown. No other can tell anything."""
    if not (found := align(fixed)):
        return None
    offered = replace(found, links=[*found.links, *(before.links if before else ())])
    links = [each.link for each in Paced(fixed.pairs[-1], offered).followed if each.holds]
    return learned_from(fixed.pairs, replace(found, links=links))


def _renumbered(alignment: Alignment, numbers: Renumbering) -> Alignment:
    def moved(channel: object) -> Candidate:
        assert isinstance(channel, Candidate)
        return channel._replace(paths=numbers.paths(channel.paths))

    old = alignment.boundary
    boundary = old._replace(sites=numbers.loops(old.sites), pacer=old.pacer and moved(old.pacer))
    links = [replace(link, yours=moved(link.yours)) for link in alignment.links]
    return replace(alignment, boundary=boundary, links=links)
