"""The two things that change the player's state: a key, and time passing."""

from dataclasses import replace

from gridviz.player.actions import seek
from gridviz.player.bindings import action_for
from gridviz.player.state import State
from gridviz.view.view import View

_LONGEST_PROMPT = 9
_LOOP_PAUSE = 1.0
"""Seconds for which a loop shows its last frame."""


def press(state: State, view: View, key: str) -> State:
    state = finish(state, view)
    state, view = replace(state, notice=""), state.inner or view
    if state.helping:
        return replace(state, helping=False, done=key == "q")
    if state.prompt is not None:
        return _type(state, view, state.prompt, key)
    action = action_for(key, state, view)
    return action(state, view) if action else state


def finish(state: State, view: View) -> State:
    """Carry out the slow action that is waiting, if there is one."""
    if state.pending is None:
        return state
    return state.pending(replace(state, pending=None, notice=""), state.inner or view)


def tick(state: State, view: View, seconds: float) -> State:
    """Keep the clock: take every step that is due, but stop at a breakpoint or the end."""
    if not state.playing or state.helping:
        return state
    view = state.inner or view
    timeline = view.timeline
    owed = state.owed + seconds * state.speed
    if owed < 1:
        return replace(state, owed=owed)
    if state.step == timeline.length and state.loop:
        return replace(state, step=0, owed=0)
    step = timeline.clamp(state.step + int(owed))
    if view.breakpoints and (hit := timeline.mark_after(state.step, until=step)):
        return seek(state, view, hit)
    if step == timeline.length:
        return replace(state, step=step, playing=state.loop, owed=-_LOOP_PAUSE * state.speed)
    return replace(state, step=step, owed=owed % 1)


def time_to_next_step(state: State) -> float | None:
    return (1 - state.owed) / state.speed if state.playing and not state.helping else None


def _type(state: State, view: View, digits: str, key: str) -> State:
    if key.isascii() and key.isdigit():
        return replace(state, prompt=(digits + key)[:_LONGEST_PROMPT])
    if key == "backspace" and digits:
        return replace(state, prompt=digits[:-1])
    state = replace(state, prompt=None, done=key == "q")
    return seek(state, view, int(digits)) if key == "enter" and digits else state
