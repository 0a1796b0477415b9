"""What differs on a Mac or on Windows. Where that cannot be had, a stand-in shows the same."""

import shutil
import sys

import pytest

from tests.support.commands import check
from tests.support.paths import CASES

PLATFORMS = CASES / "platforms"
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="no compiler")

pytestmark = pytest.mark.usefixtures("few_cases", "no_shrinking")


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr("gridviz.judge.watchdog.NEARLY_ALL_MEMORY", 60 << 20)


@needs_cpp
@pytest.mark.usefixtures("little_memory", "no_sanitizers")
def test_a_queue_that_grows_without_end_is_stopped():
    found = check("shark", PLATFORMS / "bfs_unmarked.cpp", "--cases", 0, "--timeout", 30)
    assert found["verdict"] == "memory-limit"


HOARD = "import time; held = b'x' * (99 << 20); time.sleep(600)"
IN_A_CHILD = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {HOARD!r}])"


@pytest.mark.usefixtures("little_memory", "one_core")
@pytest.mark.parametrize("options", [[], ["--command", f'"{sys.executable}"']])
def test_the_memory_of_a_child_that_never_ends_counts(options, tmp_path):
    """The system's own figure for a run leaves such a child out, so only watching can see it."""
    (path := tmp_path / "a.py").write_text(IN_A_CHILD)
    found = check("snake", path, "--cases", 0, "--timeout", 30, *options)
    assert found["verdict"] == "memory-limit"
