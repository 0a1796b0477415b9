"""From a failing case to a lighter one that fails the same way."""

import time
from collections.abc import Iterator

from gridviz.core.language import say
from gridviz.judge.problems import Problem, Trial, exam_of, is_official, pose
from gridviz.judge.session import OVERRUNS, Session

_SECONDS, _SECONDS_OF_HANGING = 4, 2


def shrink(session: Session, failure: Trial) -> Trial:
    """The lightest such failure among those seen, and then as far as simpler cases lead."""
    alike = [trial for trial in session.trials if trial.fails_like(failure)]
    start = best = min(alike, key=lambda trial: trial.problem.weight)
    seen = {trial.problem.text for trial in session.trials}
    hangs = failure.verdict in OVERRUNS
    deadline = time.monotonic() + (_SECONDS_OF_HANGING if hangs else _SECONDS)
    while time.monotonic() < deadline:
        session.progress(say("Shrinking"), len(seen), None)
        candidates = _lighter(session, best.problem, seen, deadline)
        for trial in session.attempt(candidates, session.patience(best.problem)):
            seen.add(trial.problem.text)
            if trial.fails_like(failure):
                best = trial
                break
        else:
            break
    if hangs and best is not start:
        # It was only given a moment, so it has yet to miss the real limit.
        return next((t for t in session.attempt([best.problem]) if t.fails_like(failure)), start)
    if (best := session.confirm(best)).fails_like(failure):
        return best
    cold = (t for t in session.trials if t.fails_like(failure) and not t.outcome.is_warm)
    return min(cold, key=lambda trial: trial.problem.weight)


def _lighter(session: Session, problem: Problem, seen: set[str], end: float) -> Iterator[Problem]:
    """The gate: a candidate is run only if it is new, official and lighter."""
    game, offered = session.game, set(seen)
    for case in exam_of(game).simpler(problem.case):
        if time.monotonic() > end:
            return
        text = str(case)
        if text not in offered and is_official(game, text):
            offered.add(text)
            if (candidate := pose(game, case)).weight < problem.weight:
                yield candidate
