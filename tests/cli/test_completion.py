"""`--install-completion`, in a home folder of its own."""

import os
import sys

import pytest

from tests.support.commands import run, spawn


@pytest.mark.skipif(sys.platform == "win32", reason="has no HOME")
def test_completion_is_installed_in_the_shells_own_file(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("shellingham.detect_shell", lambda: ("bash", ""))
    assert run("--install-completion").exit_code == 0
    assert "source" in (tmp_path / ".bashrc").read_text()


def test_a_commands_own_options_are_completed():
    words = {"COMP_WORDS": "gridviz check a.py --ti", "COMP_CWORD": "3"}
    completed = spawn(env=os.environ | words | {"_GRIDVIZ_COMPLETE": "complete_bash"})
    assert completed.stdout.split() == [b"--timeout"]
