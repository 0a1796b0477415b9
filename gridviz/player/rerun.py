"""What `debug`, `run` and `compare` share in running an edited file again."""

from dataclasses import replace

from gridviz.languages.errors import first_error
from gridviz.player.state import State


def unchanged(state: State, error: object) -> State:
    """For a file that cannot be run: the reader stays where they are, and is told why."""
    return replace(
        state, playing=False, helping=False, done=False, again=False, notice=first_error(error)
    )


def carried_over(state: State, step: int) -> State:
    """For a new run: how the reader likes to watch, without what belonged to the old one."""
    return State(
        step,
        speed=state.speed,
        loop=state.loop,
        base=state.base,
        view=state.view,
        rules_side=state.rules_side,
        shows_texts=state.shows_texts,
    )
