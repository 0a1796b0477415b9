"""`--install-completion`, in a home folder of its own."""

import os
import sys
from types import SimpleNamespace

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


def test_windows_keeps_its_execution_policy(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("gridviz.cli.usage.sys", SimpleNamespace(platform="win32", exit=sys.exit))
    result = run("--install-completion")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "--show-completion" in result.stderr
