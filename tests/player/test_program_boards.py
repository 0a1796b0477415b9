"""What is drawn on a program's boards: walls, headings, records, sets, and nothing false."""

import shutil
from contextlib import ExitStack, contextmanager
from textwrap import dedent

import pytest

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP
from gridviz.core.scene import HEAT, Figure, Label
from gridviz.pipeline.run import RunRequest, opener
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.player.update import finish, press
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.view.program.recorded_run import recorded_run
from gridviz.view.recording import RecordingView
from gridviz.view.view import Looking
from tests.support.paths import EXAMPLES, ROOT
from tests.support.screens import MONO

CASES = ROOT / "tests" / "cases" / "boards"
needs_cpp = pytest.mark.skipif(not shutil.which("g++"), reason="needs a C++ compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")


@contextmanager
def opened(program, case):
    with opener(RunRequest(str(program), str(case), (), (), None, 5), str) as source:
        session = source.record(*source.read(), lambda stage: None)
        yield RecordingView(recorded_run(session, (), None), program.name)


@pytest.fixture
def replay(tmp_path):
    def replay(program, case="", name="mine.py"):
        if isinstance(program, str):
            (tmp_path / name).write_text(dedent(program))
            program = tmp_path / name
        if isinstance(case, str):
            (tmp_path / "case.txt").write_text(case)
            case = tmp_path / "case.txt"
        return stack.enter_context(opened(program, case))

    with ExitStack() as stack:
        yield replay


def own(scene, cell):
    return cell[0] - 1 + scene.origin[0], cell[1] - 1 + scene.origin[1]


def cells_on(scene, ground):
    rows = enumerate(scene.ground, 1)
    return {own(scene, (r, c)) for r, row in rows for c, at in enumerate(row, 1) if at == ground}


def figures(view, step, looking=Looking()):
    scene = view.panes(step, looking).scene
    drawn = ((own(scene, cell), sprite) for cell, sprite in scene.sprites.items())
    return {cell: (each.text, each.heading) for cell, each in drawn if isinstance(each, Figure)}


def last_scene(view):
    return view.panes(view.timeline.last()).scene


def variables(view, step):
    return {row[0].text.strip(): row[1].text for row in view.panes(step).facts.items}


SEARCH = """
    from collections import deque
    n, m = map(int, input().split())
    maze = [list(map(int, input())) for _ in range(n)]
    dist = [[{unreached}] * m for _ in range(n)]
    dist[0][0] = {start}
    queue = deque([(0, 0)])
    while queue:
        r, c = queue.popleft()
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            nr, nc = r + dr, c + dc
            if 0 <= nr < n and 0 <= nc < m and {is_open} and dist[nr][nc] == {unreached}:
                dist[nr][nc] = dist[r][c] + 1
                queue.append((nr, nc))
                {more}
"""
MAZE = ["110111", "010101", "011101", "000011", "110010"]


def search(replay, wall="0", unreached=0, is_open=None, more=""):
    rows = MAZE if wall == "0" else [row.translate(str.maketrans("01", "10")) for row in MAZE]
    source = SEARCH.format(
        unreached=unreached,
        start=int(not unreached),
        is_open=is_open or f"maze[nr][nc] != {wall}",
        more=more,
    )
    return replay(source, "\n".join(["5 6", *rows]))


def where(value):
    return {(r, c) for r, row in enumerate(MAZE) for c, at in enumerate(row) if at == value}


@pytest.mark.parametrize(("wall", "unreached"), [("0", 0), ("1", -1), ("0", 10**9)])
def test_a_search_spreads_as_heat_between_the_walls_of_its_maze(replay, wall, unreached):
    view = search(replay, wall, unreached)
    scene = last_scene(view)
    assert [board.title(20) for board in view.panes(0).boards] == ["dist"]
    assert cells_on(scene, "wall") == where("0")
    assert cells_on(scene, "floor") == {(4, 0), (4, 1)}
    assert (scene.ground[0][0], scene.ground[4][4]) == (HEAT[0], HEAT[-1])
    assert scene.labels[0][:3] == (("0", "1", "") if unreached else ("1", "2", ""))
    assert (scene.labels[4][0], scene.label_width) == ("", 2)
    assert view.panes(1).scene.sprites[1, 2] == Label("1" if unreached else "2", "listed", 2)


def test_what_a_search_goes_through_is_no_wall(replay):
    assert not cells_on(last_scene(search(replay, is_open="True")), "wall")


def test_another_colour_than_the_one_being_filled_is_no_wall(replay):
    source = SEARCH.format(unreached=0, start=1, is_open="maze[nr][nc] == maze[0][0]", more="")
    rows = (row.translate(str.maketrans("01", "BA")) for row in MAZE)
    view = replay(source.replace("map(int, input()))", "input())"), "\n".join(["5 6", *rows]))
    assert view.timeline.last() > 9 and not cells_on(last_scene(view), "wall")


def test_a_value_that_the_program_writes_is_no_wall(replay):
    assert not cells_on(last_scene(search(replay, more="maze[nr][nc] = 0")), "wall")


def test_open_ground_is_no_wall_for_a_snake_that_goes_from_apple_to_apple(replay):
    view = replay("""
        g = [[0] * 9 for _ in range(3)]
        g[1] = [1] * 9
        r, c = 1, 0
        while c < 8:
            c += 1
            g[r][c] = 2
    """)
    assert view.recorded.movers and not cells_on(last_scene(view), "wall")


def test_the_ground_that_a_mover_jumps_over_is_no_wall(replay):
    source = """
        g = [list(map(int, input())) for _ in range(5)]
        todo = [(r, c) for r in range(5) for c in range(5) if g[r][c]]
        while todo:
            r, c = todo.pop()
            g[r][c] = 2
    """
    view = replay(source, "10101\n00000\n10101\n00000\n10101")
    assert view.recorded.movers and not cells_on(last_scene(view), "wall")


WALKER = """
    dr, dc = [-1, 0, 1, 0], [0, 1, 0, -1]
    g = [[0] * 6 for _ in range(6)]
    g[1][1] = g[3][3] = g[1][4] = 1
    r, c, d = 2, 0, 1
    for order in input():
        if order == "R":
            d = (d + 1) % 4
        elif order == "F":
            r, c = {forward}
        else:
            r, c = r - dr[d], c - dc[d]
        g[r][c] = 2
"""


def test_a_mover_faces_by_its_own_table_even_as_it_turns_and_backs(replay):
    view = replay(WALKER.format(forward="r + dr[d], c + dc[d]"), "FFRFBRF")
    assert [figures(view, step).popitem()[1][1] for step in range(8)] == [
        *[RIGHT] * 3,
        *[DOWN] * 3,
        *[LEFT] * 2,
    ]
    assert last_scene(view).legend[0].meaning == "r, c, facing d"
    assert not cells_on(last_scene(view), "wall")  # It passed the ones by chance.
    assert not {"dr", "dc"} & variables(view, 3).keys()


def test_a_table_that_the_moves_belie_gives_no_heading(replay):
    forward = "(r + dr[d], c + dc[d]) if r > 9 else (r + 1, c)"
    view = replay(WALKER.format(forward=forward), "FFF")
    assert [figures(view, step).popitem()[1][1] for step in range(4)] == [None, DOWN, DOWN, DOWN]


def test_the_cell_that_a_search_takes_has_no_heading():
    with opened(EXAMPLES / "maze.py", EXAMPLES / "maze.in") as view:
        steps = range(1, view.timeline.last() + 1)
        assert {heading for step in steps for _, heading in figures(view, step).values()} == {None}


def test_spent_counters_are_neither_movers_nor_variables(replay):
    view = replay("""
        g = [[0] * 4 for _ in range(4)]
        orders = [list(map(int, "12")) for _ in range(9)]
        t = 0
        while t < 3:
            t += 1
            for i in range(t, t + 1):
                for j in range(t, t + 1):
                    g[i][j] = t
            g[0][0] += len(orders)
    """)
    assert view.timeline.last() == 3 and not any(figures(view, step) for step in range(4))
    assert variables(view, 2) == {"t": "2", "orders": "length 9"}


RECORDS = {
    "tuples": """
        balls = [(1, 1, 7, 1), (3, 2, 40, 0)]
        for t in range(2):
            moved = []
            for r, c, m, d in balls:
                moved.append((r + dr[d], c + dc[d], m, d))
            balls = moved
    """,
    "lists": """
        balls = [[1, 1, 7, 1], [3, 2, 40, 0]]
        for t in range(2):
            for b in balls:
                b[0] += dr[b[3]]
                b[1] += dc[b[3]]
    """,
    "dicts": """
        balls = [dict(c=1, r=1, size=7, d=2), dict(c=2, r=3, size=40, d=1)]
        for t in range(2):
            for b in balls:
                b["r"] += dr[b["d"] - 1]
                b["c"] += dc[b["d"] - 1]
    """,
    "objects": """
        class Ball:
            def __init__(self, x, y, mass, way):
                self.x, self.y, self.mass, self.way = x, y, mass, way
        steps = {"U": (-1, 0), "R": (0, 1)}
        balls = {1: Ball(1, 1, 7, "R"), 2: Ball(3, 2, 40, "U")}
        for t in range(2):
            for b in balls.values():
                down, right = steps[b.way]
                b.x, b.y = b.x + down, b.y + right
    """,
}
MOVED = {(1, 2): ("7", RIGHT), (2, 2): ("40", UP)}


@pytest.mark.parametrize("kind", RECORDS)
def test_records_are_drawn_where_there_is_no_grid(replay, kind):
    view = replay("dr, dc = [-1, 0, 1, 0], [0, 1, 0, -1]\n" + dedent(RECORDS[kind]))
    assert figures(view, 1) == MOVED
    assert figures(view, 1, Looking(is_transposed=True)) == {
        (2, 1): ("7", DOWN),
        (2, 2): ("40", LEFT),
    }


def test_a_snake_with_no_grid_gets_a_board(replay):
    view = replay("""
        dr, dc = [-1, 0, 1, 0], [0, 1, 0, -1]
        body = [(1, 1)]
        for d in map(int, "1122"):
            r, c = body[-1]
            body.append((r + dr[d], c + dc[d]))
    """)
    scene = view.panes(3).scene
    assert {own(scene, cell) for cell in scene.sprites} == {(1, 1), (1, 2), (1, 3), (2, 3)}


@needs_java
def test_java_s_objects_are_drawn(replay):
    source = """
        import java.util.*;
        public class Main {
            static class Ball { int r, c, m, d; Ball(int a, int b, int w, int e) { r = a; c = b; m = w; d = e; } }
            static int[][] steps = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
            public static void main(String[] args) {
                List<Ball> balls = new ArrayList<>();
                balls.add(new Ball(1, 1, 7, 1));
                balls.add(new Ball(3, 2, 40, 0));
                for (int t = 0; t < 2; t++) {
                    for (Ball b : balls) { b.r += steps[b.d][0]; b.c += steps[b.d][1]; }
                }
            }
        }
    """  # noqa: E501
    assert figures(replay(source, name="Main.java"), 1) == MOVED


def test_records_whose_moves_belie_the_table_get_no_heading(replay):
    view = replay("""
        dr, dc = [-1, 0, 1, 0], [0, 1, 0, -1]
        balls = [(1, 1, 7, 2), (3, 2, 40, 1)]
        for t in range(2):
            moved = []
            for r, c, m, d in balls:
                d -= 1
                moved.append((r + dr[d], c + dc[d], m, d + 1))
            balls = moved
    """)
    assert figures(view, 1) == {(1, 2): ("7", None), (2, 2): ("40", None)}


def test_orders_that_are_used_up_are_not_cells(replay):
    view = replay("""
        g = [[0] * 5 for _ in range(5)]
        orders = [list(map(int, pair)) for pair in ("12", "31", "24")]
        while orders:
            row, times = orders.pop()
            g[row] = [times] * 5
    """)
    assert not view.recorded.lists


@needs_cpp
def test_microbes_are_drawn_with_their_count_and_heading(replay):
    view = replay(CASES / "microbe.cpp", CASES / "microbe.in")
    rows = [line.split() for line in (CASES / "microbe.in").read_text().splitlines()[2:]]
    ways = {"1": UP, "2": DOWN, "3": LEFT, "4": RIGHT}
    assert figures(view, 0) == {(int(r), int(c)): (count, ways[d]) for r, c, count, d in rows}
    counts = [int(text) for text, _ in figures(view, view.timeline.last()).values()]
    assert f"#1 {sum(counts)}\n" == view.recorded.session.exit.output and 0 not in counts
    assert "-1" not in {text for row in last_scene(view).labels for text in row}


@needs_cpp
def test_a_struct_s_array_is_cut_to_the_part_in_use(replay):
    scene = last_scene(replay(CASES / "c_struct.cpp", CASES / "a.in"))
    assert (scene.rows, scene.columns) == (4, 4)


def test_a_board_may_change_its_size(replay):
    view = replay(CASES / "resizing_17140.py")
    scenes = [view.panes(step).scene for step in range(3)]
    assert [(scene.rows, scene.columns) for scene in scenes] == [(3, 3), (3, 6), (6, 6)]
    assert [board.title(9) for board in view.panes(1).boards] == ["a"]


def test_complex_numbers_are_cells(replay):
    view = replay(CASES / "guard.py", CASES / "input.txt")
    seen, grid = view.panes(1).boards
    assert (seen.title(9), seen.scene.rows, seen.scene.columns) == ("seen", 6, 8)
    assert grid.scene.labels[0][2] == "#"
    assert [figures(view, step) for step in (1, 4)] == [{(3, 2): ("", UP)}, {(1, 3): ("", RIGHT)}]
    assert view.caption(1).sentence == "(2+4j) is added to seen."


def test_sets_share_one_cropped_board_that_a_key_transposes(replay):
    view = replay(CASES / "sand2.py", CASES / "sand.in")
    [board] = view.panes(view.timeline.last()).boards
    assert (board.title(20), board.scene.origin[0], board.scene.rows) == ("sand, rock", 494, 10)
    assert len(cells_on(board.scene, "kind1")) == 24 and len(cells_on(board.scene, "kind2")) == 20
    state = State(1)
    for key in ("t", "c", "right"):
        state = finish(press(state, view, key), view)
    assert state.picked == (501, 8)
    text = plain_text(draw(state, view, Size(100, 30), MONO)[1])
    assert "sand, rock, transposed" in text and "sand[501][8]" in text
    turned = view.panes(1, state.looking).scene
    assert cells_on(turned, "kind1") == {(8, 500)}
