"""Programs by different hands, from the files to the place where they part."""

import sys

import pytest

from gridviz.languages import Toolchain
from gridviz.processes.long_run import RECORDING
from gridviz.view.sides.program_places import places_of
from tests.support.investigating import comparing
from tests.support.paths import EXAMPLES, PROGRAMS
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("one_core", "fewer_cases")

MAZE = "4 6\n110110\n110110\n111111\n111101\n"
PLAIN = """from collections import deque
n, m = map(int, input().split())
g = [list(map(int, input())) for _ in range(n)]
dist = [[0] * m for _ in range(n)]
dist[0][0] = 1
q = deque([(0, 0)])
while q:
    x, y = q.popleft()
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        nx, ny = x + dx, y + dy
        if 0 <= nx < n and 0 <= ny < m and g[nx][ny] and not dist[nx][ny]:
            dist[nx][ny] = dist[x][y] + 1
            q.append((nx, ny))
print(dist[-1][-1])
"""
BY_LEVELS = """h, w = map(int, input().split())
rows = ["0" * (w + 2), *("0" + input() + "0" for _ in range(h)), "0" * (w + 2)]
far = [[-1] * (h + 2) for _ in range(w + 2)]
far[1][1] = 0
front = [(1, 1)]
while front:
    ahead = []
    for c, r in front:
        for a, b in ((c - 1, r), (c, r - 1), (c + 1, r), (c, r + 1)):
            if rows[b][a] == "1" and far[a][b] < 0:
                far[a][b] = far[c][r] + 1
                ahead.append((a, b))
    front = ahead
print(far[w][h] + 1)
"""
"""Padded, column first, counted from 0, and a whole level a step."""


def diagnoses(*paths):
    own, reference, *inputs = paths
    with comparing(own, reference, inputs, cases=6, tools=Toolchain(sys.executable)) as found:
        yield found.report
        yield found.advance()


def places(report):
    return places_of(report.comparison.pair, report.divergence)


def written(folder, **texts):
    for name, text in texts.items():
        (folder / name.replace("_", ".")).write_text(text)
    return [folder / name.replace("_", ".") for name in texts]


def test_grids_are_paired_across_padding_axes_base_and_order(tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.repair.tuning.BUDGET.work", 100_000)
    wrong = PLAIN.replace("popleft", "pop")
    paths = written(tmp_path, mine_py=wrong, friend_py=BY_LEVELS, maze_in=MAZE)
    first, settled = diagnoses(*paths)
    for found in (first, settled):
        yours, theirs, due = places(found)
        assert (found.divergence.kind, yours.variable, theirs.variable) == ("state", "dist", "far")
        assert theirs.cell == (yours.cell[1] + 1, yours.cell[0] + 1)
        assert yours.value > due == theirs.value + 1 > 1
        assert (yours.line, theirs.line) == (12, 11)
    assert settled.fix.edits == ((8, "    x, y = q.popleft()"),)


def test_another_order_of_work_is_no_divergence(tmp_path):
    wrong = PLAIN.replace("print(dist[-1][-1])", "print(dist[-1][-1] + (n == 4))")
    found = next(diagnoses(*written(tmp_path, mine_py=wrong, friend_py=BY_LEVELS, maze_in=MAZE)))
    assert found.traced
    assert (found.divergence.kind, found.blame.line) == ("wrong-number", 14)


def test_cells_that_are_wiped_go_with_cells_that_are_marked(tmp_path):
    wiping = """n, m = map(int, input().split())
g = [list(input()) for _ in range(n)]
def wipe(r, c):
    if not (0 <= r < n and 0 <= c < m) or g[r][c] == "0":
        return 0
    g[r][c] = "0"
    return 1 + wipe(r + 1, c) + wipe(r, c + 1) + wipe(r, c - 1)
print(wipe(0, 0))
"""
    counting = PLAIN.replace("dist[-1][-1]", "sum(map(bool, sum(dist, [])))")
    paths = written(tmp_path, mine_py=wiping, friend_py=counting, maze_in="3 3\n101\n101\n111\n")
    yours, theirs, _ = places(next(diagnoses(*paths)))
    assert (yours.variable, yours.cell, yours.value) == ("g", (1, 2), "1")
    assert (theirs.variable, theirs.value) == ("dist", 6)


def test_a_copy_that_prints_something_else_is_not_believed(tmp_path):
    wrong = "import os\n" + PLAIN.replace("[-1])", f"[-1] + 1 + os.path.exists({RECORDING!r}))")
    found = next(diagnoses(*written(tmp_path, mine_py=wrong, friend_py=PLAIN, maze_in=MAZE)))
    assert (found.traces.yours, found.blame) == (None, None)
    assert "copy of mine.py prints something else" in found.obstacle


def test_nothing_corresponds_to_a_program_that_keeps_nothing(tmp_path):
    guess = "n, m = map(int, input().split())\nprint(n + m)\n"
    found = next(diagnoses(*written(tmp_path, mine_py=guess, friend_py=PLAIN, maze_in=MAZE)))
    assert (found.traced, found.divergence, found.is_wrong) == (False, None, True)


@pytest.mark.parametrize(
    ("program", "old", "new", "reference", "sample", "variable"),
    [
        ("stacks_grid.py", "group.reverse()", "group.sort()", "stacks_records.py", "g2", "grid"),
        ("snake_deque.py", "(d + 3) % 4", "(d + 1) % 4", "snake_marks.py", "s1", "board"),
    ],
)
def test_a_game_is_compared_as_if_unknown(program, old, new, reference, sample, variable, tmp_path):
    wrong = edited(program, tmp_path, old, new)
    found = next(diagnoses(wrong, PROGRAMS / reference, EXAMPLES / f"{sample}.txt"))
    assert (found.divergence.kind, places(found).yours.variable) == ("state", variable)
