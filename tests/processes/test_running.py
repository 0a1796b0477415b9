"""Programs are run as they are: any language, any style, any way of going wrong."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from gridviz import games
from tests.support.commands import GRIDVIZ, check, run
from tests.support.paths import PROGRAMS
from tests.support.problems import snake_with
from tests.support.solutions import edited, line_of

TOOLS = {"c": "gcc", "cpp": "g++", "java": "javac", "js": "node", "py": sys.executable}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")


@pytest.fixture(autouse=True)
def smaller_flood(monkeypatch):
    monkeypatch.setattr("gridviz.processes.watchdog.FLOOD_MIB", 64)


def quick(path, *options):
    if not shutil.which(TOOLS[path.suffix[1:]]):
        pytest.skip("no compiler")
    game = "snake" if path.name.startswith("snake") else "stacks"
    return check(game, path, "--cases", 5, *options)


def script(folder, source):
    (folder / "snake.py").write_text(source, encoding="utf-8")
    return folder / "snake.py"


@pytest.mark.parametrize(
    "path", sorted([*PROGRAMS.glob("snake*"), *PROGRAMS.glob("stacks*")]), ids=lambda p: p.name
)
def test_a_correct_program_passes_with_no_warning(path, request):
    if path.suffix == ".js":  # Node starts anew for each case.
        request.getfixturevalue("few_cases")
    elif path.name not in ("snake.cpp", "snake.java", "snake_recursive.py", "stacks_grid.py"):
        request.getfixturevalue("short_cases")
    found = quick(path)
    assert (found["verdict"], found["input"], found["warnings"]) == ("passed", None, [])


@pytest.mark.usefixtures("few_cases", "no_sanitizers")
@pytest.mark.parametrize(
    ("program", "old", "new"),
    [
        ("snake_deque.py", "n = int", "import sys; sys.stdin = open('input.txt')\nn = int"),
        ("snake_deque.py", "n = int", "import sys; sys.stdin = open(STALE)\nn = int"),
        (
            "snake_legs.py",
            "sys.stdin.read()",
            "__import__('pathlib').Path(__file__).with_name('input.txt').read_text()",
        ),
        ("snake.cpp", "int n, count", 'freopen(STALE, "r", stdin); int n, count'),
        ("snake.java", "System.in", "new FileInputStream(new File(STALE))"),
        ("snake.js", '"/dev/stdin"', '__dirname + "/input.txt"'),
    ],
)
def test_a_left_over_file_is_given_the_case(program, old, new, tmp_path, monkeypatch):
    stale = tmp_path / "input.txt"
    stale.write_text("2 0 1 1 L")
    monkeypatch.chdir(tmp_path)
    found = quick(
        edited(program, tmp_path, old, new.replace("STALE", f'"{stale.as_posix()}"')), "--cases", 0
    )
    assert (found["verdict"], found["warnings"]) == ("rejected", ["reads-file"])
    assert found["line"] == line_of(tmp_path / program, "input.txt")
    assert sorted(os.listdir(tmp_path)) == ["input.txt", program]
    assert stale.read_text() == "2 0 1 1 L"


@pytest.mark.usefixtures("few_cases")
def test_an_output_file_is_judged_and_the_users_own_is_left_alone(tmp_path):
    precious = tmp_path / "output.txt"
    precious.write_text("mine")
    new = f"open({str(precious)!r}, 'w').write(str(t))"
    found = quick(edited("snake_deque.py", tmp_path, "print(t)", new))
    assert (found["verdict"], precious.read_text()) == ("rejected", "mine")
    assert found["warnings"] == ["writes-file"]
    assert found["line"] == line_of(tmp_path / "snake_deque.py", "output.txt")


FLOOD = "    t += 1; print(('x' * 99 + '\\n') * 50)"


@pytest.fixture
def one_long_case(monkeypatch):
    """The built-in case of snake that lasts 10,000 seconds, with no shrinking of it."""
    problem = games.find("snake").problem
    long = [
        case for case in problem.built_in_inputs() if problem.expected_of(case).answer == 10000
    ][:1]
    alone = snake_with(*long, cuts=lambda case: ())
    monkeypatch.setattr("gridviz.games.snake.cases.PROBLEM", alone)


@pytest.mark.usefixtures("one_long_case")
def test_a_flood_of_prints_does_not_stop_the_answers_from_being_judged(tmp_path):
    found = quick(edited("snake_deque.py", tmp_path, "    t += 1", FLOOD))
    assert (found["verdict"], found["warnings"], found["cases"]) == (
        "rejected",
        ["debug-output"],
        6,
    )


@pytest.mark.usefixtures("one_long_case")
def test_a_flood_of_prints_hides_no_wrong_answer(tmp_path):
    edits = ("    t += 1", FLOOD, "print(t)", "print(min(t, 9999))")
    found = quick(edited("snake_deque.py", tmp_path, *edits))
    assert (found["verdict"], found["expected"], found["actual"]) == ("wrong-answer", 10000, 9999)


@pytest.mark.usefixtures("one_long_case")
def test_a_long_case_that_prints_and_never_ends_is_no_pass(tmp_path):
    endless = "while t == 10000: print('x' * 100_000, t, sep='\\n')\nprint(t)"
    found = quick(edited("snake_deque.py", tmp_path, "print(t)", endless))
    assert (found["verdict"], found["hint"]) == ("output-limit", "unfinished-prints")


@pytest.mark.usefixtures("few_cases")
def test_nothing_leaks_from_case_to_case(tmp_path):
    leak = (
        "import collections, os\nassert not hasattr(collections, 'seen')\ncollections.seen = 1\n"
        "os.mkdir('seen')\nprint(t)"
    )
    assert quick(edited("snake_deque.py", tmp_path, "print(t)", leak))["verdict"] == "passed"


@pytest.mark.usefixtures("few_cases")
def test_a_cp949_source_a_local_module_a_thread_and_exit_all_work(tmp_path):
    shutil.copy(PROGRAMS / "snake_deque.py", tmp_path / "solver.py")
    source = (
        "# 뱀\r\nimport sys, threading\r\ndef main():\r\n    import solver\r\n"
        "threading.Thread(target=main).start()\r\nsys.exit()\r\n"
    )
    (tmp_path / "snake.py").write_bytes(source.encode("cp949"))
    found = quick(tmp_path / "snake.py")
    assert (found["verdict"], found["warnings"]) == ("rejected", ["sibling-files"])
    assert sorted(os.listdir(tmp_path)) == ["snake.py", "solver.py"]


@pytest.mark.usefixtures("few_cases", "no_shrinking")
@pytest.mark.parametrize(
    ("program", "old", "new", "error"),
    [
        ("snake_objects.py", "self.quarters % 4", "self.quarters", "IndexError"),
        ("snake.java", "(dir + turns[t]) % 4", "new int[] {0, 1}[dir + turns[t]]", "OutOfBounds"),
        ("snake.js", "body.unshift([r, c])", "body.nothing.length", "TypeError"),
        ("snake.cpp", "t++;", "t++, n += n / (t - 2) / 999;", "division by zero"),
    ],
)
def test_a_crash_shows_its_error_and_line(program, old, new, error, tmp_path):
    path = edited(program, tmp_path, old, new)
    found = quick(path)
    assert found["verdict"] == "runtime-error"
    assert error in found["error"]
    assert new in path.read_text().splitlines()[found["line"] - 1]


@pytest.mark.usefixtures("few_cases", "no_sanitizers")
@pytest.mark.parametrize("suffix", ["py", "cpp", "java", "js"])
def test_a_compile_error_names_the_users_file(suffix, tmp_path):
    name = f"snake_mine.{suffix}"
    path = tmp_path / name
    path.write_text("\n)))\n")
    found = quick(path)
    assert (found["verdict"], found["cases"]) == ("compile-error", 0)
    assert f"{name}:" in found["error"]


@pytest.mark.usefixtures("few_cases")
@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("while True: pass", "time-limit"),
        ("while True: print('x' * 100_000)", "output-limit"),
        ("print(len(bytearray(3 << 30)))", "memory-limit"),
        ("raise SystemExit(3)", "runtime-error"),
        ("pass", "wrong-answer"),
    ],
)
def test_each_limit_has_its_verdict(source, verdict, tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.processes.watchdog.NEARLY_ALL_MEMORY", 60 << 20)
    timeout = 0.3 if verdict == "time-limit" else 30
    found = quick(script(tmp_path, source), "--timeout", timeout, "--cases", 0)
    assert (found["verdict"], found["input"]) == (verdict, "2\n0\n1\n1 L\n")


def family(folder):
    """A program whose child outlives it unless killed, and the folder of their process ids."""
    (folder / "pids").mkdir()
    (folder / "program").mkdir()  # In its own folder, it could leave no trace.
    return script(
        folder / "program",
        "import os, time\nos.fork()\n"
        f"os.mkdir({str(folder / 'pids')!r} + '/%d' % os.getpid())\ntime.sleep(600)",
    )


def assert_all_ended(folder):
    def running():
        pids = ",".join(os.listdir(folder / "pids"))
        states = subprocess.run(["ps", "-o", "stat=", "-p", pids], capture_output=True).stdout
        return [state for state in states.split() if not state.startswith(b"Z")]

    assert os.listdir(folder / "pids")
    for _ in range(200):
        if not running():
            return
        time.sleep(0.05)
    pytest.fail(f"still running: {running()}")


@pytest.mark.usefixtures("one_long_case")
@posix_only
@pytest.mark.parametrize("options", [[], ["--command", sys.executable]])
def test_a_limit_ends_the_whole_tree(options, tmp_path):
    assert quick(family(tmp_path), "--timeout", 1, *options)["verdict"] == "time-limit"
    assert_all_ended(tmp_path)


@posix_only
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_repeated_interruptions_end_the_whole_tree_quietly(number, status, tmp_path):
    command = [*GRIDVIZ, "check", "snake", family(tmp_path), "--timeout", "30"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        while len(os.listdir(tmp_path / "pids")) < 2 and process.poll() is None:
            time.sleep(0.02)
        for _ in range(200):
            process.send_signal(number)
            time.sleep(0.002)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == status
    assert_all_ended(tmp_path)


@pytest.mark.usefixtures("few_cases")
def test_any_command_can_run_a_solution(tmp_path, monkeypatch):
    shutil.copy(PROGRAMS / "snake_legs.py", tmp_path / "my snake.txt")
    monkeypatch.chdir(tmp_path)
    command = f'"{sys.executable}" -S {{}}'
    assert check("snake", "my snake.txt", "--command", command, "--cases", 0)["verdict"] == "passed"


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_a_node_that_cannot_start_is_not_the_solutions_fault(monkeypatch):
    monkeypatch.setenv("NODE_OPTIONS", "--no-such-option")
    result = run("check", "snake", PROGRAMS / "snake.js")
    assert result.exit_code == 2
    assert "NODE_OPTIONS" in result.stderr


def test_a_missing_compiler_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = run("check", "snake", PROGRAMS / "snake.cpp")
    assert result.exit_code == 2
    assert "g++" in result.stderr
