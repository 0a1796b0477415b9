"""The first step on which a program and the rules part."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from gridviz.core.grid import CellNamer
from gridviz.core.language import say
from gridviz.core.lens import Aspect, Lens, State
from gridviz.core.timeline import Timeline


class Kind(StrEnum):
    STATE = "state"
    CARRIES_ON = "carries-on"
    STOPS_EARLY = "stops-early"
    CRASHES = "crashes"
    NEVER_ENDS = "never-ends"
    WRONG_NUMBER = "wrong-number"


@dataclass(frozen=True)
class Departure:
    kind: Kind
    step: int
    expected: Any
    actual: Any
    """The aspect's two values, if a state differs. Otherwise the two answers."""
    aspect: Aspect | None = None
    line: int | None = None
    variable: str | None = None

    def describe(self, name: CellNamer) -> str:
        if self.aspect and self.actual is not None:
            return self.aspect.describe(self.expected, self.actual, name)
        return {
            Kind.STATE: say("After this step, your program's variable no longer holds a state."),
            Kind.CARRIES_ON: say("The game ends on this step, but your program plays on."),
            Kind.STOPS_EARLY: say("The game goes on, but your program stops on this step."),
            Kind.CRASHES: say("Your program crashes on this step."),
            Kind.NEVER_ENDS: say("Your program goes round and round here, and never ends."),
            Kind.WRONG_NUMBER: say("No step differs, but your program prints the wrong thing."),
        }[self.kind]


def first_difference(
    lens: Lens, timeline: Timeline[Any], states: Sequence[State]
) -> Departure | None:
    """A value that could not be read is unknown, unless it is the leader's."""
    for step, state in enumerate(states):
        frame = timeline[step]
        leader = next(aspect for aspect in lens.leaders if aspect.name in state)
        if frame.answer is not None and leader.of(frame) == leader.of(timeline[step - 1]):
            break  # A crash changes nothing, so a program that moves instead is playing on.
        for aspect in lens.aspects:
            actual = state.get(aspect.name)
            known = actual is not None or (aspect is leader and step > 0)
            if known and not aspect.accepts(aspect.of(frame), actual):
                return Departure(Kind.STATE, step, aspect.of(frame), actual, aspect)
        if frame.answer is not None:
            break
    return None
