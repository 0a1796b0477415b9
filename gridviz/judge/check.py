"""The whole check: search, gather evidence, shrink, and name the mistake."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.judge.models import Model, fitting_model
from gridviz.judge.outcome import Verdict
from gridviz.judge.problems import Problem, Trial, exam_of, generated, pose
from gridviz.judge.session import LIMITS, Session
from gridviz.judge.shrink import shrink
from gridviz.judge.submitted import overlooked, search_as_submitted
from gridviz.judge.timing import Timing, timing
from gridviz.judge.warnings import Caveat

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
    """False where the check only gathers evidence: then nothing is timed, and no hint is sought."""


@dataclass(frozen=True)
class Finding:
    trials: Sequence[Trial]
    """Those of the search, without the shrinker's."""
    failure: Trial | None = None
    model: Model | None = None
    warnings: Sequence[Caveat] = ()
    """Those that the search came upon."""
    overrun: float | None = None
    """If the failure is only that of being too slow on a large case, the seconds that it had."""

    @property
    def rules(self) -> Counter[str]:
        """How many cases brought each rule into play."""
        return Counter(rule for trial in self.trials for rule in trial.problem.survey.rules)


def check(session: Session, plan: Plan) -> Finding:
    finding = find(session, partial(_search, session, plan), is_timed=plan.shrinks)
    if not finding.trials:
        raise UserError(say("--cases 0 leaves no input to try"))
    if finding.failure is None or finding.overrun:
        return finding
    failure = shrink(session, finding.failure) if plan.shrinks else finding.failure
    session.progress(say("Diagnosing"), 0, None)
    model = fitting_model(exam_of(session.game).catalogue, session.trials)
    return replace(finding, failure=failure, model=model)


def find(session: Session, search: Callable[[], Trial | None], is_timed: bool = True) -> Finding:
    """What a search finds, with what a judge would refuse. A program that passes it is timed."""
    searched = search_as_submitted(session, search)
    failure = searched.failure
    # The time of a run with debugging prints says nothing of the program without them.
    is_quiet = session.trials and not any(trial.outcome.chatty for trial in session.trials)
    timed = timing(session) if is_timed and is_quiet and not failure else Timing()
    is_too_slow = timed.failure and timed.failure.verdict == Verdict.TIME_LIMIT
    return Finding(
        tuple(session.trials),
        failure or timed.failure,
        warnings=[*overlooked(session, searched), *filter(None, [timed.warning])],
        overrun=timed.allowed if is_too_slow else None,
    )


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
