"""The whole check: search, gather evidence, shrink, and name the mistake."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from gridviz.core.errors import UserError
from gridviz.core.language import say
from gridviz.judge.search import Plan, find_failure
from gridviz.judge.session import Session
from gridviz.judge.shrink import shrink
from gridviz.judge.submitted import overlooked, search_as_submitted
from gridviz.judge.timing import Timing, timing
from gridviz.problems.cases import Trial
from gridviz.problems.caveats import Caveat
from gridviz.problems.mistakes import MistakenRules, fitting_rules
from gridviz.processes.outcome import Verdict


@dataclass(frozen=True)
class Finding:
    trials: Sequence[Trial]
    """Those of the search, without the shrinker's."""
    failure: Trial | None = None
    mistaken: MistakenRules | None = None
    warnings: Sequence[Caveat] = ()
    """Those that the search came upon."""
    overrun: float | None = None
    """If the failure is only that of being too slow on a large case, the seconds that it had."""

    @property
    def rules(self) -> Counter[str]:
        """How many cases brought each rule into play."""
        return Counter(rule for trial in self.trials for rule in trial.case.expected.rules)


def check(session: Session, plan: Plan) -> Finding:
    """The smallest failure found, with the known mistake that explains it."""
    problem, finding = session.problem, _searched(session, plan)
    failure = finding.failure
    if failure is None or finding.overrun:
        return finding
    # A sample is surely valid. What is cut from it is so only if the format is known.
    if plan.shrinks and (problem.knows_format or failure.case.path is None):
        shrunk = shrink(session, failure)
        failure = failure if problem.disowns(shrunk.case) else shrunk
    session.progress(say("Diagnosing"), 0, None)
    mistaken = fitting_rules(problem.known_mistakes(), session.trials)
    return replace(finding, failure=failure, mistaken=mistaken)


def _searched(session: Session, plan: Plan) -> Finding:
    """What a search finds, with what a judge would refuse. A program that passes it is timed."""
    searched = search_as_submitted(session, partial(find_failure, session, plan))
    failure = searched.failure
    doubts = session.problem.review(session.trials, failure, plan.wanted(session))
    if not session.trials:
        raise UserError(say("--cases 0 leaves no input to try"))
    # The time of a run with debugging prints says nothing of the program without them.
    is_quiet = not any(trial.outcome.chatty for trial in session.trials)
    timed = timing(session) if plan.shrinks and is_quiet and not failure else Timing()
    is_too_slow = timed.failure and timed.failure.verdict == Verdict.TIME_LIMIT
    return Finding(
        tuple(session.trials),
        failure or timed.failure,
        warnings=[*doubts, *overlooked(session, searched), *filter(None, [timed.warning])],
        overrun=timed.allowed if is_too_slow else None,
    )
