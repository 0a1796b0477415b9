"""The benchmark's own truth: the lines that it changes, and the steps that it expects."""

import pytest

from tests.support import faulty
from tests.support.paths import PROGRAMS
from tests.support.slips import KINDS, slips
from tests.support.solutions import edited
from tests.support.true_step import learned, true_steps

pytestmark = pytest.mark.usefixtures("one_core")

SOURCE = """\
dr = [0, 1, 0, -1]
판 = [[0] * n for _ in range(n + 1)]
for r, c in cells:
    if r < c:
        cells.sort()
    판[r][c] += 2
"""
SNAKE = "6\n1\n1 3\n2\n3 D\n5 L\n"
"""It eats on second 2, turns down after 3 and right after 5, and hits the wall on 8."""


@pytest.mark.parametrize(
    ("kind", "text", "blamed"),
    [
        ("comparison", "    if r <= c:", (4,)),
        ("constant", "    판[r][c] += 3", (6,)),
        ("swapped-indices", "    판[c][r] += 2", (6,)),
        ("table-entry", "dr = [0, 1, 0, 1]", (1,)),
        ("dropped", "        pass", (4, 5, 6)),
        ("dropped", "", (4, 5, 6)),
        ("ineffective", "        sorted(cells)", (5,)),
        ("ineffective", "    판[r][c] + 2", (6,)),
        ("out-of-loop", "판[r][c] += 2", (6,)),
        ("aliased-rows", "판 = [[0] * n] * (n + 1)", (2,)),
    ],
)
def test_each_kind_of_slip_is_made(kind, text, blamed):
    assert (kind, text, blamed) in [(slip.kind, slip.text, slip.blamed) for slip in slips(SOURCE)]


def test_a_slip_changes_its_line_alone():
    kinds = set()
    for path in PROGRAMS.glob("*.py"):
        source = path.read_text(encoding="utf-8")
        for slip in slips(source):
            pairs = zip(source.split("\n"), slip.applied(source).split("\n"), strict=True)
            assert [n for n, (old, new) in enumerate(pairs, 1) if old != new] == [slip.line]
            kinds.add(slip.kind)
    assert kinds == set(KINDS)


def test_the_table_is_read_as_it_was_written(tmp_path):
    faults = [faulty.Fault("snake", "snake/a.py", "", (3, 5), "dropped", 2)]
    faulty.write_table(tmp_path, faults)
    assert faulty.read_table(tmp_path) == faults


@pytest.fixture(scope="module")
def original():
    with faulty.opened("snake", PROGRAMS / "snake_deque.py", 5) as (_, session):
        yield session, learned(session, faulty.small_cases("snake", 1))


@pytest.mark.parametrize(
    ("old", "new", "steps"),
    [
        ("board[r - 1][c - 1] = 1", "board[c - 1][r - 1] = 1", [0]),
        ("board[0][0] = 2", "board[n][0] = 2", [0]),
        ("if board[r][c] == 0:", "if board[r][c] >= 0:", [2]),
        ("(d + 3) % 4", "(d + 2) % 4", [5]),
        ("(d + 3) % 4", "(d + 3) % 0", [5]),
        ("(d + 3) % 4", "any(False for _ in iter(int, 1))", [5]),
        ("while True:", "while t < 3:", [4]),
        ("print(t)", "print(t - 1)", [8]),
    ],
)
def test_the_true_step(original, tmp_path, old, new, steps):
    with faulty.opened("snake", edited("snake_deque.py", tmp_path, old, new), 2) as (job, mutant):
        assert list(true_steps(*original, mutant, job.problem.case_of(SNAKE))) == steps
