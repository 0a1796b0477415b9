"""The real program, driven through a pseudo-terminal."""

import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tests.support.commands import GRIDVIZ
from tests.support.paths import example
from tests.support.pty import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

PAUSED = ("snake", example("s1"), "--step")


def test_step_seek_and_quit_leave_the_answer_behind():
    with Terminal(*PAUSED) as terminal:
        terminal.wait_for(" 0/37")
        terminal.send("\x1b[C" * 3 + "\x1b[D")
        terminal.wait_for(" 2/37")
        terminal.send(":30\r")
        terminal.wait_for("30/37")
        terminal.send("ㅂ")
        assert terminal.finish() == 0
        assert terminal.restored
        assert terminal.scrollback.startswith("Answer: 37. In second 37")


def test_it_plays_to_the_end_and_then_writes_nothing():
    with Terminal("stacks", example("g1"), "--speed", 1000) as terminal:
        terminal.wait_for("ended")
        while terminal.pump(0.2):
            pass
        assert "Answer: 6" in terminal.text
        terminal.send("~")
        assert terminal.pump(0.3) == 0
        assert terminal.process.poll() is None


def test_a_breakpoint_pauses_it():
    with Terminal("snake", example("s1"), "--speed", 1000, "--break", "3,4") as terminal:
        terminal.wait_for("11/37  paused")
        assert "break 3,4" in terminal.text


def test_keys_work_when_the_case_came_through_standard_input():
    with (
        Path(example("s1")).open() as case,
        Terminal("snake", "-", "--at", 5, stdin=case) as terminal,
    ):
        terminal.wait_for(" 5/37")
        terminal.send("l" * 500 + "h")
        terminal.wait_for("36/37")
        assert "standard input" in terminal.text


@pytest.mark.parametrize(("how", "code"), [("\x03", 130), (signal.SIGTERM, 143)])
def test_the_terminal_is_restored_after_a_signal(how, code):
    with Terminal(*PAUSED) as terminal:
        terminal.wait_for("0/37")
        terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert terminal.finish() == code
        assert terminal.restored
        assert "Answer: 37" in terminal.scrollback


def test_the_terminal_is_restored_after_an_exception():
    broken = "import gridviz.player.loop as p, gridviz.cli.app as a; p.press = None; a.main()"
    with Terminal(*PAUSED, command=[sys.executable, "-c", broken]) as terminal:
        terminal.wait_for("0/37")
        terminal.send("l")
        assert terminal.finish() == 1
        assert terminal.restored


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_ctrl_z_gives_the_terminal_back_and_fg_takes_it_again():
    with Terminal(
        command=["bash", "--norc", "--noediting", "-i"], env={"HISTFILE": ""}
    ) as terminal:
        terminal.send(shlex.join([*GRIDVIZ, *PAUSED]) + "\n")
        terminal.wait_for("0/37")
        terminal.send("\x1a")
        terminal.wait_until(lambda: b"Stopped" in terminal.output)
        assert terminal.restored
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.wait_for("0/37")
        terminal.send("l")
        terminal.wait_for("1/37")


def test_a_window_that_is_too_small_says_so_and_recovers():
    with Terminal(*PAUSED, size=(30, 8)) as terminal:
        terminal.wait_for("Too small")
        terminal.resize(100, 30)
        terminal.wait_until(lambda: "q quit" in terminal.screen.display[29])
        assert "Too small" not in terminal.text


@pytest.mark.parametrize(
    ("options", "cursor"),
    [
        ({}, "●"),
        ({"reply": "\x1b[2;17R"}, "◉"),
        ({"reply": ""}, "◉"),
        ({"env": {"PYTHONIOENCODING": "cp949"}}, "O"),
        ({"env": {"GRIDVIZ_GLYPHS": "ascii"}}, "O"),
    ],
    ids=["narrow", "wide", "silent", "cp949", "asked"],
)
def test_glyphs_suit_the_terminal(options, cursor):
    with Terminal(*PAUSED, **options) as terminal:
        terminal.wait_until(lambda: terminal.screen.display[22].startswith(f" {cursor}"))
        assert ("▄" in terminal.text) == (cursor == "●")


@pytest.mark.parametrize(
    ("env", "codes"),
    [
        ({"COLORTERM": "truecolor"}, {b"48;2;", b"48;"}),
        ({}, {b"48;5;", b"48;"}),
        ({"TERM": "xterm"}, {b"[40m"}),
        ({"NO_COLOR": "1"}, set()),
    ],
)
def test_colours_suit_the_terminal(env, codes):
    with Terminal(*PAUSED, env=env) as terminal:
        terminal.wait_for("q quit")
        assert {c for c in (b"48;2;", b"48;5;", b"48;", b"[40m") if c in terminal.output} == codes


def test_a_dumb_terminal_gets_plain_text():
    with Terminal(*PAUSED, env={"TERM": "dumb"}) as terminal:
        assert terminal.finish() == 0
        assert terminal.output.startswith(b"Step 0")
        assert b"\x1b" not in terminal.output
