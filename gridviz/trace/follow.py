"""Gets a program's own account of a case, in the best way that there is."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from gridviz.core.game import AnyGame
from gridviz.core.language import say
from gridviz.core.lens import Lens, State
from gridviz.core.timeline import Timeline
from gridviz.judge.diagnose import Model
from gridviz.judge.problems import Trial
from gridviz.judge.program import HOSTS
from gridviz.judge.runner import Runner, Terms
from gridviz.judge.session import Session
from gridviz.trace import recording
from gridviz.trace.account import Account, Origin
from gridviz.trace.departure import Departure, Kind, first_difference
from gridviz.trace.lessons import lessons, twin
from gridviz.trace.locate import Locator
from gridviz.trace.playing import Run
from gridviz.trace.recover import Recovery, Search

_SURVEY = dict[str, Any](events=4000, seconds=2, watch=None, clock=[], ticks=0, window=[0])
_LONG = dict[str, Any](events=1_500_000, seconds=10)
_SPARE_TICKS = 30
_GRACE_SECONDS = 5


def follow(session: Session, trial: Trial, model: Model | None) -> Account | None:
    """By tracing it, or from the lines that it prints, or by playing its mistake."""
    lens = session.game.lens
    if lens is None:
        return None
    session.progress(say("Tracing"), 0, None)
    trials = [*lessons(session, trial), trial]
    return (
        _by_tracing(session, lens, trials)
        or _by_prints(session, lens, trials)
        or (_by_model(session.game, lens, model, trial) if model else None)
    )


def _by_tracing(session: Session, lens: Lens, trials: Sequence[Trial]) -> Account | None:
    program = session.runner.program
    if not program.python:
        return None

    def record(trials: Sequence[Trial], request: dict[str, Any]) -> list[Run]:
        python, *files = program.python
        command = (python, str(HOSTS / "gridviz_tracer.py"), *files, json.dumps(request))
        terms = Terms(request["seconds"] + _GRACE_SECONDS, keep="trace")
        with Runner(replace(program, command=command, server=()), session.runner.scratch) as runner:
            return _runs(session.game, runner, trials, terms, recording.from_tracer)

    runs, source = record(trials, _SURVEY), program.solution.source
    recovery = _recover(session, lens, runs, source)
    if recovery is None:
        return None
    locator = Locator(lens, recovery, runs, source)
    if not runs[-1].recording.complete and not locator.differences[runs[-1]]:
        # Now that the variables are known, a long game can be followed to its end, tick by tick.
        request = _SURVEY | _LONG
        request["watch"] = [name for reading in recovery.readings for name in reading.source]
        request["clock"] = sorted(recovery.clock.lines)
        request["ticks"] = runs[-1].timeline.last() + _SPARE_TICKS
        runs[-1:] = record([*twin(session.trials, trials[-1]), trials[-1]], request) or runs[-1:]
        locator = Locator(lens, recovery, runs, source)
        if difference := locator.differences[runs[-1]]:
            # And once more, line by line through the step that went wrong.
            start, stop = locator.span(runs[-1], difference.step)
            request |= {"window": [start, stop + 1], "ticks": difference.step + _SPARE_TICKS}
            runs[-1:] = record(trials[-1:], request) or runs[-1:]
            locator = Locator(lens, recovery, runs, source)
    return locator.account(Origin.TRACE)


def _by_prints(session: Session, lens: Lens, trials: Sequence[Trial]) -> Account | None:
    if "@" not in (session.runner.program.solution.source or "@"):
        return None
    terms = Terms(session.patience(trials[-1].problem) + 1, keep="stderr")
    runs = _runs(session.game, session.runner, trials, terms, partial(recording.from_prints, lens))
    recovery = _recover(session, lens, runs, "")
    if recovery is None:
        return None
    account = Locator(lens, recovery, runs, "").account(Origin.PRINTS)
    found = account.departure
    if found:  # All lines but that of a crash would be those of a print.
        line = trials[-1].outcome.line if found.kind == Kind.CRASHES else None
        found = replace(found, line=line, variable=None)
    return Account(lens, Origin.PRINTS, account.timeline, account.states, found)


def _runs(
    game: AnyGame,
    runner: Runner,
    trials: Sequence[Trial],
    terms: Terms,
    read: Callable[[Trial, bytes], recording.Recording | None],
) -> list[Run]:
    """The last trial is the one that matters. Without its recording, there are no runs."""
    outcomes = runner.map(trials, lambda trial: trial.problem.text, terms)
    recordings = [read(trial, outcome.kept) for trial, outcome in outcomes]
    return [Run(game, each) for each in recordings if each] if recordings[-1] else []


def _recover(session: Session, lens: Lens, runs: Sequence[Run], source: str) -> Recovery | None:
    if not runs:
        return None
    failures = sum(trial.failed for trial in session.trials)
    return Search(lens, runs, source).recover(failures / len(session.trials))


def _by_model(game: AnyGame, lens: Lens, model: Model, trial: Trial) -> Account:
    timeline = Timeline(game.frames(trial.problem.case))
    last = timeline.last()
    states: list[State] = []
    for frame in model.frames(trial.problem.case):
        states.append(lens.state_of(frame, states[-1] if states else {}))
        if frame.step > last:
            break
    steps = len(states) - 1
    kind = Kind.CARRIES_ON if steps > last else Kind.STOPS_EARLY
    kind = Kind.WRONG_NUMBER if steps == last else kind
    ending = Departure(kind, min(last, steps + 1), timeline[last].answer, trial.outcome.answer)
    found = first_difference(lens, timeline, states) or (ending if trial.failed else None)
    return Account(lens, Origin.MODEL, timeline, states, found)
