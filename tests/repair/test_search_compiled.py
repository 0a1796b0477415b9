"""The search for an edit in C, C++ and Java."""

from itertools import islice

import pytest

from gridviz.blame.blame import Edit
from gridviz.languages import build_folder as compiling
from gridviz.languages.compiled.edits import host, search
from gridviz.languages.compiled.edits.candidates import candidates
from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.processes.stopping import Cancelled
from gridviz.repair import search as confirming
from tests.support.confirming import (
    checked,
    confirm,
    confirmed,
    line_of,
    only_near,
    stop_at_process,
)
from tests.support.solutions import edited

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
def _no_hurry(monkeypatch, no_sanitizers, short_cases):
    monkeypatch.setattr(confirming, "SEARCH_SECONDS", 120)
    monkeypatch.setattr(search, "_BATCH", 100)


@pytest.mark.parametrize(
    ("grammar", "wrong", "right"),
    [*((grammar, *pair) for grammar in FRAMES for pair in IN_BOTH), *IN_ONE],
)
def test_an_edit_changes_only_its_part(grammar, wrong, right):
    if grammar == "java":
        wrong, right = wrong.replace("[][2]", "[][]"), right.replace("[][2]", "[][]")
    source = CompiledSource(FRAMES[grammar].format(wrong), grammar)
    assert Edit(3, right) in {variant.edit for variant in candidates(source, [3])}


def test_a_slip_is_undone_in_a_copy_though_other_edits_do_not_compile(tmp_path, monkeypatch):
    def with_nonsense(*arguments):
        for variant in islice(candidates(*arguments), 20):
            yield variant._replace(parts=tuple((at, "nonsense") for at, _ in variant.parts))
            yield variant

    monkeypatch.setattr(search, "candidates", with_nonsense)
    path = edited("stacks.c", tmp_path, "height[r][c] = level;", "height[r][c] == level;")
    before, line = path.read_bytes(), line_of(path, "== level")
    assert confirmed(path, "== level").edit == Edit(line, "    height[r][c] = level;")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_global_table_is_switched_in_c(tmp_path):
    path = edited("stacks.c", tmp_path, "{0, 2, 1, 4, 3}", "{0, 2, 1, 3, 3}")
    assert confirmed(path, "back[] =").edit.text.endswith("back[] = {0, 2, 1, 4, 3};")


@pytest.mark.usefixtures("few_cases")
def test_java_is_sieved_through_hangs_exits_and_static_state(tmp_path):
    counting = "for (long i = 0; i < t; i--) printed++;"
    path = edited(
        *("snake.java", tmp_path, "static int number", "static long printed; static int number"),
        *("System.out.println(t);", f"{counting}\nSystem.out.println(printed); System.exit(0);"),
    )
    edit = confirmed(path, "i--", timeout=0.5).edit
    assert edit.text.strip() == "for (long i = 0; i < t; i++) printed++;"


def test_a_missing_statement_is_put_beside_the_suspect(tmp_path, monkeypatch):
    path = edited("stacks.c", tmp_path, "    height[r][c] = level;\n", "")
    only_near(monkeypatch, search, line_of(path, "return height"), 100, "height[r][c] =")
    blame = confirmed(path, "return height")
    assert blame.is_missing
    assert blame.edit.text == "    height[r][c] = level;\n    return height[nr][nc] >= 4;"


def test_a_statement_that_has_to_be_moved_is_only_likely(tmp_path):
    path = edited(
        *("stacks.c", tmp_path, "for (int i = 0;", "int left = height[r][c];\nfor (int i = 0;"),
        *("    height[r][c] = level;\n", "    left--;\n    height[r][c] = left;\n"),
    )
    blame = confirmed(path, "left--")
    assert (blame.line, blame.edit) == (line_of(path, "left--"), None)


def test_an_edit_that_needs_its_own_compile_gets_one(tmp_path, monkeypatch):
    path = edited(
        *("stacks.c", tmp_path, "colour[nr][nc] == 1", "colour[nr][nc] == RED"),
        *("int n, k,", "#define RED 0\nint unused[RED + 1];\nint n, k,"),
    )
    only_near(monkeypatch, search, line_of(path, "#define"), 5)
    assert confirmed(path, "#define").edit == Edit(3, "#define RED 1")


def test_a_rare_name_from_the_header_of_everything_is_found(tmp_path, monkeypatch):
    """The real header takes seconds to read, so a short one stands in for it."""
    (header := tmp_path / "headers" / "bits" / "stdc++.h").parent.mkdir(parents=True)
    header.write_text("#include <cstdio>\n#include <deque>\nstruct rare {};\n")
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", str(tmp_path / "headers"))
    path = edited(
        *("snake.cpp", tmp_path, "<deque>", "<bits/stdc++.h>", "c > n", "c >= n"),
        *("int main() {", "int main() {\n    rare unused;"),
    )
    assert "c > n" in confirmed(path, "c >= n").edit.text


def test_stopping_ends_the_search_and_its_processes(tmp_path, monkeypatch):
    diagnosis = checked(edited("stacks.c", tmp_path, "c > n ||", "c >= n ||"))
    for module in (compiling, host):
        with monkeypatch.context() as patch:
            stop, trees = stop_at_process(patch, module)
            with pytest.raises(Cancelled):
                confirm(*diagnosis, stop)
        assert trees
        assert None not in [tree.process.returncode for tree in trees]
