"""A program that is right is held to the time limit on each game's slowest cases."""

import os
from dataclasses import replace
from importlib import import_module

import pytest

from gridviz import games
from gridviz.problems.cases import Expected
from gridviz.processes.allowances import Limits
from tests.support.commands import check, run
from tests.support.paths import CASES
from tests.support.problems import snake_with

SNAKE = games.find("snake")
SMALL, LARGE = SNAKE.parse("2 0 1 1 L"), SNAKE.parse("100 0 1 200 L")


@pytest.fixture(autouse=True)
def steady_machine(monkeypatch):
    monkeypatch.setattr("gridviz.judge.timing._slowness", lambda: 1)


@pytest.fixture
def timed(monkeypatch, tmp_path):
    """Checks a program that does this on the heaviest case, for which Python gets 1.1 s."""
    problem = snake_with(
        SMALL,
        limits=Limits(-0.3, 512),
        slowest=lambda: [(LARGE, Expected(100, 100))],
        cuts=lambda case: (),
    )
    monkeypatch.setattr("gridviz.games.snake.cases.PROBLEM", problem)
    monkeypatch.setattr("gridviz.judge.timing._BUSIEST", 100)

    def judge(statement, *options):
        source = f"import time\nn = int(input())\nif n == 100:\n    {statement}\nprint(n)"
        (tmp_path / "a.py").write_text(source)
        return run("check", "snake", tmp_path / "a.py", "--cases", 0, *options)

    return judge


@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize("name", ["dust", "fishing", "population", "shark"])
def test_the_stored_answers_are_those_of_the_rules(name):
    game, cases = games.find(name), import_module(f"gridviz.games.{name}.cases")
    [(case, stored)] = cases.heaviest()
    assert game.problem.is_valid(str(case))
    assert game.problem.expected_of(case)[:2] == stored[:2]


@pytest.mark.parametrize("command", ["check", "debug"])
def test_a_program_that_is_right_but_too_slow_fails(command, monkeypatch):
    cases = import_module("gridviz.games.dust.cases")
    small = [cases.room(6, 6, 3, 2, sum)]
    problem = replace(cases.PROBLEM, limits=Limits(-0.5, 512), slowest=cases.heaviest)
    problem.built_in_inputs = small.copy
    monkeypatch.setattr(cases, "PROBLEM", problem)
    monkeypatch.setattr("gridviz.languages.python.build.QUICK", 3)
    found = check("dust", CASES / "verdicts" / "dust_slow.py", command=command)
    assert (found["verdict"], found["hint"], found.get("cause")) == ("time-limit", "too-slow", None)
    assert found["input"].startswith("50 50 1000\n")


@pytest.mark.skipif(os.name != "posix", reason="only the clock is known")
def test_only_processor_time_counts(timed):
    assert timed("time.sleep(1.5)").stdout.startswith("Passed")
    report = " ".join(timed("while True: pass").stdout.split())
    assert report.startswith("Time limit exceeded")
    assert "needs over 1.1 s" in report


def test_a_run_that_the_system_stops_early_has_not_crashed(timed, monkeypatch):
    monkeypatch.setattr("gridviz.judge.timing._children_seconds", lambda: 0)
    assert timed("while True: pass").stdout.startswith("Time limit exceeded")


def test_a_slow_machine_or_a_longer_timeout_leaves_only_a_warning(timed, monkeypatch):
    past_the_limit = "while time.process_time() < 1.2: pass"
    longer = timed(past_the_limit, "--timeout", 60)
    monkeypatch.setattr("gridviz.judge.timing._slowness", lambda: 50)
    for result in (longer, timed(past_the_limit)):
        assert (result.exit_code, "Warning: slow" in result.stdout) == (0, True)


def test_the_answer_to_the_heaviest_case_is_judged_too(timed):
    assert timed("n = 99").stdout.startswith("Wrong answer")
    assert timed("print(0)").stdout.startswith("Rejected")
