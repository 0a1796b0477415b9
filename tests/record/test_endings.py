"""A program that dies or never ends keeps what was recorded."""

import pytest

from gridviz.run.session import ProgramSession

START = "import os\na = [[0]]\nfor n in range(1, 4):\n    a[0][0] = n\n"


@pytest.mark.parametrize(
    ("rest", "endings"),
    [
        ("os.abort()", {"killed"}),
        ("os.kill(os.getpid(), 9)", {"killed"}),
        ("while True: pass", {"size"}),
        ("while True: print('x' * 9999)", {"killed", "size"}),
        ("any(x for x in iter(int, 1))", {"time"}),
        ("import itertools; sum(itertools.repeat(0))", {"time"}),
        (
            "b = [b'x' * (200 << 20) for _ in range(7)]; any(iter(int, 1))",
            {"crash", "killed", "time"},
        ),
    ],
)
def test_what_came_before_is_kept(rest, endings, program, tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.run.session.MOST_STEPS", 5000)
    monkeypatch.setattr("gridviz.run.session._SURVEY", {"moments": 99, "items": 9999, "ticks": 999})
    session = ProgramSession(program(START + rest), "", 0.5, tmp_path)
    session.start([3, START.count("\n") + 1] if rest.startswith("while") else [3], lambda _: None)
    recording = session.level.recording
    grid = [variable.name for variable in recording.facts.variables].index("a")
    states = (recording.state(moment) for moment in session.level.moments[:4])
    assert [state.plain(state.variables[grid]) for state in states] == [[[n]] for n in range(4)]
    assert recording.ending.how in endings


def test_a_program_that_ends_is_not_cut_off_for_being_slow_to_record(
    program, tmp_path, monkeypatch
):
    monkeypatch.setattr("gridviz.run.session.TIMEOUTS_A_RUN", 200)
    pause = "import sys, time\ntime.sleep(1.2 * ('_gridviz' in sys.modules))\n"
    session = ProgramSession(program(START + pause), "", 0.8, tmp_path)
    session.start((), lambda _: None)
    assert session.level.recording.ending.how == "exit"
