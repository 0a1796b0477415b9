"""Cases with their answers, and the one order that says which is simpler."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from random import Random
from typing import Any, NamedTuple

from gridviz.core.frames import Answer
from gridviz.core.matching import Matching
from gridviz.processes.outcome import Outcome, Verdict
from gridviz.processes.outputs import Difference, first_difference, tidied

_LARGE_STEPS = 1000


class Expected(NamedTuple):
    """What the reference makes of a case."""

    answer: Answer
    steps: int
    """How many there are to watch before the answer is known."""
    rules: frozenset[str] = frozenset()
    """The rules that come into play."""
    matching: Matching = Matching()
    """How closely an output must match an `answer` that is a text."""


@dataclass(frozen=True)
class Case:
    """An input as it is put to a program, with what the reference makes of it."""

    parsed: Any
    """As a game's rules take it. None for any other problem."""
    text: str
    expected: Expected
    weight: tuple[int, ...]
    """A lighter case has fewer steps to watch, or else less bulk, or else less text."""
    path: str | None = None
    """The user's file that it came from."""
    number: int | None = None
    """Which case of that file it is, from 1, if the file holds several."""

    @property
    def large(self) -> bool:
        return self.expected.steps >= _LARGE_STEPS

    @property
    def judged_whole(self) -> bool:
        """Whether the answer is all the output, rather than a number on its last line."""
        return isinstance(self.expected.answer, str)


@dataclass(frozen=True)
class Trial:
    """One run of a program on one case."""

    case: Case
    outcome: Outcome

    def __post_init__(self) -> None:
        object.__setattr__(self, "outcome", self.outcome.held_against(self.case.expected.answer))

    def gave(self, answer: Answer) -> bool:
        given = self.outcome.answer
        if isinstance(answer, str) and isinstance(given, str):
            return self.case.expected.matching.agree(tidied(answer), given)
        return given == answer

    @property
    def difference(self) -> Difference | None:
        """The first line that differs, for a wrong answer that is judged whole."""
        if self.outcome.fault or not self.case.judged_whole:
            return None
        expected = self.case.expected
        return first_difference(str(expected.answer), str(self.outcome.answer), expected.matching)

    @cached_property
    def verdict(self) -> Verdict:
        right = self.gave(self.case.expected.answer)
        return self.outcome.fault or (Verdict.PASSED if right else Verdict.WRONG_ANSWER)

    @property
    def failed(self) -> bool:
        return self.verdict != Verdict.PASSED

    def fails_like(self, other: "Trial") -> bool:
        """The same verdict, and the same crash or the same kind of thing printed."""
        return self._manner() == other._manner()

    def _manner(self) -> tuple[object, ...]:
        outcome = self.outcome
        if outcome.fault is None:
            return self.verdict, type(outcome.answer)
        return outcome.fault, outcome.line, outcome.error.partition(":")[0]


def randoms(seed: int) -> Iterator[Random]:
    """A source of randomness for each case, so that none depends on those before it."""
    return (Random(f"{seed}/{index}") for index in count())
