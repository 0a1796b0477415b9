"""Saving a file runs it again."""

import sys
from itertools import count

import pytest

from gridviz.languages import load_solution
from gridviz.player.saves import Saves
from tests.support.commands import HASTY
from tests.support.paths import EXAMPLES
from tests.support.pty import Terminal
from tests.support.solutions import edited

on_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A file whose watcher's clock goes a second on at each look."""
    monkeypatch.setattr("gridviz.player.saves.monotonic", count().__next__)
    (tmp_path / "a.py").write_text("print(1)")
    return tmp_path / "a.py"


def looks(saves):
    return [saves.has_changed(), saves.has_changed()]


def save_by_renaming(path, text):
    path.with_name("new").write_text(text, encoding="utf-8")
    path.with_name("new").replace(path)


def test_a_change_counts_once_it_has_settled_and_until_it_is_run(path):
    saves = Saves(load_solution(str(path)))
    assert looks(saves) == [False, False]
    save_by_renaming(path, "print(2)")
    assert looks(saves) == [False, True]
    saves.catch_up()
    assert looks(saves) == [False, False]


def test_a_save_that_is_under_way_or_changes_nothing_does_not_count(path):
    saves = Saves(load_solution(str(path)))
    for stage in (path.unlink, path.touch, lambda: path.write_text("print(1)")):
        stage()
        assert looks(saves) == [False, False]
    for text in ("pr", "print", "print(22)"):
        path.write_text(text)
        assert not saves.has_changed()
    assert saves.has_changed()


def test_a_save_during_the_first_run_is_not_missed(path):
    solution = load_solution(str(path))
    path.write_text("print(2)")
    assert looks(Saves(solution)) == [False, True]


def test_the_prose_of_a_write_up_is_no_change(path):
    path = path.with_suffix(".md")
    path.write_text("```py\nprint(1)\n```")
    saves = Saves(load_solution(str(path)))
    path.write_text("```py\nprint(1)\n```\nThat is all.")
    assert looks(saves) == [False, False]


@on_a_terminal
def test_run_keeps_its_step_through_an_error_and_an_edit(tmp_path):
    path, source = tmp_path / "maze.py", (EXAMPLES / "maze.py").read_text(encoding="utf-8")
    path.write_text(source)
    with Terminal("run", path, EXAMPLES / "maze.in", "--at", 17, size=(100, 40)) as terminal:
        terminal.wait_for("17/")
        save_by_renaming(path, source + "def")
        terminal.wait_for("SyntaxError")
        save_by_renaming(path, source.replace("queue", "waiting"))
        terminal.wait_for("while waiting")
        terminal.wait_for("17/")
        terminal.send("q")
        assert terminal.finish() == 0
        assert terminal.restored


@on_a_terminal
def test_debug_ends_when_the_saved_file_passes(tmp_path):
    path = edited("snake_deque.py", tmp_path, "print(t)", "print(t - 1)")
    with Terminal("debug", path, "--seed", 1, command=HASTY) as terminal:
        terminal.wait_for("The rules")
        edited("snake_deque.py", tmp_path)
        assert terminal.finish() == 0
        assert "Passed" in terminal.scrollback
