"""What leaves a program's answers right, but may still get it rejected by a judge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from gridviz.core.exam import Limits
from gridviz.core.language import printable, say
from gridviz.judge.outcome import Verdict
from gridviz.judge.problems import Problem, Trial, exam_of
from gridviz.judge.runner import Terms
from gridviz.judge.session import LIMITS, Session

_SLOW_SECONDS = 1
"""Worth a word where the official limit is not known."""


class Rejection(IntEnum):
    """Whether a judge would reject the program for it."""

    NO = 0
    MAYBE = 1
    YES = 2


@dataclass(frozen=True)
class Caveat:
    """One warning."""

    id: str
    message: str
    rejection: Rejection = Rejection.YES
    line: int | None = None
    problem: Problem | None = None
    """A case that brings it out."""


def warnings_for(session: Session) -> list[Caveat]:
    ended = [trial for trial in session.trials if trial.verdict not in LIMITS]
    return [*_streams(session, ended), *_imports(session), *_costs(session, ended)]


def _streams(session: Session, ended: Sequence[Trial]) -> Iterator[Caveat]:
    if _needs_file(session, ended):
        message = say(
            "the program reads its input from a file. It was given each case there, "
            "but a judge would reject it; read standard input before you submit"
        )
        yield Caveat("reads-file", message)
    if any(trial.outcome.wrote_file for trial in ended):
        message = say(
            "the program writes its answer to a file. That was judged, "
            "but a judge would reject it; print to standard output before you submit"
        )
        yield Caveat("writes-file", message)
    by_last_line = (trial.outcome for trial in ended if not trial.problem.judged_whole)
    if any(outcome.chatty and not outcome.fault for outcome in by_last_line):
        message = say(
            "the program prints more than its answer. The last line was judged, "
            "but a judge would reject it; remove the debugging prints before you submit"
        )
        yield Caveat("debug-output", message)


def _needs_file(session: Session, ended: Sequence[Trial]) -> bool:
    """Whether a small case ends differently when, as at a judge, there is no file to open.

    Two wrong outputs are not compared, since they may differ from run to run anyway.
    """
    if not (session.runner.program.may_read_file and ended):
        return False
    trial = min(ended, key=lambda trial: (trial.failed, trial.problem.weight))
    terms = Terms(min(session.timeout, 1 + 3 * trial.outcome.seconds), with_file=False)
    return not Trial(trial.problem, session.runner.run(trial.problem.text, terms)).fails_like(trial)


def _imports(session: Session) -> Iterator[Caveat]:
    if remark := session.runner.program.remark:
        yield Caveat("python-version", remark, Rejection.NO)
    if packages := session.runner.program.packages:
        message = say(
            "the program imports {names}, but a judge has only the standard library",
            names=printable(", ".join(packages)),
        )
        yield Caveat("imports-package", message, Rejection.MAYBE)
    if siblings := session.runner.program.siblings:
        message = say(
            "the program uses other files of yours ({names}), but a judge takes one file only",
            names=printable(", ".join(siblings)),
        )
        yield Caveat("sibling-files", message, Rejection.NO)


def _costs(session: Session, ended: Sequence[Trial]) -> Iterator[Caveat]:
    official, allowance = exam_of(session.game).limits, session.runner.program.allowance
    if official and allowance:
        yield from _past_limits(session, ended, allowance.widen(official), allowance.language)
    elif seconds := _seconds_past(_SLOW_SECONDS, session, ended):
        message = say(
            "the largest cases took up to {seconds:.1f} s, which may be too slow for a judge",
            seconds=seconds,
        )
        yield Caveat("slow", message, Rejection.NO)


def _past_limits(
    session: Session, ended: Sequence[Trial], limits: Limits, language: str
) -> Iterator[Caveat]:
    if _heaviest_overruns(limits.seconds, session):
        message = say(
            "a large case was still running after {limit:g} s, "
            "which is all that the problem allows in {language}",
            limit=limits.seconds,
            language=language,
        )
        yield Caveat("slow", message)
    elif seconds := _seconds_past(limits.seconds, session, ended):
        message = say(
            "a case took {seconds:.1f} s here, and the problem allows {limit:g} s in {language}",
            seconds=seconds,
            limit=limits.seconds,
            language=language,
        )
        yield Caveat("slow", message)
    # A crash, such as a stack overflow, says nothing of what the mended program would take.
    held = (trial.outcome.memory for trial in ended if not trial.outcome.fault)
    megabytes = max(held, default=0) >> 20
    if megabytes > limits.megabytes:
        message = say(
            "a case took {megabytes:,} MB, and the problem allows {limit:,} MB in {language}",
            megabytes=megabytes,
            limit=limits.megabytes,
            language=language,
        )
        yield Caveat("memory", message)


def _heaviest_overruns(limit: float, session: Session) -> bool:
    """Asked only of a program that has been right, with no debugging prints, so far."""
    heaviest = exam_of(session.game).heaviest
    if heaviest is None or any(t.failed or t.outcome.chatty for t in session.trials):
        return False
    session.progress(say("Timing"), 0, None)
    return session.runner.run(str(heaviest()), Terms(limit)).fault == Verdict.TIME_LIMIT


def _seconds_past(limit: float, session: Session, ended: Sequence[Trial]) -> float | None:
    """The time of the slowest case, if it is past the limit again with the machine to itself.

    The time of a run with debugging prints says nothing of the program without them.
    """
    quiet = [trial for trial in ended if not trial.outcome.chatty]
    slowest = max(quiet, key=lambda trial: trial.outcome.seconds, default=None)
    if slowest is None or slowest.outcome.seconds <= limit:
        return None
    again = session.runner.run(slowest.problem.text, Terms(session.timeout))
    return min(again.seconds, slowest.outcome.seconds) if again.seconds > limit else None
