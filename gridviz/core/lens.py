"""What a game provides so that its state can be found in a program's variables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import eq
from typing import Any, NamedTuple

from gridviz.core.grid import Cell, CellNamer, Heading
from gridviz.core.scene import Sprite
from gridviz.core.values import Value

State = Mapping[str, Any]
"""As much as is known of a game after some step, by the names of its aspects."""

Reader = Callable[[Value, Any], Any]
"""From a variable's value and the case to an aspect, or to None if the value is no such thing."""


class Move(NamedTuple):
    """A step as a program played it."""

    case: Any
    step: int
    before: State
    after: State


class Lesson(NamedTuple):
    """What one of a program's heading codes must mean."""

    code: object
    heading: Heading


@dataclass(frozen=True, eq=False)
class Aspect:
    """A part of the state that a program may keep in a variable."""

    name: str
    of: Callable[[Any], Any]
    """Its value in a frame."""
    readers: Callable[[Sequence[Value]], Iterable[Reader]]
    """The ways to read a variable that has held these values, the commonest first."""
    bears_out: Callable[[Move], bool | None]
    """Whether the program moved as this reading says that it would. None if there is no telling."""
    describe: Callable[[Any, Any, CellNamer], str]
    """A sentence on what it should have been, and what it was."""
    cells: Callable[[Any, Any, State], Iterable[Cell]]
    """Where two values of it differ."""
    telling: Callable[[Any], bool] = bool
    """Whether agreeing on this value shows that a variable holds all of the aspect."""
    accepts: Callable[[Any, Any], bool] = eq
    """Given the right value, whether a program's will do."""
    follows: bool = True
    """Whether it says anything once a fuller aspect has been found."""
    lawful: bool = False
    """Whether `bears_out` is strict enough to find it in a program that never agrees."""
    infer: Callable[[Move], Any] | None = None
    """Its value before a move, as the move shows it. For when no variable is found to hold it."""
    usual_line: str | None = None
    """A pattern for the line that sees to it, where there is no variable to go by."""
    lessons: Callable[[Any, Iterable[State]], Iterable[Lesson]] | None = None
    """For an aspect that is a tuple of headings. It is read as codes, and these decode it."""


@dataclass(frozen=True)
class Lens:
    aspects: Sequence[Aspect]
    """Causes before their effects: of several that go wrong in one step, the first is told."""
    leaders: Sequence[Aspect]
    """Those that can show by themselves how a program plays, the fullest first."""
    complete: Callable[[State, State], State]
    """From the state before and a state as it was read, adds what the other functions rely on."""
    sprites: Callable[[Any, State, str], Mapping[Cell, Sprite]]
    """Draws a state, by the named aspect where two disagree. A frame fills in what is unknown."""
    printed: Callable[[Sequence[int]], Mapping[str, Value]]
    """The variables that the numbers on one `@` line stand for."""
    last_step_is_whole: bool = False
    """Whether programs finish a step before they test for the end of the game."""

    def state_of(self, frame: Any, before: State) -> State:
        return self.complete(before, {aspect.name: aspect.of(frame) for aspect in self.aspects})
