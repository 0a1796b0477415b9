"""From Java 25 on, `main` need not be public or static (JEP 512). Set PATH for another JDK."""

import re
import shutil
import subprocess

import pytest

from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.languages.java.recorder.reader import in_a_class
from gridviz.languages.plan import RecordingPlan
from gridviz.trace.recorder import record
from tests.support.commands import check
from tests.support.confirming import confirmed, need_compiler
from tests.support.paths import CASES
from tests.support.solutions import edited

PLAN = RecordingPlan(seconds=60, stall=30, moments=1000, items=10**6, is_fine=True)
BODY = "{\nint[][] grid = new int[2][2];\ngrid[1][1] = 7;\nSystem.out.print(grid[1][1]);\n}"
MAINS = {
    "static": f"class Main {{ static void main() {BODY} }}",
    "instance": f"class Main {{ void main(String[] a) {BODY} }}",
    "compact": f"import java.io.*;\nstatic List<Integer> unused;\nvoid main() {BODY} // end",
}


@pytest.fixture(scope="module")
def java_25():
    need_compiler(".java")
    said = subprocess.run([shutil.which("javac"), "-version"], capture_output=True, text=True)
    if int(re.search(r"javac (\d+)", said.stdout + said.stderr)[1]) < 25:
        pytest.skip("needs JDK 25")


@pytest.mark.parametrize("kind", MAINS)
def test_every_kind_of_main_is_recorded(kind, tmp_path, request):
    """An older JDK compiles the classes too, and the recorder starts them by itself."""
    need_compiler(".java")
    if kind == "compact":
        request.getfixturevalue("java_25")
    (path := tmp_path / "a.java").write_text(MAINS[kind])
    (tmp_path / "build").mkdir()
    program = prepare(load_solution(str(path)), Toolchain(), tmp_path / "build")
    recording, exit = record(program, "", PLAN, tmp_path)
    assert (exit.output, exit.error) == ("7", "")
    state = recording.state(len(recording) - 1)
    assert [[0, 0], [0, 7]] in map(state.plain, state.variables.values())


def test_a_compact_file_gets_its_class_and_keeps_its_lines():
    lines = in_a_class(MAINS["compact"].encode(), "Main").decode().split("\n")
    assert lines[1] == "import module java.base; final class Main { static List<Integer> unused;"
    assert lines[2:] == [*MAINS["compact"].split("\n")[2:], "}"]
    assert in_a_class(MAINS["static"].encode(), "Main") == MAINS["static"].encode()


@pytest.mark.usefixtures("java_25", "few_cases", "no_edit_search")
def test_debug_follows_a_main_without_arguments():
    found = check("snake", CASES / "platforms" / "Snake25.java", command="debug")
    assert (found["traced"], found["departure"]["variable"]) == (True, "apple")


@pytest.mark.usefixtures("java_25", "short_cases")
def test_an_edit_is_confirmed_in_an_instance_main(tmp_path):
    edits = "public static void main(String[] args)", "void main()", "% 4", "% 3"
    assert "% 4" in confirmed(edited("snake.java", tmp_path, *edits), "% 3").fix.edits[0].text
