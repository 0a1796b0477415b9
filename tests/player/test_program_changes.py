"""A program's board, legend, title and sentence all tell the same story."""

from contextlib import ExitStack

import pytest

from gridviz.cli.as_json.run import frame_json
from gridviz.core.scene import HEAT
from gridviz.player.state import State
from gridviz.view.program.colours import Palette
from gridviz.view.view import Looking, shared_keys
from tests.player.test_program_boards import (
    CASES,
    cells_on,
    figures,
    needs_cpp,
    needs_java,
    opened,
    own,
)
from tests.player.test_recording import after, screen


@pytest.fixture(scope="module")
def replay():
    views = {}

    def replay(name):
        if name not in views:
            views[name] = stack.enter_context(
                opened(CASES / name, (CASES / name).with_suffix(".in"))
            )
        return views[name]

    with ExitStack() as stack:
        yield replay


def legend(view, step):
    return [key.meaning for key in shared_keys(view.panes(step).boards)]


def stressed(scene):
    sprites = scene.sprites.items()
    return {own(scene, cell) for cell, sprite in sprites if getattr(sprite, "emphasis", 0)}


def test_a_crop_holds_every_record(replay):
    view = replay("wfish.py")
    assert len(figures(view, 0)) == 8 and figures(view, 0)[3, 0][0] == "8"
    assert {view.panes(step).scene.columns for step in range(view.timeline.last())} == {6}


def test_records_that_move_are_in_the_title_and_the_sentence(replay):
    view = replay("fire.py")
    assert view.panes(2).boards[0].title(40) == "fireballs on MAP"
    assert view.caption(2).sentence == "7 cells of fireballs changed."


def test_a_mover_that_moves_is_in_the_sentence(replay):
    assert replay("bricks.py").caption(18).sentence == "x, y moves to (3,5); q changed."


@pytest.mark.parametrize(
    ("name", "grid", "line"), [("wfish.py", "cell", 21), ("cheese.py", "v", 11)]
)
def test_a_grid_that_appears_is_told_with_its_lines(replay, name, grid, line):
    view = replay(name)
    assert f"{grid} is created" in view.caption(1).sentence
    assert line in view.panes(1).mark.wrote


@pytest.mark.parametrize("name", ["cheese.py", "puyo.py", "rot.py"])
def test_every_changed_cell_is_marked_even_if_it_is_now_empty(replay, name):
    view = replay(name)
    before, now = (view.recorded.grid(view.recorded.sheets[0], step) for step in (0, 1))
    changed = set(filter(now.extent.holds, now.changes_from(before)))
    assert len(changed) > 3 and stressed(view.panes(1).scene) == changed


def test_melting_shows_without_colour(replay):
    assert screen(replay("cheese.py"), State(1), (120, 30)).count("*0") == 16


def test_the_legend_has_no_white_where_changes_are_bold(replay):
    view = replay("rot.py")
    assert legend(view, view.timeline.last()) == ["small to large", "arr = 0", "many changed"]


@needs_cpp
def test_walls_are_on_a_board_that_holds_0_under_them(replay):
    view = replay("tomato.cpp")
    one, other = (cells_on(board.scene, "wall") for board in view.panes(9).boards)
    assert one and one == other
    assert {"wall (board = -1)", "cur.first, cur.second"} <= set(legend(view, 9))


def test_a_value_that_is_always_a_brick_has_one_key(replay):
    assert [key for key in legend(replay("bricks.py"), 3) if "0" in key] == ["wall (graph = 0)"]


def test_negative_amounts_are_on_the_scale():
    palette = Palette([range(-9, 9)])
    assert (palette.ground(-9), palette.ground(-50), palette.ground(8)) == (
        HEAT[0],
        HEAT[0],
        HEAT[-1],
    )


def test_a_lone_negative_number_has_its_own_key(replay):
    view = replay("wdust.py")
    assert "a = -1" in legend(view, 2)
    assert {at for row in view.panes(2).boards[1].scene.ground for at in row} <= {"floor", *HEAT}


@needs_java
def test_reading_the_input_gives_no_mover_and_no_early_walls(replay):
    state = after(replay("Main.java"), "enter enter", 2)
    inner = state.inner
    assert [inner.recorded.name_of(mover) for mover in inner.recorded.movers] == ["r, c"]
    assert cells_on(inner.panes(state.step).scene, "wall")
    assert not cells_on(inner.panes(0).scene, "wall")


def test_within_a_step_values_are_whole_and_absent_records_have_no_key(replay):
    view = replay("fire.py")
    state = after(view, "enter", 2)
    text = screen(view, state, (120, 30))
    assert "11,2,0" in text and "~" not in text
    assert "fireballs: m" not in legend(state.inner, state.step)


def test_records_with_no_arrow_have_a_key(replay):
    assert legend(replay("fire.py"), 3) == ["fireballs: m", "diagonal or several"]


def test_json_has_the_records_on_a_grid(replay):
    records = frame_json(replay("fire.py").recorded, 0)["records"]["fireballs"]
    assert records[0] == {"cell": (0, 0), "value": 15, "heading": "right"}
    assert [each["heading"] for each in records[1:]] == ["left", None, "up"]


def test_a_history_says_when_there_is_no_such_cell(replay):
    view = replay("wfish.py")
    view.recorded.history(view.recorded.sheets[0], (0, 4))
    texts = [row[-1].text for row in view.panes(2, Looking(picked=(0, 4))).facts.items]
    assert "no such cell" in texts and "None" not in texts


def test_a_step_that_changes_nothing_stays_where_the_play_was(replay):
    view = replay("puyo.py")
    assert view.panes(view.timeline.last()).scene.focus[0] > 9
