"""Faults that a program's own runs cannot show, since it never gets that part right."""

import sys
from dataclasses import replace
from threading import Event

import pytest

from gridviz import games
from gridviz.diagnose.cause import Edit
from gridviz.diagnose.diagnosis import diagnose
from gridviz.diagnose.hindsight import by_mended_copy, look_again
from gridviz.judge.check import Plan
from gridviz.judge.job import Job, open_session
from gridviz.judge.languages import Toolchain, load_solution
from tests.support.paths import PROGRAMS
from tests.support.solutions import edited


def with_edit(program, old, new, folder):
    """The diagnosis, as if the search had found the way back to the original."""
    path = edited(program, folder, old, new)
    job = Job(games.find(path.stem.partition("_")[0]), str(path), Toolchain(sys.executable), 1)
    with open_session(job, load_solution(job.path), lambda *_: None) as session:
        found = diagnose(job, Plan((), 1, 20), session, None)
    pairs = zip(*(p.read_text().split("\n") for p in (PROGRAMS / program, path)), strict=True)
    [edit] = [Edit(n, right) for n, (right, wrong) in enumerate(pairs, 1) if right != wrong]
    chain = found.cause.chain_to(edit.line)
    return replace(found, cause=replace(found.cause, chain=chain, edit=edit))


@pytest.mark.parametrize(
    ("program", "old", "new", "aspect", "step"),
    [
        ("snake_marks.py", 'grid[i][j] = "*"', 'grid[i][j] == "*"', "apples", 0),
        ("snake_marks.py", 'grid[ti][tj] = "."', "pass", "marks", 1),
        ("shark.py", "time += distance", "pass", "seconds", 1),
        ("shark.py", "size = 2", "size = 3", "shark_size", 0),
    ],
)
def test_what_is_never_right_is_learned_from_the_mended_copy(
    program, old, new, aspect, step, tmp_path
):
    before = with_edit(program, old, new, tmp_path)
    after = look_again(before, Event(), by_mended_copy)
    assert (after.departure.aspect.name, after.departure.step) == (aspect, step)
    assert (after.cause.line, after.cause.edit) == (before.cause.edit.line, before.cause.edit)
