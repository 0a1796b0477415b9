"""Fixes of several lines, the first of several faults, and edits that only mend answers."""

import pytest

from gridviz.cli.as_json.debug import debug_json
from gridviz.languages import load_solution
from gridviz.languages.editing import edit
from gridviz.languages.editing.edit import Edit
from gridviz.repair import searcher
from gridviz.repair.fix import Doubt
from gridviz.view.report import report_view
from tests.align.test_pairing import seating
from tests.align.test_undeclared import written
from tests.support.confirming import confirmed, line_of
from tests.support.investigating import comparing, debugging
from tests.support.paths import EXAMPLES, PROGRAMS
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("ample_budget", "short_cases", "fewer_cases")

TAIL_KEPT = "board[tr][tc] = 0", "board[tr][tc] = 1"


def settled(path, text=None):
    with debugging("snake", path, text) as found:
        return found.advance()


def test_the_same_slip_in_two_places_is_one_fix(tmp_path):
    path = edited("snake_deque.py", tmp_path, "r >= n or c >= n", "r > n or c > n")
    [only] = confirmed(path, "r > n").fix.edits
    assert only.text.strip() == "if r < 0 or c < 0 or r >= n or c >= n:"


def test_two_faults_are_mended_one_after_the_other(tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.repair.tuning.BUDGET.work", 2000)
    path = edited("snake_deque.py", tmp_path, *TAIL_KEPT, "(d + 3) % 4", "(d + 2) % 4")
    report = settled(path)
    lines = {line_of(path, "board[tr][tc]"), line_of(path, "(d + 2)")}
    assert (report.fix.is_whole, {each.line for each in report.fix.edits}) == (True, lines)
    assert report_view(report).diagnosis.cause.startswith("Confirmed cause, lines ")


def test_the_first_fault_is_named_when_the_other_has_no_edit(tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.repair.tuning.BUDGET.work", 1500)
    hopeless = "print(t)", "print(t if n < 9 else 777 * t)"
    path = edited("snake_deque.py", tmp_path, "c >= n", "c >= n - 1", *hopeless)
    report = settled(path, "4\n0\n1\n9 D\n")
    cause = debug_json(report)["cause"]
    assert (cause["line"], cause["more_remain"]) == (line_of(path, "c >= n"), True)
    assert (cause["confirmed"], cause["edit"]) == (False, None)
    conclusion = report_view(report).diagnosis.conclusion
    assert conclusion.startswith("First fault, line") and "other cases still fail" in conclusion


def test_seating_the_class_upside_down_is_no_fix(monkeypatch):
    every = searcher.candidates

    def upside_down(*arguments):
        return (each for each in every(*arguments) if "empty >= best_empty" in each.edits[0].text)

    monkeypatch.setattr(searcher, "candidates", upside_down)
    with seating() as found:
        report = found.advance()
    assert (report.cause, report.doubt) == (None, Doubt.WRONG_BOARDS)


def test_no_edit_is_confirmed_by_inputs_that_all_have_one_answer(tmp_path):
    right = "n = int(input())\nfound = 0\nfor i in range(n):\n    found += i > 900\nprint(found)\n"
    paths = written(tmp_path, mine_py=right.replace("900", "5"), friend_py=right, a_in="5\n")
    with comparing(*paths[:2], paths[2:]) as found:
        report = found.advance()
    assert (report.is_wrong, report.cause, report.doubt) == (True, None, Doubt.ONE_ANSWER)


def test_the_example_gets_its_missing_statement():
    [only] = settled(EXAMPLES / "wrong_snake.py").fix.edits
    assert "apples.discard((r, c))" in only.text


def test_edits_of_an_edited_copy_are_told_by_the_lines_of_the_original():
    solution = load_solution(str(PROGRAMS / "snake_deque.py"))
    first, then = [Edit(5, "a\nb")], [Edit(6, "c"), Edit(9, "d")]
    both = edit.composed(solution, first, then)
    assert both == (Edit(5, "a\nc"), Edit(8, "d"))
    assert edit.edited(solution, both) == edit.edited(edit.edited(solution, first), then)
