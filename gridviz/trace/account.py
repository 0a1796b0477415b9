"""How a program played one case, and what that looks like beside the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from gridviz.core.lens import Lens, State
from gridviz.core.scene import Crash, Scene
from gridviz.core.timeline import Timeline
from gridviz.trace.departure import Departure


class Origin(StrEnum):
    TRACE = "trace"
    PRINTS = "prints"
    MODEL = "model"


@dataclass(frozen=True)
class Account:
    lens: Lens
    origin: Origin
    timeline: Timeline[Any]
    """Of the rules."""
    states: Sequence[State]
    """After each step from 0, for as long as the program was seen to play."""
    departure: Departure | None
    variable_at: Callable[[int], str] = lambda step: ""
    """The variable that matters, as the program has it after a step."""

    def beside(self, step: int, scene: Scene) -> tuple[Scene, Scene]:
        """The rules' scene and the program's, both marked where they differ."""
        if not self.states:
            return scene, replace(scene, sprites={})
        seen = min(step, len(self.states) - 1)
        frame, state = self.timeline[seen], self.states[seen]
        aspect = self.departure and self.departure.aspect
        sprites = dict(self.lens.sprites(frame, state, aspect.name if aspect else ""))
        for row, column in list(sprites):
            if not (0 < row <= scene.rows and 0 < column <= scene.columns):
                sprites[row, column] = Crash()
        marked = {
            cell
            for each in self.lens.aspects
            if self.departure and self.departure.step <= step == seen
            if (actual := state.get(each.name)) is not None
            and not each.accepts(each.of(frame), actual)
            for cell in each.cells(each.of(frame), actual, state)
        }
        scene = replace(scene, marked=frozenset(marked))
        return scene, replace(scene, sprites=sprites)
