"""Things about a program that leave its answers right, but that a judge would hold against it."""

from collections.abc import Sequence

from gridviz.core.language import say
from gridviz.judge.problems import Trial
from gridviz.judge.runner import Terms
from gridviz.judge.session import LIMITS, Session

_SLOW_SECONDS = 1


def habits(session: Session) -> dict[str, str]:
    """A warning for each, by its id."""
    warnings = {}
    ended = [trial for trial in session.trials if trial.verdict not in LIMITS]
    if _needs_file(session, ended):
        warnings["reads-file"] = say(
            "the program reads its input from a file. It was given each case there, "
            "but a judge would reject it; read standard input before you submit"
        )
    if any(trial.outcome.wrote_file for trial in ended):
        warnings["writes-file"] = say(
            "the program writes its answer to a file. That was judged, "
            "but a judge would reject it; print to standard output before you submit"
        )
    if any(trial.outcome.chatty and not trial.outcome.fault for trial in ended):
        warnings["debug-output"] = say(
            "the program prints more than its answer. The last line was judged, "
            "but a judge would reject it; remove the debugging prints before you submit"
        )
    if session.drowned:
        warnings["longest-not-judged"] = say(
            "the longest cases were not judged, because the debugging prints ran into a limit"
        )
    slowest = max((trial.outcome.seconds for trial in ended if trial.problem.large), default=0)
    if slowest > _SLOW_SECONDS:
        warnings["slow"] = say(
            "the largest cases took up to {seconds:.1f} s, which may be too slow for a judge",
            seconds=slowest,
        )
    return warnings


def _needs_file(session: Session, ended: Sequence[Trial]) -> bool:
    """Whether a small case goes differently when, as at a judge, there is no file to open."""
    if not (session.runner.program.may_read_file and ended):
        return False
    trial = min(ended, key=lambda trial: (trial.failed, trial.problem.weight))
    terms = Terms(min(session.timeout, 1 + 3 * trial.outcome.seconds), with_file=False)
    again = Trial(trial.problem, session.runner.run(trial.problem.text, terms))
    return not (again.fails_like(trial) and again.outcome.answer == trial.outcome.answer)
