"""The whole check: search, gather evidence, shrink, and name the mistake."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from gridviz.core.language import say
from gridviz.judge.models import Model, fitting_model
from gridviz.judge.problems import Problem, Trial, exam_of, generated, pose
from gridviz.judge.session import LIMITS, Session
from gridviz.judge.shrink import shrink

GENERATING_SECONDS = 10
"""A slow program gets fewer generated cases, unless the user has asked for a number."""
_EVIDENCE_SHARE = 3
"""After a failure, one in so many of the usual generated cases still run."""


@dataclass(frozen=True)
class Plan:
    own: Sequence[Problem]
    seed: int
    cases: int | None
    """How many to generate, if the user has said."""
    shrinks: bool = True
    """False where the check only gathers evidence: then no hint or hidden fault is sought."""


@dataclass(frozen=True)
class Finding:
    trials: Sequence[Trial]
    """Those of the search, without the shrinker's."""
    failure: Trial | None = None
    model: Model | None = None

    @property
    def rules(self) -> Counter[str]:
        """How many cases brought each rule into play."""
        return Counter(rule for trial in self.trials for rule in trial.problem.survey.rules)


def check(session: Session, plan: Plan) -> Finding:
    exam = exam_of(session.game)
    failure = _search(session, plan)
    searched = tuple(session.trials)
    if failure is None:
        return Finding(searched)
    if plan.shrinks:
        failure = shrink(session, failure)
    session.progress(say("Diagnosing"), 0, None)
    return Finding(searched, failure, fitting_model(exam.catalogue, session.trials))


def _search(session: Session, plan: Plan) -> Trial | None:
    """The first failure. Runs go on past it for evidence, except where each would be slow."""
    game, usual = session.game, session.runner.program.cases
    built_in = list(exam_of(game).built_in())
    wanted = usual if plan.cases is None else plan.cases
    failure: Trial | None = None

    def fresh() -> Iterator[Problem]:
        deadline = time.monotonic() + GENERATING_SECONDS
        for index, problem in enumerate(islice(generated(game, plan.seed), wanted)):
            if failure and index >= usual // _EVIDENCE_SHARE:
                return
            if plan.cases is None and time.monotonic() > deadline:
                return
            yield problem

    total = len(plan.own) + len(built_in) + wanted
    problems = chain(plan.own, (pose(game, case) for case in built_in), fresh())
    for trial in session.attempt(problems):
        session.progress(say("Testing"), len(session.trials), total)
        if trial.failed:
            failure = failure or trial
        if trial.verdict in LIMITS:
            break
    return failure
