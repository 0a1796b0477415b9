"""The example plug-in, installed as a user would install it, beside some broken ones."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.commands import spawn
from tests.support.paths import EXAMPLES, example
from tests.support.pty import Terminal

CASE = EXAMPLES / "vacuum" / "v1.txt"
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


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", folder]
    subprocess.run([*install, EXAMPLES / "vacuum"], check=True)
    return folder


@pytest.fixture(autouse=True)
def installed(site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


def test_it_conforms():
    script = "from gridviz import games, plugin; print(plugin.faults(games.find('vacuum')))"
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
    assert b"Expected: " in spawn("debug", "vacuum", tmp_path / "wrong.py").stdout


def test_broken_plugins_cost_a_warning_each(tmp_path, monkeypatch):
    (tmp_path / "broken-1.dist-info").mkdir()
    (tmp_path / "broken-1.dist-info" / "METADATA").write_text("Name: broken\nVersion: 1\n")
    points = "".join(f"{name} = {name}:GAME\n" for name in BROKEN)
    (tmp_path / "broken-1.dist-info" / "entry_points.txt").write_text(f"[gridviz.games]\n{points}")
    for name, source in BROKEN.items():
        (tmp_path / f"{name}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    result = spawn("vacuum", CASE, "--answer")
    assert (result.returncode, result.stderr.count(b"is left out")) == (0, 3)
    assert spawn("snake", example("s2"), "--answer").stdout.strip() == b"4"
    result = spawn("fragile", example("s2"))
    assert (result.returncode, b"Traceback" in result.stderr) == (2, False)
    assert b"the plug-in fragile (fragile:2) failed: IndexError" in result.stderr
