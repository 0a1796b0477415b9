"""Bugs that leave the answers right are found. Set CXX to try another compiler."""

import re
import shutil

import pytest

from gridviz import games
from gridviz.core.language import speaking
from gridviz.judge.languages import Toolchain, flags, load_solution, prepare
from gridviz.judge.languages.reports import undefined_behaviour
from gridviz.judge.problems import pose
from gridviz.judge.runner import Runner
from gridviz.judge.sanitizers import hidden_faults
from gridviz.judge.session import Session

needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="no compiler")

GAME = games.find("snake")
CASES = {case.size: case for case in GAME.exam.built_in() if case.size in (2, 100)}.values()
SOURCE = """#include <cstdio>
%s
int board[100][100];
int main() {
    int n; scanf("%%d", &n);
    %s
    printf("%%d", n);
}
"""


def faults(statements, folder):
    (folder / "a.cpp").write_text(
        SOURCE % ("#include <vector>" * ("std::" in statements), statements)
    )
    program = prepare(load_solution(str(folder / "a.cpp")), Toolchain(), folder)
    with Runner(program, folder) as runner:
        session = Session(GAME, runner, 20, lambda *_: None)
        list(session.attempt(pose(GAME, case) for case in CASES))
        return [(fault.id, fault.line) for fault in hidden_faults(session)]


@needs_cpp
@pytest.mark.parametrize(
    ("statements", "kind"),
    [
        ("board[1][n] = 1;", "undefined-behaviour"),
        ("std::vector<int> v; v.reserve(200); v[n] = 1;", "undefined-behaviour"),
        ("int sum; for (int i = 0; i < n; i++) sum += board[0][i] + 1; n = sum;", "uninitialised"),
        ('int d; if (n > 50) scanf("%d", &d); n += board[0][d];', "uninitialised"),
    ],
)
def test_a_hidden_fault_is_found_with_its_line(statements, kind, tmp_path):
    assert faults(statements, tmp_path) == [(kind, 6)]


@needs_cpp
def test_an_ordinary_program_raises_no_alarm(tmp_path):
    statements = """int d; if (n > 1) d = n / 2; else if (n == 1) d = board[0][0]; n = d;
        std::fill(&board[0][0], &board[99][100], 1);
        std::fill(board[0], board[100], 1);
        std::fill(&board[0][0], &board[100][0], 1);"""
    assert faults(statements, tmp_path) == []


@needs_cpp
def test_bounds_are_checked_without_a_sanitizer_library(tmp_path, monkeypatch):
    monkeypatch.setattr(flags, "SANITIZERS", ("-lno-such-library",))
    assert faults("board[1][n] = 1;", tmp_path) == [("undefined-behaviour", 6)]


@pytest.mark.parametrize(
    ("report", "english"),
    [
        ("runtime error: index 100 out of bounds for type 'int [100]'", "index 100 out of bounds"),
        (
            "runtime error: signed integer overflow: 9 * 9 cannot be represented in type 'int'",
            "overflow: 9 * 9 cannot",
        ),
        ("runtime error: division by zero", "division by zero"),
        ("runtime error: store to null pointer of type 'int'", "a null pointer"),
        ("ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1", "outside an array"),
        ("ERROR: AddressSanitizer: heap-use-after-free on address 0x1", "after it was freed"),
        ("ERROR: AddressSanitizer: SEGV on unknown address 0x1", "segmentation fault"),
        ("Assertion '!this->empty()' failed.", "an empty container"),
        ("Error: attempt to subscript container with out-of-bounds index 3,\nbut", "bounds"),
    ],
)
def test_the_usual_reports_are_told_in_both_languages(report, english):
    assert english in undefined_behaviour(report)
    with speaking("ko"):
        assert re.search("[가-힣]", undefined_behaviour(report))
