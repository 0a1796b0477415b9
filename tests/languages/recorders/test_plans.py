from gridviz.languages.plan import RecordingPlan
from gridviz.trace.level import by_passes
from gridviz.trace.recorder import Recorder, record

PLAN = {"seconds": 20, "stall": 10, "moments": 10_000, "items": 10**6, "is_fine": True}
SOURCE = """
import math
math.runs = getattr(math, "runs", 0) + 1
grid = [[0] * 3 for _ in range(3)]
for step in range(int(input())):
    for cell in range(3):
        grid[step % 3][cell] += step
print(math.runs, grid)
"""


def grids(recording, loop):
    grid = [variable.name for variable in recording.facts.variables].index("grid")
    states = map(recording.state, by_passes(recording, frozenset([loop])).moments)
    return [state.plain(state.at((grid,))) for state in states]


def test_a_warm_recorder_gives_each_case_a_fresh_start(program, tmp_path):
    ready = program(SOURCE)
    with Recorder(ready, tmp_path) as recorder:
        for text in ("5", "2", "x", "5"):
            warm, warm_exit = recorder.record(text, RecordingPlan(**PLAN))
            cold, cold_exit = record(ready, text, RecordingPlan(**PLAN), tmp_path)
            assert (warm.sites, warm.ending, warm_exit) == (cold.sites, cold.ending, cold_exit)


def test_a_gap_keeps_every_step_and_leaves_out_only_what_is_within_them(program, tmp_path):
    ready = program(SOURCE)
    whole = record(ready, "100", RecordingPlan(**PLAN, is_probed=True), tmp_path)[0]
    loop = next(n for n, site in enumerate(whole.facts.sites) if site.kind == "loop")
    plan = RecordingPlan(**PLAN, is_probed=True, steps=[loop], gap=(2, 97))
    thin = record(ready, "100", plan, tmp_path)[0]
    assert grids(thin, loop) == grids(whole, loop)
    assert thin.counts == whole.counts and len(thin) < len(whole) / 4
    assert thin.sites[-20:] == whole.sites[-20:]
    told = [[e.told for e in r.events(range(len(r) - 20, len(r)))] for r in (thin, whole)]
    assert told[0] == told[1]


def test_a_pop_from_a_set_costs_one_member_and_not_the_whole_set(program, tmp_path):
    source = "cells = {(n, n) for n in range(2000)}\nwhile cells:\n    cell = cells.pop()\n"
    recording = record(program(source), "", RecordingPlan(**PLAN | {"items": 10**5}), tmp_path)[0]
    assert recording.ending.how == "exit"
