"""What differs on a Mac or on Windows. Where that cannot be had, a stand-in shows the same."""

import json
import os
import shutil
import signal
import struct
import sys

import pytest

from gridviz.processes.outcome import Exit, read_outcome
from gridviz.processes.program import Program, Solution
from tests.support.commands import check, run
from tests.support.paths import CASES

PLATFORMS = CASES / "platforms"
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="no compiler")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")

pytestmark = pytest.mark.usefixtures("few_cases", "no_shrinking")


@pytest.fixture
def little_memory(monkeypatch):
    monkeypatch.setattr("gridviz.processes.watchdog.NEARLY_ALL_MEMORY", 60 << 20)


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


OLD_PYTHON = """#!{python}
import ast, os, sys
if sys.argv[1] == "-c":
    print("cpython 3 9", sys.argv[0])
elif sys.argv[2] != "compile":
    os.environ["IS_OLD"] = "1"
    os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
else:
    try:
        ast.parse(open(sys.argv[3]).read(), feature_version=(3, 9))
    except SyntaxError as error:
        sys.exit(f"a.py:{{error.lineno}}: SyntaxError: invalid syntax")
"""
NEWER_PYTHON = "Python {}.{}".format(*sys.version_info)


@pytest.fixture
def old_python(tmp_path, monkeypatch):
    """Stands in for a Mac's `python3`: it has 3.9's grammar, and finds every import."""
    (path := tmp_path / "python3").write_text(OLD_PYTHON.format(python=sys.executable))
    path.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return path


@posix_only
@pytest.mark.usefixtures("old_python")
def test_syntax_that_is_too_new_for_one_python_is_run_on_the_next():
    result = run("check", "snake", PLATFORMS / "snake_match.py", "--cases", 0)
    assert result.exit_code == 0 and "python-version" in result.stdout
    assert f"not compile on Python 3.9, so it was run on {NEWER_PYTHON}" in result.stderr


@posix_only
def test_a_syntax_error_is_the_newest_pythons_and_names_it(old_python, tmp_path):
    (path := tmp_path / "a.py").write_text("match 1:\n    case 1: pass\nreturn\n")
    error = check("snake", path)["error"]
    assert error.startswith("a.py:3:") and error.endswith(f"({NEWER_PYTHON})")
    error = check("snake", path, "--python", old_python)["error"]
    assert error.startswith("a.py:") and error.endswith("(Python 3.9)")


@posix_only
@pytest.mark.usefixtures("old_python")
@pytest.mark.parametrize(("imports", "is_old"), [("os", False), ("os, only_there", True)])
def test_an_old_python_is_used_only_for_its_packages(imports, is_old, tmp_path):
    source = f"try: import {imports}\nexcept ImportError: pass\nprint('IS_OLD' in os.environ)"
    (path := tmp_path / "a.py").write_text(source)
    assert check("snake", path, "--cases", 0)["actual"] == str(is_old)


@posix_only
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_a_temporary_folder_behind_a_link_stays_out_of_an_error(tmp_path, monkeypatch):
    (real := tmp_path / f"private{tmp_path}" / "var").mkdir(parents=True)
    (tmp_path / "var").symlink_to(real)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "var"))
    (tmp_path / "bad.js").write_text("let a = ;")
    assert check("snake", tmp_path / "bad.js")["error"].startswith("bad.js:1\n")


@posix_only
@needs_cpp
def test_the_other_checks_run_where_the_address_sanitizer_hangs(tmp_path, monkeypatch):
    monkeypatch.setenv("CXX", f"sh '{PLATFORMS / 'asan_hangs_cxx.sh'}'")
    (case := tmp_path / "case").write_text("2\n0\n1\n10000 D\n")
    program = PLATFORMS / "snake_out_of_bounds.cpp"
    result = run("check", "snake", program, case, "--cases", 0, "--json")
    found = json.loads(result.stdout)
    assert found["line"] == 13 and {"undefined-behaviour", "checks-skipped"} <= {*found["warnings"]}
    assert "the address sanitizer could not" in result.stderr


@needs_cpp
@pytest.mark.parametrize("words", ["due to", "with"])
def test_an_exception_is_named_in_the_words_of_a_macs_library(words, tmp_path):
    source = (PLATFORMS / "libcxxabi_exception.cpp").read_text().replace("due to", words)
    (path := tmp_path / "a.cpp").write_text(source)
    error = check("snake", path, "--cases", 0)["error"]
    assert error == f"terminating {words} uncaught exception of type std::out_of_range: vector"


@posix_only
@needs_cpp
@pytest.mark.parametrize(
    ("body", "error"),
    [("__builtin_abort();", "Abort"), ("volatile int n = f(); return f() + n;", "Stack overflow")],
)
def test_a_crash_keeps_its_name_when_its_line_is_found(body, error, tmp_path):
    (path := tmp_path / "a.cpp").write_text(f"\nint f() {{ {body} }}\nint main() {{ return f(); }}")
    found = check("snake", path, "--cases", 0, "--timeout", 30)
    assert found["error"].startswith(error) and found["line"] == 2
