"""Watching a diagnosis, and a new one each time that the reader has edited the file."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridviz.core.errors import UserError
from gridviz.games.base.simulation import Game
from gridviz.pipeline.investigation import Investigation
from gridviz.pipeline.rerun import Reruns
from gridviz.player.compare.replay import CompareReplay
from gridviz.player.debug.pair import PairReplay
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.loop import resume
from gridviz.player.rerun import carried_over, unchanged
from gridviz.player.saves import Saves
from gridviz.player.state import State


def replay_of(investigation: Investigation) -> PairReplay:
    is_game = isinstance(investigation.request.job.problem.reference, Game)
    return (DebugReplay if is_game else CompareReplay)(investigation)


def watch_and_rerun(reruns: Reruns, play: Callable[[PairReplay], State]) -> None:
    """Plays the latest report until the reader quits. A file that cannot be run gets a notice."""
    replay = replay_of(reruns.latest)
    if not replay.is_worth_playing:
        reruns.latest.advance()
        return
    saves = Saves(replay.report.result.solution, replay.report.result.job.tools)
    state = None
    while True:
        replay.is_outdated = saves.has_changed
        with _working_behind(reruns.latest):
            state = play(replay) if state is None else resume(replay, state)
        if not state.again:
            return
        saves.catch_up()
        try:
            fresh = reruns.again()
        except UserError as error:
            state = unchanged(state, error)
            continue
        if not fresh.report.trial:
            return
        before, replay = replay, replay_of(fresh)
        state = carried_over(state, _place(state, before, replay))


@contextmanager
def _working_behind(investigation: Investigation) -> Iterator[None]:
    thread = threading.Thread(target=investigation.advance)
    thread.start()
    try:
        yield
    finally:
        investigation.stop.set()
        thread.join()
        investigation.stop.clear()


def _place(state: State, before: PairReplay, after: PairReplay) -> int:
    """A reader who had gone to a step of their own keeps it, as long as the case is the same."""
    has_moved = state.step != before.opening_step and not state.link
    if has_moved and before.trial.case.text == after.trial.case.text:
        return after.timeline.clamp(state.step)
    return after.opening_step
