"""What `run` finds in programs of many shapes, against what they are known to do."""

import json
import sys
from textwrap import dedent

import pytest

from tests.support.commands import run, spawn
from tests.support.paths import EXAMPLES

MAZE = EXAMPLES / "maze.py", EXAMPLES / "maze.in"


@pytest.fixture
def write(tmp_path):
    def write(source, name="mine.py"):
        (tmp_path / name).write_text(dedent(source).lstrip("\n"), encoding="utf-8")
        return tmp_path / name

    return write


def frames(*arguments, code=0, input=""):
    result = run("run", *arguments, "--json", "--python", sys.executable, input=input)
    assert result.exit_code == code, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def notes(found):
    return {note["id"]: (frame["step"], note["line"]) for frame in found for note in frame["notes"]}


def test_a_search_has_a_step_for_each_cell_that_it_takes():
    found = frames(*MAZE)
    open_cells = MAZE[1].read_text().count(".")
    reached = sum(value > 0 for row in found[-1]["grids"]["dist"] for value in row)
    assert len(found) - 1 == reached <= open_cells
    assert [list(frame["grids"]) for frame in found] == [["dist", "maze"]] * len(found)
    assert [frame["output"] for frame in found] == [None] * reached + ["14\n"]
    assert found[1]["grids"]["dist"][:2] == [[1, 2, 0, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0, 0, 0]]
    assert (found[2]["line"], found[2]["movers"]) == (10, {"r, c": [0, 1]})
    assert "output-matches" in notes(found)


SHAPES = {
    "lists": ("g = [[0] * 3 for _ in range(n)]", "g[t][t] = 1", [[1, 0, 0], [0, 1, 0]]),
    "deques": ("g = [deque([1, 0, 0]) for _ in range(n)]", "g[t].rotate(1)", [[0, 1, 0]] * 2),
    "strings": ("g = ['abc'] * n", "g[t] = g[t][::-1]", [list("cba")] * 2),
    "dict": ("g = {(0, 0): 5}", "g[t, t + 1] = 7", [[5, 7, None], [None, None, 7]]),
    "set": ("g = {(0, 0)}", "g.add((t, 1))", [[True, True], [None, True]]),
    "piles": (
        "g = [[[] for _ in range(2)] for _ in range(n)]",
        "g[t][t].append(t)",
        [[[0], []], [[], [1]]],
    ),
    "replaced": (
        "g = [[1, 2, 3], [4, 5, n]]",
        "g = [[g[r][c] + 1 for c in range(3)] for r in range(n)]",
        [[3, 4, 5], [6, 7, 4]],
    ),
    "layers": (
        "g = [[[0, 0] for _ in range(2)] for _ in range(n)]",
        "g[t][t][1] = 9",
        [[[0, 9], [0, 0]], [[0, 0], [0, 9]]],
    ),
    "oversized": ("g = [[0] * 99 for _ in range(99)]", "g[t][t] = 1", [[1, 0], [0, 1]]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_grid_is_found_however_it_is_held(shape, write):
    start, change, end = SHAPES[shape]
    program = write(f"""
        from collections import deque
        n = int(input())
        steps = [[0, 1], [1, 0], [0, -1], [-1, 0]]
        {start}
        t = 0
        while t < n:
            {change}
            d = steps[t][t]
            t += 1
    """)
    found = frames(program, input="2")
    assert (len(found), found[-1]["grids"]) == (3, {"g": end})


def test_a_box_whose_last_row_is_empty_is_drawn(write):
    program = write("""
        g = [[[0, 0] for _ in range(3)] for _ in range(3)] + [[]]
        for t in range(3):
            g[t][t][1] = 9
    """)
    assert frames(program)[-1]["grids"]["g"][2][2] == [0, 9]


def test_a_grid_in_an_object_goes_by_its_field(write):
    program = write("""
        class Game:
            def __init__(self):
                self.board = [[0] * 3 for _ in range(3)]
            def play(self, r, c):
                self.board[r][c] = r + 1
        game = Game()
        for r, c in zip(map(int, "012"), map(int, "210")):
            game.play(r, c)
    """)
    found = frames(program)
    assert (len(found), found[2]["grids"]) == (4, {"board": [[0, 0, 1], [0, 2, 0], [0, 0, 0]]})


FILL = """
    g = [list(row) for row in ("110", "001", "011")]
    def fill(r, c):
        g[r][c] = "2"
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            if 0 <= r + dr < 3 and 0 <= c + dc < 3 and g[r + dr][c + dc] == "1":
                fill(r + dr, c + dc)
    for i in range(3):
        for j in range(3):
            if g[i][j] == "1":
                fill(i, j)
"""


def test_a_flood_fill_steps_by_its_calls_not_by_its_sweep(write):
    found = frames(write(FILL))
    assert [frame["movers"]["r, c"] for frame in found[:5]] == [
        [0, 0],
        [0, 1],
        [1, 2],
        [2, 2],
        [2, 1],
    ]


def test_every_and_show_choose(write):
    assert [frame["line"] for frame in frames(write(FILL), "--every", 3)][:5] == [3] * 5
    assert len(frames(write(FILL), "--every", 8)) == 10
    assert list(frames(*MAZE, "--show", "maze")[0]["grids"]) == ["maze"]


def test_backtracking_shows_its_marks_come_and_go(write):
    program = write("""
        n = 4
        board = [[0] * n for _ in range(n)]
        def place(r, used):
            for c in range(n if r < n else 0):
                if all(c != u and abs(c - u) != r - i for i, u in enumerate(used)):
                    board[r][c] = 1
                    place(r + 1, [*used, c])
                    board[r][c] = 0
        place(0, [])
    """)
    queens = [sum(map(sum, frame["grids"]["board"])) for frame in frames(program)]
    assert queens == [0, 1, 2, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 2, 0]


def test_a_mover_in_three_dimensions_is_on_its_own_layer(write):
    program = write("""
        box = [[[0] * 4 for _ in range(3)] for _ in range(2)]
        todo = [(1, 2, 3), (0, 1, 2), (1, 0, 1)]
        while todo:
            z, y, x = todo.pop()
            box[z][y][x] = 1
    """)
    assert [frame["movers"] for frame in frames(program)[1:]] == [
        {"y, x": cell} for cell in ([0, 1], [1, 2], [2, 3])
    ]
    picture = run("run", program, "--at", 3).stdout.split("@ y, x")[0]
    assert picture.count("@") == 1


def test_a_rotated_board_and_an_ant_on_a_set_are_followed(write):
    turning = "g = [[1, 2, 3], [4, 5, 6]]\nfor _ in range(3): g = [list(r) for r in zip(*g[::-1])]"
    assert frames(write(turning))[1]["grids"] == {"g": [[4, 1], [5, 2], [6, 3]]}
    ant = "s = set()\nr = c = 0\nwhile r < 3:\n    s.add((r, c))\n    r += 1\n    c += 2\n"
    assert frames(write(ant))[1]["movers"] == {"r, c": [1, 2]}
    assert "(1, 2) is added to s." in run("run", write(ant)).stdout


def test_test_cases_and_sweeps_are_not_the_steps(write):
    program = write("""
        for _ in range(int(input())):
            n, seconds = map(int, input().split())
            a = [list(map(int, input().split())) for _ in range(n)]
            for second in range(seconds):
                for r in range(n):
                    for c in range(n):
                        a[r][c] += 1
    """)
    found = frames(program, input="2\n2 3\n0 0\n0 0\n2 2\n5 5\n5 5\n")
    assert [frame["grids"]["a"][1][1] for frame in found] == [0, 1, 2, 3, 6, 7]


WALKER = """
    g = {grid}
    x = y = 0
    while True:
        g[x][y] += 1
        {move}
"""
GRID = "[[0] * 3 for _ in range(3)]"


def test_a_crash_has_its_line_and_that_line_s_values(write):
    program = write(WALKER.format(grid=GRID, move="y += 1"))
    assert notes(frames(program, code=1)) == {"crash": (4, 4)}
    text = run("run", program, "--at", 4).stdout
    assert "Line 4 crashed: IndexError: list index out of range" in text and "x = 0, y = 3" in text


def test_shared_rows_and_a_negative_index_are_pointed_out(write):
    found = frames(write(WALKER.format(grid="[[0] * 3] * 3", move="x -= 1")), code=1)
    assert notes(found) == {"shared-list": (5, 1), "negative-index": (2, 4), "crash": (5, 4)}


def test_a_program_that_never_ends_is_replayed_until_it_is_cut_off(write):
    program = write(WALKER.format(grid=GRID, move="y += 1\n        while y == 2: pass"))
    found = frames(program, "--timeout", 0.5, "--every", 3, code=1)
    assert found[-1]["grids"]["g"][0] == [1, 1, 0] and "never-ends" in notes(found)


def test_input_comes_from_the_file_that_the_program_opens(write):
    write("2 3\n", "sample.txt")
    write("7\n", "sample.out")
    program = write("""
        import sys
        sys.stdin = open("C:/mine/sample.txt")
        n, m = map(int, input().split())
        g = [[0] * m for _ in range(n)]
        for i in range(n):
            g[i][i] = 1
        print(n * m)
    """)
    result = run("run", program)
    assert result.exit_code == 1
    assert 'differs from sample.out on line 1: "6", not "7"' in result.stdout


def test_with_no_grid_it_says_what_there_is(write):
    program = write("belt = [1, 2, 3]\nwhile belt[0] < 3:\n    belt.append(belt.pop(0))\n")
    assert "No grid was found. The program has: belt (list)" in run("run", program).stdout
    rows = [frame["grids"]["belt"] for frame in frames(program, "--show", "belt")]
    assert rows == [[[1, 2, 3]], [[2, 3, 1]], [[3, 1, 2]]]


def test_the_program_s_text_stays_text(write):
    program = write(
        "g = [['[b]', '\\x1b[2J', 'a']] * 2\nfor i in range(2): g[i][i] += ''\nprint(g[0][1])"
    )
    for flag in ("--plain", "--answer"):
        text = run("run", program, flag).stdout
        assert "\x1b" not in text and "\\x1b[2J" in text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--show", "nope"], "It has: maze (list), dist (list), queue (deque)"),
        (["--every", 2], "no statement starts on that line"),
        (["--break", "9,9"], "outside dist, which runs from 0,0 to 6,7"),
        (["--break", "apple"], "expected a cell"),
        (["--timeout", 0], "expected seconds above 0"),
    ],
)
def test_a_bad_option_is_explained(flags, message):
    result = run("run", *MAZE, *flags)
    assert result.exit_code == 2 and message in result.stderr


def test_a_syntax_error_and_another_language_are_explained(write):
    broken = run("run", write("print(1\n"))
    assert broken.exit_code == 1 and "mine.py:1: SyntaxError" in broken.stderr
    assert "in Python, C, C++ or Java" in run("run", write("puts 1", "a.rb")).stderr


def test_it_exports_and_speaks_korean(tmp_path):
    result = spawn("run", *MAZE, "--export", tmp_path / "a.cast", "--lang", "ko")
    assert result.returncode == 0 and "변수" in (tmp_path / "a.cast").read_text(encoding="utf-8")


@pytest.mark.parametrize("options", [[], ["--python", sys.executable]])
def test_an_input_before_its_program_gets_the_command_the_right_way_round(options, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    result = run("run", "maze.in", "maze.py", *options)
    assert (result.exit_code, "swapped" in result.stderr) == (2, True)
    assert result.stderr.endswith(" run maze.py maze.in\n")
    assert "swapped" not in run("run", "maze.in", "maze.out").stderr
