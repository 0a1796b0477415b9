"""Aligns a program again with the help of its fixed copy.

What a program never gets right cannot be told from its own runs: a board without its apples, a
counter that stands still. In the fixed copy it can, and the variables are the same.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import NamedTuple

from gridviz.align.aligner import align
from gridviz.align.alignment import Alignment
from gridviz.align.diverge import compare
from gridviz.align.divergence import Divergence
from gridviz.align.paced import Paced
from gridviz.align.undeclared import learned_from
from gridviz.judge.session import Session
from gridviz.trace.channels import Candidate
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.renumbering import Renumbering
from gridviz.trace.tracing import Traces, by_loops


class Partings(NamedTuple):
    """Where a program and its edited copy leave the reference's states on one case, if they do."""

    own: Divergence | None
    edited: Divergence | None
    is_passed: bool
    """Whether the program's own answer is right."""

    @property
    def gain(self) -> float:
        """How many steps longer the copy agrees."""
        own, edited = (each.own_step if each else inf for each in (self.own, self.edited))
        return 0 if own == edited else edited - own


@dataclass(frozen=True)
class BesideCopy:
    """A program's recorded traces and those of its edited copy, on the same cases."""

    traces: Traces
    edited: Traces
    alignment: Alignment | None
    """The program's own."""
    there: Renumbering
    back: Renumbering

    @cached_property
    def partings(self) -> list[Partings]:
        """Of each case, the one shown last."""
        if not self.alignment:
            return []
        own = _divergences(self.traces, self.alignment)
        edited = _divergences(self.edited, _renumbered(self.alignment, self.there))
        passed = {trial.case.text for trial in self.traces.trials if not trial.failed}
        return [Partings(own[text], edited[text], text in passed) for text in own if text in edited]

    @property
    def follows_anew(self) -> bool:
        """Whether the copy, aligned afresh, follows all that it leaves by the program's links.

        Those were learned from a wrong program, and may hold only because of its fault.
        """
        found = filter(None, (each.edited for each in self.partings))
        left = {difference.link.theirs for each in found for difference in each.differences}
        return left <= {link.theirs for link in self.realigned.links} if self.realigned else False

    @cached_property
    def realigned(self) -> Alignment | None:
        """The links that hold for the copy, carried over. None if there are none."""
        if self.edited.pairs[-1].is_declared:
            found = _holding_to_rules(self.edited)
        else:
            before = self.alignment and _renumbered(self.alignment, self.there)
            found = _holding_to_program(self.edited, before)
        return _renumbered(found, self.back) if found and found.links else None


def beside_copy(traces: Traces, alignment: Alignment | None, copy: Session) -> BesideCopy | None:
    """Records the copy. None if either cannot be recorded, or if their loops are not the same."""
    if traces.theirs is None:
        return None
    alignment = alignment if isinstance(traces.yours, RecordedTrace) else None
    if traces.reference_tracer is None:  # Those at hand may be prints, or a close-up of elsewhere.
        traces = replace(traces, own=traces.tracer.beginnings(traces.trials))
    if not isinstance(yours := traces.yours, RecordedTrace):
        return None
    edited = traces.of_copy(copy)
    if not isinstance(edited.yours, RecordedTrace):
        return None
    facts = yours.recording.facts, edited.yours.recording.facts
    there, back = Renumbering(*facts), Renumbering(*reversed(facts))
    if not there.is_possible:
        return None
    if not edited.pairs[-1].is_declared:
        edited = replace(edited, own=by_loops(edited.own, there.loops(yours.boundary.sites)))
    return BesideCopy(traces, edited, alignment, there, back)


def _divergences(traces: Traces, alignment: Alignment) -> dict[str, Divergence | None]:
    """By the text of each case, the first state that is wrong."""
    return {p.yours.trial.case.text: compare(p, alignment).in_state() for p in traces.pairs}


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
