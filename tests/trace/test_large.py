"""The limits that `run` states hold on the largest official boards."""

import json
import os
import random
import subprocess
import sys

import pytest
from PIL import Image

from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.languages.plan import RecordingPlan
from gridviz.trace.recorder import record
from tests.support.commands import GRIDVIZ, run
from tests.support.confirming import need_compiler
from tests.support.large import open_maze
from tests.support.paths import EXAMPLES

MAZE = (EXAMPLES / "maze.py").read_text()
TABLE = "[[0] * m for _ in range(n)]"
KEYED = MAZE.replace(TABLE, "{}").replace("not dist[nr][nc]", "(nr, nc) not in dist")
KEYED = KEYED.replace("dist[0][0]", "dist[0, 0]").replace("[nr][nc] = ", "[nr, nc] = ")
KEYED = KEYED.replace("[r][c]", "[r, c]").replace("[n - 1][m - 1]", "[n - 1, m - 1]")
WALK = "for (int r = 0; r < n; r++) { board[r][r] = 1; dist[r][r][0] = r; }"
LAYERED = {
    "a.py": "n = int(input())\nboard = [[0] * n for _ in range(n)]\n"
    "dist = [[[0, 0] for _ in range(n)] for _ in range(n)]\n"
    "for r in range(n):\n    board[r][r] = 1\n    dist[r][r][0] = r",
    "a.cpp": "#include <cstdio>\nint board[1001][1001], dist[1001][1001][2], n;\n"
    f'int main() {{\nscanf("%d", &n);\n{WALK}\n}}',
    "Main.java": "public class Main { public static void main(String[] a) {\n"
    "int n = new java.util.Scanner(System.in).nextInt();\n"
    f"int[][] board = new int[n][n]; int[][][] dist = new int[n][n][2];\n{WALK}\n}} }}",
}


def last_frame(folder, name, source, text, *options):
    """And the warnings."""
    (folder / name).write_text(source)
    options += "--json", "--at", 10**6, "--timeout", 60
    result = run("run", folder / name, "-", *options, input=text)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout), result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the unit of the peak differs")
def test_a_search_of_a_million_cells_ends_in_a_picture_within_600_mb(tmp_path):
    (tmp_path / "big.in").write_text(open_maze(1000))
    options = "--export", "b.png", "--at", "100", "--timeout", "60"
    capped = "sh", "-c", 'ulimit -v 3000000; exec "$@"', "sh"
    command = [*capped, *GRIDVIZ, "run", EXAMPLES / "maze.py", "big.in", *options]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert (status, b"reached its limit at step 200,000" in said) == (0, True), said
    assert usage.ru_maxrss * 1024 < 600e6
    with Image.open(tmp_path / "b.png") as picture:
        assert min(picture.size) > 1000


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize("name", LAYERED)
def test_a_vast_grid_of_small_lists_is_left_out_and_named(name, tmp_path, monkeypatch):
    if name != "a.py":
        need_compiler((tmp_path / name).suffix)
    monkeypatch.setattr("gridviz.trace.tuning.RUN.steps", 5)
    frame, said = last_frame(tmp_path, name, LAYERED[name], "500\n")
    assert (list(frame["grids"]), "left out: dist." in said) == (["board"], True)
    assert {note["id"] for note in frame["notes"]} == {"recording-full"}
    frame, said = last_frame(tmp_path, name, LAYERED[name], "3\n")
    assert (sorted(frame["grids"]), "left out" in said) == (["board", "dist"], False)


def test_a_recording_is_full_once_a_set_has_grown_too_large(tmp_path):
    source = "seen = set()\nwhile len(seen) < 500_000:\n    r = len(seen) // 50_000\n"
    source += "    for c in range(50_000):\n        seen.add((r, c))"
    (tmp_path / "a.py").write_text(source)
    result = run("run", tmp_path / "a.py", "--answer", "--every", 2, "--timeout", 60)
    assert (result.exit_code, "reached its limit at step 6;" in result.stderr) == (0, True)


def test_a_recording_ends_before_a_moment_with_too_many_objects(tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.trace.recording._MOST_OBJECTS", 250)
    source = "for n in range(1, 30):\n    g = [[[0] for c in range(n)] for r in range(n)]"
    frame, _ = last_frame(tmp_path, "a.py", source, "", "--every", 1)
    assert (frame["step"], frame["notes"][-1]["id"]) == (15, "recording-full")


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("source", [MAZE, KEYED], ids=["lists", "dict"])
def test_a_seek_in_any_order_finds_the_state_that_playing_does(
    source, is_large, tmp_path, monkeypatch
):
    monkeypatch.setattr("gridviz.trace.tape._BLOCK_MOMENTS", 3)
    monkeypatch.setattr("gridviz.trace.tape._LARGE_STATE_BYTES", 0 if is_large else 1 << 20)
    (tmp_path / "a.py").write_text(source)
    program = prepare(load_solution(str(tmp_path / "a.py")), Toolchain(), tmp_path)
    plan = RecordingPlan(600, 600, 10**5, 10**7, is_fine=True)
    recording = record(program, open_maze(9), plan, tmp_path)[0]

    def spelled(state):
        return repr([state.plain(value) for _, value in sorted(state.variables.items())])

    played = list(map(spelled, recording.states()))
    moments = range(len(recording))
    assert (len(played), recording.ending.how) == (len(moments), "exit")
    for moment in [*moments[::-1], *random.Random(0).choices(moments, k=300), *moments[::7]]:
        assert spelled(recording.state(moment)) == played[moment]
