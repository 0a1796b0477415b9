"""Cases that share a process end as they would in one of their own.

Set PYTHON to try another interpreter, and PATH for another JDK.
"""

import os
import shutil
import sys
from dataclasses import replace

import pytest

from gridviz import games
from gridviz.judge.check import check
from gridviz.judge.search import Plan
from gridviz.judge.session import Session
from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.languages.python.build import HOSTS
from gridviz.languages.tools import run_tool
from gridviz.processes.outcome import Outcome, Verdict
from gridviz.processes.runner import Runner, Terms
from gridviz.processes.warm import Trust
from tests.support.solutions import edited

SNAKE = games.find("snake")
IS_WARM = "'warm' in __import__('sys').modules['_gridviz_main'].__file__.rpartition('_')[2]"


@pytest.fixture(autouse=True)
def one_patient_worker(monkeypatch):
    """So that each case follows the last in one host, however busy the machine is."""
    monkeypatch.setattr("gridviz.processes.runner.cores", lambda: 1)
    monkeypatch.setattr("gridviz.processes.runner.HOST_STARTS", 0)
    monkeypatch.setattr("gridviz.processes.warm._MOST_SECONDS", 60)


def without_fork(path):
    (path.parent / "scratch").mkdir()
    tools = Toolchain(os.environ.get("PYTHON") if path.suffix == ".py" else None)
    program = prepare(load_solution(str(path)), tools, path.parent / "scratch")
    return replace(program, server=())


def python(source, folder):
    (folder / "a.py").write_text(source, encoding="utf-8")
    return without_fork(folder / "a.py")


def outcomes(program, folder, texts, timeout=240):
    """Each is tried warm: it is as if a start had been timed, and the first audit were past."""
    with Runner(program, folder) as runner:
        runner._trust.note_cold(Outcome(None, 0, seconds=0.1), None)
        runner._trust.note_warm()
        return [each for _, each in runner.map(texts, str, Terms(timeout))]


def assert_starts_afresh(program, folder, is_warm):
    """A second case shows what the first left behind. One that ran cold leaves nothing."""
    numbers = ["1", "2"] if is_warm else ["1"]
    ran = outcomes(program, folder, [f"{number}\n9" for number in numbers])
    found = [(each.fault, each.output.split(), each.is_warm) for each in ran]
    assert found == [(None, [number], is_warm) for number in numbers]


# Each prints its input, unless an earlier case has left something behind.
PYTHON_WARM = {
    "globals": "seen = globals().get('seen', 0) + int(input()); print(seen)",
    "module": "import math; print(int(input()) + math.floor(0.5)); math.floor = math.ceil",
    "new name": "import heapq as h; h.x = getattr(h, 'x', 0) + int(input()); print(h.x)",
    "class": "from collections import Counter as C\n"
    "C.x = getattr(C, 'x', 0) + int(input()); print(C.x)",
    "builtins": "import builtins; print(input()); builtins.print = builtins.zip = None",
    "streams": "import io; print(input()); sys.stdout.flush()\n"
    "sys.stdin = sys.__stdin__ = io.StringIO('9'); sys.stdout = io.StringIO()",
    "closed streams": "print(input()); sys.stdout.close(); sys.stdin.close(); sys.stderr.close()",
    "wrapped": "import io; sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(input())",
    "recursion limit": "print(int(input()) + sys.getrecursionlimit() - 1000)\n"
    "sys.setrecursionlimit(10**6)",
    "open(0)": "with open(0) as i, open(1, 'w') as o: o.write(i.readline())",
    "/dev/stdin": "print(open('/dev/stdin').readline())",
    "input.txt": "sys.stdin = open('input.txt'); print(input())",
    "spoilt input": "import os; print(open('input.txt').readline())\n"
    "os.remove('input.txt'); os.mkdir('input.txt')",
    "os.read": "import os; os.write(1, os.read(0, os.fstat(0).st_size)[:1])",
    "thread": "import threading as t, time; assert t.stack_size(1 << 24) != 1 << 24\n"
    "t.Thread(target=lambda: time.sleep(0.02) or print(input())).start()",
    "exit()": "print(input()); exit(); print(9)",
    "atexit": "import atexit; atexit.register(print, input())",
    "cache": "import functools; print(functools.lru_cache(None)(input)())",
    "sibling": "import b; print(b.read())",
    "path": "print(int(input()) + sys.path.count('x')); sys.path.append('x')",
    "gc": "import gc; assert gc.isenabled(); gc.disable(); print(input())",
    "seed": "import random as r; assert r.random() != r.Random(1).random()\n"
    "r.seed(1); print(input())",
}
PYTHON_COLD = {
    "daemon": "import threading as t, time; print(int(input()) * t.active_count())\n"
    "t.Thread(target=time.sleep, args=[99], daemon=True).start()",
    "chdir": "import os; print(open('input.txt').readline()); os.chdir('..')",
    "folder": "import os; os.mkdir('seen'); print(input())",
    "descriptor": "import os; os.dup(1); print(input())",
    "os._exit": "import os; print(input(), flush=True); os._exit(0)",
    "tracer": "assert not sys.gettrace(); print(input()); sys.settrace(lambda *_: None)",
    "other module": "import decimal as d; print(int(input()) + d.getcontext().prec - 28)\n"
    "d.getcontext().prec = 3",
    "held output": "import io; write = io.BufferedWriter(io.FileIO(1, 'w')).write\n"
    "write(input().encode())",
}


@pytest.mark.parametrize("name", [*PYTHON_WARM, *PYTHON_COLD])
def test_python_starts_afresh(name, tmp_path):
    (tmp_path / "b.py").write_text("import functools\nread = functools.lru_cache(None)(input)")
    program = python("import sys\n" + (PYTHON_WARM | PYTHON_COLD)[name], tmp_path)
    assert_starts_afresh(program, tmp_path, name in PYTHON_WARM)


def test_python_has_the_same_environment(tmp_path):
    source = "import os; print(os.environ.get('SEEN', input())); os.environ['SEEN'] = '9'"
    assert [each.answer for each in outcomes(python(source, tmp_path), tmp_path, "12")] == [1, 2]


def test_python_has_the_same_depth_of_recursion(tmp_path):
    source = "def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))"
    with Runner(python(source, tmp_path), tmp_path) as runner:
        ran = [each for _, each in runner.map("abcd", str, Terms(240))]
    assert (ran[0].is_warm, ran[3].is_warm, len({each.answer for each in ran})) == (False, True, 1)


def test_an_argument_is_passed(tmp_path):
    with Runner(python("import sys; print(*sys.argv[1:])", tmp_path), tmp_path) as runner:
        ran = [each for _, each in runner.map("1234", str, Terms(240, as_argument=True))]
    assert ([each.answer for each in ran], ran[3].is_warm) == ([1, 2, 3, 4], True)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("while True: pass", Verdict.TIME_LIMIT),
        ("while True: print('x' * 100_000)", Verdict.OUTPUT_LIMIT),
        ("x = b'1' * (2 << 30); time.sleep(9)", Verdict.MEMORY_LIMIT),
    ],
)
def test_a_limit_is_met_cold_and_the_next_case_is_unharmed(
    statement, verdict, tmp_path, monkeypatch
):
    if verdict == Verdict.MEMORY_LIMIT and sys.platform == "darwin":
        pytest.skip("not enforced")
    monkeypatch.setattr("gridviz.processes.watchdog.FLOOD_MIB", 100)
    monkeypatch.setattr("gridviz.processes.watchdog.NEARLY_ALL_MEMORY", 250 << 20)
    program = python(f"import time\nif (n := input()) == '1':\n {statement}\nprint(n)", tmp_path)
    ran = outcomes(program, tmp_path, "12", 1.5 if verdict == Verdict.TIME_LIMIT else 240)
    assert (ran[0].fault, ran[0].is_warm, ran[1].answer) == (verdict, False, 2)


@pytest.mark.skipif(sys.platform == "darwin", reason="memory is not watched")
def test_a_case_that_takes_much_memory_is_measured_cold(tmp_path):
    program = python("import time; x = b'1' * (int(input()) << 20); time.sleep(0.2)", tmp_path)
    [large] = outcomes(program, tmp_path, ["220"])
    assert (large.is_warm, large.memory >> 20 >= 220) == (False, True)


def test_a_warm_run_gets_a_fraction_of_the_time_that_a_start_leaves():
    trust = Trust()
    assert trust.seconds(5) == 0
    trust.note_cold(Outcome(None, 1, seconds=1), None)
    assert (trust.seconds(5), trust.seconds(0.9)) == (1, 0)
    trust.note_waste(100)
    assert trust.seconds(5) == 0


def checked(tmp_path, ending, cases):
    with Runner(
        without_fork(edited("snake_deque.py", tmp_path, "print(t)", ending)), tmp_path
    ) as r:
        session = Session(SNAKE.problem, r, 240, lambda *_: None)
        if cases:
            return list(session.attempt(SNAKE.problem.generated(1, cases)))
        return check(session, Plan((), 1, 0))


def test_a_failure_that_is_only_warm_does_not_count(tmp_path):
    third = [*SNAKE.problem.generated(1, 3)][-1].expected.answer
    trials = checked(tmp_path, f"print(t + (t == {third} and {IS_WARM}))", 5)
    assert [(trial.failed, trial.outcome.is_warm) for trial in trials] == [(False, False)] * 5


def test_a_pass_that_is_only_warm_is_caught_by_the_audit(tmp_path):
    trials = checked(tmp_path, f"print(t + (not {IS_WARM}))", 4)
    assert [trial.failed for trial in trials] == [True] * 4


@pytest.mark.usefixtures("short_cases")
def test_the_first_failure_and_the_one_shown_are_cold_and_the_evidence_warm(tmp_path):
    finding = checked(tmp_path, "print(t + (t > 6))", 0)
    failures = [trial.outcome.is_warm for trial in finding.trials if trial.failed]
    assert (failures[0], any(failures), finding.failure.outcome.is_warm) == (False, True, False)
    assert finding.failure.case.expected.answer == 7


JAVA_WARM = {
    "Statics": "System.out.println(total += read());",
    "Streams": "System.out.println(read()); System.out.close(); System.in.close();"
    "System.setIn(new ByteArrayInputStream(new byte[0])); System.setOut(System.err);",
    "Descriptors": "new FileOutputStream(FileDescriptor.out)"
    ".write(new FileInputStream(FileDescriptor.in).read());",
    "InputFile": 'System.setIn(new FileInputStream("in.txt")); System.out.println(read());',
    "Resource": 'System.setIn(Main.class.getResourceAsStream("a")); System.out.println(read());',
    "Unflushed": 'System.out.println(read()); new PrintWriter(System.out).print("lost");',
    "Exit": "PrintWriter w = new PrintWriter(System.out); System.out.println(read());"
    'try { System.exit(0); } catch (Throwable t) { w.print("lost"); } finally { w.flush(); }',
    "ExitByReference": "System.out.println(read());"
    "java.util.stream.IntStream.of(0).forEach(System::exit); System.out.println(9);",
    "LateThread": "new Thread(null, () -> { nap(20); System.out.println(read()); },"
    '"deep", 1 << 26).start();',
    "Library": "Map<Integer, java.awt.Point> m = new TreeMap<>(Comparator.reverseOrder());"
    "m.put(0, new java.awt.Point(read(), (int) (1L << 40 >> 41) + (int) 0.5e-3));"
    'System.out.printf("%s%n", "" + m.get(0).x * new int[] {1}.clone()[0]);',
}
JAVA_COLD = {
    "Property": 'System.out.println(System.getProperty("seen", "" + read()));'
    'System.setProperty("seen", "9");',
    "DefaultLocale": 'System.out.printf("%d", read());'
    'Locale.setDefault(new Locale("th", "TH", "TH"));',
    "Daemon": "Thread t = new Thread(() -> { while (true) nap(9); }); t.setDaemon(true);"
    "t.start(); System.out.println(read());",
    "Hook": "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(read())));",
    "HeldByte": "System.out.println(read()); System.out.write('9');",
    "OutputFile": 'try (Writer w = new FileWriter("out.txt")) { w.write("" + read()); }',
    "LargeHeap": "try { total = new int[25_000_000].length; } catch (Throwable t) {}"
    "System.out.println(read() + total - 25_000_000);",
    "DeepStack": "System.out.println(read() + depth(2_000_000) - 2_000_000);",
}
JAVA_CRASHES = {"Throws": "total = 1 / total;", "Status": "System.exit(3);"}
JAVA = JAVA_WARM | JAVA_COLD | JAVA_CRASHES


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    """One program, which does what the variable SCENE says."""
    if not shutil.which("javac"):
        pytest.skip("no compiler")
    path = tmp_path_factory.mktemp("java") / "Main.java"
    lines = [
        f"static class {name} {{ static void go() throws Exception {{ {body} }} }}"
        for name, body in JAVA.items()
    ]
    choices = "".join(f'case "{name}": {name}.go(); break;' for name in JAVA)
    path.write_text(
        "import java.io.*; import java.util.*; public class Main { static int total;\n"
        + "\n".join(lines)
        + """
        static int read() { return new Scanner(System.in).nextInt(); }
        static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
        static void nap(int ms) { try { Thread.sleep(ms); } catch (InterruptedException e) {} }
        public static void main(String[] a) throws Exception {
            switch (System.getenv("SCENE")) {"""
        + choices
        + "} } }"
    )
    return without_fork(path)


@pytest.mark.parametrize("name", [*JAVA_WARM, *JAVA_COLD])
def test_java_starts_afresh(name, java, tmp_path):
    assert_starts_afresh(replace(java, variables={"SCENE": name}), tmp_path, name in JAVA_WARM)


@pytest.mark.parametrize("name", JAVA_CRASHES)
def test_java_crashes_alike(name, java, tmp_path):
    program = replace(java, variables={"SCENE": name})
    [warm], [cold] = (
        outcomes(each, tmp_path, "1") for each in (program, replace(program, warm=()))
    )
    assert (cold.fault, warm.is_warm) == (Verdict.RUNTIME_ERROR, True)
    assert (warm.fault, warm.error, warm.line) == (cold.fault, cold.error, cold.line)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes")
def test_leaving_ends_the_host(tmp_path):
    with Runner(python("import os; print(os.getpid() * int(input()))", tmp_path), tmp_path) as r:
        *_, (_, last) = r.map("001", str, Terms(240))
        os.kill(last.answer, 0)
    with pytest.raises(ProcessLookupError):
        os.kill(last.answer, 0)


def test_a_program_that_can_be_forked_gets_a_host_only_after_many_runs():
    trust, waits = Trust(can_fork=True), []
    for _ in range(60):
        trust.note_cold(Outcome(None, 1, seconds=0.004), None)
        waits.append(not trust.seconds(5))
    assert (waits[10], waits[-1]) == (True, False)


@pytest.mark.parametrize(
    ("source", "is_seen"),
    [
        ("import math", True),
        ("import heapq", False),
        ("import b", True),
        ("__import__(input())", True),
    ],
)
def test_only_the_modules_within_reach_are_looked_through(source, is_seen, tmp_path):
    (tmp_path / "b.py").touch()
    test = (
        "import math, sys, gridviz_warm as w\n"
        "print(math in w._within_reach(compile(sys.argv[1], '', 'exec'), sys.argv[2]))"
    )
    said = run_tool([sys.executable, "-B", "-c", test, source, str(tmp_path)], HOSTS)
    assert said.strip() == str(is_seen)


NATIVE = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int total, read, open;
int main(int count, char **words) {
    int n;
    scanf("%d", &n);
    if (n == 7) abort();
    if (n > 99) memset(*words = malloc(n << 20), 1, n << 20);
    printf("%d%s%s", total += n, count > 1 ? words[1] : "", getenv("LD_PRELOAD") ? "!" : "");
}
"""


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("gcc"):
        pytest.skip("needs Linux and a compiler")
    (path := tmp_path_factory.mktemp("native") / "a.c").write_text(NATIVE)
    return without_fork(path)


def test_c_starts_afresh(native, tmp_path):
    assert_starts_afresh(native, tmp_path, True)


def test_c_crashes_alike_and_much_memory_is_measured_cold(native, tmp_path):
    crash, large = outcomes(native, tmp_path, ["7", "220"])
    [cold] = outcomes(replace(native, warm=()), tmp_path, "7")
    assert (crash.is_warm, crash.fault, crash.error) == (True, cold.fault, cold.error)
    assert (large.is_warm, large.answer) == (False, 220)


def test_c_is_passed_an_argument(native, tmp_path):
    with Runner(native, tmp_path) as runner:
        ran = [each for _, each in runner.map("1234", str, Terms(240, as_argument=True))]
    assert ([each.answer for each in ran], ran[3].is_warm) == ([11, 22, 33, 44], True)
