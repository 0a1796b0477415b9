"""What each language answers behind `Language`, asked in the same way of all."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from gridviz.languages import LANGUAGES, Toolchain, language_of, prepare
from gridviz.languages.prints import Piece, marked, pieces, silenced
from gridviz.processes.outcome import Verdict
from gridviz.processes.program import Solution
from gridviz.processes.runner import Runner, Terms

pytestmark = pytest.mark.usefixtures("no_sanitizers", "one_core")


class Sample(NamedTuple):
    tool: str
    source: str
    """Line 3 is a comment, 4 has a string, 5 and 6 print, 7 opens a file, and 8 crashes."""
    error: str


SAMPLES = {
    ".py": Sample(
        "python3",
        """import sys
#
# 뱀: open("a.txt"); print(0)
text = "3 4 뱀 open(x) print(0)"
print(len("뱀") * 0 + 1)
print(2, flush=True)
file = open("a.txt")
raise ValueError("no")
""",
        "ValueError: no",
    ),
    ".cpp": Sample(
        "g++",
        """#include <cstdio>
#include <stdexcept>
int main() { // 뱀: fopen("a.txt", "r"); puts("0");
const char *text = "3 4 뱀 fopen(x) puts(0)";
printf("%d\\n", !"뱀" + 1);
puts("2"); fflush(stdout);
FILE *file = fopen("a.txt", "r");
throw std::runtime_error("no"); }
""",
        "terminat.*std::runtime_error.*: no",
    ),
    ".java": Sample(
        "javac",
        """public class Main {
public static void main(String[] a) throws Exception {
// 뱀: new java.io.FileReader("a.txt"); System.out.println(0);
String text = "3 4 뱀 new FileReader(x) System.out.println(0);";
java.util.Arrays.asList("뱀").forEach(each -> System.out.println(1));
if (a != null) System.out.println(2); else return;
new java.io.FileReader("a.txt");
throw new IllegalStateException("no"); } }
""",
        "java.lang.IllegalStateException: no",
    ),
    ".js": Sample(
        "node",
        """const fs = require("fs")
const quote = /"/
// 뱀: fs.readFileSync("a.txt"); console.log(0)
const text = `3 4 뱀 readFileSync(x) console.log(0)`
console.log("뱀".length)
console.log(2)
fs.readFileSync("a.txt")
throw new TypeError("no")
""",
        "TypeError: no",
    ),
}


@pytest.fixture(params=SAMPLES)
def solution(request, tmp_path):
    return Solution(tmp_path / f"a{request.param}", SAMPLES[request.param].source)


@pytest.fixture
def outcome_of(tmp_path_factory):
    def run(solution, command=None):
        if not shutil.which(tool := SAMPLES[solution.suffix].tool):
            pytest.skip(f"needs {tool}")
        folder = tmp_path_factory.mktemp("build")
        with Runner(prepare(solution, Toolchain(command=command), folder), folder) as runner:
            return runner.run("", Terms(60))

    return run


def test_every_language_has_a_sample():
    assert {language_of(Solution(Path(f"a{each}"), "")) for each in SAMPLES} == set(LANGUAGES)


def test_comments_and_strings_are_not_taken_for_code(solution):
    language = language_of(solution)
    assert language.opening_lines(solution) == [7]
    assert sorted(each.line for each in language.prints(solution)) == [5, 6]
    assert language.pasted_line(solution) == 4


def test_each_print_is_told_by_its_output(solution, outcome_of):
    copy = marked(solution, sorted(language_of(solution).prints(solution)))
    output = outcome_of(copy).output.replace("\r", "")
    assert pieces(output) == [Piece(0, "1\n"), Piece(1, "2\n")]


def test_a_silent_copy_keeps_its_lines_and_its_crash_is_explained(solution, outcome_of):
    first, _ = sorted(language_of(solution).prints(solution))
    outcome = outcome_of(silenced(solution, [first]))
    assert (outcome.output.split(), outcome.fault) == (["2"], Verdict.RUNTIME_ERROR)
    assert re.match(SAMPLES[solution.suffix].error, outcome.error)
    assert outcome.line == (None if language_of(solution).has_checked_builds else 8)


@pytest.mark.parametrize("suffix", [".py", ".js"])
def test_the_users_own_command_may_crash_in_any_language(suffix, tmp_path, outcome_of):
    tool, source, error = SAMPLES[suffix]
    solution = Solution(tmp_path / f"a{suffix}", source.replace("a.txt", "input.txt"))
    solution.path.write_text(solution.source, encoding="utf-8")
    outcome = outcome_of(solution, tool)
    assert (outcome.error, outcome.line) == (error, 8)
