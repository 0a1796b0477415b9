"""Plans and endings, which the recorders for C and Java must treat as Python's does."""

from dataclasses import replace

import pytest

from gridviz.record.plan import Plan
from gridviz.record.recorder import Recorder
from gridviz.run.level import by_passes

PLAN = Plan(seconds=60, stall=30, moments=50_000, items=10**7, is_fine=True)
BODY = """
    for (int step = 0; step < n; step++)
        for (int cell = 0; cell < 3; cell++)
            grid[step % 3][cell] += step;
    if (n == 1) n = 7 / (n - 1 + grid[0][0]);
    while (n == 2) grid[0][0] = 1;
    if (n == 3) n = table[n - 4];
"""
SOURCES = {
    "a.c": "#include <stdio.h>\nint n, grid[3][3], table[2];"
    + f' int main() {{ scanf("%d", &n);{BODY}}}',
    "Main.java": "public class Main {\nstatic int n, grid[][] = new int[3][3], table[] = {0, 0};"
    + " public static void main(String[] a) { n = new java.util.Scanner(System.in).nextInt();"
    + f"{BODY}}}}}",
}


def grids(recording, loop, from_start=True):
    grid = [variable.name for variable in recording.facts.variables].index("grid")
    states = map(recording.state, by_passes(recording, frozenset([loop]), from_start).moments)
    return [state.plain(state.at((grid,))) for state in states]


@pytest.mark.parametrize("name", SOURCES)
def test_plans_and_endings(name, compiled, tmp_path):
    with Recorder(compiled(name, SOURCES[name]), tmp_path) as recorder:

        def record(text, **changes):
            return recorder.record(text, replace(PLAN, **changes))[0]

        whole = record("2000")
        loop = next(n for n, site in enumerate(whole.facts.sites) if site.kind == "loop")
        rows = [[sum(range(row, 2000, 3))] * 3 for row in range(3)]
        assert grids(whole, loop)[-1] == rows and whole.counts[loop] == 2000

        coarse = record("2000", is_fine=False, steps=[loop], starts=[loop + 1])
        thin = record("2000", steps=[loop], gap=(2, 1997))
        assert grids(coarse, loop) == grids(thin, loop) == grids(whole, loop)
        assert thin.counts == whole.counts and len(coarse) < len(thin) < len(whole) / 4
        late = record("2000", steps=[loop], after=1990)
        assert grids(late, loop, from_start=False) == grids(whole, loop)[1990:]
        counted = record("2000", moments=10, ticks=10**6)
        assert (len(counted), counted.counts) == (10, whole.counts)

        crash = record("1")
        assert (crash.ending.how, crash.ending.line, crash.ending.is_whole) == ("crash", 6, True)
        assert grids(crash, loop)[-1] == [[0] * 3] * 3
        assert record("2", moments=500).ending[:2] == ("size", 7)
        assert record("2", is_fine=False, steps=[loop], stall=0.2).ending[:2] == ("time", 7)

        outside = record("3")
        if name == "a.c":
            assert [stray[2:] for stray in outside.strays] == [(-1, 2)]
        else:
            assert outside.ending.line == 8 and "-1" in outside.ending.error
