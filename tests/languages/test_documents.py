"""The program in a notebook or a write-up."""

import json
import shutil

import pytest

from gridviz.core.errors import UserError
from gridviz.languages import Toolchain, load_solution
from tests.support.commands import check, run
from tests.support.paths import EXAMPLES, PROGRAMS

pytestmark = pytest.mark.usefixtures("few_cases", "no_shrinking", "no_sanitizers")

ECHO = "n = int(input())\nprint(n)"
C = "#include <stdio.h>\nint main(void) { return 0; }"
CPP = "#include <iostream>\nint main() {}"
JAVA = "class Main { public static void main(String[] a) {} }"
JS = 'console.log(require("fs").readFileSync(0, "utf8"));'


def fenced(code, label=""):
    return f"```{label}\n{code}\n```\n"


def write_up(folder, *parts):
    path = folder / "풀이.md"
    path.write_text("\n".join(("# 풀이", *parts)), encoding="utf-8", newline="\r\n")
    return path


def notebook(folder, *cells, language="python"):
    """Its first cell is prose, so that the code starts in cell 2."""
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    content = {
        "cells": [{"cell_type": "markdown", "source": fenced(ECHO)}, *code],
        "metadata": {"kernelspec": {"language": language}},
    }
    path = folder / "풀이.ipynb"
    path.write_text(json.dumps(content), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("code", "label", "suffix"),
    [
        (ECHO, "Python3", ".py"),
        (ECHO, "", ".py"),
        (ECHO + "(", "py", ".py"),
        (C, "c", ".c"),
        (C, "C++", ".cpp"),
        (CPP, "c", ".cpp"),
        (CPP, "", ".cpp"),
        (JAVA, "python", ".java"),
        (JS, "jsx", ".js"),
    ],
)
def test_the_whole_program_is_found_among_samples_and_excerpts(code, label, suffix, tmp_path):
    others = fenced("3\n1 2"), fenced("d = (d + 1) % 4", "python"), fenced("ls", "sh")
    path = write_up(tmp_path, *others, fenced(code, label), "끝")
    found, lines = load_solution(str(path)), path.read_text(encoding="utf-8").split("\n")
    assert (found.source.strip(), found.suffix) == (code, suffix)
    assert all(line in ("", lines[i]) for i, line in enumerate(found.source.split("\n")))


@pytest.mark.parametrize(
    "text",
    [
        "1. code\n   ```py\n   for x in input():\n       print(x)\n   ```",
        "> ```py\n> for x in input():\n>     print(x)\n> ```",
        "~~~~ python {linenos=true}\nfor x in input():\n    print(x)\n~~~~",
        "```a``` is inline\n```py\nfor x in input():\n    print(x)",
    ],
)
def test_any_fence_will_do(text, tmp_path):
    found = load_solution(str(write_up(tmp_path, text)))
    assert found.source.strip() == "for x in input():\n    print(x)"


@pytest.mark.parametrize(
    ("make", "parts", "error"),
    [
        (write_up, [fenced("1 2")], "no program"),
        (write_up, [fenced("a = 1", "py"), fenced("b = 2", "py")], "no program"),
        (write_up, [fenced(ECHO), fenced(CPP)], "several programs, on lines 2, 7"),
        (notebook, ["!ls", "# later", ""], "no program"),
        (notebook, ["import sys", ECHO, ECHO + "\nprint(sys)"], "several programs, in cells 3, 4"),
        (notebook, [f"%%writefile a.c\n{C}", ECHO], "several programs, in cells 2, 3"),
    ],
)
def test_none_or_several_is_an_error(make, parts, error, tmp_path):
    result = run("check", "snake", make(tmp_path, *parts))
    assert result.exit_code == 2
    assert error in result.stderr


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": [1]}', '{"cells": [], "metadata": 1}'])
def test_a_damaged_notebook(text, tmp_path):
    (tmp_path / "a.ipynb").write_text(text)
    with pytest.raises(UserError, match="damaged"):
        load_solution(str(tmp_path / "a.ipynb"))


def test_magics_go_and_every_line_stays_in_its_place(tmp_path, capsys):
    cell = "%%time\n!pip list\nn = (7\n% 4)\nif n:\n    %pwd\nlen?\n%time print(n, '''\n!x''')"
    found = load_solution(str(notebook(tmp_path, "%%bash\nls", cell, "%matplotlib inline")))
    exec(found.source, {})
    assert capsys.readouterr().out == "3 \n!x\n"
    assert (found.line(3), found.numbering) == ("n = (7", "")


def test_cells_that_build_on_each_other_are_one_program(tmp_path):
    found = load_solution(str(notebook(tmp_path, ECHO, "print(n + int(input()))")))
    assert found.numbering.endswith("cell 2 starts on line 2, cell 3 starts on line 5")
    assert (found.place(2), found.place(5)) == ("cell 2, line 1", "cell 3, line 1")
    assert (found.line(2), found.line(5)) == ("n = int(input())", "print(n + int(input()))")


@pytest.mark.parametrize(
    ("fault", "shown"),
    [
        ("print(n // 0)", "cell 3, line 2  print(n // 0)"),
        ("n n", "풀이.ipynb, cell 3, line 2: Syn"),
    ],
)
def test_an_error_in_a_notebook_is_placed_by_cell_and_line(fault, shown, tmp_path):
    path = notebook(tmp_path, "import sys\nn = int(input())", f"n += 1\n{fault}")
    assert shown in run("check", "snake", path, "--cases", 0).stdout


def test_a_notebook_in_another_language(tmp_path):
    saved = load_solution(str(notebook(tmp_path, f"%%writefile a.cpp\n{CPP}", "!g++ a.cpp")))
    assert (saved.source.strip(), saved.suffix) == (CPP, ".cpp")
    assert load_solution(str(notebook(tmp_path, JAVA, language="java"))).suffix == ".java"


def test_the_users_own_command_gets_the_file_as_it_is(tmp_path):
    assert load_solution(str(write_up(tmp_path)), Toolchain(command="x")).source == "# 풀이"


@pytest.mark.parametrize(
    ("name", "tool"), [("stacks.c", "gcc"), ("snake.java", "javac"), ("snake.js", "node")]
)
def test_a_write_up_is_judged(name, tool, tmp_path):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    path = write_up(tmp_path, fenced((PROGRAMS / name).read_text(encoding="utf-8")))
    assert check(name.partition(".")[0], path, "--cases", 0)["verdict"] == "passed"


def test_a_crash_is_on_the_write_ups_own_line(tmp_path):
    path = write_up(tmp_path, "prose", fenced("input()\nprint(1 // 0)", "python"))
    assert check("snake", path, "--cases", 0)["line"] == 5


def test_run_and_compare_take_them_too(tmp_path):
    source, case = (EXAMPLES / "maze.py").read_text(encoding="utf-8"), EXAMPLES / "maze.in"
    head, _, tail = source.partition("while queue")
    mine, other = notebook(tmp_path, head, f"while queue{tail}"), write_up(tmp_path, fenced(source))
    replayed = run("run", mine, case, "--answer")
    assert replayed.stdout.split() == (EXAMPLES / "maze.out").read_text().split()
    assert "cell 3 starts on line 12" in replayed.stderr
    assert check(mine, other, case, "--cases", 0, command="compare")["verdict"] == "passed"
