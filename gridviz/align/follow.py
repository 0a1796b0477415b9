"""Gets a program's own states in the best way that there is: recorded, printed or modelled."""

from collections.abc import Sequence
from itertools import islice

from gridviz.align.comparison import Comparison, Origin
from gridviz.align.declared import Alignment, align
from gridviz.align.divergence import Kind, States, divergence_of
from gridviz.align.mistakes import modelled
from gridviz.core.language import say
from gridviz.judge.session import Session
from gridviz.languages.plan import RecordingPlan
from gridviz.problems.cases import Case, Trial
from gridviz.problems.mistakes import MistakenRules
from gridviz.processes.runner import Terms
from gridviz.trace.recorded import LONG, again, close_up, game_of, is_cut, recorded
from gridviz.trace.runs import Run
from gridviz.trace.traces import PrintedTrace

_PASSED, _EVENTFUL, _FAILED = 5, 3, 3
_STEPS = range(3, 31)
_LONGEST_TEXT = 260


def follow(session: Session, trial: Trial, mistaken: MistakenRules | None) -> Comparison | None:
    if not game_of(session).fields:
        return None
    session.progress(say("Tracing"), 0, None)
    trials = [*examples(session, trial), trial]
    return (
        _aligned(session, recorded(session, trials))
        or _aligned(session, _printed(session, trials))
        or (modelled(game_of(session), mistaken, trial) if mistaken else None)
    )


def examples(session: Session, shown: Trial) -> list[Trial]:
    """Small and eventful cases to learn the program from, since one is too little to choose by."""
    usable = [t for t in session.trials if is_handy(t.case) and t.case.text != shown.case.text]
    if len(usable) < _PASSED:  # The search was cut short by a hang.
        fresh = islice(filter(is_handy, session.problem.generated(0, 200)), _PASSED)
        usable += session.attempt(fresh, session.patience(shown.case))
    usable.sort(key=lambda trial: by_eventfulness(trial.case))
    passed, failed = (
        _varied([t for t in usable if t.failed == wanted]) for wanted in (False, True)
    )
    # The plainest are kept too: a wrong program may go wrong at once in every eventful one.
    passed = passed[:_EVENTFUL] + passed[_EVENTFUL:][_EVENTFUL - _PASSED :]
    # However short, a game that it gets right shows how the program ends one.
    brief = [t for t in session.trials if not t.failed and t.case.expected.steps < _STEPS.start]
    return [*(passed or brief[-2:]), *failed[: _PASSED + _FAILED - max(2, len(passed))]]


def by_eventfulness(case: Case) -> tuple[int, ...]:
    return (
        -min(4, len(case.expected.rules)),
        -min(8, case.expected.steps),
        len(case.text) // 40,
    )


def is_handy(case: Case) -> bool:
    """Long enough to learn from, and short enough to record whole."""
    return (
        case.expected.steps in _STEPS
        and case.expected.answer != -1
        and len(case.text) < _LONGEST_TEXT
    )


def _varied(trials: list[Trial]) -> list[Trial]:
    """Cases of one length and size are often one case turned round, which teaches little more."""
    kinds: dict[tuple[int, int], Trial] = {}
    for trial in trials:
        kinds.setdefault((trial.case.expected.steps, len(trial.case.text)), trial)
    return list(kinds.values())


def _printed(session: Session, trials: Sequence[Trial]) -> list[Run]:
    if "@" not in (session.runner.program.solution.source or "@"):
        return []
    terms = Terms(session.patience(trials[-1].case) + 1, keep="stderr")
    outcomes = session.runner.map(trials, lambda trial: trial.case.text, terms)
    traces = [(t, PrintedTrace(outcome.kept.decode(errors="replace"))) for t, outcome in outcomes]
    if not traces[-1][1].lines:
        return []
    return [Run(game_of(session), trial, trace) for trial, trace in traces if trace.lines]


def _aligned(session: Session, runs: Sequence[Run]) -> Comparison | None:
    alignment = align(game_of(session).fields, runs) if runs else None
    return compared(session, runs, alignment) if alignment else None


def compared(session: Session, runs: Sequence[Run], alignment: Alignment) -> Comparison | None:
    """The last run is the one that is shown. None if the recorded copy proves to differ from it."""
    *others, shown = runs
    origin = Origin.TRACE if shown.is_recorded else Origin.PRINTS

    def of(run: Run) -> Comparison:
        states, found = States(run, alignment), divergence_of(run, alignment)
        return Comparison(game_of(session), origin, run, states, found, alignment, others)

    def by(plan: RecordingPlan) -> Comparison | None:
        run = again(session, shown, plan)
        return of(run) if run else None

    first, clock = of(shown), alignment.clock
    is_settled = first.divergence and first.divergence.kind in (Kind.STATE, Kind.CARRIES_ON)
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
    tick = whole.divergence.step // shown.step_of(clock, 1) if whole and whole.divergence else last
    is_in_gap = plan.gap and plan.gap[0] < tick <= (plan.gap[1] + last) // 2
    return by(close_up(clock.sites, tick, last, moments_a_pass)) if is_in_gap else whole
