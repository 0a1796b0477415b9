"""What `check` and `debug` put on a terminal."""

import pytest

from tests.support.commands import HASTY
from tests.support.paths import PROGRAMS
from tests.support.pty import Terminal
from tests.support.solutions import edited


@pytest.mark.parametrize("command", [("check", "--cases", "0"), ("debug",)])
def test_a_warning_is_shown_once(command, tmp_path):
    chatty = edited("snake_deque.py", tmp_path, "print(t)", "print(0); print(t)")
    with Terminal(
        command[0], "snake", str(chatty), *command[1:], size=(200, 60), command=HASTY
    ) as terminal:
        terminal.wait_for("print(0); print(t)")
        assert terminal.text.count("prints more than its answer") == 1


def test_debug_names_the_case_in_its_title(tmp_path):
    cases = tmp_path / "two.txt"
    cases.write_text("2 0 1 1 L\n5 0 1 9 D\n")
    solution = str(PROGRAMS / "snake_deque.py")
    with Terminal(
        "debug", "snake", solution, str(cases), "--case", "2", size=(200, 40), command=HASTY
    ) as terminal:
        terminal.wait_for("which is right")
        assert "two.txt, case 2" in terminal.text
