"""Bugs that leave the answers right are found. Set CXX to try another compiler."""

import json
import os
import re
import shutil
import sys
from itertools import chain

import pytest

from gridviz import games
from gridviz.core.language import speaking
from gridviz.judge.sanitizers import inspect
from gridviz.judge.session import Session
from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.languages.c.reports import undefined_behaviour
from gridviz.processes.runner import Runner
from tests.support.commands import run
from tests.support.paths import PROGRAMS

needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="no compiler")

GAME = games.find("snake")
CASES = {
    case.size: case for case in GAME.problem.built_in_inputs() if case.size in (2, 100)
}.values()
SOURCE = """#include <cstdio>
%s
int board[100][100]; %s
int main() {
    int n; scanf("%%d", &n);
    %s
    printf("%%d", n);
}
"""


def inspected(statements, folder, functions=""):
    headers = "#include <vector>" * ("std::" in statements)
    if "cin" in statements:
        headers = "#include <bits/stdc++.h>"
    (folder / "a.cpp").write_text(SOURCE % (headers, functions, statements))
    program = prepare(load_solution(str(folder / "a.cpp")), Toolchain(), folder)
    with Runner(program, folder) as runner:
        session = Session(GAME.problem, runner, 20, lambda *_: None)
        list(session.attempt(GAME.problem.posed(case) for case in CASES))
        return inspect(session)


def faults(statements, folder):
    """With the warnings, which a compiler that has every check never gives."""
    return [(each.id, each.line) for each in chain(*inspected(statements, folder))]


@pytest.fixture
def refusing(tmp_path, monkeypatch):
    """Makes the compiler fail on any option that matches a shell's pattern."""

    def refuse(pattern):
        if sys.platform == "win32":
            pytest.skip("the stand-in is a shell script")
        test = f"for each; do case $each in {pattern}) exit 1;; esac; done"
        (path := tmp_path / "cxx").write_text(
            f'#!/bin/sh\n{test}\nexec {os.environ.get("CXX", "g++")} "$@"'
        )
        path.chmod(0o755)
        monkeypatch.setenv("CXX", str(path))

    return refuse


@needs_cpp
@pytest.mark.parametrize(
    ("statements", "kind"),
    [
        ("board[1][n] = 1;", "undefined-behaviour"),
        ("std::vector<int> v; v.reserve(200); v[n] = 1;", "undefined-behaviour"),
        (
            'fprintf(stderr, "%s:1", __FILE__); int *p = new int[50]; delete[] p; n = p[n % 50];',
            "undefined-behaviour",
        ),
        ("int sum; for (int i = 0; i < n; i++) sum += board[0][i] + 1; n = sum;", "uninitialised"),
        ('int d; if (n > 50) scanf("%d", &d); n += board[0][d];', "uninitialised"),
    ],
)
def test_a_hidden_fault_is_found_with_its_line(statements, kind, tmp_path):
    assert faults(statements, tmp_path) == [(kind, 6)]


@needs_cpp
def test_generated_inputs_are_checked_where_there_are_no_others(tmp_path):
    files = {
        "a.cpp": SOURCE % ("", "", "board[1][n] = 1;"),
        "echo.py": "print(input())",
        "generator.py": "print(100)",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    yours, reference, generator = (tmp_path / name for name in files)
    result = run("compare", yours, reference, "--generator", generator, "--cases", 3, "--json")
    assert json.loads(result.stdout)["warnings"] == ["undefined-behaviour"]


@needs_cpp
def test_an_ordinary_program_raises_no_alarm(tmp_path):
    statements = """int d; if (n > 1) d = n / 2; else if (n == 1) d = board[0][0]; n = d;
        std::fill(&board[0][0], &board[99][100], 1);
        std::fill(board[0], board[100], 1);
        std::fill(&board[0][0], &board[100][0], 1);"""
    assert faults(statements, tmp_path) == []


@needs_cpp
def test_what_works_as_meant_at_the_judge_is_no_fault(tmp_path):
    statements = """int zero = n / 999, none[zero], *leaked = new int[n];
        unsigned wraps = zero - 1u;
        enum Side { LEFT, RIGHT } side = Side(n);
        __builtin_memcpy(zero ? leaked : nullptr, none, zero);
        printf("%u %d %d %f\\n", wraps * wraps, -n << 1, side, 1.0 / zero);"""
    assert faults(statements, tmp_path) == []


@needs_cpp
def test_a_stack_that_only_the_checked_build_overflows_is_no_fault(tmp_path):
    deep = "int deep(int n) { char a[3000000]; a[n] = 0; return n ? deep(n - 1) + a[n] : 0; }"
    found, [skipped] = inspected("n += deep(n);", tmp_path, deep)
    assert (found, skipped.id) == ([], "checks-skipped")
    assert skipped.message.startswith("1 of 2 cases were not checked")


@pytest.mark.parametrize(
    ("address", "is_fault"), [("0x7ffc01000000", False), ("0x000000001000", True)]
)
def test_an_overflow_in_a_large_frame_is_no_stray_address(address, is_fault):
    report = f"==1==ERROR: AddressSanitizer: SEGV on unknown address {address} "
    assert bool(undefined_behaviour(f"{report}(pc 0x1 bp 0x2 sp 0x7ffc00000000 T0)")) == is_fault


@needs_cpp
@pytest.mark.parametrize(
    ("missing", "statements"),
    [
        ("-fsanitize=address", "std::vector<int> v; v.reserve(200); v[n] = 1;"),
        ("-fsanitize=address", "int a[3][100]; std::cin >> a[0][0] >> a[1][n];"),
        ("-fsanitize=address|-fsanitize=undefined", "std::vector<int> v(n); board[1][n] = v[0];"),
    ],
)
def test_the_other_checks_run_where_a_sanitizer_is_missing(missing, statements, refusing, tmp_path):
    refusing(missing)
    assert faults(statements, tmp_path) == [("undefined-behaviour", 6), ("checks-skipped", None)]


@needs_cpp
def test_ordinary_reading_raises_no_alarm_without_the_address_sanitizer(refusing, tmp_path):
    refusing("-fsanitize=address")
    statements = """int i = 0, a[n][n], b[2], *p = b; bool seen[2]; char rows[2][9];
        std::vector<std::string> v(n); std::map<std::string, int> m; std::string key;
        scanf("%d %d %d", &b[0], &b[i++], &p[1]);
        std::cin >> a[n - 1][n - 1] >> seen[1] >> rows[1] >> v[n - 1] >> m[key];
        n *= i;"""
    assert faults(statements, tmp_path) == [("checks-skipped", None)]


@needs_cpp
@pytest.mark.usefixtures("few_cases")
def test_the_user_is_told_when_no_check_can_be_built(refusing):
    refusing("-fsanitize=*")
    result = run("check", "snake", PROGRAMS / "snake.cpp", "--cases", 0, "--json")
    assert (result.exit_code, json.loads(result.stdout)["warnings"]) == (0, ["checks-skipped"])
    assert "not checked for undefined behaviour" in result.stderr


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
