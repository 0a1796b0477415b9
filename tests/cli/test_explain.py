"""The developer's switch."""

import json
import os

from tests.support.commands import spawn
from tests.support.solutions import edited


def test_links_and_edits_are_listed_beside_the_result(tmp_path):
    path = edited("snake_deque.py", tmp_path, "popleft()", "pop()")
    arguments = "debug", "snake", path, "--seed", 1, "--cases", 10, "--json"
    result = spawn(*arguments, env=os.environ | {"GRIDVIZ_EXPLAIN": "1"}, text=True)
    assert json.loads(result.stdout)["stopped_because"] == "fixed"
    stages = {line.partition(":")[0] for line in result.stderr.splitlines()}
    assert {"gridviz.align", "gridviz.blame", "gridviz.repair"} <= stages
    assert "q.popleft()': passes" in result.stderr
