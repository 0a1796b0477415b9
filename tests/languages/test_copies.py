"""Changed copies of a program are built no more often, and no more slowly, than they must be."""

import shutil

import psutil
import pytest

from gridviz.languages import Toolchain, language_of, load_solution, prepare
from gridviz.languages.editing.edit import Edit
from gridviz.processes.program import CompileError
from gridviz.processes.runner import Runner, Terms
from gridviz.processes.scratch import scratch_folder
from gridviz.processes.stopping import Cancelled

JAVA = "public class Main { public static void main(String[] a) {\nSystem.out.println(1);\n} }\n"


def built(path, source, folder):
    path.write_text(source)
    return prepare(load_solution(str(path)), Toolchain(), folder)


def editor_of(program, folder, is_stopped=lambda: False):
    folder.mkdir(exist_ok=True)
    return language_of(program).editor()(program, folder, is_stopped)


def answer(program, folder):
    with Runner(program, folder) as runner:
        return runner.run("", Terms(240)).answer


def test_a_copy_is_built_again_only_once_its_files_are_gone(tmp_path):
    program, edits = built(tmp_path / "a.py", "print(1)\n", tmp_path), [Edit(1, "print(2)")]
    first, second = (editor_of(program, tmp_path / name) for name in "ab")
    assert first.build(edits) is second.build(edits)
    shutil.rmtree(tmp_path / "a")
    assert (answer(second.build(edits), tmp_path), first.compiles, second.compiles) == (2, 1, 1)


def warm_compilers():
    children = psutil.Process().children()
    return [each.pid for each in children if "gridviz.WarmJavac" in each.cmdline()]


@pytest.mark.skipif(not shutil.which("javac"), reason="no compiler")
def test_one_javac_builds_every_copy_and_ends_with_the_folder(tmp_path):
    with scratch_folder() as folder:
        program = built(tmp_path / "Main.java", JAVA, folder)
        editor = editor_of(program, folder / "copies")
        with pytest.raises(Cancelled):
            editor_of(program, folder / "left", lambda: True).build([Edit(2, "")])
        assert not warm_compilers()
        with pytest.raises(CompileError, match=r"^Main.java:2: error: cannot find symbol"):
            editor.build([Edit(2, "System.out.println(b);")])
        [first] = warm_compilers()
        assert answer(editor.build([Edit(2, "System.out.println(2);")]), folder) == 2
        assert warm_compilers() == [first]
    assert not warm_compilers()
