"""The player's screen, drawn without a terminal."""

import os
from pathlib import Path

from gridviz import games
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.player.update import press
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.render.theme import ASCII, FINE, NARROW, Theme
from gridviz.view.rules import RulesView
from tests.support.paths import ROOT, example

MONO = Theme("none", ASCII)
COLOUR = Theme("truecolor", FINE)
THEMES = [MONO, COLOUR, Theme("256", NARROW), Theme("16", ASCII), Theme("none", FINE)]


def replay_of(name, breaks=()):
    game = games.find("snake" if name.startswith("s") else "stacks")
    return RulesView(game, game.parse(Path(example(name)).read_text()), f"{name}.txt", breaks)


def showpiece(name):
    """A game's first example."""
    game, stem = games.find(name), {"snake": "s", "stacks": "g"}.get(name, name)
    return RulesView(game, game.parse(Path(example(f"{stem}1")).read_text()), "")


def after(replay, keys, state=None, size=(80, 24)):
    """The state after some keys, with a drawing after each, as in the player."""
    state = state or State()
    for key in ["", *keys.split()]:
        state, _ = draw(press(state, replay, key), replay, Size(*size), MONO)
    return state


def screen_text(replay, state, size=(80, 24), theme=MONO):
    replay.timeline.last()
    return plain_text(draw(state, replay, Size(*size), theme)[1])


def assert_snapshot(name, text):
    """Set UPDATE_SNAPSHOTS=1 to rewrite the files, and read their diff."""
    path = ROOT / "tests" / "snapshots" / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8")
    assert text + "\n" == path.read_text(encoding="utf-8")
