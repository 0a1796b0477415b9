"""Work bounds the search for a fix, so it comes out the same anywhere and can be taken further."""

import logging
import re
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest

from gridviz.languages import build_folder
from gridviz.languages.editing import host
from gridviz.processes.stopping import Cancelled
from gridviz.repair.tuning import BUDGET
from tests.support.confirming import checked, confirm, line_of, only_near, searches, stop_at_process
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("ample_budget", "no_sanitizers")


@pytest.fixture
def explained(caplog):
    """Returns the lines that have been logged since it was last called."""
    caplog.set_level(logging.DEBUG, "gridviz.repair")

    def lines():
        found = [
            record.getMessage() for record in caplog.records if record.name == "gridviz.repair"
        ]
        caplog.clear()
        return found

    return lines


@pytest.fixture
def hopeless(tmp_path, few_cases, monkeypatch):
    """A program with a fault that no edit fixes, and a budget for a few dozen edits."""
    monkeypatch.setattr("gridviz.repair.tuning.BUDGET.work", 25)
    return checked(edited("snake_deque.py", tmp_path, "print(", "print(0 * 0 * 0, '?', "), "print(")


def test_no_effort_tries_nothing_and_the_next_search_tries_something(hopeless, explained):
    with closing(searches(*hopeless, effort=0)) as found:
        assert next(found) == ("budget", None, [], None)
        assert explained() == [
            "budget, after 0 edits, 0 ticks and 0 compiles, which is 0 of 0 units of work"
        ]
        assert next(found) == ("budget", None, [], None)
        assert len(explained()) > 10


def test_a_further_search_goes_on_where_it_stopped_with_twice_the_work(hopeless, explained):
    with closing(searches(*hopeless)) as found:
        (*first, _), (*second, end) = ((next(found), explained())[1] for _ in range(2))
    with closing(searches(*hopeless, effort=4)) as found:
        next(found)
    assert first + second == explained()[: len(first + second)]
    assert 75 <= int(re.search(r"of (\d+) units", end)[1]) < 100


def test_the_same_edits_meet_the_same_fate_on_any_number_of_cores(hopeless, explained, monkeypatch):
    logs = []
    for count in (1, 3):
        monkeypatch.setattr("gridviz.repair.hosts.cores", lambda count=count: count)
        with closing(searches(*hopeless, effort=8)) as found:
            next(found)
        logs.append(explained())
    assert logs[0] == logs[1]
    fates = {re.sub(r".*: | \d+$", "", line) for line in logs[0][:-1]}
    assert fates >= {"fails case", "crashes on case"}


def test_the_watchdog_is_told_apart_from_the_budget(hopeless, monkeypatch):
    monkeypatch.setattr("gridviz.repair.tuning.BUDGET.watchdog", -1)
    assert confirm(*hopeless).stopped_because == "watchdog"


def test_an_edit_that_fixes_one_of_two_faults_is_only_likely(tmp_path, monkeypatch, explained):
    path = edited("stacks_grid.py", tmp_path, "c >= n", "c > n", "1001", "1000")
    (report, program), line = checked(path, "def solve"), line_of(path, "c > n")
    crashes = [trial for trial in report.result.finding.trials if trial.outcome.fault]
    result = replace(report.result, finding=replace(report.result.finding, trials=crashes[:1]))
    only_near(monkeypatch, line, 30)
    found = confirm(replace(report, result=result, trial=crashes[0]), program)
    assert (found.blame.line, found.fix, found.stopped_because) == (line, None, "exhausted")
    said = (
        rf"wrong_operator \d\.\d\d, line {line}: '.*c >= n.*': fails verification with wrong-answer"
    )
    assert any(re.fullmatch(said, each) for each in explained())


@pytest.mark.usefixtures("short_cases")
@pytest.mark.parametrize(
    ("program", "right", "wrong", "starter"),
    [
        ("stacks_grid.py", "c >= n", "c > n", host),
        ("stacks.c", "c > n ||", "c >= n ||", host),
        ("stacks.c", "c > n ||", "c >= n ||", build_folder),
    ],
)
def test_stopping_ends_the_search_and_its_processes(
    program, right, wrong, starter, tmp_path, monkeypatch
):
    found = checked(edited(program, tmp_path, right, wrong))
    stop, trees = stop_at_process(monkeypatch, starter)
    with pytest.raises(Cancelled):
        confirm(*found, stop)
    assert trees
    assert None not in [tree.process.returncode for tree in trees]


def test_no_process_waits_for_a_further_search(hopeless, monkeypatch):
    _, trees = stop_at_process(monkeypatch, host)
    with closing(searches(*hopeless, stop=Event())) as found:
        next(found)
        assert trees
        assert None not in [tree.process.returncode for tree in trees]


def test_a_fix_that_does_far_more_work_than_the_program_is_left_to_the_judge(tmp_path, monkeypatch):
    prices = BUDGET.interpreted_prices._replace(most_ticks=200_000)
    monkeypatch.setattr(BUDGET, "interpreted_prices", prices)
    path = edited("fishing.py", tmp_path, "    board = move()", "board = move()")
    line = line_of(path, "board = move()")
    only_near(monkeypatch, line, 30)
    assert confirm(*checked(path, "board = move()")).fix.edits == ((line, "    board = move()"),)
