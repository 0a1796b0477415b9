"""A series is written as its states, one a step, with a character for each cell."""

from collections import Counter

import pytest

from gridviz.align import step_rules
from gridviz.align.codes import learn
from gridviz.align.step_rules import ValueSeries

IN_STEP, BY_CHANGE = step_rules.IN_STEP.compare, step_rules.change_for_change


def series(text):
    states = text.split()
    steps = [step for step, state in enumerate(states) if not step or state != states[step - 1]]
    return ValueSeries(steps, [tuple(states[step]) for step in steps], len(states) - 1, True)


@pytest.mark.parametrize(
    ("rule", "yours", "theirs", "parting"),
    [
        (IN_STEP, "... 1.. 12.", "... 1.. 12.", None),
        (IN_STEP, "... 1.. 1.. 12.", "... 1.. 12. 12.", (2, 2, 1)),
        (step_rules.A_STEP_LATE.compare, "... ... 1.. 13.", "... 1.. 12.", (3, 2, 1)),
        (BY_CHANGE, "... ... 1.. 1.. 12.", "... 1.. 12.", None),
        (BY_CHANGE, "... ... 1.. 1.. 1.2", "... 1.. 12.", (4, 2, 1)),
        (BY_CHANGE, "... 1.. 1.. 1..", "... 1.. 12.", (2, 2, 1)),
        (step_rules.in_smaller_steps, "... 1.. 12. 123", "... 12. 123", None),
        (step_rules.in_smaller_steps, "... 1.. 14. 143", "... 12. 123", (2, 1, 1)),
        (step_rules.in_larger_steps, "... 12. 123", "... 1.. 12. 123", None),
        (step_rules.in_larger_steps, "... 14. 143", "... 1.. 12. 123", (1, 1, 1)),
        (step_rules.in_any_order, "... ..3 .23 123", "... 1.. 12. 123", None),
        (step_rules.in_any_order, "1.. 1.3 123", "... 12. 123", None),
        (step_rules.in_any_order, "... ..3 .53 153", "... 1.. 12. 123", (2, 2, 1)),
        (step_rules.in_any_order, "... 1.. 1.3 1.3", "... 1.. 12. 123", (2, 2, 1)),
    ],
)
def test_where_two_series_part(rule, yours, theirs, parting):
    found = rule(series(yours), series(theirs)).parting
    assert (found and found[:3]) == parting


def test_a_search_may_stop_short_of_the_other_but_not_at_once():
    whole = series(".... 1... 12.. 123. 1234")
    assert step_rules.in_any_order(series(".... 1... 12.. 123."), whole).parting.is_late
    assert not step_rules.in_any_order(series(".... 1..."), whole).parting.is_late


def codes(*runs):
    met = [Counter(zip(yours, theirs, strict=True)) for yours, theirs in runs]
    return learn(met, right={pair for each in met for pair in each})


def test_a_number_that_differs_only_in_wrong_runs_is_no_marker():
    met = [Counter([(0, 0), (1, 1), (3, 3), (6, 6), (9, 10)])] * 3
    assert learn(met, right={(0, 0), (1, 1)}).markers == {}
    assert learn(met, right={(9, 10)}).markers == {9: 10}


def test_numbers_that_count_from_elsewhere_are_equal_even_if_never_met():
    found = codes(([-1, 0, 1, 2], [0, 1, 2, 3]), ([-1, 0, 1], [0, 1, 2]))
    assert found.yours(40) == found.theirs(41) != found.yours(41)


def test_a_marker_is_learned_and_a_wrong_number_is_not():
    usual = ([99, 1, 2, 3], [0, 1, 2, 3])
    found = codes(usual, usual, ([99, 1, 2, 8], [0, 1, 2, 6]))
    assert found.yours(99) == found.theirs(0)
    assert found.yours(8) != found.theirs(6)


def test_what_only_one_program_tells_apart_comes_to_the_same():
    run = ([False, False, True], ["floor", "wall", "clean"])
    found = codes(run, run)
    assert found.yours(False) == found.theirs("floor") == found.theirs("wall")
    assert found.yours(True) == found.theirs("clean") != found.theirs("wall")
