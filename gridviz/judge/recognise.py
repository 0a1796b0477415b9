"""Works out which game a program plays, from its answers to a few small cases of each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from typing import Literal

from gridviz.core.frames import Answer
from gridviz.core.game import AnyGame
from gridviz.core.language import say
from gridviz.judge.build import Build
from gridviz.judge.job import require_timeout
from gridviz.judge.models import models
from gridviz.judge.problems import Problem, Trial, exam_of, generated
from gridviz.judge.program import CompileError
from gridviz.judge.runner import Runner, Terms
from gridviz.judge.session import LIMITS, Progress

_NUMBER = re.compile(r"-?[0-9]{1,18}")
_DRAWN, _CASES = 120, 12
"""So many cases are generated, and at most so many of them are run."""
_SECONDS, _MOST_OVERRUNS = 2, 2
"""Another game's input may well set a program looping."""
_ENOUGH, _LEAD = 3, 2
"""A game is chosen on so many answers, if that is so many times what any other has."""
_PLENTY = 8
"""With so many, the other games need not be tried."""


@dataclass(frozen=True)
class Fit:
    """How a program did on a game's cases."""

    game: AnyGame
    answered: int
    """Rightly, or as one mistake would make it. No two of these answers are the same."""
    runs: bool
    """Whether it got through most of them."""
    varies: bool
    """Whether what it printed depended on the case."""


@dataclass(frozen=True)
class GameChoice:
    game: AnyGame
    source: Literal["argument", "name", "answers", "asked"] | None
    """None for a program that does not compile. It fails as a program for any game would."""


def recognise(
    build: Build, games: Sequence[AnyGame], names: Sequence[str], timeout: float, progress: Progress
) -> GameChoice | list[AnyGame]:
    """The game, or else the candidates. The file's name decides, unless the answers belie it."""
    require_timeout(timeout)
    named = [game for game in games if game.name in names]
    by_name = GameChoice(named[0], "name") if len(named) == 1 else None
    try:
        program = build.program(progress)
    except CompileError:
        return by_name or GameChoice(games[0], None)
    fits = list[Fit]()
    with Runner(program, build.folder) as runner:
        for game in sorted(games, key=lambda game: game.name not in names):
            progress(say("Finding the game"), len(fits), len(games))
            fits.append(_fit(runner, game, min(timeout, _SECONDS)))
            if by_name and fits[0].answered >= _ENOUGH:
                return by_name
            if fits[-1].answered >= _PLENTY:
                return GameChoice(game, "answers")
    best, second, *_ = fits = sorted(fits, key=lambda fit: -fit.answered)
    if best.answered >= max(_ENOUGH, _LEAD * second.answered):
        return GameChoice(best.game, "answers")
    running = [fit for fit in fits if fit.runs]
    return by_name or named or [fit.game for fit in running if fit.varies or len(running) == 1]


def _fit(runner: Runner, game: AnyGame, timeout: float) -> Fit:
    problems = _problems(game)
    trials = [trial for trial in _trials(runner, problems, timeout) if not trial.outcome.fault]
    varies = len({trial.outcome.answer for trial in trials}) > 1
    readings = _readings(game, [trial.problem for trial in trials]) if varies else ()
    answered = (
        len({answer for trial, answer in zip(trials, answers, strict=True) if trial.gave(answer)})
        for answers in readings
    )
    runs = 2 * len(trials) > len(problems)
    return Fit(game, max(answered, default=0), runs, varies)


def _problems(game: AnyGame) -> list[Problem]:
    """Light cases, which a wrong program may yet get right, each with an answer of its own."""
    drawn = sorted(islice(generated(game, 0), _DRAWN), key=lambda p: (_is_guessable(p), p.weight))
    by_answer: dict[Answer, Problem] = {}
    for problem in drawn:
        by_answer.setdefault(problem.survey.answer, problem)
    return list(by_answer.values())[:_CASES]


def _is_guessable(problem: Problem) -> bool:
    """Whether a program for another problem may well print it: a size, a count or a total."""
    answer = problem.survey.answer
    head, _, rest = problem.text.partition("\n")
    sizes, values = ([int(word) for word in _NUMBER.findall(part)] for part in (head, rest))
    totals = sum(values), sum(max(0, value) for value in values), max(values, default=0)
    guesses = (0, 1, 2, *sizes, *totals, *Counter(values).values())
    return isinstance(answer, int) and any(abs(answer - guess) <= 1 for guess in guesses)


def _trials(runner: Runner, problems: Sequence[Problem], timeout: float) -> Iterator[Trial]:
    overruns = 0
    with closing(runner.map(problems, attrgetter("text"), Terms(timeout))) as outcomes:
        for problem, outcome in outcomes:
            yield Trial(problem, outcome)
            overruns += outcome.fault in LIMITS
            if overruns == _MOST_OVERRUNS:
                return


def _readings(game: AnyGame, problems: Sequence[Problem]) -> Iterator[list[Answer]]:
    """What a program for this game may print: by the rules, one out, or with a known mistake."""
    right = [problem.survey.answer for problem in problems]
    for slip in (0, 1, -1):
        yield [answer + slip if isinstance(answer, int) else answer for answer in right]
    if catalogue := exam_of(game).catalogue:
        for model in models(catalogue, 1):
            yield [model.answer(problem.case) for problem in problems]
