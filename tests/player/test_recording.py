"""The player's keys and screens for a recorded program."""

import re
import sys
from contextlib import contextmanager
from itertools import product

import pytest

from gridviz.pipeline.run import RunRequest, opener
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.player.update import finish, press, tick
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.trace.tuning import RUN
from gridviz.view.program.recorded_run import recorded_run
from gridviz.view.recording import RecordingView
from tests.support.paths import EXAMPLES
from tests.support.screens import COLOUR, MONO, THEMES


@contextmanager
def opened(breaks=()):
    request = RunRequest(
        str(EXAMPLES / "maze.py"), str(EXAMPLES / "maze.in"), (), (), sys.executable, 5
    )
    with opener(request, str) as source:
        yield RecordingView(
            recorded_run(
                source.record(*source.read(), lambda stage: None), (), source.stated_output()
            ),
            "maze.py",
            breaks,
        )


@pytest.fixture(scope="module")
def maze():
    with opened() as replay:
        yield replay


def after(replay, keys, step=0):
    state = State(step)
    for key in keys.split():
        state = finish(press(state, replay, key), replay)
    return state


def screen(replay, state, size=(80, 24), theme=MONO):
    return plain_text(draw(state, replay, Size(*size), theme)[1])


def searched():
    """The example's search again: the cell taken, the queue and the distances after each step."""
    maze = (EXAMPLES / "maze.in").read_text().split()[2:]
    dist, queue = {(0, 0): 1}, [(0, 0)]
    while queue:
        r, c = here = queue.pop(0)
        for cell in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if (
                cell in product(range(7), range(8))
                and maze[cell[0]][cell[1]] == "."
                and cell not in dist
            ):
                dist[cell] = dist[here] + 1
                queue.append(cell)
        yield here, list(queue), dict(dist)


@pytest.mark.parametrize("theme", [MONO, COLOUR], ids=lambda theme: theme.depth)
def test_every_value_wall_mover_and_queued_cell_is_on_the_screen(maze, theme):
    walls = (EXAMPLES / "maze.in").read_text().split()[2:]
    for step, (here, queue, dist) in reversed(list(enumerate(searched(), 1))):
        state, lines = draw(State(step), maze, Size(80, 24), theme)
        rows, width = plain_text(lines).split("\n")[3:10], state.viewport.tile.width
        left = re.match(r" *0.", rows[0]).end()
        for r, c in product(range(7), range(8)):
            text = rows[r][left + c * width :][:width]
            assert re.sub(r"\D", "", text) == str(dist.get((r, c), ""))
            marks = (r, c) == here, (r, c) in queue, walls[r][c] == "#"
            assert tuple(glyph in text for glyph in "@:#") == (
                marks if theme is MONO else (False,) * 3
            )


@pytest.mark.parametrize("theme", THEMES[:3], ids=lambda theme: theme.depth)
def test_every_screen_is_exactly_filled(maze, theme):
    sizes = [(36, 11), (59, 20), (80, 24), (120, 14), (121, 41)]
    for size, keys in product(sizes, ["", "5 z z", "end tab", "3 o", "?", "5 c", "5 enter j j"]):
        lines = draw(after(maze, keys), maze, Size(*size), theme)[1]
        assert [sum(s.cell_length for s in line) for line in lines] == [size[0]] * size[1]


def walk_through_a_step(replay, keys="enter enter"):
    state, said = after(replay, keys, 14), []
    while state.inner.recorded.main_step(state.step) == 14:
        said.append(state.inner.caption(state.step).sentence)
        assert press(press(state, replay, "<"), replay, "<").step == 14
        state = press(state, replay, "right")
    return said


def test_a_key_goes_down_to_single_writes_and_one_comes_back(maze):
    said = walk_through_a_step(maze)
    assert said[0] == "r = 2, c = 5." and "dist[3][5] = 9." in said
    assert "single write" in after(maze, "enter enter enter").notice
    first, second = walk_through_a_step(maze, "enter")
    assert first.startswith("[r, c = queue.popleft()] ") and second.endswith("] dist[3][5] = 9.")


def test_a_long_run_is_recorded_again_around_the_step(maze, monkeypatch):
    monkeypatch.setitem(RUN.survey, "moments", 30)
    monkeypatch.setitem(RUN.closer, "moments", 60)
    with opened() as replay:
        assert replay.recorded.level.last == maze.recorded.level.last
        assert walk_through_a_step(replay) == walk_through_a_step(maze)
        assert re.search(r">14 line 15 +9", screen(replay, after(replay, "c down", 14)))


def test_a_picked_cell_lists_its_values_and_jumps_to_them(maze):
    text = screen(maze, after(maze, "c left", 14))
    assert "dist[2][4]" in text and re.search(r"0 line 7 +0.*\n.*>10 line 15 +7", text)
    assert [after(maze, f"c left {keys}", 14).step for keys in ("[", "[ [", "[ [ ]")] == [10, 0, 10]
    assert after(maze, "c escape right", 14).step == 15


def test_a_breakpoint_stops_when_its_cell_changes():
    with opened(["3,5"]) as replay:
        state = tick(State(playing=True, speed=1000), replay, 1)
        assert (state.step, state.playing) == (14, False)


@pytest.mark.parametrize("keys", ["", "enter right", "enter right enter"])
def test_the_line_that_wrote_is_marked_at_every_level(maze, keys):
    state = after(maze, keys, 14)
    while "dist[3][5] = 9" not in screen(maze, state):
        state = press(state, maze, "right")
    assert re.search(r"\*15 +dist\[", screen(maze, state))


def test_the_source_scrolls_and_tab_turns_the_grids(maze):
    assert "import deque" not in screen(maze, State(3))
    assert "import deque" in screen(maze, after(maze, "k " * 9, 3))
    assert re.search("maze +dist", screen(maze, after(maze, "tab")))
    assert "(Tab: 1 more)" in screen(maze, State(), (60, 24))
