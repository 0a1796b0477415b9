"""A trace is one run on one case, as its channels stand after each step."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Self

from gridviz.problems.cases import Trial
from gridviz.trace.channels import Candidate, Channel
from gridviz.trace.recording import Recording
from gridviz.trace.slots import AS_WRITTEN, BoardLayout, BoardSize, Slots

Track = list[tuple[int, Slots]]
"""Each step at which a channel changes, with what it then is."""


class Origin(StrEnum):
    RULES = "rules"
    RECORDING = "trace"
    PRINTS = "prints"
    MODEL = "model"
    """The rules with a known mistake in them, played in the program's place."""


class StepBoundary(NamedTuple):
    """Tells when a program has finished a step."""

    sites: frozenset[int] = frozenset()
    """At the end of each pass of these loops, or on each call of these functions."""
    by_turns: bool = False
    """Whether its step is a whole turn of the game, in which the rules take one for each piece."""
    pacer: Candidate | None = None
    """If given, only the passes that change this count."""
    counts_the_rest: bool = False
    """Whether what follows the last pass is a step too."""


class Trace(ABC):
    trial: Trial
    origin: Origin
    last: int
    """Its last step. Step 0 is the start."""
    has_ended: bool
    """Whether that step is the end of the run, and not only of what is known about it."""
    boundary = StepBoundary()
    recording: Recording | None = None
    size: BoardSize | None = None
    finale: tuple[str, ...] = ()
    """The kind of event that ends the game, if the rules are known."""

    @abstractmethod
    def at(self, channel: Channel, step: int, layout: BoardLayout = AS_WRITTEN) -> Slots | None:
        """One of its own channels, after a step up to the last. None if that is not known."""

    @abstractmethod
    def tracks(self, channels: Iterable[Channel]) -> list[Track]:
        """The changes of several channels, in its own indices. One go is quicker than many."""

    def track(self, channel: Channel) -> Track:
        return self.tracks([channel])[0]

    def stepped(self, boundary: StepBoundary) -> Self:
        """The same run, cut into other steps if it can be."""
        return self

    @property
    def last_shown(self) -> int:
        """The last step that the player has for it."""
        return self.last


class TracePair(NamedTuple):
    """The program and the reference on one case."""

    yours: Trace
    theirs: Trace

    @property
    def is_declared(self) -> bool:
        """Whether the reference says what its channels and its steps are."""
        return self.theirs.origin == Origin.RULES

    @property
    def stride(self) -> int:
        """How many of the reference's steps one of yours is known to stand for."""
        return self.theirs.size.pieces if self.theirs.size and self.yours.boundary.by_turns else 1

    def stepped(self, boundary: StepBoundary) -> "TracePair":
        return TracePair(self.yours.stepped(boundary), self.theirs)
