"""The keys that the player has only in `debug` and `compare`."""

from dataclasses import replace

from gridviz.core.language import say
from gridviz.player.actions import Action, Binding, seek
from gridviz.player.debug.pair import PairReplay
from gridviz.player.playable import Playable
from gridviz.player.state import State

_LINES_A_KEY = 3


def debug_bindings() -> list[Binding]:
    texts = {"t": _toggle_texts, "j": _scroll(1), "k": _scroll(-1)}
    return [
        Binding("Enter  e", say("back to where they part"), {"enter e": _to_departure}),
        Binding(
            "> <",
            say("where the value came from, and back"),
            {">": _along_chain(1), "<": _along_chain(-1)},
        ),
        Binding("v", say("show the edit that mends it"), {"v": _toggle_edit}),
        Binding("t  j k", say("the input and outputs; scroll them"), texts),
        Binding("Tab", say("the other board, if one fits"), {"tab": _switch_board}),
    ]


def _to_departure(state: State, replay: Playable) -> State:
    return seek(replace(state, link=0, shows_texts=False), replay, replay.opening_step)


def _along_chain(direction: int) -> Action:
    def walk(state: State, replay: Playable) -> State:
        assert isinstance(replay, PairReplay)
        if not (chain := replay.report.chain):
            return state
        link = max(0, min(state.link + direction, len(chain) - 1))
        return seek(replace(state, link=link), replay, chain[link].step)

    return walk


def _toggle_edit(state: State, replay: Playable) -> State:
    assert isinstance(replay, PairReplay)
    if replay.report.edit is None:
        if replay.is_busy:
            notice = say("The edit is shown as soon as one is found.")
            return replace(state, shows_edit=True, notice=notice)
        return replace(state, notice=say("No edit has been found that mends it."))
    return replace(state, shows_edit=not state.shows_edit)


def _toggle_texts(state: State, _: Playable) -> State:
    return replace(state, shows_texts=not state.shows_texts, scroll=0)


def _scroll(direction: int) -> Action:
    """The view, which knows how many lines fit, keeps it within the texts."""
    return lambda state, _: replace(state, scroll=max(0, state.scroll + direction * _LINES_A_KEY))


def _switch_board(state: State, _: Playable) -> State:
    return replace(state, rules_side=not state.rules_side)
