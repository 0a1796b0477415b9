"""A program that the player shows beside the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gridviz.core.grid import CellNamer
from gridviz.core.language import say
from gridviz.core.scene import Scene


@dataclass(frozen=True)
class Rival:
    label: str
    """What its board shows."""
    outcome: str
    """Both answers."""
    step: int | None
    """Where it leaves the rules."""
    sentence: Callable[[CellNamer], str]
    """What happens there; or, if there is no such step, why not."""
    notes: Sequence[str] = ()
    beside: Callable[[int, Scene], tuple[Scene, Scene]] | None = None
    """From a step and the rules' scene to the two boards. None if the program has no board."""
    last_step: int = 0
    """The last that its board is known for."""
    source: Sequence[str] = ()
    line: int | None = None
    variable_at: Callable[[int], str] = lambda step: ""

    def labels(self, step: int) -> tuple[str, str]:
        """Of the two boards."""
        late = say("{label}, last seen on step {step}", label=self.label, step=self.last_step)
        return say("The rules"), late if step > self.last_step else self.label
