"""What can be done to the player. Each action turns a state into the next."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from gridviz.core.grid import Heading
from gridviz.core.language import say
from gridviz.player.playable import Playable
from gridviz.player.state import SPEEDS, State

Action = Callable[[State, Playable], State]


class Binding(NamedTuple):
    label: str
    meaning: str
    actions: dict[str, Action]
    """By key; or by several, with spaces between them."""


def seek(state: State, replay: Playable, step: int) -> State:
    return replace(state, step=replay.timeline.clamp(step), playing=False, owed=0)


def toggle_play(state: State, replay: Playable) -> State:
    """Playing from the last frame starts again."""
    restart = not state.playing and state.step == replay.timeline.length
    return replace(state, step=0 if restart else state.step, playing=not state.playing, owed=0)


def step_by(steps: int) -> Action:
    return lambda state, replay: seek(state, replay, state.step + steps)


def page_by(direction: int) -> Action:
    return lambda state, replay: seek(state, replay, replay.page(state.step, direction))


def to_tenth(tenths: int) -> Action:
    return lambda state, replay: seek(
        state, replay, tenths and replay.timeline.last() * tenths // 10
    )


def next_mark(state: State, replay: Playable) -> State:
    step = replay.timeline.mark_after(state.step)
    if step is None:
        notice = say("No breakpoint after this.") if replay.breakpoints else ""
        return replace(state, playing=False, notice=notice)
    return seek(state, replay, step)


def previous_mark(state: State, replay: Playable) -> State:
    step = replay.timeline.mark_before(state.step)
    if step is None and replay.breakpoints:
        return replace(state, playing=False, notice=say("No breakpoint before this."))
    return seek(state, replay, step or 0)


def faster(state: State, _: Playable) -> State:
    return replace(state, speed=next((s for s in SPEEDS if s > state.speed), SPEEDS[-1]))


def slower(state: State, _: Playable) -> State:
    return replace(state, speed=next((s for s in SPEEDS[::-1] if s < state.speed), SPEEDS[0]))


def zoom_by(steps: int) -> Action:
    return lambda state, _: replace(state, view=state.view.zoomed(steps))


def pan(heading: Heading) -> Action:
    return lambda state, _: replace(state, view=state.view.panned(heading))


def follow(state: State, _: Playable) -> State:
    return replace(state, view=replace(state.view, following=True, overview=False))


def toggle_overview(state: State, _: Playable) -> State:
    return replace(state, view=replace(state.view, overview=not state.view.overview))


def toggle_base(state: State, _: Playable) -> State:
    return replace(state, base=1 - state.base)


def ask_for_step(state: State, _: Playable) -> State:
    return replace(state, prompt="", playing=False)


def show_help(state: State, _: Playable) -> State:
    return replace(state, helping=True)


def leave(state: State, _: Playable) -> State:
    return replace(state, done=True)


def run_again(state: State, _: Playable) -> State:
    return replace(state, done=True, again=True)
