"""Each language's host counts ticks, and ends by them a run that loops."""

import sys
from contextlib import ExitStack, closing

import pytest

from gridviz.languages import Toolchain, language_of, load_solution, prepare
from gridviz.languages.editing.host import UNEDITED, EditEnding
from gridviz.languages.editing.patches import replace
from tests.support.confirming import need_compiler

NEVER = 600
"""The seconds of the watchdog, which must have no part in this."""
C = """#include <stdio.h>
int one(int n) { return n < 0 ? one(n) * one(n) : 1; }
int main() { int n, total = 0; scanf("%d", &n);
for (int i = 0; i != n; i += 1) total += one(i);
printf("%d\\n", total); return n == 3; }"""
PROGRAMS = {
    "count.py": """def one(n): return 1
n, i, total = int(input()), 0, 0
while i != n:
    try: total += one(i)
    except: pass
    i += 1
print(total)
exit(n == 3)""",
    "count.c": C,
    "count.cpp": C,
    "Main.java": """public class Main { static int one(int n) { return 1; }
public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(), total = 0;
for (int i = 0; i != n; i += 1) total += one(i);
System.out.println(total); System.exit(n == 3 ? 1 : 0); } }""",
}


@pytest.fixture
def hosted(tmp_path):
    """Returns a host of a program, and the name of the edit that puts `new` for `old`."""
    with ExitStack() as stack:

        def start(name, text, old, new):
            (path := tmp_path / name).write_text(text, encoding="utf-8")
            need_compiler(path.suffix)
            tools = Toolchain(sys.executable if path.suffix == ".py" else None)
            program = prepare(load_solution(str(path)), tools, tmp_path)
            editor = language_of(program).editor()(program, tmp_path, lambda: False)
            patch = replace(next(node for node in editor.source.nodes if node.text == old), new)
            batch = editor.load([patch])
            return stack.enter_context(closing(editor.host(batch))), batch.ready[patch]

        yield start


@pytest.mark.parametrize(
    ("name", "forks"), [*((name, True) for name in PROGRAMS), ("count.cpp", False)]
)
def test_a_pass_and_a_call_are_a_tick_each(name, forks, hosted, monkeypatch):
    if not forks:
        monkeypatch.setattr("gridviz.languages.c.edits.editor.CAN_FORK", False)
    host, endless = hosted(name, PROGRAMS[name], "i += 1", "i += 0")
    short, long = (host.run(UNEDITED, f"{n}\n", 1000, NEVER) for n in (10, 110))
    assert (short.ending, short.output.strip(), long.ticks - short.ticks) == (
        EditEnding.WELL,
        "10",
        200,
    )
    assert host.run(endless, "10\n", 1000, NEVER) == (EditEnding.OUT_OF_TICKS, 1000, "")
    assert host.run(UNEDITED, "10\n", short.ticks - 1, NEVER).ending == EditEnding.OUT_OF_TICKS
    assert host.run(UNEDITED, "3\n", 1000, NEVER).ending == EditEnding.CRASHED
    assert host.run(UNEDITED, "10\n", short.ticks, NEVER) == short


@pytest.mark.parametrize(
    "work",
    [
        "[x for x in itertools.count()]",
        "[x for x in[*range(9999)]]",
        "[[0] * 10**8 for _ in 'ab']",
        "copy.deepcopy([[[]]] + list(map(list, zip(range(9999)))))",
    ],
)
def test_what_python_does_without_a_loop_statement_ticks_too(work, hosted):
    host, edit = hosted("work.py", "import copy, itertools\nprint('가', None)", "None", work)
    assert host.run(edit, "", 1000, NEVER).ending == EditEnding.OUT_OF_TICKS
    assert host.run(UNEDITED, "", 1000, NEVER) == (EditEnding.WELL, 0, "가 None\n")


def test_the_watchdog_ends_a_run_that_is_stuck_where_nothing_ticks(hosted):
    if sys.platform == "win32":
        pytest.skip("it is killed from outside there")
    stuck = "(lambda f: f(f, 99))(lambda f, n: n and f(f, n - 1) + f(f, n - 1))"
    host, edit = hosted("stuck.py", "print(None)", "None", stuck)
    assert host.run(edit, "", 1000, 0.01) == (EditEnding.OUT_OF_TICKS, 1000, "")


def test_a_deep_recursion_takes_ticks_for_its_depth(hosted):
    text = "import sys\nsys.setrecursionlimit(10**6)\nf = lambda n: n and f(n - 1)\nprint(f(5))"
    host, deep = hosted("deep.py", text, "5", "3000")
    assert host.run(deep, "", 1000, NEVER).ending == EditEnding.OUT_OF_TICKS
    assert host.run(deep, "", 100_000, NEVER) == (EditEnding.WELL, 0, "0\n")
