"""`--install-completion`, in a home folder of its own."""

import os
import subprocess
import sys
import sysconfig

import pytest

from tests.support.commands import run, spawn


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("policy", ["Restricted", "RemoteSigned"])
def test_powershell_keeps_its_execution_policy(policy, encoding, tmp_path, monkeypatch):
    profile, asked = tmp_path / "프로필.ps1", []
    profile.write_text("# 내 설정", encoding=encoding)

    def powershell(command, **_):
        asked.append(" ".join(command))
        reply = str(profile) if "$profile" in asked[-1] else policy
        return subprocess.CompletedProcess(command, 0, reply.encode())

    monkeypatch.setattr("shellingham.detect_shell", lambda: ("powershell", ""))
    monkeypatch.setattr("subprocess.run", powershell)
    for _ in range(2):
        result = run("--install-completion")
        assert result.exit_code == 0
        assert ("will not load" in result.stderr) == (policy == "Restricted")
    text = profile.read_text(encoding=encoding)
    assert text.startswith("# 내 설정\n")
    assert text.count("-CommandName gridviz") == 1
    assert not any("Set-ExecutionPolicy" in command for command in asked)


@pytest.mark.skipif(sys.platform == "win32", reason="has no HOME")
def test_other_shells_are_left_to_typer(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("shellingham.detect_shell", lambda: ("bash", ""))
    assert run("--install-completion").exit_code == 0
    assert "source" in (tmp_path / ".bashrc").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="has no HOME")
def test_it_says_when_gridviz_is_off_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("shellingham.detect_shell", lambda: ("bash", ""))
    assert "PATH" not in run("--install-completion").stderr
    monkeypatch.setenv("PATH", str(tmp_path))
    assert f"Add {sysconfig.get_path('scripts')} to the PATH" in run("--install-completion").stderr


def test_a_commands_own_options_are_completed():
    words = {"COMP_WORDS": "gridviz check a.py --ti", "COMP_CWORD": "3"}
    completed = spawn(env=os.environ | words | {"_GRIDVIZ_COMPLETE": "complete_bash"})
    assert completed.stdout.split() == [b"--timeout"]
