"""What a judge would refuse is found with its line, in each language, and nothing else is."""

import shutil
import sys

import pytest

from gridviz import games
from gridviz.processes.allowances import Limits
from tests.support.commands import check
from tests.support.problems import snake_with
from tests.support.solutions import edited, line_of

pytestmark = pytest.mark.usefixtures("no_edit_search", "no_shrinking")

TOOLS = {"py": sys.executable, "c": "gcc", "cpp": "g++", "java": "javac", "js": "node"}
SUMS = {
    "py": "import os, sys\nHEAD\nFIRST\na, b = map(int, input().split())\n"
    "BODY\nprint(a + b)\nLAST\n",
    "c": "#include <stdio.h>\nHEAD\nint main(void) {\nint a = 0, b = 0;\nFIRST\n"
    'scanf("%d %d", &a, &b);\nBODY\nprintf("%d\\n", a + b);\nLAST\nreturn 0;\n}\n',
    "cpp": "#include <iostream>\n#include <vector>\nusing namespace std;\nHEAD\nint main() {\n"
    "ios::sync_with_stdio(false);\nint a = 0, b = 0;\nFIRST\ncin >> a >> b;\nBODY\n"
    "cout << a + b << endl;\nLAST\n}\n",
    "java": "import java.io.*;\nimport java.util.*;\npublic class Main {\nHEAD\n"
    "public static void main(String[] args) throws Exception {\nFIRST\n"
    "Scanner in = new Scanner(System.in);\nint a = in.nextInt(), b = in.nextInt();\n"
    "BufferedWriter bw = new BufferedWriter(new OutputStreamWriter(System.out));\nBODY\n"
    'bw.write(a + b + "\\n");\nbw.flush();\nLAST\n}\n}\n',
    "js": 'const fs = require("fs")\nlet file = "/dev/stdin"\nHEAD\nFIRST\n'
    'let [a, b] = fs.readFileSync(file, "utf8").trim().split(" ").map(Number)\nBODY\n'
    "console.log(a + b)\nLAST\n",
}
"""Each adds two numbers. A test puts statements in the places that are in capitals."""


@pytest.fixture
def judged(tmp_path, monkeypatch):
    """Compares such a program with a right one. Gives the JSON, and the lines that say `here`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "right.py").write_text("print(sum(map(int, input().split())))")
    (tmp_path / "samples").mkdir()
    for number, text in enumerate(["1 2", "30 4", "5 60", "7 7", "20 9"]):
        (tmp_path / "samples" / f"{number}.in").write_text(text)

    def judge(language, **places):
        if not shutil.which(TOOLS[language]):
            pytest.skip("no compiler")
        source = SUMS[language]
        for place in ("head", "first", "body", "last"):
            source = source.replace(place.upper(), places.get(place, ""))
        (tmp_path / f"Main.{language}").write_text(source)
        found = check(f"Main.{language}", "right.py", "samples", "--cases", 0, command="compare")
        lines = [n for n, line in enumerate(source.split("\n"), 1) if "here" in line]
        return found, lines

    return judge


def reasons(found):
    return [
        (each["id"], each["lines"]) for each in found["warning_details"] if each["id"] != "slow"
    ]


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("language", "places"),
    [
        ("py", {"body": "if a < 0: print('never')\nprint(a)  # here"}),
        ("py", {"body": "if a == 7: print('한글', b)  # here", "last": "print('end')  # here"}),
        ("py", {"body": "sys.stdout.write(str(a))  # here"}),
        (
            "py",
            {
                "head": "def show():\n    print([1,  # here\n 2])\n    print()  # here",
                "body": "show()",
            },
        ),
        ("py", {"body": "q = [a, 0]\nprint(q.pop())  # here\na = q.pop()"}),
        ("c", {"body": 'if (a) printf("a is %d\\n", a); else puts("no"); // here'}),
        ("c", {"head": '#define SHOW(x) printf("%d ", x) /* here */', "body": "SHOW(a);"}),
        (
            "cpp",
            {
                "head": "int same(int x) { cout << x << ' '; return x; } // here",
                "body": "cout << same(a) + b << endl; return 0;",
            },
        ),
        ("java", {"body": 'if (a > 0) System.out.println("a " + a); else a = 0; // here'}),
        ("java", {"body": "Arrays.asList(a, b).forEach(x -> System.out.print(x)); // here"}),
        (
            "js",
            {"body": "console.log({ a, b }) // here", "last": "process.stdout.write('x') // here"},
        ),
    ],
)
def test_the_stray_prints_that_ran_are_named(language, places, judged):
    found, lines = judged(language, **places)
    assert (found["verdict"], reasons(found)) == ("rejected", [("debug-output", lines)])


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("py", "print('a', a)  # here\na += 1"),
        ("c", 'printf("a %d\\n", a); // here\nif (a > 9) a++;'),
        ("cpp", "cout << a << endl; // here\nif (a > 9) a++;"),
        ("java", "System.out.println(a); // here\nif (a > 9) a++;"),
        ("js", "console.log(a) // here\nif (a > 9) a++"),
    ],
)
def test_a_fault_is_found_behind_a_stray_print(language, body, judged):
    found, lines = judged(language, body=body)
    assert (found["verdict"], reasons(found)) == ("wrong-answer", [("debug-output", lines)])
    assert found["actual"] == found["expected"] + 1
    assert language == "js" or found["suspects"]


@pytest.mark.usefixtures("no_sanitizers")
def test_a_program_that_runs_away_once_it_has_its_file_is_told_of_both(judged):
    first = 'freopen("input.txt", "r", stdin); // here'
    found, lines = judged("c", first=first, body="for (volatile int stuck = a; stuck;);")
    assert (found["verdict"], reasons(found)) == ("time-limit", [("reads-file", lines)])


def test_a_print_that_is_the_answer_elsewhere_is_not_stray(judged):
    body = "if a > 9: print(a + b)\nif a < 30: print(a + b)\nsys.exit()"
    found, _ = judged("py", body=body)
    assert (found["verdict"], found["actual"], reasons(found)) == ("wrong-answer", "29\n29", [])


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("language", "first", "warning"),
    [
        (
            "py",
            "def exists(): return 1\nif exists(): sys.stdin = open('in.txt')  # here",
            "reads-file",
        ),
        ("py", "sys.stdout = open('output.txt', 'w')  # here", "writes-file"),
        (
            "c",
            '#ifdef LOCAL\nfopen("a", "r");\n#endif\nfreopen("input.txt", "r", stdin); // here',
            "reads-file",
        ),
        ("c", 'freopen("output.txt", "w", stdout); // here', "writes-file"),
        ("java", 'System.setIn(new FileInputStream("input.txt")); // here', "reads-file"),
    ],
)
def test_a_local_file_is_named(language, first, warning, judged):
    found, lines = judged(language, first=first)
    assert (found["verdict"], reasons(found)) == ("rejected", [(warning, lines)])


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("language", "places"),
    [
        (
            "py",
            {
                "first": "local = os.path.exists('input.txt')\n"
                "if local: sys.stdin, sys.stdout = open('input.txt'), open('output.txt', 'w')",
                "body": "if local: print(a)\nprint(b, file=sys.stderr)",
            },
        ),
        (
            "py",
            {
                "first": "mine = os.path.join(os.path.dirname(__file__), 'right.py')\n"
                "if os.path.exists(mine): sys.stdin = open(mine)"
            },
        ),
        ("py", {"first": "try: sys.stdin = open('input.txt')\nexcept OSError: pass"}),
        ("py", {"head": "try: import aid\nexcept ImportError: pass"}),
        ("c", {"first": '#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif'}),
        (
            "cpp",
            {"head": '#ifdef LOCAL\n#include "right.py"\n#endif', "body": "cerr << a << endl;"},
        ),
        (
            "java",
            {
                "first": 'if (new File("in.txt").exists()) '
                'System.setIn(new FileInputStream("in.txt"));',
                "body": "System.err.println(a);",
            },
        ),
        ("js", {"first": 'if (process.platform !== "linux") file = "in.txt"\nconsole.error(1)'}),
    ],
)
def test_what_a_judge_would_not_meet_is_fine(language, places, judged, tmp_path):
    (tmp_path / "aid.py").touch()
    found, _ = judged(language, **places)
    assert (found["verdict"], reasons(found)) == ("passed", [])


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("language", "sibling", "text", "places"),
    [
        ("py", "aid.py", "", {"head": "def f():\n    import aid  # here", "body": "f()"}),
        ("cpp", "aid.h", "int zero;", {"head": '#include "aid.h" // here'}),
        ("java", "Aid.java", "class Aid { static int zero; }", {"body": "a += Aid.zero; // here"}),
        ("js", "aid.js", "", {"head": 'require("./aid.js") // here'}),
    ],
)
def test_a_sibling_file_is_named(language, sibling, text, places, judged, tmp_path):
    (tmp_path / sibling).write_text(text)
    found, lines = judged(language, **places)
    assert (found["verdict"], reasons(found)) == ("rejected", [("sibling-files", lines)])


@pytest.mark.usefixtures("no_sanitizers")
@pytest.mark.parametrize(
    ("language", "first"),
    [
        ("java", 'System.setIn(new ByteArrayInputStream("1 2".getBytes())); // here'),
        ("js", "fs.readFileSync = () => `1 2\n` // pasted"),
    ],
)
def test_a_pasted_input_is_named(language, first, judged, tmp_path):
    found, _ = judged(language, first=first)
    assert found["line"] == line_of(tmp_path / f"Main.{language}", "1 2")
    assert (found["hint"], found["cause"]["line"]) == ("no-input-read", found["line"])


@pytest.mark.skipif(sys.platform != "linux", reason="the line is not known everywhere")
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "x = 1\nbig = b'1' * (300 << 20)\nprint(2)"),
        (
            "a.c",
            '#include <stdio.h>\nchar big[300 << 20];\nint main() { printf("%d", big[9] + 2); }',
        ),
        (
            "a.cpp",
            "#include <vector>\nint main() { std::vector<char> big(300 << 20, 2);\n"
            'volatile int at = 9; __builtin_printf("%d", big[at]); }',
        ),
        (
            "Main.java",
            "class Main { public static void main(String[] a) {\nbyte[] big = new byte[300 << 20];"
            "\njava.util.Arrays.fill(big, (byte) 2); System.out.println(big[9]); } }",
        ),
    ],
)
def test_too_much_memory_is_rejected_with_its_line(name, source, tmp_path, monkeypatch):
    if not shutil.which(TOOLS[name.partition(".")[2]]):
        pytest.skip("no compiler")
    snake = games.find("snake")
    problem = snake_with(snake.parse("2 0 1 1 L"), limits=Limits(60, 64))
    monkeypatch.setattr("gridviz.games.snake.cases.PROBLEM", problem)
    (tmp_path / name).write_text(source)
    found = check("snake", tmp_path / name, "--cases", 0, "--timeout", 60)
    assert (found["verdict"], reasons(found)) == ("rejected", [("memory", [2])])


@pytest.mark.parametrize(
    ("old", "new", "verdict", "mistakes"),
    [
        ("    x, y = nx, ny", "    x, y = nx, ny; print(x)", "rejected", []),
        ("  continue", "  print(dice[0]); continue", "wrong-answer", ["prints-when-ignored"]),
    ],
)
def test_a_known_mistake_is_not_taken_for_a_stray_print(old, new, verdict, mistakes, tmp_path):
    found = check("dice", edited("dice.py", tmp_path, old, new), "--cases", 20)
    assert (found["verdict"], found["mistakes"]) == (verdict, mistakes)
