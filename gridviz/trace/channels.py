"""A channel is one thing that a run has on every step: a board, a mover, a number."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias

from gridviz.core.fields import Field
from gridviz.languages.facts import VariablePath
from gridviz.trace.readers import Reader
from gridviz.trace.shapes import Noun, Shape
from gridviz.trace.slots import AS_WRITTEN, BoardLayout, Slots
from gridviz.trace.values import Values


@dataclass(frozen=True, eq=False)
class Declared:
    """A channel of a game's rules: one of its fields, or a view of one."""

    name: str
    shape: Shape
    field: Field[Any]
    to_slots: Callable[[Any, Any], Slots]
    """From the field's value in a frame, and in the first frame."""
    to_field: Callable[[Slots, Any, Any], Any]
    """The way back. The field's value in the rules' frame and in the first fill in the rest."""
    is_fallback: bool = False
    """Whether it says nothing more once the field's first channel has been found."""
    index: int = 0
    """For one part of a record."""
    paths: ClassVar[tuple[VariablePath, ...]] = ()
    """It is in no program's variables."""

    @property
    def noun(self) -> Noun:
        return Noun(self.field.noun, self.name, self.index)

    def of(self, frame: Any, start: Any) -> Slots:
        """Its value in a frame of a game that began with `start`."""
        return self.to_slots(getattr(frame, self.field.name), getattr(start, self.field.name))


class Candidate(NamedTuple):
    """A channel that a program may have: some of its variables, and a way to read them."""

    shape: Shape
    paths: tuple[VariablePath, ...]
    reader: Reader

    def read(self, values: Values, moment: int, layout: BoardLayout = AS_WRITTEN) -> Slots | None:
        """None if the variables are not of this form at that moment."""
        return self.reader.read([values.at(moment, path) for path in self.paths], layout)


Channel: TypeAlias = Declared | Candidate
