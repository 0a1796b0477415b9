"""From a failing case to a lighter one that fails the same way."""

import time
from collections.abc import Iterator

from gridviz.core.language import say
from gridviz.judge.session import OVERRUNS, Session
from gridviz.judge.tuning import SHRINK
from gridviz.problems.cases import Case, Trial


def shrink(session: Session, failure: Trial) -> Trial:
    """The lightest such failure among those seen, and then as far as simpler cases lead."""
    alike = [trial for trial in session.trials if trial.fails_like(failure)]
    start = best = min(alike, key=lambda trial: trial.case.weight)
    shrinker = _Shrinker(session)
    while lighter := shrinker.lighter(best):
        best = lighter
    if failure.verdict in OVERRUNS and best is not start:
        # It was only given a moment, so it has yet to miss the real limit.
        return next((t for t in session.attempt([best.case]) if t.fails_like(failure)), start)
    if (best := session.confirm(best)).fails_like(failure):
        return best
    cold = (t for t in session.trials if t.fails_like(failure) and not t.outcome.is_warm)
    return min(cold, key=lambda trial: trial.case.weight)


class _Shrinker:
    """Tries simpler cases. It stops by work done, so a busy machine finds the same case."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen = {trial.case.text for trial in session.trials}
        self._work: float = SHRINK.work * session.problem.usual_cases(session.runner.program)
        self._of_a_hang = self._work / SHRINK.most_hangs
        self._deadline = time.monotonic() + SHRINK.watchdog_seconds

    def lighter(self, failure: Trial) -> Trial | None:
        """The first simpler case that fails alike. None if there is none, or no work is left."""
        session = self._session
        session.progress(say("Shrinking"), len(self._seen), None)
        # The runner reads ahead by chance, so a candidate is paid for only when its trial comes.
        costs: dict[str, float] = {}
        candidates = self._candidates(failure.case, costs)
        for trial in session.attempt(candidates, session.patience(failure.case)):
            self._seen.add(trial.case.text)
            self._work -= costs[trial.case.text] + self._of_a_hang * (trial.verdict in OVERRUNS)
            if trial.fails_like(failure):
                return trial
            if self._work <= 0:
                break
        return None

    def _candidates(self, case: Case, costs: dict[str, float]) -> Iterator[Case]:
        """The cases that are new, valid and lighter. Each one's cost includes those passed over."""
        problem, offered = self._session.problem, set(self._seen)
        affordable, cost = self._work, 0.0
        for text in problem.simpler(case):
            if cost >= affordable or time.monotonic() > self._deadline:
                return
            cost += SHRINK.of_a_draft * (1 + len(text) / SHRINK.characters_a_run)
            if text in offered or not problem.is_valid(text):
                continue
            offered.add(text)
            candidate = problem.case_of(text)
            cost += candidate.expected.steps / SHRINK.steps_a_run
            if candidate.weight < case.weight:
                costs[text] = cost + 1 + len(text) / SHRINK.characters_a_run
                affordable, cost = affordable - costs[text], 0
                yield candidate
