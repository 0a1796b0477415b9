"""What is read from a recording does not depend on when a watchdog stopped the program."""

import json

import pytest

from gridviz.languages.facts import Facts, Site, Variable
from gridviz.trace.recording import Recording
from gridviz.trace.values import RecordedValues

FACTS = Facts([Site("module", 1, 0, None)], [Variable("count", 0, False)], [], [], [])


@pytest.mark.parametrize(("how", "last"), [("exit", 987), ("time", 1)])
def test_the_moment_at_which_time_ran_out_has_the_values_of_the_one_before(how, last):
    ending = json.dumps({"ending": {"how": how, "is_whole": True}, "counts": [2]})
    lines = '0={"names": [0, 1]}', '0+{"names": [0, 987]}', ending
    values = RecordedValues(Recording((f"{line}\n".encode() for line in lines), FACTS))
    assert [values.at(moment, (0,)) for moment in (0, 1)] == [1, last]
