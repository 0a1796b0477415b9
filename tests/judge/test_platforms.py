"""What differs on a Mac or on Windows. Where that cannot be had, a stand-in shows the same."""

import shutil
import signal
import struct
import sys

import pytest

from gridviz.judge.outcome import Exit, read_outcome
from gridviz.judge.program import Program, Solution
from tests.support.commands import check
from tests.support.paths import CASES

PLATFORMS = CASES / "platforms"
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="no compiler")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")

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


def mach_o(stack_mib):
    """A Mac's executable with two load commands: LC_UUID, and LC_MAIN with its stack."""
    commands = struct.pack("<II16x", 0x1B, 24) + struct.pack(
        "<IIQQ", 0x80000028, 24, 0, stack_mib << 20
    )
    return struct.pack("<8I", 0xFEEDFACF, 0x100000C, 0, 2, 2, len(commands), 0, 0) + commands


@posix_only
@pytest.mark.parametrize(
    ("linked", "held", "overflows"), [(256, 257, True), (256, 65, False), (0, 65, True)]
)
def test_an_overflow_is_told_by_the_linked_stack(linked, held, overflows, tmp_path, monkeypatch):
    monkeypatch.setattr("resource.getrlimit", lambda _: (8 << 20, 64 << 20))
    (binary := tmp_path / "a").write_bytes(mach_o(linked))
    program = Program(Solution(tmp_path / "a.cpp", ""), (str(binary),), 1)
    error = read_outcome(program, tmp_path, Exit(-signal.SIGSEGV, None, 0, held << 20)).error
    assert error == ("Stack overflow" if overflows else signal.strsignal(signal.SIGSEGV))
