"""Times a program beside the reference on ever larger inputs, to see which slows more."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from gridviz.core.language import say
from gridviz.judge.edges import difference_in_words
from gridviz.judge.session import Session
from gridviz.judge.timing import Stopwatch
from gridviz.judge.tuning import GROWTH
from gridviz.problems.cases import Case, Trial
from gridviz.problems.caveats import Caveat, Rejection
from gridviz.problems.reference import ReferenceProgram
from gridviz.problems.sizes import Size
from gridviz.processes.outcome import Verdict

_RUNS_TOLD = 3


class Growth(NamedTuple):
    tried: Sequence[Case] = ()
    warning: Caveat | None = None
    """No large input is a failure, since the statement's limits may be lower."""


class Times(NamedTuple):
    """The processor seconds of both programs on one input."""

    size: Size
    yours: float
    theirs: float
    is_stopped: bool = False
    """Whether yours would have gone on."""


def growth(session: Session, seed: int) -> Growth:
    """What large inputs show. They never join the session's trials."""
    reference, tried = session.problem.reference, list[Case]()
    if not isinstance(reference, ReferenceProgram):
        return Growth()
    race = _Race(session, reference)
    for texts in session.problem.growing(seed):
        runs = list(race.series(texts))
        if not runs[1:]:
            continue
        tried += [trial.case for trial, _ in runs[1:]]
        (last, latest), times = runs[-1], [each for _, each in runs]
        if slows_far_more(times):
            return Growth(tried, _slows(reference, times, last.case))
        if last.failed and not latest.is_stopped:
            return Growth(tried, _differs(session, last, latest.size))
    return Growth(tried)


def slows_far_more(times: Sequence[Times]) -> bool:
    """Whether yours is slow on the last input, and got there by far steeper steps than theirs.

    The first input is tiny, and shows what it takes to start. A slower language costs the same
    factor at every size, so it makes no step steeper.
    """
    start = times[0]

    def net(each: Times) -> tuple[float, float]:
        return (
            max(each.yours - start.yours, GROWTH.noise * start.yours, GROWTH.least_seconds),
            max(each.theirs - start.theirs, GROWTH.noise * start.theirs, GROWTH.least_seconds),
        )

    def is_steep(before: Times, after: Times) -> bool:
        yours, theirs = (b / a for a, b in zip(net(before), net(after), strict=True))
        steeper = GROWTH.steeper_if_stopped if after.is_stopped else GROWTH.steeper
        # Where the reference is too quick to time, it has at least to read its input.
        return yours >= steeper * max(theirs, after.size.bulk / max(1, before.size.bulk))

    yours, theirs = net(times[-1])
    is_slow = yours >= max(GROWTH.slow_seconds, GROWTH.slower * theirs)
    return is_slow and any(is_steep(*step) for step in combinations(times, 2))


class _Race:
    """Runs both programs, for as long as the wait stays short."""

    def __init__(self, session: Session, reference: ReferenceProgram) -> None:
        self._session, self._reference = session, reference
        self._yours = Stopwatch(session.runner, session.terms(), GROWTH.allowed_seconds)
        self._theirs = Stopwatch(reference.runner, reference.terms(), GROWTH.allowed_seconds)
        self._left = GROWTH.seconds_in_all
        self._start: tuple[Trial, Times] | None = None

    def series(self, texts: Iterable[str]) -> Iterator[tuple[Trial, Times]]:
        """The runs on the lightest case and then on these, until they have told what they can."""
        seen: list[Times] = []
        for text in texts:
            if self._left <= 0 or not (start := self._started()):
                return
            if not seen:
                seen.append(start[1])
                yield start
            if not (run := self._run(text)):
                return
            yield run
            trial, times = run
            seen.append(times)
            is_reference_slow = times.theirs - seen[0].theirs >= GROWTH.slow_seconds
            if trial.failed or is_reference_slow or slows_far_more(seen):
                return

    def _started(self) -> tuple[Trial, Times] | None:
        lightest = min((trial.case for trial in self._session.trials), key=lambda case: case.weight)
        self._start = self._start or self._run(lightest.text)
        return self._start

    def _run(self, text: str) -> tuple[Trial, Times] | None:
        """None if the reference has no answer."""
        problem = self._session.problem
        self._session.progress(say("Timing"), 0, None)
        theirs = self._theirs.run(text)
        self._left -= theirs.seconds
        if theirs.fault or not self._reference.keep(text, theirs):
            return None
        trial = Trial(problem.case_of(text), self._yours.run(text))
        self._left -= trial.outcome.seconds
        seconds, is_stopped = trial.outcome.seconds, trial.verdict == Verdict.TIME_LIMIT
        return trial, Times(problem.size_of(trial.case), seconds, theirs.seconds, is_stopped)


def _slows(reference: ReferenceProgram, times: Sequence[Times], case: Case) -> Caveat:
    def told(each: Times) -> str:
        yours = say("{seconds:.2f} s", seconds=each.yours)
        return say(
            "at {size}, {yours} against {theirs:.2f} s",
            size=each.size.words,
            yours=say("over {time}", time=yours) if each.is_stopped else yours,
            theirs=each.theirs,
        )

    message = say(
        "the program slows far more than {name} as the input grows: {times}. "
        "It may be too slow at the statement's limits.",
        name=reference.name,
        times="; ".join(map(told, times[-_RUNS_TOLD:])),
    )
    return Caveat("slows-more", message, Rejection.NO, case=case)


def _differs(session: Session, trial: Trial, size: Size) -> Caveat:
    message = say(
        "the two differ on a large input ({size}), which counts only if the statement allows it.",
        size=size.words,
    )
    message += " " + difference_in_words(session, trial)
    return Caveat("differs-when-large", message, Rejection.NO, case=trial.case)
