"""Faults that a program's own runs cannot show, since it never gets that part right."""

from threading import Event

import pytest

from gridviz.align.realign import beside_copy
from gridviz.languages.editing.edit import Edit
from gridviz.repair.copies import open_copy
from tests.support.diagnosing import diverged, follow, tried
from tests.support.paths import PROGRAMS
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("one_core")


def realigned(program, old, new, folder):
    """What is found once the search has found the way back to the original."""
    path = edited(program, folder, old, new)
    pairs = zip(*(p.read_text().split("\n") for p in (PROGRAMS / program, path)), strict=True)
    [edit] = [Edit(n, right) for n, (right, wrong) in enumerate(pairs, 1) if right != wrong]
    with (
        tried(path.stem.partition("_")[0], path) as (_, session, trial),
        open_copy(session, Event(), [edit]) as copy,
    ):
        first = follow(session, trial)
        both = beside_copy(first.traces, first.alignment, copy)
        return diverged(both.traces, both.realigned)


@pytest.mark.parametrize(
    ("program", "old", "new", "channel", "step"),
    [
        ("snake_marks.py", 'grid[i][j] = "*"', 'grid[i][j] == "*"', "apples", 0),
        ("snake_marks.py", 'grid[ti][tj] = "."', "pass", "marks", 2),  # It first eats.
        ("shark.py", "time += distance", "pass", "seconds", 1),
        ("shark.py", "size = 2", "size = 3", "shark_size", 0),
    ],
)
def test_what_is_never_right_is_learned_from_the_fixed_copy(
    program, old, new, channel, step, tmp_path
):
    found = realigned(program, old, new, tmp_path)
    assert (found.channel, found.divergence.step) == (channel, step)
