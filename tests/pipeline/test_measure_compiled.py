"""The benchmark's slips in C, C++ and Java, and what it remembers."""

import pytest

from tests.support import faulty
from tests.support.compiled_slips import slips
from tests.support.paths import PROGRAMS
from tests.support.results import Results

SOURCES = {
    "cpp": """\
int dr[] = {0, 1, 0, -1}, a[9][9], n;  // 방향
void go(queue<int>& q, int r, int c) {
    cin >> n;
    while (r < 0 || c > (n)) {
        if (a[r][c] == 2)
            q.pop();
        /* 판 */ a[r][c + 1] += 2;
        r++;
    }
}
int main() {
    return 0;
}
""",
    "java": """\
class Main {
    static int[][] steps = {{0, 1}, {0, -1}};
    void go(int[][] a, int r) {
        this.r = r;
        for (int c = 0; c < 9; c++) {
            a[r][c] = 1;
            q.poll();
            a[r] = a[c].clone();
        }
        while (true) {
            q.clear();
            r++;
        }
    }
}
""",
}


@pytest.mark.parametrize(
    ("grammar", "kind", "text", "blamed"),
    [
        ("cpp", "comparison", "    while (r <= 0 || c > (n)) {", (4,)),
        ("cpp", "constant", "        /* 판 */ a[r][c + 1] += 3;", (7,)),
        ("cpp", "swapped-indices", "        /* 판 */ a[c + 1][r] += 2;", (7,)),
        ("cpp", "table-entry", "int dr[] = {0, 1, 0, 1}, a[9][9], n;  // 방향", (1,)),
        ("cpp", "dropped", "            ;", (5, 6, 7)),
        ("cpp", "ineffective", "        r + 1;", (8,)),
        ("cpp", "ineffective", "            q.empty();", (6,)),
        ("cpp", "out-of-loop", "    }\n    r++;", (8, 9)),
        ("cpp", "aliasing", "void go(queue<int>  q, int r, int c) {", (2,)),
        ("java", "comparison", "        for (int c = 0; c <= 9; c++) {", (5,)),
        ("java", "constant", "        while (false) {", (10,)),
        ("java", "swapped-indices", "            a[c][r] = 1;", (6,)),
        ("java", "table-entry", "    static int[][] steps = {{0, 1}, {0, 1}};", (2,)),
        ("java", "dropped", "", (6, 7, 8)),
        ("java", "ineffective", "        r = r;", (4,)),
        ("java", "ineffective", "            q.peek();", (7,)),
        ("java", "aliasing", "            a[r] = a[c];", (8,)),
    ],
)
def test_each_kind_of_slip_is_made(grammar, kind, text, blamed):
    made = slips(SOURCES[grammar], grammar)
    assert (kind, text, blamed) in [(slip.kind, slip.text, slip.blamed) for slip in made]


def test_an_only_assignment_and_the_exit_status_are_left_alone():
    assert not {slip.line for slip in slips(SOURCES["cpp"], "cpp")} & {3, 12}


@pytest.mark.parametrize("name", ["snake.cpp", "stacks.c", "snake.java", "stacks.java"])
def test_a_slip_changes_only_lines_that_are_blamed(name):
    path = PROGRAMS / name
    source = path.read_text(encoding="utf-8")
    made = faulty.LANGUAGES[path.suffix].slips(source)
    assert len(made) > 50
    for slip in made:
        pairs = zip(source.split("\n"), slip.applied(source).split("\n"), strict=True)
        changed = [n for n, (old, new) in enumerate(pairs, 1) if old != new]
        assert changed[0] == slip.line and set(changed) <= set(slip.blamed)


def test_making_mutants_again_runs_nothing(tmp_path, monkeypatch):
    arguments = "robot", [PROGRAMS / "robot.py"], tmp_path, 1, 1
    [fault] = faulty.mutate(*arguments)
    cases = faulty.small_cases("robot", fault.seed)
    assert faulty.verdict("robot", tmp_path / fault.program, cases, 1) == "fails"
    monkeypatch.delattr(faulty, "verdict")
    assert faulty.mutate(*arguments) == [fault]


def test_the_newest_result_counts(tmp_path):
    results = Results(tmp_path / "results")
    for program, row in [("a", 1), ("b", 2), ("a", 3)]:
        results.add(program, row)
    assert results.read() == {"a": 3, "b": 2}
