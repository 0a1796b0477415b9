"""Records a program's runs: all of them briefly, and a long one again where it matters."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from gridviz.core.game import AnyGame
from gridviz.core.grid import one_based
from gridviz.core.language import printable, say
from gridviz.diagnose.align import Alignment
from gridviz.diagnose.departure import Kind, departure_of
from gridviz.diagnose.runs import Run
from gridviz.diagnose.traces import RecordedTrace
from gridviz.judge.outcome import Verdict
from gridviz.judge.problems import Trial
from gridviz.judge.program import Program
from gridviz.judge.runner import cores
from gridviz.judge.session import Session
from gridviz.record.obstacles import failure, unrecordable
from gridviz.record.plan import RecordingPlan
from gridviz.record.process import ProcessResult
from gridviz.record.recorder import Recorder, can_record, record
from gridviz.record.recording import Recording

_WRONG = RecordingPlan(
    seconds=3, stall=1, moments=3000, items=400_000, is_fine=True, is_probed=True
)
"""A wrong run has mostly gone wrong by then, and may never end."""
_RIGHT = replace(_WRONG, moments=6000, ticks=200_000)
"""Its loops are counted to the end, since that tells which of them makes a step."""
_LONG = replace(_WRONG, seconds=20, stall=2, moments=400_000, items=6_000_000)
_MOST_RECORDERS = 4
_WINDOW_MOMENTS = 2500
_PASSES_PAST_THE_END = 20


def beginnings(
    program: Program,
    scratch: Path,
    trials: Sequence[Trial],
    min_side: Callable[[Trial], int] = lambda _: 0,
) -> list[Recording | None]:
    """`min_side` is for each one's `RecordingPlan`."""
    found: list[Recording | None] = [None] * len(trials)
    if not can_record(program):
        return found
    count = min(cores(), _MOST_RECORDERS, len(trials))

    def record_share(first: int) -> None:
        with Recorder(program, scratch) as recorder:
            for index in range(first, len(trials), count):
                trial = trials[index]
                plan = replace(_WRONG if trial.failed else _RIGHT, min_side=min_side(trial))
                found[index] = faithful(trial, *recorder.record(trial.problem.text, plan))

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(record_share, range(count)))
    return found


def faithful(trial: Trial, recording: Recording | None, exit: ProcessResult) -> Recording | None:
    """None if the recorded copy passes where the program fails, or the other way round, for then
    it tells of some other program. Up to an index out of bounds, the two did the same.
    """
    if recording is None or recording.ending.how != "exit" or recording.strays:
        return recording
    right = str(trial.problem.survey.answer).split()
    printed = exit.output.split()
    is_right = right == (printed if trial.problem.judged_whole else printed[-1:])
    if trial.verdict == Verdict.PASSED:
        return recording if is_right else None
    is_same = printed[-1:] == str(trial.outcome.answer).split()[-1:]
    return None if trial.verdict == Verdict.WRONG_ANSWER and is_right and not is_same else recording


def obstacle(program: Program, scratch: Path, trial: Trial) -> str:
    """Why it has no recording of a trial. Empty if it has one."""
    if reason := unrecordable(program):
        return reason
    recording, exit = record(program, trial.problem.text, _RIGHT, scratch)
    if recording is None:
        return failure(program, exit)
    return (
        ""
        if faithful(trial, recording, exit)
        else say(
            "The recorded copy of {name} prints something else than the program itself. "
            "It may read a variable that was never set, or depend on chance.",
            name=printable(program.solution.path.name),
        )
    )


def is_cut(recording: Recording) -> bool:
    ending = recording.ending
    return ending.how == "size" or (ending.how != "killed" and not ending.is_whole)


def close_up(loops: frozenset[int], tick: int, last: int, moments_a_pass: int) -> RecordingPlan:
    """Every pass of the loops until past the `last`, and every statement only in the first few and
    from just before `tick`.
    """
    window = max(2, _WINDOW_MOMENTS // moments_a_pass)
    moments = last + 3 * moments_a_pass * (2 * window + _PASSES_PAST_THE_END)
    gap = window, tick - window
    return replace(_LONG, steps=sorted(loops), gap=gap, moments=min(_LONG.moments, moments))


def recorded(session: Session, trials: Sequence[Trial]) -> list[Run]:
    """The beginning of each. None at all if the last cannot be recorded."""
    found = beginnings(
        session.runner.program, session.runner.scratch, trials, partial(_side, session.game)
    )
    pairs = zip(trials, found, strict=True) if found[-1] else ()
    return [Run(session.game, trial, RecordedTrace(each)) for trial, each in pairs if each]


def _side(game: AnyGame, trial: Trial) -> int:
    """What an array needs to hold the whole board, with a border, or all the pieces."""
    case = trial.problem.case
    scene = game.scene(case, next(iter(game.frames(case))), one_based)
    return 2 + max(scene.rows, scene.columns, (game.stride and game.stride(case)) or 1)


def deepened(session: Session, run: Run, alignment: Alignment) -> Run:
    """If its beginning does not settle where it departs, the whole run.

    That has every statement only at its start and just before the departure. The end of the game
    is the first guess for that, and the run itself then gives a better one.
    """
    assert isinstance(run.trace, RecordedTrace)
    clock, found = alignment.clock, departure_of(run, alignment)
    if not is_cut(run.trace.recording) or (found and found.kind in (Kind.STATE, Kind.CARRIES_ON)):
        return run
    each = len(run.trace.recording) // max(1, len(run.ticks(clock)) - 1)
    last = run.last_tick(clock)

    def by(plan: RecordingPlan) -> Run:
        text, runner = run.trial.problem.text, session.runner
        plan = replace(plan, min_side=_side(session.game, run.trial))
        recording = record(runner.program, text, plan, runner.scratch)[0]
        return Run(session.game, run.trial, RecordedTrace(recording)) if recording else run

    if clock.pacer:  # With one, the passes cannot be counted beforehand.
        return by(_LONG)
    plan = close_up(clock.sites, last, last, each)
    whole = by(plan)
    found = departure_of(whole, alignment)
    tick = found.step // run.step_of(clock, 1) if found else last
    is_in_gap = plan.gap and plan.gap[0] < tick <= (plan.gap[1] + last) // 2
    return by(close_up(clock.sites, tick, last, each)) if is_in_gap else whole
