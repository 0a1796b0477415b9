"""Events: what happens in a step. Each tells, logs, counts and draws itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, NamedTuple

from gridviz.core.grid import CellNamer
from gridviz.core.picture import Picture


class When(NamedTuple):
    """A situation that an event may show. `--break` accepts its id."""

    id: str
    words: str = ""
    """With these, `check` counts the cases in which it comes up."""
    test: Callable[[Any, Any], Any] = lambda event, game: True
    """Is given the event and the game in progress, after the step."""
    values: Callable[[Any], range] | None = None
    """For a breakpoint such as `piece=2`: those that a case allows. `test` gives those it hits."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a step. A subclass names the rule, and its fields the facts.

    Its texts may mention its own attributes and the game's, as in `{cell}` and `{step}`.
    """

    says: ClassVar[str] = ""
    """Its sentence."""
    logs: ClassVar[str] = ""
    """The same in a few words."""
    shows: ClassVar[tuple[When, ...]] = ()
    notable: ClassVar[bool] = True
    """Whether the timeline marks it."""
    arrives: ClassVar[bool] = False
    """Whether something arrives on its `cell`. A breakpoint on a cell then waits for that alone."""
    settles_answer: ClassVar[bool] = False
    """Whether the rest of the game only goes round again, so that its answer is known."""

    def sentence(self, game: Any) -> str:
        """Its sentence, not yet filled in. An event that has several chooses here."""
        return self.says

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        """Adds to the picture that the game has drawn."""

    @property
    def kind(self) -> str:
        """`hit-wall` for a `HitWall`."""
        return kind_of(type(self))

    def to_json(self) -> dict[str, object]:
        return {"type": self.kind} | {f.name: getattr(self, f.name) for f in fields(self)}


def kind_of(event: type) -> str:
    return _kebab(event.__name__)


@cache
def _kebab(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", name).lower()
