"""Every case with a known answer. GRIDVIZ_CASES names folders that hold more."""

import os
from pathlib import Path

import pytest

from gridviz import games
from tests.support.paths import CASES

OWN = [CASES / name for name in games.__all__]
FOLDERS = [*OWN, *map(Path, filter(None, os.environ.get("GRIDVIZ_CASES", "").split(os.pathsep)))]
INPUTS = sorted(path for folder in FOLDERS for path in folder.rglob("*.in"))


@pytest.mark.parametrize("path", INPUTS, ids=lambda path: "/".join(path.parts[-3:]))
def test_the_answer_and_the_last_frame_are_right(path):
    game = games.find(path.parent.name)
    case = game.parse(path.read_text())
    *earlier, last = game.frames(case)
    assert game.solve(case) == last.answer
    assert str(last.answer).split() == path.with_suffix(".out").read_text().split()
    assert all(frame.answer is None for frame in earlier)
    assert not list(case.broken_limits())
