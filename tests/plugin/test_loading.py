"""Broken plug-ins, and those that want a name which is taken, beside a sound one."""

import pytest

from tests.support.commands import run, spawn
from tests.support.paths import example
from tests.support.plugins import install

NAMED = """\
from gridviz.games.snake.rules import Snake
class Theirs(Snake):
    {}
Theirs.name, Theirs.title = "{}", "their game"
GAME = Theirs.game()
"""
BROKEN = {
    "unloadable": "raise SystemExit('no')",
    "not_a_game": "GAME = 3",
    "squatter": "from gridviz.games.snake import GAME",
    "capital_squatter": NAMED.format("pass", "Snake"),
    "twin": NAMED.format("pass", "Worm"),
    "fragile": NAMED.format("narrate = lambda *_: [][0]", "fragile"),
}


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    install(tmp_path / "site", monkeypatch, {"a_worm": NAMED.format("pass", "worm")})


def test_a_game_with_no_problem_is_played_but_not_judged():
    assert "their game" in run("--help").stdout
    assert run("worm", example("s2"), "--answer").stdout == "4\n"
    assert "worm has no generator of cases" in run("generate", "worm").stderr


def test_broken_plugins_cost_a_warning_each(tmp_path, monkeypatch):
    install(tmp_path / "broken", monkeypatch, BROKEN)
    result = spawn("fragile", example("s2"))
    assert (result.returncode, b"Traceback" in result.stderr) == (2, False)
    assert result.stderr.count(b"is left out") == len(BROKEN) - 1
    assert b"the plug-in fragile (fragile:3) failed: IndexError" in result.stderr
    assert run("worm", example("s2"), "--answer").stdout == "4\n"
    assert run("snake", example("s2"), "--answer").stdout == "4\n"


@pytest.mark.parametrize("name", ["robot", "14503", "run"])
def test_a_plugin_cannot_have_a_name_of_ours(name, tmp_path, monkeypatch):
    install(tmp_path / "later", monkeypatch, {"later": NAMED.format("pass", name)})
    assert f'the name "{name}" cannot be had' in spawn("--help").stderr.decode()
