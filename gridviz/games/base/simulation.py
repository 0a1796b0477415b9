"""The base of a game: its state as fields, its rules as methods, its sentences and its picture."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, make_dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from gridviz.core.fields import Field
from gridviz.core.format import Input
from gridviz.core.frames import Answer, Event, kind_of
from gridviz.core.grid import Cell, CellNamer
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Scene

if TYPE_CHECKING:
    from gridviz.problems.problem import Problem

C = TypeVar("C", bound=Input)

Tag = str | tuple[int, int] | tuple[str, int]
"""What a breakpoint can wait for: `"apple"`, the cell `(3, 4)`, or `("piece", 2)`."""

ENDLESS = "endless"
"""In place of the answer of a game that was cut off. No program's output matches it."""


class Simulation(ABC, Generic[C]):
    """A game in progress. Whatever it keeps besides its fields must pickle, and is not in frames.

    The methods from `narrate` on are also called on a game that is made from a frame, which has the
    case, the fields, `step`, `events` and `answer`, and nothing else.
    """

    name: ClassVar[str]
    """The command."""
    title: ClassVar[str] = ""
    Case: ClassVar[type[Input]]
    Frame: ClassVar[type[Any]]
    """A frozen dataclass of `step`, the fields, `events` and `answer`."""
    fields: ClassVar[Sequence[Field[Any]]]

    known_answer: Answer | None = None
    """The answer, once it is known although the steps go on."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls):  # Any other subclass is a mistake, which shares the game's frames.
            cls.fields = [each for each in vars(cls).values() if isinstance(each, Field)]
            names = ["step", *(each.name for each in cls.fields), "events", "answer"]
            case = ("_case", Any, field(default=None, compare=False, repr=False))
            cls.Frame = make_dataclass("Frame", [*names, case], frozen=True, slots=True)
            cls.Frame.__module__, cls.Frame.__qualname__ = cls.__module__, f"{cls.__name__}.Frame"

    def __init__(self, case: C) -> None:
        self.case = case
        self.step = 0
        self.events: list[Event] = []
        self.answer: Answer | None = None
        self.start()

    @abstractmethod
    def start(self) -> None:
        """Set the fields from `case`."""

    @abstractmethod
    def play(self) -> None:
        """One step: change the fields, add to `events`, and in the last step set `answer`."""

    @abstractmethod
    def narrate(self, name: CellNamer) -> str:
        """What the step did, and why. For the last, why the answer is what it is."""

    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""
        return self.case.rows_and_columns

    def summarize(self, name: CellNamer) -> str:
        """What the step did in a few words, for the log."""
        return self.narrate(name)

    def draw(self, picture: Picture, name: CellNamer) -> None:
        """Add to what the fields have drawn."""
        return None

    def tags(self) -> Iterable[Tag]:
        """The breakpoints that the step hits."""
        return [event.kind for event in self.events]

    def tag_names(self) -> Mapping[str, range | None]:
        """The names among the tags, with the values that each takes: by default, the events."""
        kinds = vars(sys.modules[self.Frame.__module__]).values()
        events = (
            k for k in kinds if isinstance(k, type) and issubclass(k, Event) and k is not Event
        )
        return dict.fromkeys(map(kind_of, events))

    def at(self, cell: Cell) -> object:
        """What is on a cell. A breakpoint there stops when this changes."""
        return [each.at(getattr(self, each.name), cell) for each in self.fields]

    def stride(self) -> int | None:
        """The steps in a turn, for a game that is played in turns."""
        return None

    # The rest is derived.

    def advance(self) -> list[Event]:
        self.step += 1
        self.events = []
        self.play()
        return self.events

    def run(self) -> Iterator[Event]:
        """Play until the answer is known."""
        while self.answer is None and self.known_answer is None:
            yield from self.advance()

    @property
    def result(self) -> Answer:
        """The answer, once `run` has ended."""
        result = self.known_answer if self.answer is None else self.answer
        assert result is not None
        return result

    def frame(self, before: Any = None) -> Any:
        """The game as a frame, which shares with the one `before` whatever has not changed."""
        values = [each.freeze(getattr(self, each.name)) for each in self.fields]
        for index, each in enumerate(self.fields if before else ()):
            if values[index] == (earlier := getattr(before, each.name)):
                values[index] = earlier
        return self.Frame(self.step, *values, tuple(self.events), self.answer, self.case)

    def scene(self, name: CellNamer) -> Scene:
        picture = Picture(*self.size(), say("step {step}", step=self.step))
        for each in self.fields:
            each.draw(getattr(self, each.name), picture, self)
        self.draw(picture, name)
        return picture.scene()

    @classmethod
    def frames(cls, case: C) -> Iterator[Any]:
        """The start, then a frame a step up to the last. Each is made when it is asked for."""
        game = cls(case)
        yield (frame := game.frame())
        while game.answer is None:
            game.advance()
            yield (frame := game.frame(frame))

    @classmethod
    def solve(cls, case: C, most_steps: int | None = None) -> Answer:
        """The answer, found without making frames; or `ENDLESS` if it takes over `most_steps`."""
        game = cls(case)
        while game.answer is None and game.known_answer is None:
            if game.step == most_steps:
                return ENDLESS
            game.advance()
        return game.result

    @classmethod
    def of(cls, frame: Any) -> Self:
        """The game as a frame has it, to be looked at but not played on."""
        if isinstance(frame, cls):
            return frame
        game = cls.__new__(cls)
        vars(game).update(_frame=frame, case=frame._case, step=frame.step, answer=frame.answer)
        game.events = list(frame.events)
        return game

    @classmethod
    def game(cls, problem: "Problem | None" = None) -> "Game":
        """The game as the rest of gridviz sees it. `exam` makes its problem."""
        return Game(cls, problem)


@dataclass(frozen=True)
class Game:
    """A game's rules, with what is read from its frames."""

    rules: type[Simulation[Any]]
    problem: "Problem | None" = None
    """What `check`, `debug` and `generate` need. A replay starts sooner without it."""

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def fields(self) -> Sequence[Field[Any]]:
        return self.rules.fields

    def parse(self, text: str) -> Any:
        """The case in a text. Raises `CaseError`."""
        return self.rules.Case.parse(text)

    def frames(self, case: Any) -> Iterator[Any]:
        return self.rules.frames(case)

    def solve(self, case: Any) -> Answer:
        return self.rules.solve(case)

    def scene(self, frame: Any, name: CellNamer) -> Scene:
        return self.rules.of(frame).scene(name)

    def narrate(self, frame: Any, name: CellNamer) -> str:
        return self.rules.of(frame).narrate(name)

    def state_json(self, frame: Any) -> dict[str, object]:
        return {f.name: f.to_json(getattr(frame, f.name)) for f in self.fields if f.in_json}

    def frame_json(self, frame: Any) -> dict[str, object]:
        events = [event.to_json() for event in frame.events]
        return {
            "step": frame.step,
            **self.state_json(frame),
            "events": events,
            "answer": frame.answer,
        }
