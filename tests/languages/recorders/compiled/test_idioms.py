"""Each language's usual constructs, in one program, against values that were worked out by hand."""

from pathlib import Path

import pytest

from gridviz.blame.history import History
from gridviz.languages.plan import RecordingPlan
from gridviz.trace.recorder import record
from gridviz.view.program.words import spelled

INPUT = "2 3\n1 2 3\n4 5 6\n.#.\n...\n"
SEEN = [[True, False, True], [True, True, True]]
LETTERS = [list(".#."), list("...")]
EXPECTED = {
    "idioms.cpp": {
        "output": "14 2 11\n",
        "board": [[6, 2, 3], [14, 5, 1]],
        "copied": [[1, 0, 3], [4, 7, 6]],
        "letters": LETTERS,
        "exact": [[0, 1, 0], [0, 0, 0]],
        "piles": [[[], [], []], [[], [], [5]]],
        "dx": [0, 1, 0, -1],
        "seen": SEEN,
        "waiting": [],
        "orders": [[2, "D", 2.0], [1, "L", 0.5]],
        "names": {"(1, 2)": "a", "(0, 1)": 'b"'},
        "apples": [1, 3],
        "path": [[4, 1]],
        "sharks": [{"row": 1, "size": 3, "meals": [1]}, {"row": 3, "size": 3, "meals": [3]}],
        "heap": [{"row": 9, "size": 2, "meals": []}],
        "rows": [[0, 0, 0], [0, 0, 3]],
        "list": {"value": 1, "next": {"value": 2, "next": None}},
        "wild": "<object>",
        "odd": "<object>",
        "score": 4,
        "way": 1,
        "here": 3,
    },
    "idioms.c": {
        "output": "3 1\n",
        "board": [[1, 2, 3], [4, 5, 6]],
        "word": list(".#."),
        "sorted": [6, 5, 4],
        "waiting": [{"row": 1, "column": column} for column in range(3)],
        "piles": [[{"count": 0, "pieces": [0, 0, 0]}], [{"count": 1, "pieces": [4, 0, 0]}]],
        "rows": [[0, 0, 0], [0, 0, 3]],
        "list": {"cell": {"row": 1, "column": 1}, "next": None},
    },
    "Idioms.java": {
        "output": "11\n",
        "board": [[2, 2, 2], [4, 5, 6]],
        "letters": LETTERS,
        "DX": [0, 1, 0, -1],
        "seen": SEEN,
        "read": 2,
        "at": {"x": 0, "y": 2},
        "names": {"(1, 2)": 'a"'},
        "apples": [1, 3],
        "body": [[1, 2], [3, 1]],
        "sharks": [{"row": 1, "meals": [1]}, {"row": 3, "meals": [3]}],
        "way": "DOWN",
        "unset": 11,
        "here": 3,
    },
}
LITERALS = {"idioms.cpp": "nullptr", "idioms.c": "NULL", "Idioms.java": "null"}
PLAN = RecordingPlan(
    seconds=60, stall=30, moments=50_000, items=10**7, is_fine=True, is_probed=True
)


@pytest.mark.parametrize("name", EXPECTED)
def test_what_people_write_is_followed(name, compiled, tmp_path):
    source = Path(__file__).with_name(name).read_text(encoding="utf-8")
    recording, exit = record(compiled(name, source), INPUT, PLAN, tmp_path)
    assert recording, exit.error
    assert (recording.ending.how, recording.ending.is_whole, recording.bad_indices) == (
        "exit",
        True,
        [],
    )
    # The last moment reads everything anew, so the one before shows that no change was missed.
    for moment in (len(recording) - 2, len(recording) - 1):
        state, variables = recording.state(moment), recording.facts.variables
        held = {variables[number].name: state.plain(v) for number, v in state.variables.items()}
        held["output"] = exit.output
        assert {key: held.get(key) for key in EXPECTED[name]} == EXPECTED[name]
    assert spelled(state, [True, False, None]) == f"(true, false, {LITERALS[name]})"

    history, lines = History(recording, range(len(recording))), source.split("\n")
    reads = [read for each in history.executions for read in each.reads]
    called = next(read for read in reads if read.probe.text.startswith("inside("))
    assert "return" in lines[history.line(called.writer) - 1]
