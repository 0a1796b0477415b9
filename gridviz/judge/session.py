"""One program being tested on one game, and everything seen of it so far."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from operator import attrgetter

from gridviz.core.game import AnyGame
from gridviz.judge.outcome import Verdict
from gridviz.judge.problems import Problem, Trial
from gridviz.judge.runner import Runner, Terms

Progress = Callable[[str, int, int | None], None]
"""Told the stage, how much of it is done, and how much there is, if that is known."""

LIMITS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)

_LEAST_PATIENCE = 0.25


class Session:
    def __init__(self, game: AnyGame, runner: Runner, timeout: float, progress: Progress) -> None:
        self.game = game
        self.runner = runner
        self.timeout = timeout
        self.progress = progress
        self.trials: list[Trial] = []
        self.drowned: list[Problem] = []
        """Large cases that were not judged, because debugging prints ran into a limit."""

    def attempt(self, problems: Iterable[Problem], timeout: float | None = None) -> Iterator[Trial]:
        """Trials in order. One that is cut short by a `timeout` of our own is no evidence."""
        wanted = (problem for problem in problems if not (self.drowned and problem.large))
        outcomes = self.runner.map(wanted, attrgetter("text"), Terms(timeout or self.timeout))
        with closing(outcomes):
            for problem, outcome in outcomes:
                trial = Trial(problem, outcome)
                if self._drowns(trial):
                    self.drowned.append(problem)
                    continue
                if not (timeout and trial.verdict == Verdict.TIME_LIMIT):
                    self.trials.append(trial)
                yield trial

    def patience(self, problem: Problem) -> float:
        """A shorter timeout, after which a run of a case no heavier than this has likely hung."""
        seconds = [
            trial.outcome.seconds
            for trial in self.trials
            if trial.verdict not in LIMITS and trial.problem.weight <= problem.weight
        ]
        return min(self.timeout, _LEAST_PATIENCE + 3 * max(seconds, default=_LEAST_PATIENCE / 3))

    def _drowns(self, trial: Trial) -> bool:
        return (
            trial.verdict in (Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT)
            and trial.problem.large
            and trial.outcome.chatty
            and any(earlier.outcome.chatty and not earlier.failed for earlier in self.trials)
        )
