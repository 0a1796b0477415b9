"""A program's states beside the rules'."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from gridviz.align.declared import Alignment
from gridviz.align.divergence import Divergence, KnownState
from gridviz.games.base.simulation import Game
from gridviz.trace.runs import Run


class Origin(StrEnum):
    TRACE = "trace"
    PRINTS = "prints"
    MODEL = "model"


@dataclass(frozen=True)
class Comparison:
    game: Game
    origin: Origin
    run: Run
    """Of the case that is shown."""
    states: Mapping[int, KnownState]
    """The program's, by step. It may have none for the steps within a turn."""
    divergence: Divergence | None
    alignment: Alignment | None = None
    others: Sequence[Run] = ()
    """The cases that the program was learned from."""

    def seen_on(self, step: int) -> int:
        """The latest step up to this one for which the program's state is known."""
        return max((seen for seen in self.states if seen <= step), default=0)

    def state_to_show(self, step: int) -> KnownState:
        """What a program brings up to date only in its next pass is never known for its last one.
        That is no ground for a departure, but what it was left with can be shown.
        """
        state = self.states.get(step, {})
        if not (state and self.alignment and self.run.has_ended):
            return state
        clock = self.alignment.clock
        tick = step // self.run.step_of(clock, 1)
        late = (m for m in self.alignment.matches if m.lag and m.aspect not in state)
        left = {m.aspect: replace(m, lag=0).read(self.run, clock, tick) for m in late}
        return {**state, **{aspect: slots for aspect, slots in left.items() if slots is not None}}

    @property
    def variable(self) -> str | None:
        """The program's name for what departs."""
        aspect = self.divergence and self.divergence.aspect
        matches = self.alignment.matches if self.alignment and self.origin == Origin.TRACE else ()
        paths = (match.decoder.paths[0] for match in matches if match.aspect is aspect)
        return next((self.run.recording.facts.name_of(path) for path in paths), None)
