"""Plans and endings, which the recorders for C and Java must treat as Python's does."""

import json
import shutil
import sys
from dataclasses import replace

import pytest

from gridviz.languages import build_folder
from gridviz.languages.c import compilers
from gridviz.languages.c.build import Native
from gridviz.languages.plan import RecordingPlan
from gridviz.processes.program import CompileError, Solution
from gridviz.processes.stopping import Cancelled, stopped_by
from gridviz.trace.level import by_passes
from gridviz.trace.recorder import Recorder, record
from tests.support.commands import run
from tests.support.confirming import stop_at_process
from tests.support.paths import PROGRAMS

PLAN = RecordingPlan(seconds=60, stall=30, moments=50_000, items=10**7, is_fine=True)
BODY = """
    for (int step = 0; step < n; step++)
        for (int cell = 0; cell < 3; cell++)
            grid[step % 3][cell] += step;
    if (n == 1) n = 7 / (n - 1 + grid[0][0]);
    while (n == 2) grid[0][0] = 1;
    if (n == 3) n = table[n - 4];
"""
SOURCES = {
    "a.c": "#include <stdio.h>\nint n, grid[3][3], table[2];"
    + f' int main() {{ scanf("%d", &n);{BODY}}}',
    "Main.java": "public class Main {\nstatic int n, grid[][] = new int[3][3], table[] = {0, 0};"
    + " public static void main(String[] a) { n = new java.util.Scanner(System.in).nextInt();"
    + f"{BODY}}}}}",
}


def last_values(recording):
    state = recording.state(len(recording) - 1)
    return {recording.facts.name_of((n,)): state.plain(v) for n, v in state.variables.items()}


def grids(recording, loop, from_start=True):
    grid = [variable.name for variable in recording.facts.variables].index("grid")
    states = map(recording.state, by_passes(recording, frozenset([loop]), from_start).moments)
    return [state.plain(state.at((grid,))) for state in states]


@pytest.mark.parametrize("name", SOURCES)
def test_plans_and_endings(name, compiled, tmp_path):
    with Recorder(compiled(name, SOURCES[name]), tmp_path) as recorder:

        def recorded(text, **changes):
            return recorder.record(text, replace(PLAN, **changes))[0]

        whole = recorded("900")
        loop = next(n for n, site in enumerate(whole.facts.sites) if site.kind == "loop")
        rows = [[sum(range(row, 900, 3))] * 3 for row in range(3)]
        assert grids(whole, loop)[-1] == rows and whole.counts[loop] == 900

        coarse = recorded("900", is_fine=False, steps=[loop], starts=[loop + 1])
        thin = recorded("900", steps=[loop], gap=(2, 897))
        assert grids(coarse, loop) == grids(thin, loop) == grids(whole, loop)
        assert thin.counts == whole.counts and len(coarse) < len(thin) < len(whole) / 4
        late = recorded("900", steps=[loop], after=890)
        assert grids(late, loop, from_start=False) == grids(whole, loop)[890:]
        counted = recorded("900", moments=10, ticks=10**6)
        assert (len(counted), counted.counts) == (10, whole.counts)

        crash = recorded("1")
        assert (crash.ending.how, crash.ending.line, crash.ending.is_whole) == ("crash", 6, True)
        assert grids(crash, loop)[-1] == [[0] * 3] * 3
        assert recorded("2", moments=500).ending[:2] == ("size", 7)
        assert recorded("2", is_fine=False, steps=[loop], stall=0.2).ending[:2] == ("time", 7)

        outside = recorded("3")
        if name == "a.c":
            assert [bad[2:] for bad in outside.bad_indices] == [(-1, 2)]
        else:
            assert outside.ending.line == 8 and "-1" in outside.ending.error


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_run_shows_the_whole_board_of_an_oversized_array(tmp_path):
    (tmp_path / "case").write_text("3\n0\n1\n9 L\n")
    result = run("run", PROGRAMS / "snake.cpp", tmp_path / "case", "--json")
    frames = [json.loads(line) for line in result.stdout.splitlines()]
    assert frames[1]["grids"]["board"] == [[0] * 4, [0, 0, 2, 0], [0] * 4, [0] * 4]
    assert [frame["output"] for frame in frames] == [None, None, None, "3\n"]


@pytest.mark.parametrize(
    ("name", "start", "line"),
    [
        ("a.cpp", "struct Odd { int *operator&() = delete; };", "Odd odd;"),
        # The compiler puts this error in a macro of the recorder's, and only notes the line.
        ("a.c", "struct P { int x; }; static const struct P p = {1};", "if ((1 ? p : p).x) {}"),
    ],
)
def test_a_line_that_will_not_compile_with_hooks_costs_only_its_own_values(
    name, start, line, compiled, tmp_path
):
    source = f"{start}\nint grid[2][2];\nint main() {{\n{line}\ngrid[1][1] = 4;\n}}"
    recording, exit = record(compiled(name, source), "", PLAN, tmp_path)
    assert recording, exit.error
    held = last_values(recording)
    assert held["grid"] == [[0, 0], [0, 4]] and "odd" not in held


def test_stopping_ends_a_compile(compiled, tmp_path, monkeypatch):
    program = compiled("a.c", SOURCES["a.c"])
    stop, trees = stop_at_process(monkeypatch, build_folder)
    with stopped_by(stop, tmp_path), pytest.raises(Cancelled):
        record(program, "5", PLAN, tmp_path)
    assert trees and None not in [tree.process.returncode for tree in trees]
    assert not list(tmp_path.rglob("recorded.exe"))


def test_mingw_is_given_a_temporary_folder_that_it_can_name(tmp_path, monkeypatch):
    (own := tmp_path / "임시").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(own))
    monkeypatch.setattr(compilers, "WINDOWS", True)
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    telling = sys.executable, "-c", "import os, sys; sys.exit(os.path.abspath(os.environ['TMP']))"
    compiler, solution = compilers.Compiler(telling, compilers.C), Solution(own / "a.c", "")
    program = Native(solution, (), 1, compiler=compiler, sources=(), options=())
    with pytest.raises(CompileError) as said:
        program.compile_copy(build_folder.BuildFolder(own, lambda: False), [])
    assert str(tmp_path) in str(said.value) and own.name not in str(said.value)


OBJECTS = """#include <deque>
#include <vector>
struct 판 {
    std::vector<std::vector<int>> 칸;
    std::deque<std::pair<int, int>> trail;
    판(int value) : 칸(3, std::vector<int>(3, value)) {}
};
int main() {
    판 seen(0), 거리(-1);
    for (int t = 0; t < 3; t++) seen.칸[t][t] = 1, 거리.칸[t][t] = t, seen.trail.push_back({t, t});
}
"""


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_two_objects_of_a_class_are_two_grids_under_their_own_names(tmp_path):
    (path := tmp_path / "a.cpp").write_text(OBJECTS, encoding="utf-8")
    text = run("run", path, "--plain").stdout
    assert "거리.칸[1][1] = 1; seen.칸[1][1] = 1" in text and "seen.trail length 3" in text
    last = json.loads(run("run", path, "--show", "거리", "--json").stdout.splitlines()[-1])
    assert last["grids"] == {"거리.칸": [[0, -1, -1], [-1, 1, -1], [-1, -1, 2]]}


@pytest.mark.parametrize(
    ("name", "kind", "value", "shown"),
    [
        ("a.c", "typedef unsigned long long T;", "~0ULL", 2**64 - 1),
        ("a.cpp", "typedef unsigned long long T;", "1ULL << 63", 2**63),
        ("a.cpp", "typedef long long T;", "1ULL << 63", -(2**63)),
        ("a.cpp", "enum T : unsigned char { WALL = 200 };", "WALL", 200),
    ],
)
def test_a_number_with_its_top_bit_set_has_its_value(name, kind, value, shown, compiled, tmp_path):
    source = f"{kind}\nT grid[2][2], one;\nint main() {{\ngrid[1][1] = one = {value};\n}}"
    held = last_values(record(compiled(name, source), "", PLAN, tmp_path)[0])
    assert (held["grid"], held["one"]) == ([[0, 0], [0, shown]], shown)


@pytest.mark.skipif(sys.platform == "win32", reason="a stand-in for Windows")
def test_the_recorder_needs_no_posix_header_on_windows(compiled, tmp_path):
    """LLVM's clang for Windows has only Visual Studio's headers."""
    (tmp_path / "sys").mkdir()
    for header in ("sys/time.h", "unistd.h"):
        (tmp_path / header).write_text("#error file not found")
    program = compiled("a.c", SOURCES["a.c"])
    command = (*program.compiler.command, "-D_WIN32", f"-I{tmp_path}")
    program = replace(program, compiler=replace(program.compiler, command=command))
    with Recorder(program, tmp_path) as recorder:
        recording, exit = recorder.record("4", PLAN)
        assert recording, exit.error
        assert last_values(recording)["grid"] == [[3] * 3, [1] * 3, [2] * 3]
        endless, _ = recorder.record("2", replace(PLAN, is_fine=False, steps=[], stall=0.2))
    assert endless.ending[:2] == ("time", 7)
