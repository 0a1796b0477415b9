"""Which outputs count as the same."""

import pytest

from gridviz.core.matching import Matching, has_decimals


@pytest.mark.parametrize(
    ("right", "printed", "agree"),
    [
        ("0.5", "0.5000000000", True),
        ("0.333333", "0.333334", True),
        ("0.333333", "0.333335", False),
        ("2000000.0", "2000001.9", True),
        ("2000000.0", "2000002.1", False),
        ("1.000000", "1", True),
        ("0.0000001", "1e-07", True),
        ("0.0", "-0.000", True),
        ("#1 0.25 yes\n7", "#1 0.250 yes\n7", True),
        ("#1 0.25 yes", "#1 0.250 no", False),
        ("0.5 0.5", "0.5\n0.5", False),
        ("0.5", "nan", False),
        ("1.2.3", "1.20.3", False),
        ("10000000", "10000001", False),
        ("7", "07", False),
        ("3", "3.0", False),
    ],
)
def test_only_numbers_with_a_decimal_point_may_differ(right, printed, agree):
    assert Matching().agree(right, printed) == agree


def test_where_answers_are_real_a_whole_one_may_have_a_point_but_integers_stay_exact():
    assert Matching(is_real=True).agree("3", "3.0")
    assert not Matching(0.5, is_real=True).agree("10", "11")
    assert [has_decimals(text) for text in ("1 2", "1 2.5", "1e-9")] == [False, True, True]
