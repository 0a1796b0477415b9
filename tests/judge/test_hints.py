"""A failure that lies in how a program reads or prints is named for what it is."""

import pytest

from tests.support.commands import check, run
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("few_cases", "no_shrinking")

FIRST = "n = int(input())"


@pytest.mark.parametrize(
    ("edits", "hint"),
    [
        ((FIRST, "n = int(input('N:'))", "print(t)", "print(t + 1)"), "prompt"),
        (("print(t)", "print(f'#1 {t}')"), "text-with-answer"),
        (("print(t)", "print(t, __import__('time').time(), sep='\\n')"), "answer-not-last"),
        ((FIRST, f"input(); {FIRST}", "print(t)", "print('#1', t)"), "count-of-cases"),
        ((FIRST, f"raise SystemExit; {FIRST}"), "no-input-read"),
        (("print(t)", "def f(): f()\nf()"), "stack-overflow"),
        (("print(t)", "print(t, file=__import__('sys').stderr)"), "answer-on-stderr"),
        (("print(t)", "print('done', file=__import__('sys').stderr)"), None),
        (("print(t)", "pass"), None),
        (("print(t)", "print(2)"), None),
        (("print(t)", "print(t + 1)"), None),
        (("print(t)", "print(t / 2)"), None),
    ],
)
def test_the_cause_is_named_only_when_it_is_the_cause(edits, hint, tmp_path):
    found = check("snake", edited("snake_deque.py", tmp_path, *edits), "--cases", 0)
    assert found["verdict"] != "passed"
    assert found["hint"] == hint
    assert "reads-file" not in found["warnings"]


def test_the_report_shows_the_cause_with_its_line(tmp_path):
    prompts = edited(
        "snake_deque.py", tmp_path, FIRST, "n = int(input('N:'))", "print(t)", "print(t + 1)"
    )
    report = run("check", "snake", prompts, "--cases", 0).stdout
    assert "The prompt in input() is printed" in report
    assert "line 5  n = int(input('N:'))" in report


def test_a_pasted_input_is_shown_with_its_line(tmp_path):
    paste = "import io, sys; sys.stdin = io.StringIO('2\\n0\\n1\\n1 D')"
    pasted = edited("snake_deque.py", tmp_path, FIRST, f"{paste}\n{FIRST}")
    report = run("check", "snake", pasted, "--cases", 0).stdout
    assert "pasted text" in report
    assert "line 5  import io" in report


def test_text_beside_the_answer_is_named_and_no_replay_is_offered(tmp_path):
    chatty = edited("snake_deque.py", tmp_path, "print(t)", "print('time', t)")
    report = " ".join(run("check", "snake", chatty, "--cases", 0).stdout.split())
    assert "Debugging prints" in report
    assert "Replay it" not in report


def test_one_answer_for_every_input_is_no_sign_that_none_is_read(tmp_path):
    (tmp_path / "a.py").write_text("import sys\nprint(len(sys.stdin.read()) * 0 - 1)")
    found = check("snake", tmp_path / "a.py", "--cases", 0)
    assert (found["verdict"], found["hint"]) == ("wrong-answer", None)
