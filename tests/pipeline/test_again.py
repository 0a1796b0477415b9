"""Which case is shown after an edit."""

from types import SimpleNamespace as Fake

import pytest

from gridviz.pipeline.investigator import is_fixed


@pytest.mark.parametrize(
    ("path", "was_wrong", "is_wrong", "moves_on"),
    [
        (None, True, True, False),
        (None, True, False, True),
        ("own.in", True, True, False),
        ("own.in", True, False, True),
        ("own.in", False, False, False),
    ],
)
def test_a_fixed_case_gives_way_to_a_new_one(path, was_wrong, is_wrong, moves_on):
    before = Fake(trial=Fake(case=Fake(path=path)), is_wrong=was_wrong)
    assert is_fixed(before, Fake(is_wrong=is_wrong)) == moves_on
