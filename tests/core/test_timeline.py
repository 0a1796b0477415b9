from hypothesis import given
from hypothesis import strategies as st

from gridviz.core.timeline import Timeline
from gridviz.games import snake
from tests.support.large import circling_snake
from tests.support.strategies import snake_cases


@given(snake_cases(), st.lists(st.integers(-3, 60)))
def test_seeking_equals_stepping(case, steps):
    stepped = list(snake.frames(case))
    timeline = Timeline(snake.frames(case))
    for step in steps:
        assert timeline[step] == stepped[max(0, min(step, len(stepped) - 1))]
    assert timeline.last() == stepped[-1].step


def test_frames_are_made_only_as_far_as_they_are_wanted():
    frames = snake.frames(circling_snake(100, 0, 10_000))
    timeline = Timeline(frames)
    assert timeline.mark_after(0, until=50) is None
    assert timeline.mark_after(0) == 99
    assert timeline.length is None
    assert next(frames).step == 100
