"""What a game provides."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from gridviz.core.frames import Answer, F, as_json
from gridviz.core.grid import Cell, CellNamer
from gridviz.core.scene import Scene

if TYPE_CHECKING:  # A game from functions has no need to load these.
    from gridviz.core.exam import Exam
    from gridviz.core.fields import Field
    from gridviz.core.timeline import Timeline

C = TypeVar("C")

Tag = str | tuple[int, int] | tuple[str, int]
"""What a breakpoint can wait for: `"apple"`, the cell `(3, 4)`, or `("piece", 2)`."""


@dataclass(frozen=True)
class Game(Generic[C, F]):
    """A game whose cases are `C` and whose frames are `F`."""

    name: str
    parse: Callable[[str], C]
    """Raises `CaseError`."""
    frames: Callable[[C], Iterator[F]]
    scene: Callable[[C, F, CellNamer], Scene]
    narrate: Callable[[F, CellNamer], str]
    """What a step did, and why. For the last frame, why the answer is what it is."""
    _: KW_ONLY
    title: str = ""
    answer: Callable[[C], Answer] | None = None
    """For a game that can find it without making frames."""
    broken_limits: Callable[[C], Iterable[str]] = lambda case: ()
    """A warning for each official limit that the case is past."""
    summarize: Callable[[F, CellNamer], str] | None = None
    """What a step did in a few words, for the log."""
    state_json: Callable[[F], Mapping[str, object]] = as_json
    tags: Callable[[F], Iterable[Tag]] = lambda frame: [event.kind for event in frame.events]
    tag_names: Callable[[C], Mapping[str, range | None]] | None = None
    """The names among the tags, with the values that each takes, if any."""
    contents: Callable[[F, Cell], object] | None = None
    """What is on a cell. A breakpoint there stops when this changes."""
    timeline: "Callable[[C, Callable[[F], bool]], Timeline[F]] | None" = None
    """For a game that need not keep every frame in order to go back."""
    stride: Callable[[C], int | None] | None = None
    """The steps in a turn, for a game that is played in turns."""
    exam: "Exam[C] | None" = None
    """For `check` and `generate`."""
    fields: "Sequence[Field[Any]]" = ()
    """For the second board of `debug`. A frame has an attribute for each."""

    def solve(self, case: C) -> Answer | None:
        return self.answer(case) if self.answer else deque(self.frames(case), 1)[0].answer

    def frame_json(self, frame: F) -> dict[str, object]:
        events = [event.to_json() for event in frame.events]
        return {
            "step": frame.step,
            **self.state_json(frame),
            "events": events,
            "answer": frame.answer,
        }


AnyGame = Game[Any, Any]
