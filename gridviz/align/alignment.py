"""Which of a program's channels stand for which of the reference's, and how their steps go."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from gridviz.align.codes import Codes
from gridviz.align.step_rules import IN_STEP, StepRule
from gridviz.trace.channels import Channel, Declared
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.shapes import Shape
from gridviz.trace.slots import Axes, BoardLayout
from gridviz.trace.traces import StepBoundary, Trace, TracePair

log = logging.getLogger("gridviz.align")


@dataclass(frozen=True)
class Link:
    """One of your channels and one of the reference's, and how to read them so that they agree."""

    yours: Channel
    theirs: Channel
    axes: Axes = field(default_factory=Axes)
    codes: Codes = field(default_factory=Codes)
    step_rule: StepRule = IN_STEP
    score: float = 0
    is_steady: bool = False
    """Whether the two agree on every case on which the answers do, and there is one."""
    finishes: bool = False
    """Whether they are then known to agree on the last step too."""
    lost: frozenset[str] = frozenset()
    """The texts of the cases on which it came to differ from the rules."""
    has_labels: bool = False
    """Whether it is a board of distances or labels, each cell of which is written once."""
    by_move: bool = False
    """Whether `yours` is a mover, whose next move shows the heading that `theirs` is."""
    is_chosen: bool = False
    """Whether the user has paired the two."""
    is_input: bool = False
    """Whether both never change, or only store the input as it is read."""

    @property
    def shape(self) -> Shape:
        return self.theirs.shape

    def layout(self, pair: TracePair) -> BoardLayout:
        """What reads your channel in the reference's indices."""
        return BoardLayout(self.axes, pair.theirs.size)


@dataclass(frozen=True)
class Alignment:
    boundary: StepBoundary
    """Of your steps."""
    links: Sequence[Link]
    """In the order of the game's fields, or else the likeliest first."""
    spare: range = range(1)
    """How many more steps than the reference needs you take, when right. Empty if that varies."""

    @property
    def score(self) -> float:
        return sum(link.score for link in self.links)


def explain(link: Link, pair: TracePair, outcome: str) -> None:
    """Logs a link that was tried, and why it was kept or lost."""
    if log.isEnabledFor(logging.DEBUG):
        yours, theirs = _named(link.yours, pair.yours), _named(link.theirs, pair.theirs)
        how = f"{link.axes}, {link.step_rule.name}, {link.codes.size} codes"
        log.debug("link %s = %s (%s) scores %.1f: %s", yours, theirs, how, link.score, outcome)


def explain_boundary(alignment: Alignment, trace: Trace, outcome: str) -> None:
    """Logs a way to cut the program into steps, and why it was kept or lost."""
    if log.isEnabledFor(logging.DEBUG):
        boundary, sites = alignment.boundary, trace.recording.facts.sites if trace.recording else ()
        lines = sorted(sites[site].line for site in boundary.sites)
        how = ", a turn each" * boundary.by_turns
        how += f", when {_named(boundary.pacer, trace)} moves" if boundary.pacer else ""
        log.debug("steps on lines %s%s score %.1f: %s", lines, how, alignment.score, outcome)


def _named(channel: Channel, trace: Trace) -> str:
    if isinstance(channel, Declared):
        return channel.name
    name = trace.name_of(channel) if isinstance(trace, RecordedTrace) else channel.paths
    return f"{name} as {channel.shape} by {channel.reader}"
