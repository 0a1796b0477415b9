"""Watching a program, and a new run each time that the reader has edited its file."""

import gc
from collections.abc import Callable

from gridviz.core.errors import UserError
from gridviz.player.loop import resume
from gridviz.player.program.replay import ProgramReplay
from gridviz.player.rerun import carried_over, unchanged
from gridviz.player.saves import Saves
from gridviz.player.state import State
from gridviz.processes.program import CompileError


def watch_and_rerun(
    replay: ProgramReplay,
    start: Callable[[ProgramReplay], State],
    reopen: Callable[[], ProgramReplay],
) -> ProgramReplay:
    """Returns the last replay. A new one opens on its fault, or else on the same step."""
    saves = Saves(replay.show.session.program.solution)
    replay.is_outdated = saves.has_changed
    state = start(replay)
    while state.again:
        shown = state.inner or replay
        assert isinstance(shown, ProgramReplay)
        step = shown.show.main_step(state.step)
        saves.catch_up()
        gc.collect()  # Earlier runs hold themselves in cycles, and may be large.
        try:
            replay = reopen()
        except (UserError, CompileError) as error:
            state = unchanged(state, error)
        else:
            state = carried_over(state, replay.opening_step or replay.timeline.clamp(step))
        replay.is_outdated = saves.has_changed
        state = resume(replay, state)
    return replay
