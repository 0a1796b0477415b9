"""The search for an edit that proves a cause."""

from dataclasses import replace

import pytest

from gridviz.blame.blame import Edit
from gridviz.languages.python.edits import search, sieve
from gridviz.languages.python.edits.candidates import candidates
from gridviz.languages.python.edits.source import PythonSource
from gridviz.processes.program import Solution
from gridviz.processes.stopping import Cancelled
from gridviz.repair import search as confirming
from gridviz.view.report import report_view
from tests.support.confirming import (
    checked,
    confirm,
    confirmed,
    line_of,
    only_near,
    stop_at_process,
)
from tests.support.paths import PROGRAMS
from tests.support.solutions import edited


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(confirming, "SEARCH_SECONDS", 120)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("if a < b:  # 벽", "if a <= b:  # 벽"),
        ("x = '가' if (a)<(b) else 0", "x = '가' if (a)<=(b) else 0"),
        ("dx = [0,1,0,1]", "dx = [0,1,0,-1]"),
        ("dx = [0, -1, 0, 1]", "dx = [0, 1, 0, -1]"),
        ("g[b][a] = 1", "g[a][b] = 1"),
        ("g[a][b] = 1", "g[a - 1][b - 1] = 1"),
        ("a = a + 1", "a = (a + 1) % 4"),
        ("a = a + 1 % 4", "a = (a + 1) % 4"),
        ("a -= 1", "a = (a - 1) % 4"),
        ("g[a] = b", "g[int(a)] = b"),
        ("g.pop()", "g.popleft()"),
        ("g[a] == b", "g[a] = b"),
        ("a + 1", "a += 1"),
        ("g[::-1]", "g = g[::-1]"),
        ("sorted(g)", "g = sorted(g)"),
        ("g.reverse", "g.reverse()"),
        ("g = g.reverse()", "g.reverse()"),
        ("g = [[0]*a]*b", "g = [[0]*a for _ in range(b)]"),
        ("g = [[[]]*a]*b", "g = [[[] for _ in range(a)] for _ in range(b)]"),
        ("h = g[:]", "h = [row[:] for row in g]"),
        ("g = [0] * 100", "g = [0] * 100000"),
        ("g = range(1, a * a)", "g = range(1, 100000)"),
        ("g = deque([a, b])", "g = deque([[a, b]])"),
        ("g.append((a, b))", "g.append([a, b])"),
        ("a, b = map(int, input())", "a, b = map(int, input().split())"),
        ("if a < b:", "if 0 <= a < b:"),
        ("if g[0] == a:", "if g and g[0] == a:"),
        ("if g[b] == a:", "if b < len(g) and g[b] == a:"),
        ("if a and b:", "if a or b:"),
        ("if a:", "if not a:"),
        ("    b = 2", "b = 2"),
        ("b = 2", "    b = 2"),
        ("    b = 2  # why", "    pass  # why"),
        ("    break", "    continue"),
        ("    b = 2", "    b = 2\n    a += 1"),
    ],
)
def test_an_edit_changes_only_its_part(wrong, right, tmp_path):
    body = "    print(a)\n" if wrong.endswith((":", "벽")) else ""
    text = f"a, b, g = 0, 0, []\nfor _ in g:\n    print(a, b)\n{wrong}\n{body}"
    source = PythonSource(Solution(tmp_path, text))
    assert Edit(4, right) in {candidate.edit for candidate in candidates(source, [4], None)}


def test_a_break_too_many_is_not_hidden_by_making_its_test_a_loop(tmp_path):
    source = PythonSource(Solution(tmp_path, "for a in []:\n    if a:\n        break\n"))
    edits = {candidate.edit for candidate in candidates(source, [2], None)}
    assert Edit(3, "        continue") in edits
    assert Edit(2, "    while a:") not in edits


@pytest.mark.usefixtures("short_cases")
@pytest.mark.parametrize(
    ("program", "right", "wrong"),
    [
        ("stacks_grid.py", "[0, 0, -1, 1]", "[0, 0, -1, -1]"),
        ("stacks_grid.py", "group.reverse()", "reversed(group)"),
        ("snake_deque.py", "popleft()", "pop()"),
    ],
)
def test_a_slip_is_undone_in_a_copy(program, right, wrong, tmp_path):
    path = edited(program, tmp_path, right, wrong)
    before, line = path.read_bytes(), line_of(path, wrong)
    blame = confirmed(path, wrong)
    original = (PROGRAMS / program).read_text(encoding="utf-8").split("\n")
    assert (blame.line, blame.edit) == (line, Edit(line, original[line - 1]))
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


@pytest.mark.usefixtures("short_cases")
def test_a_missing_statement_is_put_beside_the_suspect(tmp_path, monkeypatch):
    path = edited("stacks_grid.py", tmp_path, "        horses[i][2] = d\n", "")
    line = line_of(path, "d ^= 1")
    only_near(monkeypatch, search, line, 1, "horses[i][2] =")
    blame = confirmed(path, "d ^= 1")
    assert [link.line for link in blame.chain] == [1, line]
    assert blame.edit == Edit(line, "        d ^= 1\n        horses[i][2] = d")
    assert blame.is_missing


@pytest.mark.usefixtures("short_cases")
def test_an_unmarked_start_is_mended_where_the_start_is_set(tmp_path):
    path = edited("snake_deque.py", tmp_path, "board[0][0] = 2\n", "")
    blame = confirmed(path)
    assert (blame.line, blame.is_missing) == (line_of(path, "deque([(0, 0)])"), True)


def test_an_edit_that_mends_only_one_of_two_faults_is_only_likely(tmp_path, monkeypatch):
    path = edited("stacks_grid.py", tmp_path, "c >= n", "c > n", "1001", "1000")
    (diagnosis, program), line = checked(path, "def solve"), line_of(path, "c > n")
    crashes = [trial for trial in diagnosis.result.finding.trials if trial.outcome.fault]
    finding = replace(diagnosis.result.finding, trials=crashes[:1])
    result = replace(diagnosis.result, finding=finding)
    only_near(monkeypatch, search, line, 30)
    found = confirm(replace(diagnosis, result=result, trial=crashes[0]), program)
    assert (found.blame.line, found.blame.edit, found.stopped_because) == (line, None, "exhausted")


@pytest.mark.usefixtures("few_cases")
@pytest.mark.parametrize("start", ["open(0)", "open('input.txt')", "__import__('sys').stdin"])
def test_a_program_that_never_ends_is_mended_however_it_reads(start, tmp_path):
    reading = f"input = {start}.readline\nn, k ="
    endless = "    while turn < 1000:\n        turn + 1\n"
    path = edited(
        *("stacks_grid.py", tmp_path, "n, k =", reading),
        *("    for turn in range(1, 1001):\n", f"    turn = 0\n{endless}"),
    )
    assert confirmed(path, "turn + 1", timeout=0.2).edit == Edit(
        line_of(path, "turn + 1"), "        turn += 1"
    )


@pytest.mark.usefixtures("few_cases")
def test_a_right_program_is_left_alone():
    report, program = checked(PROGRAMS / "snake_deque.py")
    assert confirm(report, program) is report


@pytest.fixture
def wrong(tmp_path, few_cases):
    return checked(edited("snake_deque.py", tmp_path, "print(", "print(0 * "))


def test_running_out_of_time_is_told_apart_from_finding_no_edit(wrong, monkeypatch):
    monkeypatch.setattr(search, "candidates", lambda *_: iter(()))
    assert report_view(wrong[0]).finding.stopped_because == ""
    assert report_view(confirm(*wrong)).finding.stopped_because == " (no edit found)"
    monkeypatch.setattr(confirming, "SEARCH_SECONDS", 1e-9)
    assert report_view(confirm(*wrong)).finding.stopped_because == " (no fix within the budget)"


def test_a_bug_in_the_search_is_not_hidden(wrong, monkeypatch):
    monkeypatch.setattr(search, "candidates", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        confirm(*wrong)


def test_stopping_ends_the_search_and_its_processes(wrong, monkeypatch):
    stop, trees = stop_at_process(monkeypatch, sieve, 2)
    with pytest.raises(Cancelled):
        confirm(*wrong, stop)
    assert len(trees) > 1
    assert None not in [tree.process.returncode for tree in trees]
