"""A solution meets what it would at the judge: its stack, platform, streams and limits."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from gridviz import games
from gridviz.judge.job import Job, examine, open_session
from gridviz.judge.search import Plan
from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.languages.c.compilers import CPP
from gridviz.languages.java.build import JAVA
from gridviz.languages.javascript.build import NODE
from gridviz.languages.python.build import HOSTS, PYTHON
from gridviz.plugin import Limits
from gridviz.problems.caveats import Rejection
from gridviz.processes.outcome import Verdict
from gridviz.processes.runner import Runner, Terms
from tests.support.problems import snake_with

pytestmark = pytest.mark.usefixtures("no_sanitizers")

TOOLS = {".py": sys.executable, ".js": "node", ".mjs": "node", ".cpp": "g++", ".C": "g++"}
MB = 1 << 20


@pytest.fixture(params=["forked", "spawned"])
def forks(request):
    return request.param == "forked"


@pytest.fixture
def outcome_of(tmp_path):
    def outcome_of(name, source, forks=True, **siblings):
        path, scratch = tmp_path / name, tmp_path / "scratch"
        if not shutil.which(TOOLS[path.suffix]):
            pytest.skip("no compiler")
        scratch.mkdir()
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        for stem, data in siblings.items():
            path.with_stem(stem).write_bytes(data)
        program = prepare(load_solution(str(path)), Toolchain(), scratch)
        with Runner(program if forks else replace(program, server=()), scratch) as runner:
            return runner.run("7\n", Terms(60, with_file=False))

    return outcome_of


@pytest.mark.parametrize(
    "source",
    [
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(7)",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(7)",
        "sys.stdout = codecs.getwriter('utf-8')(sys.stdout.detach()); print(7)",
        "write = io.BufferedWriter(io.FileIO(1, 'w')).write; write(b'7')",
        "class Out: stream = io.TextIOWrapper(sys.stdout.buffer)\nOut.stream.write('7')",
        "print(7); sys.stdout.close()",
        "print(open('dev/stdin').read())",
    ],
)
def test_python_may_wrap_its_streams_in_any_way(source, forks, outcome_of):
    outcome = outcome_of("a.py", "import codecs, io, sys\n" + source, forks)
    assert (outcome.fault, outcome.answer) == (None, 7)


def test_a_crash_in_a_thread_is_a_runtime_error(forks, outcome_of):
    source = "import threading\ndef main():\n    {}[1]\nthreading.Thread(target=main).start()"
    outcome = outcome_of("a.py", source, forks)
    assert (outcome.fault, outcome.error, outcome.line) == (Verdict.RUNTIME_ERROR, "KeyError: 1", 3)


@pytest.mark.parametrize(
    ("name", "source", "sibling"),
    [
        ("a.py", b"# coding: latin-1\nprint(ord('\xe9') - 226)", b""),
        ("a.py", b"# caf\xe9 \xff\nprint(7)", b""),
        ("a.py", "from b import x; print(x)", "x = len('뱀') * 7".encode("cp949")),
        ("a.py", "from b import x; print(x)", "x = 7".encode("utf-16")),
        ("a.py", "from b import x; print(x)", b"# coding: latin-1\nx = ord('\xe9') - 226"),
        ("a.js", "console.log(require('./b').x)", "exports.x = 7 // 뱀".encode("cp949")),
        ("a.js", "console.log(require('./b').x)", "exports.x = 7".encode("utf-16")),
        ("a.mjs", "import {x} from './b.mjs'; console.log(x)", b"export const x = 7"),
        ("a.js", "console.log(+require('fs').readFileSync('./dev/stdin'))", b""),
        ("a.js", "const f = (n) => n ? f(n - 1) + 1 : 0; console.log(f(35000) / 5000)", b""),
        ("a.C", "#include <iostream>\nint main() { std::cout << 7; }", b""),
        (
            "a.cpp",
            '#include <cstdio>\nint main() { volatile int a[9999999] = {7}; printf("%d", a[0]); }',
            b"",
        ),
    ],
)
def test_encodings_siblings_and_deep_stacks_work(name, source, sibling, outcome_of):
    outcome = outcome_of(name, source, b=sibling)
    assert (outcome.fault, outcome.answer) == (None, 7)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def f(): f()\nf()"),
        ("a.js", "const f = () => f() + 1; f()"),
        ("a.cpp", "int f(volatile int *p) { volatile int a = *p; return f(&a) + a; }\n"
            "int main() { int a = 1; return f(&a); }"),
    ],
)  # fmt: skip
def test_a_real_overflow_is_called_one(name, source, outcome_of):
    outcome = outcome_of(name, source)
    assert outcome.fault == Verdict.RUNTIME_ERROR
    assert "stack overflow" in outcome.error.lower()


def test_a_huge_global_array_is_past_the_memory_limit(outcome_of):
    source = "volatile int a[20002][20002]; int main() { return a[1][1]; }"
    assert outcome_of("a.cpp", source).fault == Verdict.MEMORY_LIMIT


@pytest.mark.parametrize("megabytes", [0, 150])
def test_the_memory_measured_is_the_programs_own(megabytes, forks, outcome_of):
    ours = b"1" * (100 * MB)
    source = f"import time; x = b'1' * {megabytes * MB}; time.sleep(0.3)"
    assert megabytes * MB <= outcome_of("a.py", source, forks).memory < megabytes * MB + len(ours)


def test_memory_that_is_only_reserved_does_not_count(outcome_of):
    if sys.platform == "win32":
        pytest.skip("Windows commits it")
    source = "import mmap; x = mmap.mmap(-1, 1200 << 20, mmap.MAP_PRIVATE); print(7)"
    assert outcome_of("a.py", source).answer == 7


def test_python_is_told_that_it_is_on_linux_but_its_libraries_are_not(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "library.py").write_text("import sys; seen = sys.platform")
    solution = tmp_path / "a.py"
    solution.write_text(
        "import os, platform, sys; from sys import platform as p; from lib import library\n"
        "print(sys.platform, p, os.name, platform.system(), library.seen)"
    )
    start = (
        "import sys; sys.path.insert(0, sys.argv[1]); import gridviz_host as host\n"
        "sys.platform = 'darwin'; host.main('once', sys.argv[2], sys.argv[2])"
    )
    ran = subprocess.run([sys.executable, "-c", start, HOSTS, solution], capture_output=True)
    assert ran.stdout.split() == [b"linux", b"linux", b"posix", b"Linux", b"darwin"]


def test_node_is_told_that_it_is_on_linux(outcome_of, tmp_path, monkeypatch):
    mac = tmp_path / "mac.cjs"
    mac.write_text("Object.defineProperty(process, 'platform', {value: 'darwin'})")
    monkeypatch.setenv("NODE_OPTIONS", f"--require {json.dumps(str(mac), ensure_ascii=False)}")
    source = "console.log(process.platform, require('os').platform())"
    assert outcome_of("a.js", source).answer == "linux linux"


def test_each_language_gets_the_judges_allowance():
    official = games.find("snake").problem.limits
    languages = (CPP.allowance, JAVA, NODE, PYTHON)
    assert [each.widen(official) for each in languages] == [(1, 128), (3, 272), (5, 256), (5, 288)]


@pytest.mark.parametrize(
    ("extra", "limits", "warnings"),
    [
        ("x = b'1' * (60 << 20)", Limits(60, 8), {"memory": Rejection.YES}),
        ("x = b'1' * (60 << 20)", Limits(60, 64), {}),
        ("import time\nwhile time.process_time() < 0.2: pass", None, {"slow": Rejection.NO}),
        ("x = b'1' * (60 << 20)", None, {"memory": Rejection.MAYBE}),
        ("import iniconfig", Limits(60, 64), {"imports-package": Rejection.YES}),
        ("def f(): import iniconfig\nf()", Limits(60, 64), {"imports-package": Rejection.YES}),
        ("try: import iniconfig\nexcept ImportError: pass", Limits(60, 64), {}),
        ("import iniconfig", None, {"imports-package": Rejection.MAYBE}),
    ],
)
def test_a_right_program_is_held_to_the_games_limits(
    extra, limits, warnings, tmp_path, monkeypatch
):
    monkeypatch.setattr("gridviz.judge.timing._SLOW_SECONDS", 0.1 if "slow" in warnings else 60)
    monkeypatch.setattr("gridviz.judge.memory._GENEROUS_MEGABYTES", 50)
    result = examined(extra, limits, tmp_path)
    assert result.passed
    assert {each.id: each.rejection for each in result.caveats} == warnings


def test_a_run_that_crashed_is_not_held_to_the_memory_limit(tmp_path):
    result = examined("x = b'1' * (60 << 20); 1 / 0", Limits(60, 8), tmp_path)
    assert (result.verdict, result.caveats) == (Verdict.RUNTIME_ERROR, [])


def test_a_sibling_file_is_rejected(tmp_path):
    (tmp_path / "b.py").touch()
    result = examined("import b", Limits(60, 64), tmp_path)
    assert result.verdict == Verdict.REJECTED
    assert [(each.id, each.line) for each in result.caveats] == [("sibling-files", 1)]


@pytest.mark.parametrize(
    ("name", "source", "sibling"),
    [
        ("a.js", "require('./b.js'); require('fs') // require('./c')", "./b.js"),
        ("a.cpp", '#include "b.h"\n#include "stdio.h"\nint main() {}', "b.h"),
    ],
)
def test_siblings_are_known_in_other_languages(name, source, sibling, tmp_path):
    path, scratch = tmp_path / name, tmp_path / "scratch"
    if not shutil.which(TOOLS[path.suffix]):
        pytest.skip("no compiler")
    scratch.mkdir()
    path.write_text(source)
    (tmp_path / sibling).write_text("// empty")
    assert prepare(load_solution(str(path)), Toolchain(), scratch).siblings == (sibling,)


def examined(extra, limits, tmp_path):
    snake, path = games.find("snake"), tmp_path / "a.py"
    problem = snake_with(snake.parse("2 0 1 1 L"), limits=limits)
    path.write_text(f"{extra}\nprint(2)")
    job = Job(problem, str(path), Toolchain(), 60)
    with open_session(job, load_solution(job.path), lambda *_: None) as session:
        return examine(job, Plan((), 1, 0), session)
