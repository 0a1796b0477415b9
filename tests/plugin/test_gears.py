"""The example plug-in, installed as a user would install it."""

import json
import subprocess
import sys

import pytest

from gridviz import games
from gridviz.core.language import speaking
from gridviz.plugin import faults
from tests.support.commands import check, run, spawn
from tests.support.paths import EXAMPLES
from tests.support.plugins import use

CASE = EXAMPLES / "gears" / "gears1.txt"
SOLUTION = """\
from collections import deque
gears = [deque(input()) for _ in range(4)]
def turn(at, way, came):
    for side in {-1, 1} - {came}:
        if 0 <= at + side < 4 and gears[at][2 * side] != gears[at + side][-2 * side]:
            turn(at + side, -way, -side)
    gears[at].rotate(way)
for _ in range(int(input())):
    gear, way = map(int, input().split())
    turn(gear - 1, way, 0)
print(sum(2**at for at in range(4) if gears[at][0] == "1"))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", folder]
    subprocess.run([*install, EXAMPLES / "gears"], check=True)
    return folder


@pytest.fixture(autouse=True)
def installed(site, monkeypatch):
    use(site, monkeypatch)


def test_it_conforms():
    assert faults(games.find("gears"), generated=2) == []


def test_it_is_replayed():
    frames = list(map(json.loads, spawn("gears", CASE, "--json").stdout.splitlines()))
    assert frames[1]["ways"] == [-1, 1, -1, 1]
    assert frames[1]["teeth"] == ["01001101", "10100110", "10100101", "00011101"]
    assert [frame["answer"] for frame in frames] == [None] * 4 + [6]
    with speaking("ko"):
        assert "시계 방향으로 돌았습니다" in run("gears", CASE).stdout


def test_a_bad_gear_is_named():
    result = run("gears", "-", input=b"10100110\n0100\n")
    assert result.exit_code == 2
    assert "gear 2 (eight of 0 or 1)" in result.stderr


@pytest.mark.parametrize(
    ("edit", "mistakes"),
    [(("", ""), []), (("-way", "way"), ["same-way"]), (("!=", "=="), ["alike-grip"])],
)
def test_a_failure_is_shrunk_and_its_mistake_named(edit, mistakes, tmp_path):
    (tmp_path / "a.py").write_text(SOLUTION.replace(*edit))
    found = check("gears", tmp_path / "a.py", "--cases", 40)
    assert (found["verdict"] == "passed", found["mistakes"]) == (not mistakes, mistakes)
    if mistakes:
        assert found["input"].split()[4] == "1"
