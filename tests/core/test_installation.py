"""The commands that gridviz suggests fit the way that it was installed and started."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from gridviz.core.extras import install_command
from gridviz.core.installation import gridviz_command
from gridviz.core.shell import command_line
from tests.support.paths import EXAMPLES

posix = pytest.mark.skipif(sys.platform == "win32", reason="quotes as sh does")
SCRIPT = str(Path(sysconfig.get_path("scripts"), "gridviz"))


@posix
@pytest.mark.parametrize("start", [[SCRIPT], [sys.executable, "-m", "gridviz"]])
def test_a_suggested_command_works_with_gridviz_off_the_path(start, tmp_path):
    (tmp_path / "my cases").mkdir()
    shutil.copy(EXAMPLES / "g1.txt", tmp_path / "my cases")
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": ""}, "capture_output": True}
    refusal = subprocess.run([*start, "snake", "my cases/g1.txt"], text=True, **options).stderr
    suggested = refusal.partition("Try: ")[2].strip()
    assert shlex.split(suggested) == [*start, "stacks", "my cases/g1.txt"]
    assert subprocess.run(f"{suggested} --answer", shell=True, **options).stdout == b"6\n"


@posix
@pytest.mark.parametrize(
    ("started", "path", "expected"),
    [
        ("ours/bin/gridviz", "ours/bin", "gridviz"),
        ("ours/bin/gridviz", "other/bin", "ours/bin/gridviz"),
        ("gridviz/__main__.py", "ours/bin", "gridviz"),
        ("gridviz/__main__.py", "other/bin", "ours/bin/python -m gridviz"),
    ],
)
def test_another_gridviz_on_the_path_is_not_suggested(
    started, path, expected, tmp_path, monkeypatch
):
    for name in ("ours/bin/gridviz", "ours/bin/python", "other/bin/gridviz", "other/bin/python"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [started])
    monkeypatch.setattr("sys.executable", str(tmp_path / "ours/bin/python"))
    monkeypatch.setenv("PATH", str(tmp_path / path))
    assert gridviz_command("manual") == f"{expected} manual"


def test_powershell_is_told_to_call_a_quoted_program(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    for name in ("MSYSTEM", "PROMPT"):
        monkeypatch.delenv(name, raising=False)
    assert command_line([r"C:\My Files\python", "-V"]) == r'& "C:\My Files\python" -V'
    monkeypatch.setenv("PROMPT", "$P$G")
    assert command_line([r"C:\My Files\python", "-V"]) == r'"C:\My Files\python" -V'


@posix
def test_an_extra_is_added_by_the_tool_that_installed_gridviz(tmp_path, monkeypatch):
    home, clone = tmp_path / "gridviz", tmp_path / "my clone"
    home.mkdir()
    clone.mkdir()
    monkeypatch.setattr("sys.prefix", str(home))
    monkeypatch.setattr("gridviz.core.extras.find_spec", lambda name: name)
    assert install_command("gif").endswith(" -m pip install pillow")

    monkeypatch.setattr("gridviz.core.extras.find_spec", lambda name: None)
    receipt = f"[tool]\nrequirements = [{{ name = 'gridviz', directory = '{clone}' }}]"
    (home / "uv-receipt.toml").write_text(receipt, encoding="utf-8")
    assert install_command("gif").startswith("uv pip install --python ")  # The clone is gone.
    (clone / "pyproject.toml").touch()
    words = shlex.split(install_command("gif"))
    assert (words[:3], words[-1]) == (["uv", "tool", "install"], f"{clone}[all]")

    (home / "pipx_metadata.json").touch()
    assert install_command("gif") == "pipx inject gridviz pillow"
