"""Watching a diagnosis, and a new one each time that the reader has edited the file."""

import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Generic

from gridviz.core.errors import UserError
from gridviz.diagnose.diagnosis import D
from gridviz.player.debug.pair import PairReplay
from gridviz.player.loop import resume
from gridviz.player.rerun import carried_over, unchanged
from gridviz.player.saves import Saves
from gridviz.player.state import State


@dataclass(frozen=True)
class Method(Generic[D]):
    """What `debug` and `compare` each do with a diagnosis in their own way."""

    replay: Callable[[D], PairReplay[D]]
    settle: Callable[[D, threading.Event], D]
    again: Callable[[D], D]


def watch_and_rerun(diagnosis: D, method: Method[D], play: Callable[[PairReplay[D]], State]) -> D:
    """Returns the last diagnosis. A file that cannot be run leaves the old one, with a notice."""
    replay = method.replay(diagnosis)
    if not replay.is_worth_playing:
        return method.settle(diagnosis, threading.Event())
    saves = Saves(diagnosis.result.solution, diagnosis.result.job.tools)
    state = None
    while True:
        replay.is_outdated = saves.has_changed
        blame = replay.diagnosis.blame
        with nullcontext() if blame and blame.edit else replay.improving(method.settle):
            state = play(replay) if state is None else resume(replay, state)
        if not state.again:
            return replay.diagnosis
        saves.catch_up()
        try:
            fresh = method.again(replay.diagnosis)
        except UserError as error:
            state = unchanged(state, error)
            continue
        if fresh.result.compile_error is not None:
            state = unchanged(state, fresh.result.compile_error)
        elif fresh.trial:
            before, replay = replay, method.replay(fresh)
            state = carried_over(state, _place(state, before, replay))
        else:
            return fresh


def _place(state: State, before: PairReplay[D], after: PairReplay[D]) -> int:
    """A reader who had gone to a step of their own keeps it, as long as the case is the same."""
    has_moved = state.step != before.opening_step and not state.link
    if has_moved and before.trial.problem.text == after.trial.problem.text:
        return after.timeline.clamp(state.step)
    return after.opening_step
