"""Which case `debug` shows after an edit."""

from types import SimpleNamespace as Fake

import pytest

from gridviz.diagnose.diagnosis import diagnose_again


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
def test_a_mended_case_gives_way_to_a_new_one(path, was_wrong, is_wrong, moves_on):
    trial, result = Fake(problem=Fake(path=path)), Fake(job=None, plan=Fake(seed=1))
    before = Fake(trial=trial, result=result, is_wrong=was_wrong)
    after = diagnose_again(before, lambda _, case, __: Fake(trial=case, is_wrong=is_wrong))
    assert after.trial is (None if moves_on else trial.problem)
