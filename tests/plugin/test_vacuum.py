"""A plug-in written for the first release, and never changed since, beside some broken ones."""

import json
import sys
from pathlib import Path

import pytest

from gridviz import games
from gridviz.core.language import speaking
from gridviz.plugin import faults
from tests.support.commands import check, run, spawn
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
RENAMED = """\
import dataclasses, gridviz_vacuum
GAME = dataclasses.replace(gridviz_vacuum.GAME, name="{}", title="their game")
"""
BROKEN = {
    "unloadable": "raise SystemExit('no')",
    "not_a_game": "GAME = 3",
    "squatter": "from gridviz.games.snake import GAME",
    "capital_squatter": RENAMED.format("Snake"),
    "twin": RENAMED.format("Vacuum"),
    "fragile": "import dataclasses, gridviz.games.snake as s\n"
    "GAME = dataclasses.replace(s.GAME, name='fragile', narrate=lambda *_: [][0])",
}


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    source = (RELEASED / "gridviz_vacuum.py").read_text(encoding="utf-8")
    install(tmp_path / "site", monkeypatch, {"gridviz_vacuum": source})


def test_it_conforms():
    assert faults(games.find("vacuum"), generated=2) == []


def test_it_is_listed_replayed_and_exported(tmp_path):
    assert "robot vacuum" in run("--help").stdout
    assert run("vacuum", CASE, "--answer").stdout == "21\n"
    last = json.loads(run("vacuum", CASE, "--json").stdout.splitlines()[-1])
    assert (last["events"], len(last["clean"])) == ([{"type": "stopped"}], 21)
    with speaking("ko"):
        assert "청소했습니다" in run("vacuum", CASE).stdout
    assert (
        run("vacuum", CASE, "--at", last["step"] - 2, "--export", tmp_path / "a.gif").exit_code == 0
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_it_plays_to_a_breakpoint():
    with Terminal("vacuum", CASE, "--break", "backed", "--speed", 1000) as terminal:
        terminal.wait_for("break backed")
        terminal.wait_for("it backed to")


@pytest.mark.usefixtures("fewer_cases", "no_edit_search")
def test_its_generator_gives_it_check_and_debug(tmp_path):
    (tmp_path / "right.py").write_text(SOLUTION)
    (tmp_path / "wrong.py").write_text(SOLUTION.replace("(d - k)", "(d + k)"))
    assert check("vacuum", tmp_path / "right.py", "--cases", 30)["verdict"] == "passed"
    assert check("vacuum", tmp_path / "wrong.py", "--cases", 30)["verdict"] == "wrong-answer"
    assert "Expected: " in run("debug", "vacuum", tmp_path / "wrong.py").stdout


def test_broken_plugins_cost_a_warning_each(tmp_path, monkeypatch):
    install(tmp_path / "broken", monkeypatch, BROKEN)
    result = spawn("fragile", example("s2"))
    assert (result.returncode, b"Traceback" in result.stderr) == (2, False)
    assert result.stderr.count(b"is left out") == len(BROKEN) - 1
    assert b"the plug-in fragile (fragile:2) failed: IndexError" in result.stderr
    assert run("vacuum", CASE, "--answer").stdout == "21\n"
    assert run("snake", example("s2"), "--answer").stdout == "4\n"


@pytest.mark.parametrize("name", ["robot", "14503", "run"])
def test_a_plugin_keeps_a_name_that_we_took_later(name, tmp_path, monkeypatch):
    install(tmp_path / "earlier", monkeypatch, {"earlier": RENAMED.format(name)})
    result = run(name, CASE, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == run("vacuum", CASE, "--json").stdout
    theirs, original = (run("generate", each, "--seed", 1).stdout for each in (name, "vacuum"))
    assert theirs == original != ""
    listed = run("--help").stdout
    assert "their game" in listed
    assert "Robot Vacuum (problem 14503)" in listed  # Ours stays, under its other name.
    assert games.built_in(name) == []
