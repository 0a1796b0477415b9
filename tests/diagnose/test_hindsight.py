"""Faults that a program's own runs cannot show, since it never gets that part right."""

from threading import Event

import pytest

from gridviz.diagnose.blame import Blame, ChainLink, Edit
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.hindsight import by_mended_copy, look_again
from gridviz.judge.check import Finding, Plan
from gridviz.judge.job import Result
from tests.support.diagnosing import tried
from tests.support.paths import PROGRAMS
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("one_core")


def with_edit(program, old, new, folder):
    """A diagnosis with no departure, as if the search had found the way back to the original."""
    path = edited(program, folder, old, new)
    with tried(path.stem.partition("_")[0], path) as (job, session, trial):
        solution, finding = session.runner.program.solution, Finding(session.trials, trial)
    pairs = zip(*(p.read_text().split("\n") for p in (PROGRAMS / program, path)), strict=True)
    [edit] = [Edit(n, right) for n, (right, wrong) in enumerate(pairs, 1) if right != wrong]
    blame = Blame([ChainLink(edit.line, 0, "")], [edit.line], edit)
    return Diagnosis(Result(job, Plan((), 1, 0), solution, finding), trial, blame=blame)


@pytest.mark.parametrize(
    ("program", "old", "new", "aspect", "step"),
    [
        ("snake_marks.py", 'grid[i][j] = "*"', 'grid[i][j] == "*"', "apples", 0),
        ("snake_marks.py", 'grid[ti][tj] = "."', "pass", "marks", 2),  # It first eats.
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
    assert (after.blame.line, after.blame.edit) == (before.blame.edit.line, before.blame.edit)
