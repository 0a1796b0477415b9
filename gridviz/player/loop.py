"""Draw, wait for a key or the clock, update; and again."""

import time

from gridviz.player.actions import run_again, seek
from gridviz.player.playable import Playable
from gridviz.player.state import State
from gridviz.player.update import finish, press, tick, time_to_next_step
from gridviz.player.view import draw
from gridviz.terminal.screen import Screen

_FRAME_TIME, _BUSY_POLL = 1 / 60, 0.1
_LOAD_SLICE = 0.015
"""Seconds spent on making frames between two looks at the keyboard, until the end is known."""


def resume(replay: Playable, state: State) -> State:
    with Screen() as screen:
        return play(replay, state, screen)


def play(replay: Playable, state: State, screen: Screen) -> State:
    """Run until the reader quits, or saves the program that is being played."""
    timeline = replay.timeline
    clock, opening = time.monotonic(), replay.opening_step
    while not state.done:
        timeline.load(_LOAD_SLICE)
        was_busy = replay.is_busy
        if state.step == opening != replay.opening_step and not state.playing:
            state = seek(state, replay, replay.opening_step)  # The work behind it has moved that.
        opening = replay.opening_step
        state, lines = draw(state, replay, screen.size, screen.theme)
        screen.show(lines)
        if state.pending:
            state = finish(state, replay)
            continue
        patience = _patience(state, clock) if timeline.length is not None else 0
        patience = _BUSY_POLL if was_busy and patience is None else patience
        keys = screen.read(patience, replay.is_outdated)
        # Time spent suspended belongs to the shell, not to the replay.
        before, clock = max(clock, screen.borrowed_at), time.monotonic()
        state = tick(state, replay, clock - before)
        # All waiting keys are applied before the next drawing, so a held key cannot queue up.
        for key in keys:
            state = state if state.done else press(state, replay, key)
        if not state.done and replay.is_outdated and replay.is_outdated():
            state = run_again(state, replay)
    return state


def _patience(state: State, clock: float) -> float | None:
    """How long to wait for a key: until a step is due, but no less than the screen can show."""
    due = time_to_next_step(state)
    return None if due is None else max(0, clock + max(due, _FRAME_TIME) - time.monotonic())
