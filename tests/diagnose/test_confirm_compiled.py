"""The search for an edit in C, C++ and Java."""

import shutil
import threading
from dataclasses import replace
from itertools import islice

import pytest

from gridviz import games
from gridviz.diagnose import confirm as confirming
from gridviz.diagnose.cause import Cause, ChainLink, Edit
from gridviz.diagnose.compiled import builds, host, search
from gridviz.diagnose.compiled.candidates import candidates
from gridviz.diagnose.compiled.source import CompiledSource
from gridviz.diagnose.confirm import confirm
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.judge.check import Plan, check
from gridviz.judge.job import Job, Result, open_session
from gridviz.judge.languages import Toolchain, load_solution
from gridviz.record.compiled.parsing import is_installed
from tests.support.paths import PROGRAMS
from tests.support.solutions import edited

pytestmark = pytest.mark.skipif(not is_installed(), reason="needs tree-sitter")

FRAMES = {
    "cpp": """struct P {{ int x, y; }}; int g[9][9], a, b; deque<int> q; P ps[9]; // 가
void f() {{ while (a) {{ g[0][0] = q.size();
{}
}} }}""",
    "java": """class M {{ int[][] g; int a, b; Deque<Integer> q; List<Integer> l; // 가
void f(int b, String s) {{ while (a > 0) {{ g[0][0] = q.size();
{}
}} }} }}""",
}
IN_BOTH = [
    ("if (a < b) a++; // 벽", "if (a <= b) a++; // 벽"),
    ("if (a < 0 || b > (a)) a++;", "if (a <= 0 || b > (a)) a++;"),
    ("if (a > 0 && b > 0) a++;", "if (a > 0 || b > 0) a++;"),
    ("int d[] = {0, 1, 0, 1};", "int d[] = {0, 1, 0, -1};"),
    ("int d[][2] = {{0, 1}, {1, 0}};", "int d[][2] = {{1, 0}, {0, 1}};"),
    ("g[b][a] = 1;", "g[a][b] = 1;"),
    ("g[a][b] = 1;", "g[a - 1][b - 1] = 1;"),
    ("g[a][a] = 1;", "g[a][b] = 1;"),
    ("a = (a - 1) % 4;", "a = (a - 1 + 4) % 4;"),
    ("a = a + 1 % 4;", "a = (a + 1) % 4;"),
    ("a = b;", "a += b;"),
    ("a = a++;", "a++;"),
    ("if (a == 1) break;", "if (a == 1) continue;"),
    ("for (int i = 1; i < a; i++) b++;", "for (int i = 0; i < a; i++) b++;"),
    ("  b = 2; // why", "  b = 2; // why\n  a++;"),
]
IN_ONE = [
    ("cpp", "if (a = b) a++;", "if (a == b) a++;"),
    ("cpp", "g[a][b] == 1;", "g[a][b] = 1;"),
    ("cpp", "a + 1;", "a += 1;"),
    ("cpp", "q.pop_back();", "q.pop_front();"),
    ("cpp", "a = ps[0].x;", "a = ps[0].y;"),
    ("cpp", "P p = ps[a]; p.x++;", "P &p = ps[a]; p.x++;"),
    ("cpp", "int h[100][100];", "int h[102][102];"),
    ("cpp", "#define RED 2", "#define RED 1"),
    ("java", "q.pollFirst();", "q.pollLast();"),
    ("java", "b = b;", "this.b = b;"),
    ("java", 'if (s == "D") a++;', 'if (s.equals("D")) a++;'),
    ("java", "for (; a < 9; a++) l.remove(a);", "for (; a < 9; a++) l.remove(a--);"),
]


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch, no_sanitizers):
    monkeypatch.setattr(confirming, "SEARCH_SECONDS", 120)
    monkeypatch.setattr(search, "_BATCH", 400)


def checked(path, timeout=5):
    tool = {".c": "gcc", ".cpp": "g++", ".java": "javac"}[path.suffix]
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    job = Job(games.find(path.stem), str(path), Toolchain(), timeout)
    plan, solution = Plan((), 1, 20), load_solution(job.path)
    with open_session(job, solution, lambda *_: None) as session:
        finding = check(session, replace(plan, shrinks=False))
    result = Result(replace(job, timeout=20), plan, solution, finding)
    cause = Cause([ChainLink(1, 0, "")], [], chain_to=lambda line: [ChainLink(line, 0, "")])
    program = replace(session.runner.program, cases=30)
    return Diagnosis(result, finding.failure, cause=cause, program=program)


def confirmed(path, suspect, timeout=5):
    diagnosis = checked(path, timeout)
    cause = replace(diagnosis.cause, suspects=[line_of(path, suspect)])
    return confirm(replace(diagnosis, cause=cause), threading.Event()).cause


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").split("\n")
    return next(number for number, line in enumerate(lines, 1) if text in line)


@pytest.mark.parametrize(
    ("grammar", "wrong", "right"),
    [*((grammar, *pair) for grammar in FRAMES for pair in IN_BOTH), *IN_ONE],
)
def test_an_edit_changes_only_its_part(grammar, wrong, right):
    if grammar == "java":
        wrong, right = wrong.replace("[][2]", "[][]"), right.replace("[][2]", "[][]")
    source = CompiledSource(FRAMES[grammar].format(wrong), grammar)
    assert Edit(3, right) in {variant.edit for variant in candidates(source, [3])}


@pytest.mark.parametrize(
    ("program", "right", "wrong"),
    [
        ("stacks.c", "{0, 2, 1, 4, 3}", "{0, 2, 1, 3, 3}"),
        ("stacks.c", "height[r][c] = level;", "height[r][c] == level;"),
        ("snake.cpp", "c > n", "c >= n"),
        ("snake.java", "body.addFirst(", "body.addLast("),
    ],
)
def test_a_slip_is_undone_in_a_copy(program, right, wrong, tmp_path):
    path = edited(program, tmp_path, right, wrong)
    before, line = path.read_bytes(), line_of(path, wrong)
    original = (PROGRAMS / program).read_text(encoding="utf-8").split("\n")
    assert confirmed(path, wrong).edit == Edit(line, original[line - 1])
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_java_is_sieved_through_hangs_exits_and_static_state(tmp_path):
    counting = "for (long i = 0; i < t; i--) printed++;"
    path = edited(
        *(
            "snake.java",
            tmp_path,
            "    static int number",
            "    static long printed;\n    static int number",
        ),
        *("System.out.println(t);", f"{counting}\nSystem.out.println(printed); System.exit(0);"),
    )
    assert confirmed(path, "i--", 2).edit.text.strip() == "for (long i = 0; i < t; i++) printed++;"


def test_a_missing_statement_is_put_beside_the_suspect(tmp_path, monkeypatch):
    path = edited("stacks.c", tmp_path, "    height[r][c] = level;\n", "")
    line = line_of(path, "return height")
    monkeypatch.setattr(  # The lines far from it would only take time.
        search,
        "candidates",
        lambda *a: (v for v in candidates(*a) if abs(v.edit.line - line) < 2),
    )
    cause = confirmed(path, "return height")
    assert cause.is_missing
    assert cause.edit.text == "    height[r][c] = level;\n    return height[nr][nc] >= 4;"


def test_a_statement_that_has_to_be_moved_is_only_likely(tmp_path):
    path = edited(
        *(
            "stacks.c",
            tmp_path,
            "    for (int i = 0;",
            "    int left = height[r][c];\n    for (int i = 0;",
        ),
        *("    height[r][c] = level;\n", "    left--;\n    height[r][c] = left;\n"),
    )
    cause = confirmed(path, "left--")
    assert (cause.line, cause.edit) == (line_of(path, "left--"), None)


def test_an_edit_that_needs_its_own_compile_gets_one(tmp_path, monkeypatch):
    path = edited(
        *("stacks.c", tmp_path, "colour[nr][nc] == 1", "colour[nr][nc] == RED"),
        *("int n, k,", "#define RED 0\nint unused[RED + 1];\nint n, k,"),
    )
    monkeypatch.setattr(
        search, "candidates", lambda *a: (v for v in candidates(*a) if v.edit.line == 3)
    )
    assert confirmed(path, "#define").edit == Edit(3, "#define RED 1")


def test_edits_that_do_not_compile_are_dropped(tmp_path, monkeypatch):
    def with_nonsense(*arguments):
        for variant in islice(candidates(*arguments), 100):
            yield variant._replace(parts=tuple((at, "nonsense") for at, _ in variant.parts))
            yield variant

    monkeypatch.setattr(search, "candidates", with_nonsense)
    path = edited("stacks.c", tmp_path, "c > n ||", "c >= n ||")
    assert "c > n ||" in confirmed(path, "c >= n").edit.text


def test_a_rare_name_from_the_header_of_everything_is_found(tmp_path):
    path = edited(
        *("snake.cpp", tmp_path, "<deque>", "<bits/stdc++.h>", "c > n", "c >= n"),
        *("int main() {", "int main() {\n    optional<int> unused;"),
    )
    assert "c > n" in confirmed(path, "c >= n").edit.text


@pytest.mark.parametrize("module", [builds, host])
def test_stopping_ends_the_search_and_its_processes(module, tmp_path, monkeypatch):
    diagnosis = checked(edited("stacks.c", tmp_path, "c > n ||", "c >= n ||"))
    stop, trees, start = threading.Event(), [], module.Tree

    def started(*arguments, **options):
        trees.append(start(*arguments, **options))
        stop.set()
        return trees[-1]

    monkeypatch.setattr(module, "Tree", started)
    assert confirm(diagnosis, stop) is diagnosis
    assert trees
    assert None not in [tree.process.returncode for tree in trees]
