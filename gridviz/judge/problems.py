"""Cases with their answers, and the one order that says which is simpler."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from random import Random
from typing import Any

from gridviz.core.errors import CaseError, UserError
from gridviz.core.exam import Exam, Survey
from gridviz.core.frames import Answer
from gridviz.core.game import AnyGame
from gridviz.core.language import say
from gridviz.judge.outcome import Outcome, Verdict
from gridviz.judge.outputs import Difference, first_difference, tidied

_LARGE_STEPS = 1000


@dataclass(frozen=True)
class Problem:
    """A case as it is put to a program: its text, and what the rules make of it."""

    case: Any
    text: str
    survey: Survey
    weight: tuple[int, ...]
    """A lighter case has fewer steps to watch, or else less bulk, or else less text."""
    path: str | None = None
    """The user's file that it came from."""
    number: int | None = None
    """Which case of that file it is, from 1, if the file holds several."""

    @property
    def large(self) -> bool:
        return self.survey.steps >= _LARGE_STEPS

    @property
    def judged_whole(self) -> bool:
        """Whether the answer is all the output, rather than a number on its last line."""
        return isinstance(self.survey.answer, str)


@dataclass(frozen=True)
class Trial:
    """One run of a program on one case."""

    problem: Problem
    outcome: Outcome

    def __post_init__(self) -> None:
        object.__setattr__(self, "outcome", self.outcome.held_against(self.problem.survey.answer))

    def gave(self, answer: Answer) -> bool:
        given = self.outcome.answer
        if isinstance(answer, str) and isinstance(given, str):
            return self.problem.survey.matching.agree(tidied(answer), given)
        return given == answer

    @property
    def difference(self) -> Difference | None:
        """For a wrong answer that is judged whole."""
        if self.outcome.fault or not self.problem.judged_whole:
            return None
        survey = self.problem.survey
        return first_difference(str(survey.answer), str(self.outcome.answer), survey.matching)

    @cached_property
    def verdict(self) -> Verdict:
        right = self.gave(self.problem.survey.answer)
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


def exam_of(game: AnyGame) -> Exam[Any]:
    if game.exam is None:
        raise UserError(say("{game} has no generator of cases, which this needs", game=game.name))
    return game.exam


def pose(
    game: AnyGame, case: Any, path: str | None = None, survey: Survey | None = None
) -> Problem:
    """The rules play the case, unless its `survey` is known."""
    exam, text = exam_of(game), str(case)
    survey = survey or (exam.survey(case) if exam.survey else _survey_frames(game, case))
    return Problem(case, text, survey, (survey.steps, *exam.bulk(case), len(text)), path)


def generated(game: AnyGame, seed: int) -> Iterator[Problem]:
    """The cases of a seed. The first is the one that `gridviz generate` prints."""
    for rng in randoms(seed):
        yield pose(game, exam_of(game).generate(rng))


def randoms(seed: int) -> Iterator[Random]:
    """One for each case, so that a case does not depend on those before it."""
    return (Random(f"{seed}/{index}") for index in count())


def is_official(game: AnyGame, text: str) -> bool:
    """Whether a judge could give this text, so that a correct program must cope with it."""
    try:
        return not any(game.broken_limits(game.parse(text)))
    except CaseError:
        return False


def _survey_frames(game: AnyGame, case: Any) -> Survey:
    rules: set[str] = set()
    for frame in game.frames(case):
        rules.update(event.kind for event in frame.events)
    return Survey(frame.answer, frame.step, frozenset(rules))
