"""Records a program's runs: all of them briefly, and a long one again where it matters."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from gridviz.diagnose.align import Alignment
from gridviz.diagnose.departure import Kind, departure_of
from gridviz.diagnose.runs import Run
from gridviz.diagnose.traces import RecordedTrace
from gridviz.judge.problems import Trial
from gridviz.judge.runner import cores
from gridviz.judge.session import Session
from gridviz.record.recorder import Plan, Recorder, can_record, record

_WRONG = Plan(seconds=3, stall=1, moments=3000, items=400_000, is_fine=True, is_probed=True)
"""A wrong run has mostly gone wrong by then, and may never end."""
_RIGHT = replace(_WRONG, moments=6000, ticks=200_000)
"""Its loops are counted to the end, since that tells which of them makes a step."""
_LONG = replace(_WRONG, seconds=20, stall=2, moments=400_000, items=6_000_000)
_MOST_RECORDERS = 4
_WINDOW_MOMENTS = 2500
_PASSES_PAST_THE_END = 20


def recorded(session: Session, trials: Sequence[Trial]) -> list[Run]:
    """The beginning of each. None at all if the last cannot be recorded."""
    program = session.runner.program
    if not can_record(program):
        return []
    count = min(cores(), _MOST_RECORDERS, len(trials))
    runs: list[Run | None] = [None] * len(trials)

    def record_share(first: int) -> None:
        with Recorder(program, session.runner.scratch) as recorder:
            for index in range(first, len(trials), count):
                trial = trials[index]
                plan = _WRONG if trial.failed else _RIGHT
                if recording := recorder.record(trial.problem.text, plan)[0]:
                    runs[index] = Run(session.game, trial, RecordedTrace(recording))

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(record_share, range(count)))
    return list(filter(None, runs)) if runs[-1] else []


def deepened(session: Session, run: Run, alignment: Alignment) -> Run:
    """If its beginning does not settle where it departs, the whole run.

    That has every statement only at its start and just before the departure. The end of the game
    is the first guess for that, and the run itself then gives a better one.
    """
    assert isinstance(run.trace, RecordedTrace)
    clock, found = alignment.clock, departure_of(run, alignment)
    ending = run.trace.recording.ending
    is_cut = ending.how == "size" or (ending.how != "killed" and not ending.is_whole)
    if not is_cut or (found and found.kind in (Kind.STATE, Kind.CARRIES_ON)):
        return run
    stride = run.step_of(clock, 1)
    each = len(run.trace.recording) // max(1, len(run.ticks(clock)) - 1)
    window = max(2, _WINDOW_MOMENTS // each)
    moments = run.last + 3 * each * (2 * window + _PASSES_PAST_THE_END)

    def around(step: int) -> Run:
        plan = replace(_LONG, steps=sorted(clock.sites))
        if not clock.pacer:  # With one, the passes cannot be counted beforehand.
            gap = window, step // stride - window
            plan = replace(plan, gap=gap, moments=min(plan.moments, moments))
        text, runner = run.trial.problem.text, session.runner
        recording = record(runner.program, text, plan, runner.scratch)[0]
        return Run(session.game, run.trial, RecordedTrace(recording)) if recording else run

    whole = around(run.last)
    found = departure_of(whole, alignment)
    is_in_gap = found and window < found.step // stride <= run.last // stride - window // 2
    return around(found.step) if found and is_in_gap and not clock.pacer else whole
