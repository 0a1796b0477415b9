"""The search for an edit that proves a cause."""

import sys
import threading
from dataclasses import replace

import pytest

from gridviz import games
from gridviz.diagnose import confirm as confirming
from gridviz.diagnose.cause import Cause, ChainLink, Edit
from gridviz.diagnose.confirm import confirm
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.python import search, sieve
from gridviz.diagnose.python.candidates import candidates
from gridviz.diagnose.python.source import PythonSource
from gridviz.judge.check import Plan, check
from gridviz.judge.job import Job, Result, open_session
from gridviz.judge.languages import Toolchain, load_solution
from gridviz.judge.program import Solution
from tests.support.paths import PROGRAMS
from tests.support.solutions import edited


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(confirming, "SEARCH_SECONDS", 120)


def checked(path, timeout=5):
    game = games.find(path.stem.partition("_")[0])
    job = Job(game, str(path), Toolchain(sys.executable), timeout)
    plan, solution = Plan((), 1, 20), load_solution(job.path)
    with open_session(job, solution, lambda *_: None) as session:
        finding = check(session, replace(plan, shrinks=False))
    result = Result(replace(job, timeout=5), plan, solution, finding)
    return Diagnosis(result, finding.failure, program=replace(session.runner.program, cases=30))


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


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


@pytest.mark.parametrize(
    ("program", "right", "wrong"),
    [
        ("stacks_grid.py", "[0, 0, -1, 1]", "[0, 0, -1, -1]"),
        ("stacks_grid.py", "group.reverse()", "reversed(group)"),
        ("stacks_grid.py", "c >= n", "c > n"),
        ("snake_deque.py", "popleft()", "pop()"),
    ],
)
def test_a_slip_is_undone_in_a_copy(program, right, wrong, tmp_path):
    path = edited(program, tmp_path, right, wrong)
    before, line = path.read_bytes(), line_of(path, wrong)
    cause = confirm(checked(path), threading.Event()).cause
    original = (PROGRAMS / program).read_text(encoding="utf-8").split("\n")
    assert (cause.line, cause.edit) == (line, Edit(line, original[line - 1]))
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_missing_statement_is_put_beside_the_suspect(tmp_path, monkeypatch):
    path = edited("stacks_grid.py", tmp_path, "        horses[i][2] = d\n", "")
    line = line_of(path, "d ^= 1")
    monkeypatch.setattr(  # The lines far from it would only take time.
        search,
        "candidates",
        lambda *a: (c for c in candidates(*a) if abs(c.edit.line - line) < 2),
    )
    shown = ChainLink(line + 1, 1, "")
    suspected = Cause([shown], [line], chain_to=lambda line: [shown, ChainLink(line, 1, "")])
    cause = confirm(replace(checked(path), cause=suspected), threading.Event()).cause
    assert [link.line for link in cause.chain] == [line + 1, line]
    assert cause.edit == Edit(line, "        d ^= 1\n        horses[i][2] = d")
    assert cause.is_missing


def test_an_unmarked_start_is_mended_where_the_start_is_set(tmp_path):
    path = edited("snake_deque.py", tmp_path, "board[0][0] = 2\n", "")
    cause = confirm(checked(path), threading.Event()).cause
    assert (cause.line, cause.is_missing) == (line_of(path, "deque([(0, 0)])"), True)


def test_a_bug_in_the_search_is_not_hidden(tmp_path, monkeypatch):
    diagnosis = checked(edited("snake_deque.py", tmp_path, "popleft()", "pop()"))
    monkeypatch.setattr(search, "candidates", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        confirm(diagnosis, threading.Event())


def test_an_edit_that_mends_only_one_of_two_faults_is_only_likely(tmp_path, monkeypatch):
    path = edited("stacks_grid.py", tmp_path, "c >= n", "c > n", "1001", "1000")
    diagnosis, line = checked(path), line_of(path, "c > n")
    crashes = [trial for trial in diagnosis.result.finding.trials if trial.outcome.fault]
    finding = replace(diagnosis.result.finding, trials=crashes[:1])
    suspected = Cause([ChainLink(1, 1, "")], [1], chain_to=lambda line: [ChainLink(line, 1, "")])
    result = replace(diagnosis.result, finding=finding)
    diagnosis = replace(diagnosis, result=result, trial=crashes[0], cause=suspected)
    monkeypatch.setattr(
        search, "candidates", lambda *a: (c for c in candidates(*a) if c.edit.line == line)
    )
    cause = confirm(diagnosis, threading.Event()).cause
    assert (cause.line, cause.edit) == (line, None)


@pytest.mark.parametrize("start", ["open(0)", "open('input.txt')", "__import__('sys').stdin"])
def test_a_program_that_never_ends_is_mended_however_it_reads(start, tmp_path):
    reading = f"input = {start}.readline\nn, k ="
    endless = "    while turn < 1000:\n        turn + 1\n"
    path = edited(
        *("stacks_grid.py", tmp_path, "n, k =", reading),
        *("    for turn in range(1, 1001):\n", f"    turn = 0\n{endless}"),
    )
    cause = confirm(checked(path, 0.5), threading.Event()).cause
    assert cause.edit == Edit(line_of(path, "turn + 1"), "        turn += 1")


def test_a_right_program_is_left_alone():
    diagnosis = checked(PROGRAMS / "snake_deque.py")
    assert confirm(diagnosis, threading.Event()) is diagnosis


def test_stopping_ends_the_search_and_its_processes(tmp_path, monkeypatch):
    diagnosis = checked(edited("stacks_grid.py", tmp_path, "c >= n", "c > n"))
    stop, trees, start = threading.Event(), [], sieve.Tree

    def started(*arguments, **options):
        trees.append(start(*arguments, **options))
        if len(trees) > 1:
            stop.set()
        return trees[-1]

    monkeypatch.setattr(sieve, "Tree", started)
    assert confirm(diagnosis, stop) is diagnosis
    assert len(trees) > 1
    assert None not in [tree.process.returncode for tree in trees]
