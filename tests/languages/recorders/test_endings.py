"""A program that dies or never ends keeps what was recorded."""

import threading

import pytest

from gridviz.languages.plan import RecordingPlan
from gridviz.processes.stopping import Cancelled, stopped_by
from gridviz.trace.recorder import record
from gridviz.trace.session import ProgramSession

START = "import os\na = [[0]]\nfor n in range(1, 4):\n    a[0][0] = n\n"


@pytest.mark.parametrize(
    ("rest", "endings"),
    [
        ("os.abort()", {"killed"}),
        ("os.kill(os.getpid(), 9)", {"killed"}),
        ("while True: pass", {"size"}),
        ("while True: print('x' * 9999)", {"killed", "size"}),
        ("any(x for x in iter(int, 1))", {"time"}),
        ("b = b'x' * (150 << 20); any(iter(int, 1))", {"killed", "time"}),
    ],
)
def test_what_came_before_is_kept(rest, endings, program, tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.trace.tuning.RUN.steps", 5000)
    monkeypatch.setattr(
        "gridviz.trace.tuning.RUN.survey", {"moments": 99, "items": 9999, "ticks": 999}
    )
    monkeypatch.setattr("gridviz.processes.long_run.MEMORY_MIB", 100)
    session = ProgramSession(program(START + rest), "", 0.5, tmp_path)
    session.start([3, START.count("\n") + 1] if rest.startswith("while") else [3], lambda _: None)
    recording = session.level.recording
    grid = [variable.name for variable in recording.facts.variables].index("a")
    states = (recording.state(moment) for moment in session.level.moments[:4])
    assert [state.plain(state.variables[grid]) for state in states] == [[[n]] for n in range(4)]
    assert recording.ending.how in endings


def test_one_endless_operation_is_ended_from_outside(program, tmp_path):
    endless = program(START + "import itertools; sum(itertools.repeat(0))")
    recording = record(endless, "", RecordingPlan(60, 0.5, 99, 9999, is_fine=True), tmp_path)[0]
    state = recording.state(len(recording) - 1)
    assert [[3]] in map(state.plain, state.variables.values())
    assert recording.ending.how == "time"


def test_stopping_ends_a_recording(program, tmp_path):
    asleep, stop = program("import time\ntime.sleep(600)"), threading.Event()
    threading.Timer(0.1, stop.set).start()
    with stopped_by(stop, tmp_path), pytest.raises(Cancelled):
        record(asleep, "", RecordingPlan(600, 600, 99, 9999), tmp_path)


def test_a_program_that_ends_is_not_cut_off_for_being_slow_to_record(
    program, tmp_path, monkeypatch
):
    monkeypatch.setattr("gridviz.trace.tuning.RUN.watchdog_timeouts", 200)
    pause = "import sys, time\ntime.sleep(1.2 * ('_gridviz' in sys.modules))\n"
    session = ProgramSession(program(START + pause), "", 0.8, tmp_path)
    session.start((), lambda _: None)
    assert session.level.recording.ending.how == "exit"
