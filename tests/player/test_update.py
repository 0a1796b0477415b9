import pytest

from gridviz.core.errors import UserError
from gridviz.games import snake
from gridviz.player.state import State
from gridviz.player.update import press, tick, time_to_next_step
from gridviz.view.rules import RulesView
from tests.support.large import circling_snake
from tests.support.screens import after, replay_of, screen_text


@pytest.mark.parametrize(
    ("name", "keys", "step"),
    [
        ("s1", "right . l left", 2),
        ("s1", "left , h", 0),
        ("s1", "end right", 37),
        ("s1", "G g", 0),
        ("s1", "L L H", 1),
        ("s1", "right pagedown pagedown pageup", 11),
        ("g1", "right pagedown pagedown", 12),
        ("g1", "pagedown right pageup", 6),
        ("s1", "] ] ] [", 4),
        ("s1", "] [", 0),
        ("s1", "5", 18),
        ("s1", ": 2 9 backspace 1 enter", 21),
        ("s1", ": 9 9 9 enter", 37),
        ("s1", "right : 7 escape", 1),
    ],
)
def test_keys_find_their_step_and_pause(name, keys, step):
    state = after(replay_of(name), keys, State(playing=True))
    assert (state.step, state.playing, state.prompt) == (step, False, None)


@pytest.mark.parametrize(("keys", "speed"), [("+ =", 15), ("- " * 9, 0.25), ("+ " * 20, 1000)])
def test_speed_stays_in_range(keys, speed):
    assert after(replay_of("s1"), keys).speed == speed


def test_space_at_the_end_starts_again():
    state = after(replay_of("s1"), "end space")
    assert (state.step, state.playing) == (0, True)


def test_the_clock_is_kept_however_it_is_sliced():
    replay, state = replay_of("s1"), State(playing=True, speed=10)
    for seconds in (0.03, 0.5, 0.04, 1.0, 0.08):
        state = tick(state, replay, seconds)
    assert state.step == 16
    assert time_to_next_step(state) == pytest.approx(0.05)


def test_the_last_frame_stays_and_nothing_more_is_due():
    state = tick(State(playing=True), replay_of("s1"), 60)
    assert (state.step, state.playing, time_to_next_step(state)) == (37, False, None)


def test_a_loop_lingers_on_the_last_frame_and_starts_again():
    replay = replay_of("s1")
    state = tick(tick(State(playing=True, loop=True), replay, 60), replay, 0.5)
    assert (state.step, tick(state, replay, 1).step) == (37, 0)


@pytest.mark.parametrize(
    ("name", "breaks"),
    [
        ("s1", ["turn"]),
        ("s1", ["apple", "3,4"]),
        ("g1", ["piece=2"]),
        ("g1", ["height=3", "blocked"]),
    ],
)
def test_top_speed_skips_no_breakpoint_and_brackets_visit_the_same(name, breaks):
    replay = replay_of(name, breaks)
    hits = [step for step in range(1, replay.timeline.last()) if replay.caption(step).hits]
    fresh, state, stops = replay_of(name, breaks), State(speed=1000), []
    while (state := tick(press(state, fresh, "space"), fresh, 10)).step < replay.timeline.last():
        stops.append(state.step)
    assert stops == hits != []
    assert [after(fresh, "] " * n).step for n in range(1, len(hits) + 1)] == hits


@pytest.mark.parametrize(
    ("name", "text", "step"),
    [("s1", "apple", 2), ("s1", "turn", 6), ("s1", "(3, 4)", 11), ("g1", "PIECE=2", 2)],
)
def test_the_first_hit(name, text, step):
    assert after(replay_of(name, [text]), "]").step == step


@pytest.mark.parametrize("text", ["apple", "piece=7", "height", "height=1"])
def test_an_unknown_breakpoint_lists_the_known_ones(text):
    with pytest.raises(
        UserError, match=r"bounce, turn, piece=1\.\.6, reverse, join, height=2.*blocked"
    ):
        replay_of("g1", [text])


def test_coordinates_switch_to_zero_based_everywhere():
    replay = replay_of("s1")
    text = screen_text(replay, after(replay, "right right right i"))
    assert "to (0,3) and" in text
    assert "head    (0,3)" in text
    assert text.splitlines()[1].split()[:8] == list("01234567")


def large():
    return RulesView(snake.GAME, circling_snake(100, 100, 10_000), "large")


def test_the_window_follows_the_head():
    replay, state = large(), State()
    for _ in range(45):
        state = after(replay, "pagedown", state)
        row, column = replay.timeline[state.step].body[0]
        assert row in state.viewport.rows
        assert column in state.viewport.columns


def test_panning_leaves_the_head_until_told_to_follow():
    replay = large()
    panned = after(replay, "s " * 40 + "d right")
    assert (panned.viewport.rows[-1], panned.viewport.columns[0] > 1) == (100, True)
    assert after(replay, "f", panned).viewport.rows[0] == 1


def test_zoom_is_bounded_both_ways():
    assert after(large(), "x x x z").viewport.tile == (4, 2)
    assert after(large(), "z " * 20 + "x").viewport.tile == (14, 7)


@pytest.mark.parametrize("size", [(80, 24), (140, 60)])
def test_the_overview_shows_both_ends_of_the_board(size):
    replay = large()
    lines = screen_text(replay, after(replay, ": 1 9 8 enter o"), size).splitlines()
    board = [line.split("|")[1] for line in lines[1:] if line.count("|") == 2]
    assert (board[0][-1], board[-1][-1]) == ("#", "@")
    assert len(board[0]) == (100 if size[1] == 60 else 34)
