import copy
import dataclasses
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridviz.games import snake, stacks
from tests.support import naive
from tests.support.strategies import snake_cases, stacks_cases

CODES = {"right": 1, "left": 2, "up": 3, "down": 4}
any_case = st.tuples(st.just(snake), snake_cases()) | st.tuples(st.just(stacks), stacks_cases())


@settings(max_examples=200)
@given(snake_cases())
def test_snake_agrees_with_the_naive_version(case):
    bodies, answer = naive.snake_states(str(case))
    assert [list(frame.body) for frame in snake.frames(case)] == [*bodies, bodies[-1]]
    assert snake.answer(case) == answer


@pytest.mark.usefixtures("slow")
@given(stacks_cases())
def test_stacks_agrees_with_the_naive_version(case):
    states, answer = naive.stacks_states(str(case))
    ours = [
        [
            (*cell, pieces.index(piece), CODES[heading])
            for piece, heading in enumerate(frame.headings, 1)
            for cell, pieces in frame.stacks
            if piece in pieces
        ]
        for frame in stacks.frames(case)
    ]
    assert ours == states
    assert stacks.answer(case) == answer


@given(snake_cases())
def test_the_body_is_connected_and_grows_by_the_apples_eaten(case):
    for frame in snake.frames(case):
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(frame.body))
        assert len(set(frame.body)) == len(frame.body) == 1 + len(case.apples) - len(frame.apples)


@given(stacks_cases())
def test_pieces_are_conserved(case):
    for frame in islice(stacks.frames(case), 200):
        pieces = sorted(piece for stack in frame.stacks for piece in stack.pieces)
        assert pieces == list(range(1, len(case.pieces) + 1))


@given(any_case)
def test_earlier_frames_never_change(pair):
    game, case = pair
    seen = [(frame, copy.deepcopy(frame)) for frame in islice(game.frames(case), 60)]
    for frame, as_first_seen in seen:
        assert frame == as_first_seen
        assert hash(frame) == hash(as_first_seen)  # Only what is immutable throughout hashes.
    with pytest.raises(dataclasses.FrozenInstanceError):
        frame.step = 0


@given(any_case)
def test_a_case_survives_being_written_and_read(pair):
    game, case = pair
    assert game.parse(str(case)) == case


@given(st.sampled_from([snake, stacks]), st.text("0124 \nLD-x`예\x1b\u200b"))
def test_any_text_is_a_case_or_a_case_error(game, text):
    try:
        assert game.parse(text).size >= 1
    except ValueError as error:
        assert str(error).startswith("line ")
        assert "\x1b" not in str(error)
