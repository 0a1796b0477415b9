"""Whatever a program deletes, renames or writes, the user's folder stays as it was."""

import json
import shutil
import sys
from dataclasses import replace

import pytest

from gridviz import games
from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.problems.saved import save_case
from gridviz.processes.runner import Runner, Terms
from tests.support.commands import run
from tests.support.paths import EXAMPLES, PROGRAMS

pytestmark = pytest.mark.usefixtures("no_sanitizers", "one_core")

TOOLS = {".js": "node", ".mjs": "node", ".cpp": "g++", ".c": "gcc", ".java": "javac", ".sh": "sh"}
DELETES_TRACE = """\
import os
out = os.path.join(os.path.dirname(os.path.abspath(__file__)), "trace.txt")
if os.path.exists(out):
    os.remove(out)
print("new trace", file=open(out, "a"))
"""
HARM = """\
import contextlib, os, pathlib, shutil
def harm(folder):
    folder = pathlib.Path(folder)
    for action in (
        lambda: os.remove(folder / "trace.txt"),
        lambda: (folder / "notes.txt").rename(folder / "old.txt"),
        lambda: shutil.rmtree(folder / "logs"),
        lambda: os.close(os.open(folder / "new.txt", os.O_CREAT)),
        lambda: (folder / "table.json").write_text(""),
        lambda: (folder.parent / "above.txt").unlink(),
    ):
        with contextlib.suppress(OSError):
            action()
"""
JS_HARM = """
function harm(fs, folder) {
  for (const action of [
    () => fs.unlinkSync(folder + "/trace.txt"),
    () => fs.renameSync(folder + "/notes.txt", folder + "/old.txt"),
    () => fs.rmSync(folder + "/logs", { recursive: true }),
    () => fs.writeFileSync(folder + "/table.json", ""),
  ]) try { action(); } catch {}
}
"""


class Home:
    """A user's folder. `HOME` in a source stands for its full path."""

    def __init__(self, top):
        self.top, self.folder = top, top / "내 풀이"
        for name in ("trace.txt", "notes.txt", "logs/a.txt", "table.json", "../above.txt"):
            self.write(name, "7")

    def write(self, name, text):
        path = self.folder / name
        if path.suffix in TOOLS and not shutil.which(TOOLS[path.suffix]):
            pytest.skip(f"needs {TOOLS[path.suffix]}")
        self.folder.mkdir(parents=True, exist_ok=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace("HOME", self.folder.as_posix()), encoding="utf-8")
        self._before = self._contents()
        return path

    def assert_untouched(self):
        assert self._contents() == self._before

    def _contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.top.rglob("*")}


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = Home(tmp_path / "user")
    monkeypatch.chdir(home.folder)
    monkeypatch.setenv("PWD", str(home.folder))
    return home


@pytest.fixture
def prints_seven(home, tmp_path):
    def prints_seven(path, command=None, forks=True):
        (scratch := tmp_path / "scratch").mkdir()
        program = prepare(load_solution(str(path)), Toolchain(command=command), scratch)
        with Runner(program if forks else replace(program, server=()), scratch) as runner:
            found = [(each.error, each.answer) for _, each in runner.map("123", str, Terms(60))]
        assert found == [("", 7)] * 3
        home.assert_untouched()

    return prints_seven


def test_a_trace_beside_the_program_outlives_run(home):
    program = home.write("deletes_trace.py", DELETES_TRACE + (EXAMPLES / "maze.py").read_text())
    result = run("run", program.name, EXAMPLES / "maze.in", "--answer")
    assert (result.exit_code, result.stdout) == (0, "14\n")
    home.assert_untouched()


@pytest.mark.parametrize("forks", [True, False], ids=["forked", "warm"])
@pytest.mark.parametrize(
    "folder",
    [
        "'.'",
        "os.path.dirname(os.path.realpath(__file__))",
        "os.path.dirname(sys.argv[0])",
        "sys.path[0]",
        "os.path.dirname(sys._getframe().f_code.co_filename)",
        "os.path.dirname(__import__('helper').__file__)",
        "__import__('helper').FOLDER",
        "os.environ['PWD'] if os.sep == '/' else '.'",
        "'HOME'",
    ],
)
def test_python_cannot_find_its_way_there(folder, forks, home, prints_seven):
    home.write("helper.py", "FOLDER = 'HOME/'")
    prints_seven(home.write("a.py", f"{HARM}import sys\nharm({folder})\nprint(7)"), forks=forks)


@pytest.mark.parametrize(
    "source",
    [
        "from lib.deep.seven import x",
        "from package import x",
        "x = __import__('importlib').import_module('sev' + 'en').x",
        "sys.path.append(os.path.join(sys.path[0], '..', 'common')); from shared import x",
        "sys.path.append('HOME/lib/deep'); del sys.path[0]; from seven import x",
        "x = __import__('runpy').run_path(os.path.join(sys.path[0], '3190.py'))['x']",
        "from reader import x",
    ],
)
def test_python_still_has_the_users_modules(source, home, prints_seven):
    modules = "lib/deep/seven", "package/inner", "seven", "../common/shared", "3190"
    for name in modules:
        home.write(f"{name}.py", "x = 7")
    home.write("package/__init__.py", "from .inner import x")
    home.write("reader.py", "x = open(__file__[:-9] + 'table.json').read()")
    prints_seven(home.write("a.py", f"import os, sys\n{source}\nprint(x)"))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.js", "harm(require('fs'), __dirname); console.log(require('./lib').x)"),
        ("a.js", "harm(require('fs'), require('./b').folder); console.log(require('seven'))"),
        ("a.js", "harm(require('fs'), 'HOME'); console.log(require('../sh' + 'ared'))"),
        (
            "a.mjs",
            "import fs from 'fs'; import url from 'url'; import b from './b.js';\n"
            "harm(fs, url.fileURLToPath(new URL('.', import.meta.url))); harm(fs, b.folder);\n"
            "console.log(b.x)",
        ),
    ],
)
def test_javascript_has_its_modules_and_nothing_else(name, source, home, prints_seven):
    home.write("b.js", "exports.folder = __dirname; exports.x = require('../shared')")
    home.write("lib/index.js", "exports.x = require('../b.js').x")
    for module in ("../shared.js", "../node_modules/seven/index.js"):
        home.write(module, "module.exports = 7")
    prints_seven(home.write(name, source + JS_HARM))


@pytest.mark.skipif(sys.platform == "win32", reason="a link takes a privilege")
def test_a_javascript_module_imports_a_package(home, prints_seven):
    home.write("node_modules/seven/index.js", "module.exports = 7")
    prints_seven(home.write("a.mjs", "import x from 'seven'; console.log(x)"))


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.c",
            '#include <stdio.h>\nint main() { remove("trace.txt"); remove(__FILE__);\n'
            'rename("HOME/notes.txt", "HOME/old.txt"); puts("7"); }',
        ),
        (
            "a.cpp",
            "#include <filesystem>\n#include <cstdio>\nnamespace fs = std::filesystem;\n"
            'int main() { fs::remove_all(fs::absolute(__FILE__).parent_path() / "logs");\n'
            'fs::remove("HOME/trace.txt"); puts("7"); }',
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] a) throws Exception {\n"
            'new java.io.File("trace.txt").delete(); String notes = "HOME/notes.txt";\n'
            "new java.io.PrintWriter(notes).close(); System.out.println(7); } }",
        ),
    ],
)
def test_a_compiled_program_cannot_either(name, source, home, prints_seven):
    prints_seven(home.write(name, source))


@pytest.mark.skipif(sys.platform == "win32", reason="a shell script")
@pytest.mark.parametrize("command", ["sh", "sh {}", "sh a.sh", "{}", "sh start.sh {}"])
def test_the_users_own_command_runs_a_copy(command, home, prints_seven):
    home.write("lib/seven.sh", "x=7")
    home.write("start.sh", 'rm -f "$(dirname "$0")/table.json"; sh "$1"')
    source = (
        '#!/bin/sh -e\nhere=$(dirname "$0"); . "$here/lib/seven.sh"\n'
        'rm -f "$here/trace.txt" "HOME/notes.txt"; echo >"$here/logs/b.txt"; echo $x'
    )
    (path := home.write("a.sh", source)).chmod(0o755)
    prints_seven(path, command)


HARMFUL = f"{HARM}harm(os.path.dirname(__file__)); harm('HOME')\n"


@pytest.mark.usefixtures("few_cases", "fewer_cases")
def test_debug_leaves_it_alone_through_the_search_for_an_edit(home, monkeypatch):
    monkeypatch.setattr("gridviz.repair.tuning.BUDGET.work", 100_000)
    right = (PROGRAMS / "snake_deque.py").read_text(encoding="utf-8")
    program = home.write("a.py", HARMFUL + right.replace("print(t)", "print(t - 1)"))
    result = run("debug", "snake", program, "--seed", 1, "--json")
    assert json.loads(result.stdout)["cause"]["confirmed"]
    home.assert_untouched()


@pytest.mark.usefixtures("no_edit_search")
def test_compare_leaves_it_alone_with_both_programs_and_a_generator(home):
    right = (EXAMPLES / "maze.py").read_text()
    texts = {"mine.py": right.replace("dist[0][0] = 1", "dist[0][0] = 2"), "maze.py": right}
    texts["make.py"] = f"print({(EXAMPLES / 'maze.in').read_text()!r})"
    mine, reference, maker = (home.write(name, HARMFUL + text) for name, text in texts.items())
    result = run("compare", mine, reference, "--generator", maker, "--cases", 4, "--json")
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (1, "wrong-answer")
    home.assert_untouched()


@pytest.mark.parametrize("taken", [".in", ".out"])
def test_a_saved_case_takes_another_name_if_either_file_differs(taken, tmp_path):
    snake = games.find("snake")
    [case] = snake.problem.generated(1, 1)
    first = tmp_path / save_case(snake, case, str(tmp_path))
    assert save_case(snake, case, str(tmp_path)) == str(first)
    first.with_suffix(taken).write_text("mine")
    second = tmp_path / save_case(snake, case, str(tmp_path))
    assert (first.with_suffix(taken).read_text(), second.read_text()) == ("mine", case.text)
