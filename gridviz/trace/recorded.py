"""Records a program's runs: all of them briefly, and a long one again where it matters."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from gridviz.core.language import printable, say
from gridviz.games.base.simulation import Game
from gridviz.judge.session import Session
from gridviz.languages.plan import RecordingPlan
from gridviz.problems.cases import Trial
from gridviz.processes.long_run import ProcessResult
from gridviz.processes.outputs import number_or_text
from gridviz.processes.program import Program
from gridviz.processes.runner import cores
from gridviz.trace.obstacles import failure, unrecordable
from gridviz.trace.recorder import Recorder, can_record, record
from gridviz.trace.recording import Recording
from gridviz.trace.runs import Run, board_size
from gridviz.trace.traces import RecordedTrace

_WRONG = RecordingPlan(
    seconds=3, stall=1, moments=3000, items=400_000, is_fine=True, is_probed=True
)
"""A wrong run has mostly gone wrong by then, and may never end."""
_RIGHT = replace(_WRONG, moments=6000, ticks=200_000)
"""Its loops are counted to the end, since that tells which of them makes a step."""
LONG = replace(_WRONG, seconds=20, stall=2, moments=400_000, items=6_000_000)
_ALONE = replace(_WRONG, moments=60_000, items=2_000_000)
_MOST_TICKS = 2_000_000
_MOST_RECORDERS = 4
_WINDOW_MOMENTS = 2500
_PASSES_PAST_THE_END = 20


class NotRecorded(Exception):
    """Its message tells the user why."""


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
                found[index] = faithful(trial, *recorder.record(trial.case.text, plan))

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(record_share, range(count)))
    return found


def faithful(trial: Trial, recording: Recording | None, exit: ProcessResult) -> Recording | None:
    """None if both ran to the end and the copy's answer is not the program's, for then it tells of
    some other program. Up to an index out of bounds, though, the two did the same.
    """
    if recording is None or recording.ending.how != "exit" or recording.bad_indices:
        return recording
    last = exit.output.strip().rpartition("\n")[2]
    copy = replace(trial.outcome, answer=number_or_text(last) if last else None, output=exit.output)
    is_same = copy.held_against(trial.case.expected.answer).answer == trial.outcome.answer
    return recording if is_same or trial.outcome.fault else None


def alone(program: Program, scratch: Path, trial: Trial) -> Recording:
    """For a run that is compared with nothing. Raises `NotRecorded`."""
    if reason := unrecordable(program):
        raise NotRecorded(reason)
    # A run that is known to end is let go on past the recording, so that its output is checked.
    plan = _ALONE if trial.outcome.fault else replace(_ALONE, ticks=_MOST_TICKS)
    recording, exit = record(program, trial.case.text, plan, scratch)
    if recording is None:
        raise NotRecorded(failure(program, exit))
    if not faithful(trial, recording, exit):
        raise NotRecorded(
            say(
                "The recorded copy of {name} prints something else than the program itself. "
                "It may read a variable that was never set, or depend on chance.",
                name=printable(program.solution.path.name),
            )
        )
    return recording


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
    return replace(LONG, steps=sorted(loops), gap=gap, moments=min(LONG.moments, moments))


def game_of(session: Session) -> Game:
    game = session.problem.reference
    assert isinstance(game, Game)
    return game


def recorded(session: Session, trials: Sequence[Trial]) -> list[Run]:
    """The beginning of each. None at all if the last cannot be recorded."""
    found = beginnings(
        session.runner.program, session.runner.scratch, trials, partial(_side, game_of(session))
    )
    pairs = zip(trials, found, strict=True) if found[-1] else ()
    return [Run(game_of(session), trial, RecordedTrace(each)) for trial, each in pairs if each]


def _side(game: Game, trial: Trial) -> int:
    """What an array needs to hold the whole board, with a border, or all the pieces."""
    return 2 + max(board_size(game, trial.case.parsed))


def again(session: Session, run: Run, plan: RecordingPlan) -> Run | None:
    """The run as another plan records it, if it can. None if that is not `faithful`."""
    game, trial, runner = game_of(session), run.trial, session.runner
    plan = replace(plan, min_side=_side(game, trial))
    recording, exit = record(runner.program, trial.case.text, plan, runner.scratch)
    if recording is None:
        return run
    return Run(game, trial, RecordedTrace(recording)) if faithful(trial, recording, exit) else None
