"""A plug-in written for the first release, and never changed since, beside some broken ones."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import HASTY, spawn
from tests.support.paths import example
from tests.support.plugins import install
from tests.support.pty import Terminal

RELEASED = Path(__file__).with_name("released")
CASE = RELEASED / "v1.txt"
SOLUTION = """\
n, m = map(int, input().split())
r, c, d = map(int, input().split())
room = [input().split() for _ in range(n)]
moves = [(-1, 0), (0, 1), (1, 0), (0, -1)]
while room[r][c] != "1":
    room[r][c] = "clean"
    ways = [(d - k) % 4 for k in (1, 2, 3, 4)]
    ways = [way for way in ways if room[r + moves[way][0]][c + moves[way][1]] == "0"]
    d, sign = (ways[0], 1) if ways else (d, -1)
    r, c = r + sign * moves[d][0], c + sign * moves[d][1]
print(sum(row.count("clean") for row in room))
"""
BROKEN = {
    "unloadable": "raise SystemExit('no')",
    "not_a_game": "GAME = 3",
    "squatter": "from gridviz.games.snake import GAME",
    "fragile": "import dataclasses, gridviz.games.snake as s\n"
    "GAME = dataclasses.replace(s.GAME, name='fragile', narrate=lambda *_: [][0])",
}


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    source = (RELEASED / "gridviz_vacuum.py").read_text(encoding="utf-8")
    install(tmp_path / "site", monkeypatch, {"gridviz_vacuum": source})


def test_it_conforms():
    script = "from gridviz import games, plugin; print(plugin.faults(games.find('vacuum'), (), 3))"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"


def test_it_is_listed_replayed_and_exported(tmp_path):
    assert b"robot vacuum" in spawn("--help").stdout
    assert spawn("vacuum", CASE, "--answer").stdout.strip() == b"21"
    last = json.loads(spawn("vacuum", CASE, "--json").stdout.splitlines()[-1])
    assert (last["events"], len(last["clean"])) == ([{"type": "stopped"}], 21)
    assert "청소했습니다" in spawn("vacuum", CASE, "--lang", "ko").stdout.decode()
    assert spawn("vacuum", CASE, "--export", tmp_path / "a.gif").returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_it_plays_to_a_breakpoint():
    with Terminal("vacuum", CASE, "--break", "backed", "--speed", 1000) as terminal:
        terminal.wait_for("break backed")
        terminal.wait_for("it backed to")


def test_its_generator_gives_it_check_and_debug(tmp_path):
    (tmp_path / "right.py").write_text(SOLUTION)
    (tmp_path / "wrong.py").write_text(SOLUTION.replace("(d - k)", "(d + k)"))
    assert spawn("check", "vacuum", tmp_path / "right.py", "--cases", 100).returncode == 0
    assert spawn("check", "vacuum", tmp_path / "wrong.py", "--cases", 100).returncode == 1
    assert b"Expected: " in spawn("debug", "vacuum", tmp_path / "wrong.py", command=HASTY).stdout


def test_broken_plugins_cost_a_warning_each(tmp_path, monkeypatch):
    install(tmp_path / "broken", monkeypatch, BROKEN)
    result = spawn("vacuum", CASE, "--answer")
    assert (result.returncode, result.stderr.count(b"is left out")) == (0, 3)
    assert spawn("snake", example("s2"), "--answer").stdout.strip() == b"4"
    result = spawn("fragile", example("s2"))
    assert (result.returncode, b"Traceback" in result.stderr) == (2, False)
    assert b"the plug-in fragile (fragile:2) failed: IndexError" in result.stderr


@pytest.mark.parametrize("name", ["robot", "14503", "run"])
def test_a_plugin_keeps_a_name_that_we_took_later(name, tmp_path, monkeypatch):
    source = (
        "import dataclasses, gridviz_vacuum\n"
        f"GAME = dataclasses.replace(gridviz_vacuum.GAME, name='{name}', title='their game')"
    )
    install(tmp_path / "earlier", monkeypatch, {"earlier": source})
    result = spawn(name, CASE, "--json")
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout == spawn("vacuum", CASE, "--json").stdout
    assert spawn("generate", name, "--seed", 1).stdout == (
        spawn("generate", "vacuum", "--seed", 1).stdout
    )
    listed = spawn("--help").stdout
    assert b"their game" in listed
    assert b"Robot Vacuum (problem 14503)" in listed  # Ours stays, under its other name.
