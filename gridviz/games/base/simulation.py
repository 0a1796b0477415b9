"""The base of a game: its state as fields, and its rules as methods."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, make_dataclass
from functools import cache
from string import Formatter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from gridviz.core.events import Event
from gridviz.core.fields import Field
from gridviz.core.format import Input
from gridviz.core.frames import Answer
from gridviz.core.grid import Cell, CellNamer, Heading
from gridviz.core.language import heading_word, say
from gridviz.core.picture import Picture
from gridviz.core.scene import Scene

if TYPE_CHECKING:
    from gridviz.problems.problem import Problem

C = TypeVar("C", bound=Input)

ENDLESS = "endless"
"""In place of the answer of a game that was cut off. No program's output matches it."""


class Simulation(ABC, Generic[C]):
    """A game in progress. Whatever it keeps besides its fields must pickle, and is not in frames.

    The methods from `size` on are also called on a game that is made from a frame, which has the
    case, the fields, `step`, `events` and `answer`, and nothing else.
    """

    name: ClassVar[str]
    """The command."""
    aliases: ClassVar[tuple[str, ...]] = ()
    title: ClassVar[str] = ""
    opening: ClassVar[str] = ""
    """The sentence of step 0. Like an event's, it may mention the game's attributes."""
    closing: ClassVar[str] = ""
    """The last step's sentence, if its events do not give the answer. `{summary}` is its log."""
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
        self.earlier: list[Event] = []
        """The events of the step before."""
        self.answer: Answer | None = None
        self.start()

    @abstractmethod
    def start(self) -> None:
        """Set the fields from `case`."""

    @abstractmethod
    def play(self) -> None:
        """One step: change the fields, add to `events`, and in the last step set `answer`."""

    def size(self) -> tuple[int, int]:
        """The board's rows and columns."""
        return self.case.rows_and_columns

    def draw(self, picture: Picture, name: CellNamer) -> None:
        """Add to what the fields have drawn."""
        return None

    def highlights(self) -> Sequence[Event]:
        """The events that the step's sentence and its log tell of."""
        return self.events

    def word(self, key: str, value: object, name: CellNamer) -> object:
        """A value as it stands in a sentence that mentions it as `key`."""
        match value:
            case Heading():
                return heading_word(value)
            case (int(row), int(column)):
                return name((row, column))
        return value

    def stride(self) -> int | None:
        """The steps in a turn, for a game that is played in turns."""
        return None

    # The rest is derived.

    def narrate(self, name: CellNamer) -> str:
        """What the step did, and why. For the last, why the answer is what it is."""
        if self.answer is not None and self.closing:
            return self.fill(self.closing, None, name)
        told = (self.told(event, name) for event in self.highlights())
        return " ".join(filter(None, told)) if self.step else self.fill(self.opening, None, name)

    def summarize(self, name: CellNamer) -> str:
        """What the step did in a few words, for the log."""
        logged = (self.fill(event.logs, event, name) for event in self.highlights() if event.logs)
        return ", ".join(logged) or self.narrate(name)

    def told(self, event: Event | None, name: CellNamer) -> str:
        """An event's sentence, if it has one."""
        return self.fill(event.sentence(self), event, name) if event else ""

    def fill(self, text: str, event: Event | None, name: CellNamer) -> str:
        """A text in the reader's language, with what it mentions of the event or else the game."""

        def value(key: str) -> object:
            if key == "summary":
                return self.summarize(name)
            return self.word(key, getattr(event if hasattr(event, key) else self, key), name)

        return say(text, **{key: value(key) for key in _mentioned(text)})

    @classmethod
    def event_kinds(cls) -> list[type[Event]]:
        """The events that are declared beside the game."""
        return _events_in(cls.Frame.__module__)

    def at(self, cell: Cell) -> object:
        """What is on a cell. A breakpoint there stops when this changes."""
        if any(kind.arrives for kind in self.event_kinds()):
            return None
        return [each.at(getattr(self, each.name), cell) for each in self.fields]

    def advance(self) -> list[Event]:
        self.step += 1
        self.earlier, self.events = self.events, []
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
        for event in self.events:
            event.draw(picture, self, name)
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


@cache
def _mentioned(text: str) -> set[str]:
    return {key for _, key, _, _ in Formatter().parse(text) if key}


@cache
def _events_in(module: str) -> list[type[Event]]:
    kinds = (each for each in vars(sys.modules[module]).values() if isinstance(each, type))
    return [kind for kind in kinds if issubclass(kind, Event) and kind is not Event]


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
