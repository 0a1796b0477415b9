"""Where a program first leaves the reference: in its state, or else in how it ends."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from gridviz.align.alignment import Alignment, Link
from gridviz.judge.session import LIMITS
from gridviz.processes.outcome import Verdict
from gridviz.trace.shapes import Contrast
from gridviz.trace.traces import TracePair


class Kind(StrEnum):
    STATE = "state"
    CARRIES_ON = "carries-on"
    STOPS_EARLY = "stops-early"
    CRASHES = "crashes"
    NEVER_ENDS = "never-ends"
    WRONG_NUMBER = "wrong-number"


class LinkDifference(NamedTuple):
    """One link on the step of the divergence, in the reference's indices and values."""

    link: Link
    slot: Any
    """The one to tell of."""
    contrast: Contrast


@dataclass(frozen=True)
class Divergence:
    kind: Kind
    step: int
    """As the player counts: by the rules if there are any, and otherwise by the program."""
    own_step: int
    their_step: int
    differences: Sequence[LinkDifference] = ()
    """The plainest first. None for an ending."""
    lag: int = 0
    """How many of its own steps later the program's variables show it."""


class EndingBeside(NamedTuple):
    """How a failed run ends, beside the reference's."""

    fault: Kind | None
    plays_on: bool
    """Whether it takes more steps than it does when it is right."""
    stops_short: bool
    """Whether it takes fewer."""
    is_seen: bool
    """Whether the trace goes all the way to the end."""


ENDINGS: Sequence[tuple[Kind, Callable[[EndingBeside], bool]]] = (
    (Kind.CARRIES_ON, lambda run: run.plays_on),
    (Kind.CRASHES, lambda run: run.fault == Kind.CRASHES),
    (Kind.NEVER_ENDS, lambda run: run.fault == Kind.NEVER_ENDS),
    (Kind.STOPS_EARLY, lambda run: run.is_seen and run.stops_short),
    (Kind.WRONG_NUMBER, lambda run: run.is_seen),
)
"""The first that holds is the divergence. If none does, the recording was full first."""


def kind_of_fault(verdict: Verdict) -> Kind | None:
    """None if the program ran to its end."""
    if verdict in LIMITS:
        return Kind.NEVER_ENDS
    return Kind.CRASHES if verdict == Verdict.RUNTIME_ERROR else None


class Comparison(ABC):
    """Two traces of one case, read through an alignment."""

    def __init__(self, pair: TracePair, alignment: Alignment) -> None:
        self.pair, self.alignment = pair.stepped(alignment.boundary), alignment
        self.yours, self.theirs = self.pair
        self.trial = self.yours.trial
        self.fault = kind_of_fault(self.trial.verdict)

    def divergence(self) -> Divergence | None:
        """None if nothing is wrong, or if nothing is known about it."""
        if self.yours.last < 0:
            return None
        found = [self.in_state(), self._in_ending() if self.trial.failed else None]
        return min(filter(None, found), key=lambda each: each.own_step, default=None)

    def _in_ending(self) -> Divergence | None:
        ending = self._ending()
        return next((self._ended(kind) for kind, holds in ENDINGS if holds(ending)), None)

    @abstractmethod
    def in_state(self) -> Divergence | None:
        """The first step on which a link differs in a way that no right program's would."""

    @abstractmethod
    def _ending(self) -> EndingBeside: ...

    @abstractmethod
    def _ended(self, kind: Kind) -> Divergence:
        """The steps on which that ending shows."""
