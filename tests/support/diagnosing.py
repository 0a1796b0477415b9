"""A failure to diagnose, with cases to learn the program from, at a fraction of a check's cost."""

from contextlib import closing, contextmanager
from typing import NamedTuple

from gridviz.align.aligner import align
from gridviz.align.alignment import Alignment
from gridviz.align.diverge import compare, diverge
from gridviz.align.divergence import Divergence
from gridviz.judge.check import check
from gridviz.judge.search import Plan
from gridviz.judge.session import LIMITS
from gridviz.trace.examples import by_eventfulness, is_handy
from gridviz.trace.tracing import Traces, trace
from tests.support import faulty

LONG_SNAKE = "12\n0\n100\n" + "".join(f"{11 * lap} D\n" for lap in range(1, 101))
"""It goes round the edge for 1,100 seconds, far past what is recorded at first."""


class Stages(NamedTuple):
    """What `blame` takes."""

    traces: Traces
    alignment: Alignment | None = None
    divergence: Divergence | None = None

    @property
    def comparison(self):
        return compare(self.traces.pairs[-1], self.alignment)

    @property
    def channel(self):
        """The name of the rules' channel that diverges."""
        return self.divergence.differences[0].link.theirs.name


def follow(session, trial):
    """The stages up to `diverge`. Unlike the pipeline, this does not shield a right program."""
    traces = next(trace(session, trial, None))
    return diverged(traces, align(traces))


def diverged(traces, alignment):
    if alignment is None:
        return Stages(traces)
    traces, divergence = diverge(traces, alignment)
    return Stages(traces, alignment, divergence)


@contextmanager
def checked(game, path):
    """Like `tried`, for a fault that shows only in a shrunk case or in few of the examples."""
    with faulty.opened(game, path, faulty.PATIENT) as (job, session):
        yield job, session, check(session, Plan((), 1, 40)).failure


@contextmanager
def tried(game, path, timeout=faulty.PATIENT, must_fail=True):
    """A job, its session, and the lightest failure. Only what might be an example is run."""
    cases = faulty.cases_of(game, 1)
    handy = sorted(filter(is_handy, cases), key=by_eventfulness)
    with faulty.opened(game, path, timeout) as (job, session):

        def attempt(problems, is_enough):
            known = {trial.case.text for trial in session.trials}
            with closing(session.attempt(p for p in problems if p.text not in known)) as trials:
                while not is_enough() and not any(t.verdict in LIMITS for t in session.trials):
                    if next(trials, None) is None:
                        break

        def failures():
            return [trial for trial in session.trials if trial.failed]

        attempt(handy[:30], lambda: len(session.trials) >= max(8, len(failures()) + 3))
        attempt(handy[-3:], lambda: False)
        if must_fail:
            known = len(failures())
            attempt(sorted(cases, key=lambda case: case.weight), lambda: len(failures()) > known)
        yield job, session, min(failures(), key=lambda trial: trial.case.weight, default=None)
