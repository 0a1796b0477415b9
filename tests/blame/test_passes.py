"""The chain shows the pass of a loop that is for the wrong cell, or says that it has none."""

import pytest

from tests.align.test_undeclared import MAZE, PLAIN, written
from tests.support.investigating import comparing, debugging
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("one_core")

ONE_SPECK = "6 6 1\n" + "".join(f"{first} 0 0 0 0 0\n" for first in (5, 0, -1, -1, 0, 0))


def search_with(folder, old, new):
    paths = written(folder, mine_py=PLAIN.replace(old, new), friend_py=PLAIN, maze_in=MAZE)
    with comparing(*paths[:2], paths[2:], cases=6) as found:
        return found.report


def test_a_skipped_direction_shows_its_own_pass(tmp_path):
    path = edited("dust.py", tmp_path, "0 <= nc < C", "0 < nc < C")
    with debugging("dust", path, ONE_SPECK, cases=6) as found:
        link = found.report.blame.chain_to(26)[-1]
    assert link.values == "nr = 1, R = 6, nc = 0"
    assert link.reason == "This test kept added[r][c] from changing."


def test_a_skipped_cell_of_a_search_shows_its_own_pass(tmp_path):
    report = search_with(tmp_path, "ny < m", "ny < m - 1")
    first = report.blame.chain[0]
    assert report.divergence.differences[0].slot == (2, 5)
    assert (first.line, first.step) == (11, report.divergence.step)
    assert first.values.startswith("nx = 2, n = 4, ny = 5")


def test_a_cell_that_is_never_tried_shows_no_other_cells_values(tmp_path):
    report = search_with(tmp_path, "(0, 1), (1, 0)", "(0, -1), (1, 0)")
    assert report.divergence.differences[0].slot == (0, 1)
    link = report.blame.chain_to(11)[-1]
    assert link.values == ""
    assert link.reason == "This line ran for other cells, but not for [0][1]."


def test_a_board_may_be_keyed_by_cell(tmp_path):
    right = """n = int(input())
g = {(r, c): 0 for r in range(n) for c in range(n)}
for t in range(n):
    for c in range(n):
        if c <= t:
            g[(t, c)] += t + 1
print(sum(g[(r, c)] for r in range(n) for c in range(n)))
"""
    paths = written(tmp_path, mine_py=right.replace("<=", "<"), friend_py=right, a_in="3\n")
    with comparing(*paths[:2], paths[2:], cases=4) as found:
        assert 5 in found.report.blame.suspects[:5]
