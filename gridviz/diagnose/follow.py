"""Gets a program's own states in the best way that there is: recorded, printed or modelled."""

from collections.abc import Sequence
from itertools import islice

from gridviz.core.language import say
from gridviz.diagnose.align import Alignment, align
from gridviz.diagnose.comparison import Comparison, Origin
from gridviz.diagnose.departure import Kind, States, departure_of
from gridviz.diagnose.models import modelled
from gridviz.diagnose.recorded import LONG, again, close_up, is_cut, recorded
from gridviz.diagnose.runs import Run
from gridviz.diagnose.traces import PrintedTrace
from gridviz.judge.models import Model
from gridviz.judge.problems import Problem, Trial, generated
from gridviz.judge.runner import Terms
from gridviz.judge.session import Session
from gridviz.record.plan import RecordingPlan

_PASSED, _EVENTFUL, _FAILED = 5, 3, 3
_STEPS = range(3, 31)
_LONGEST_TEXT = 260


def follow(session: Session, trial: Trial, model: Model | None) -> Comparison | None:
    if not session.game.fields:
        return None
    session.progress(say("Tracing"), 0, None)
    trials = [*examples(session, trial), trial]
    return (
        _aligned(session, recorded(session, trials))
        or _aligned(session, _printed(session, trials))
        or (modelled(session.game, model, trial) if model else None)
    )


def examples(session: Session, shown: Trial) -> list[Trial]:
    """Small and eventful cases to learn the program from, since one is too little to choose by."""
    usable = [
        t for t in session.trials if is_handy(t.problem) and t.problem.text != shown.problem.text
    ]
    if len(usable) < _PASSED:  # The search was cut short by a hang.
        fresh = islice(filter(is_handy, islice(generated(session.game, 0), 200)), _PASSED)
        usable += session.attempt(fresh, session.patience(shown.problem))
    usable.sort(key=lambda trial: by_eventfulness(trial.problem))
    passed, failed = (
        _varied([t for t in usable if t.failed == wanted]) for wanted in (False, True)
    )
    # The plainest are kept too: a wrong program may go wrong at once in every eventful one.
    passed = passed[:_EVENTFUL] + passed[_EVENTFUL:][_EVENTFUL - _PASSED :]
    # However short, a game that it gets right shows how the program ends one.
    brief = [t for t in session.trials if not t.failed and t.problem.survey.steps < _STEPS.start]
    return [*(passed or brief[-2:]), *failed[: _PASSED + _FAILED - max(2, len(passed))]]


def by_eventfulness(problem: Problem) -> tuple[int, ...]:
    return (
        -min(4, len(problem.survey.rules)),
        -min(8, problem.survey.steps),
        len(problem.text) // 40,
    )


def is_handy(problem: Problem) -> bool:
    """Long enough to learn from, and short enough to record whole."""
    return (
        problem.survey.steps in _STEPS
        and problem.survey.answer != -1
        and len(problem.text) < _LONGEST_TEXT
    )


def _varied(trials: list[Trial]) -> list[Trial]:
    """Cases of one length and size are often one case turned round, which teaches little more."""
    kinds: dict[tuple[int, int], Trial] = {}
    for trial in trials:
        kinds.setdefault((trial.problem.survey.steps, len(trial.problem.text)), trial)
    return list(kinds.values())


def _printed(session: Session, trials: Sequence[Trial]) -> list[Run]:
    if "@" not in (session.runner.program.solution.source or "@"):
        return []
    terms = Terms(session.patience(trials[-1].problem) + 1, keep="stderr")
    outcomes = session.runner.map(trials, lambda trial: trial.problem.text, terms)
    traces = [(t, PrintedTrace(outcome.kept.decode(errors="replace"))) for t, outcome in outcomes]
    if not traces[-1][1].lines:
        return []
    return [Run(session.game, trial, trace) for trial, trace in traces if trace.lines]


def _aligned(session: Session, runs: Sequence[Run]) -> Comparison | None:
    alignment = align(session.game.fields, runs) if runs else None
    return compared(session, runs, alignment) if alignment else None


def compared(session: Session, runs: Sequence[Run], alignment: Alignment) -> Comparison | None:
    """The last run is the one that is shown. None if the recorded copy proves to differ from it."""
    *others, shown = runs
    origin = Origin.TRACE if shown.is_recorded else Origin.PRINTS

    def of(run: Run) -> Comparison:
        states, found = States(run, alignment), departure_of(run, alignment)
        return Comparison(session.game, origin, run, states, found, alignment, others)

    def by(plan: RecordingPlan) -> Comparison | None:
        run = again(session, shown, plan)
        return of(run) if run else None

    first, clock = of(shown), alignment.clock
    is_settled = first.departure and first.departure.kind in (Kind.STATE, Kind.CARRIES_ON)
    if is_settled or not (shown.is_recorded and is_cut(shown.recording)):
        return first
    if clock.pacer:  # With one, the passes cannot be counted beforehand.
        return by(LONG)
    # The whole run has every statement only at its start and just before the departure. The end of
    # the game is the first guess for that, and the run itself then gives a better one.
    moments_a_pass = len(shown.recording) // max(1, len(shown.ticks(clock)) - 1)
    last = shown.tick_of(clock, shown.last)
    plan = close_up(clock.sites, last, last, moments_a_pass)
    whole = by(plan)
    tick = whole.departure.step // shown.step_of(clock, 1) if whole and whole.departure else last
    is_in_gap = plan.gap and plan.gap[0] < tick <= (plan.gap[1] + last) // 2
    return by(close_up(clock.sites, tick, last, moments_a_pass)) if is_in_gap else whole
