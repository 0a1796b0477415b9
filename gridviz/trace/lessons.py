"""The cases to learn a program from. One small case is too little to choose a reading by."""

from collections.abc import Sequence
from itertools import islice

from gridviz.core.game import AnyGame
from gridviz.core.timeline import Timeline
from gridviz.judge.problems import Trial

_STEPS = range(6, 41)
_LONGEST_TEXT = 300


def lessons(game: AnyGame, trials: Sequence[Trial], subject: Trial) -> list[Trial]:
    """Eventful cases and short ones, passed and failed, and one that ends as the subject does."""
    usable = [
        trial
        for trial in trials
        if trial.problem.survey.steps in _STEPS
        and trial.problem.survey.answer > 0
        and len(trial.problem.text) < _LONGEST_TEXT
        and trial.problem.text != subject.problem.text
    ]
    usable.sort(key=lambda trial: (-len(trial.problem.survey.rules), trial.problem.weight))
    # Cases of one length are often one case turned round, which teaches little more.
    passed, failed = (
        list({t.problem.survey.steps: t for t in usable[::-1] if t.failed == wanted}.values())
        for wanted in (False, True)
    )
    passed.sort(key=usable.index)
    failed.sort(key=usable.index)
    short = [trial for trial in passed[3:] if trial.problem.survey.steps <= 12]
    chosen = [*passed[:3], *short[:2]]
    if len(chosen) < 2:
        # A very short pass still shows how it ends a game, and a short game that it outlives
        # may be the only one in which it gets anywhere.
        brief = [trial for trial in trials if trial.problem.survey.steps < _STEPS.start]
        outlived = [t for t in brief if t.outcome.answer in range(t.problem.survey.answer + 1, 20)]
        chosen += [trial for trial in brief if not trial.failed][-2:] + outlived[:2]
    if not subject.problem.large:
        ending = _ending(game, subject)
        alike = (t for t in (*chosen, *usable) if not t.failed and _ending(game, t) == ending)
        chosen += [trial for trial in islice(alike, 1) if trial not in chosen]
    return chosen + failed[: max(3, 6 - len(passed))]


def twin(trials: Sequence[Trial], subject: Trial) -> list[Trial]:
    """For a long case: a passed one with the same answer shows where it should have stopped."""
    answer = subject.problem.survey.answer
    twins = [t for t in trials if subject.failed > t.failed and t.problem.survey.answer == answer]
    return sorted(twins, key=lambda trial: trial.problem.weight)[:1]


def _ending(game: AnyGame, trial: Trial) -> type:
    frames = Timeline(game.frames(trial.problem.case))
    return type(frames[trial.problem.survey.steps].events[-1])
