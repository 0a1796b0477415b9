import tracemalloc

import pytest

from gridviz.core.timeline import Timeline
from gridviz.games import snake, stacks
from gridviz.games.base.timeline import CheckpointTimeline
from gridviz.games.snake.rules import Snake
from tests.support.large import circling_snake, endless_stacks


def test_seeking_equals_stepping():
    case = circling_snake(5, 3, 20)
    stepped, timeline = list(snake.frames(case)), Timeline(snake.frames(case))
    for step in (4, 2, -3, 4, 11, 0, 60, 19):
        assert timeline[step] == stepped[max(0, min(step, len(stepped) - 1))]
    assert timeline.last() == stepped[-1].step


def test_frames_are_made_only_as_far_as_they_are_wanted():
    frames = snake.frames(circling_snake(100, 0, 10_000))
    timeline = Timeline(frames)
    assert timeline.mark_after(0, until=50) is None
    assert timeline.mark_after(0) == 99
    assert timeline.length is None
    assert next(frames).step == 100


def test_a_seek_to_a_visited_step_of_the_longest_snake_plays_nothing(monkeypatch):
    timeline = CheckpointTimeline(
        snake.GAME.rules(circling_snake(100, 100, 10_000)), lambda frame: False
    )
    visited = [timeline[step] for step in range(timeline.last() + 1)]
    monkeypatch.setattr(Snake, "play", lambda game: pytest.fail("it played"))
    assert all(timeline[frame.step] is frame for frame in reversed(visited))


def test_the_frames_that_are_kept_stay_near_their_budget(monkeypatch):
    monkeypatch.setattr("gridviz.games.base.timeline._FRAME_BYTES", 500_000)
    timeline = CheckpointTimeline(stacks.GAME.rules(endless_stacks(20, 30)), lambda frame: False)
    timeline.clamp(800)
    tracemalloc.start()
    try:
        assert all(timeline[step].step == step for step in range(800))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 300_000 < held < 1_000_000  # All 800 would take over 2 MB.
