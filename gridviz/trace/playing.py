"""A recording, seen through a clock and some readings, beside the game that it should have been."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from gridviz.core.game import AnyGame
from gridviz.core.grid import Heading
from gridviz.core.lens import Aspect, Lens, Move, Reader, State
from gridviz.core.timeline import Timeline
from gridviz.core.values import Value
from gridviz.trace.clocks import Clock
from gridviz.trace.recording import Recording, Source

MOST_STEPS = 50
"""Of any one game, count towards the choice of a reading."""


@dataclass(frozen=True, eq=False)
class Reading:
    """One way to read one aspect from one variable."""

    aspect: Aspect
    source: Source
    reader: Reader
    key: Mapping[object, Heading] | None = None
    """What the program's heading codes mean."""
    memory: dict[tuple[Recording, Value], Any] = field(default_factory=dict)

    def at(self, recording: Recording, time: int) -> Any:
        return self.read(recording, recording.history(self.source).at(time))

    def read(self, recording: Recording, value: Value) -> Any:
        if (recording, value) not in self.memory:
            read = None if value is None else self.reader(value, recording.trial.problem.case)
            self.memory[recording, value] = read
        read = self.memory[recording, value]
        if self.key is None or read is None:
            return read
        headings = tuple(map(self.key.get, read))
        return None if None in headings else headings


class Run:
    """A recording, and the frames of its case."""

    def __init__(self, game: AnyGame, recording: Recording) -> None:
        self.recording = recording
        self.trial = recording.trial
        self.case = recording.trial.problem.case
        self.timeline = Timeline(game.frames(self.case))
        self._expected: dict[tuple[str, int], Any] = {}
        self._times: dict[Clock, list[int]] = {}

    @property
    def ending(self) -> type:
        """The kind of event that ends the game."""
        return type(self.timeline[self.timeline.last()].events[-1])

    def expected(self, aspect: Aspect, step: int) -> Any:
        if (aspect.name, step) not in self._expected:
            self._expected[aspect.name, step] = aspect.of(self.timeline[step])
        return self._expected[aspect.name, step]

    def is_playing(self, step: int) -> bool:
        """Whether the game goes on after this step. Programs leave the last one half done."""
        return self.timeline[step].answer is None

    def times(self, clock: Clock) -> list[int]:
        if clock not in self._times:
            self._times[clock] = clock.times(self.recording)
        return self._times[clock]

    def agreement(self, reading: Reading, clock: Clock) -> int:
        """For how many states from the start the reading is as the rules have it."""
        times = self.times(clock)[:MOST_STEPS]
        for step, time in enumerate(times):
            if not self.is_playing(step):
                return step
            actual = reading.at(self.recording, time)
            unseen = actual is None and step == 0 and clock.set_up is not None
            if not (unseen or reading.aspect.accepts(self.expected(reading.aspect, step), actual)):
                return step
        # A program that stops early may have made a move since its last tick.
        step, last = len(times), reading.at(self.recording, self.recording.end)
        is_due = clock.set_up is None and self.is_playing(step)
        return step + (is_due and last == self.expected(reading.aspect, step))

    def states(self, lens: Lens, readings: Sequence[Reading], times: Sequence[int]) -> list[State]:
        states: list[State] = []
        for time in times:
            read = {reading.aspect.name: reading.at(self.recording, time) for reading in readings}
            states.append(lens.complete(states[-1] if states else {}, read))
        return states

    def moves(self, states: Iterable[State]) -> Iterator[Move]:
        """The program's steps, up to the one on which the game should end."""
        for step, (before, after) in enumerate(pairwise(states), 1):
            if not self.is_playing(step):
                return
            yield Move(self.case, step, before, after)
