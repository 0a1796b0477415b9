"""How often `compare` finds the step: python -m tests.benchmarks.compare_steps MUTANTS SAMPLES...

MUTANTS is a folder as `tests.benchmarks.debug make` writes it. Each mutant is compared with the
next original in its folder, which is another author's. A SAMPLES folder has one for each problem,
with `sample-*.in` or `input.txt`. A mutant that is not caught with them has no failing input, and
is left out.

The true step owes nothing to the reference. The mutant and its original are recorded on the input
that was shown, and it is the first step after which they differ in a grid, mover or list that `run`
shows for the original, or in a variable that it prints; or else the step on which one of them ends.
An earlier step counts only if the variable that is named does differ from the original's there.
"""

import argparse
import tempfile
import traceback
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.languages.plan import RecordingPlan
from gridviz.trace.level import by_passes
from gridviz.trace.recorder import record
from gridviz.trace.renumbering import Renumbering
from gridviz.trace.session import ProgramSession
from gridviz.trace.values import RecordedValues
from gridviz.view.program.recorded_run import recorded_run
from gridviz.view.sides.program_places import places_of
from tests.benchmarks.debug import share
from tests.support import faulty
from tests.support.investigating import comparing

PROBED = RecordingPlan(seconds=5, stall=2, moments=10, items=10**6, is_fine=True, is_probed=True)


def truth(original, diagnosis, scratch):
    """The true step, and a function that says whether a named variable differs on a step."""
    text, mutant = diagnosis.trial.case.text, diagnosis.traces.yours
    program = prepare(load_solution(str(original)), Toolchain(), scratch)
    session = ProgramSession(program, text, 5, scratch)
    facts = mutant.recording.facts
    session.start([facts.sites[loop].line for loop in mutant.session.main], lambda _: None)
    right = recorded_run(session, (), None)
    paths = [path for board in right.boards for path in board.paths.values()]
    paths += [path for mover in right.movers for path in mover[:2]]
    paths += [cells.path for cells in right.lists]
    sites = record(program, text, PROBED, scratch)[0].facts.sites
    paths += [(variable,) for site in sites if site.role == "print" for variable in site.reads]
    levels = [by_passes(each.level.recording, each.main) for each in (session, mutant.session)]
    traces = [RecordedValues(level.recording) for level in levels]
    numbers = Renumbering(right.facts, facts)

    def differs(paths, step):
        own = [traces[0].at(levels[0].moments[step], path) for path in paths]
        other = [traces[1].at(levels[1].moments[step], path) for path in numbers.paths(paths)]
        return own != other

    def names_differ(names, step):
        named = [(n,) for n, v in enumerate(right.facts.variables) if v.name in names.split(", ")]
        return step <= end and differs(named, step)

    end = min(level.last for level in levels)
    first = next((step for step in range(end) if differs(paths, step)), end)
    return min(first, mutant.last_shown), names_differ


def own_place(report):
    return report.divergence and places_of(report.comparison.pair, report.divergence).yours


def is_true(place, step, names_differ):
    if place is None:
        return False
    is_earlier = place.step < step and place.variable and names_differ(place.variable, place.step)
    return place.step == step or bool(is_earlier)


def marks_of(options, fault):
    original = options.mutants / fault.original
    authors = sorted(original.parent.glob("*.py"))
    reference = authors[(authors.index(original) + 1) % len(authors)]
    patterns = ("sample-*.in", "input.txt")
    samples = [p for f in options.samples for each in patterns for p in (f / fault.game).glob(each)]
    path, inputs = str(options.mutants / fault.program), sorted(map(str, samples))
    search = comparing(path, reference, inputs, cases=150, seed=fault.seed, timeout=1.5)
    try:
        with search as investigation, tempfile.TemporaryDirectory() as scratch:
            first = investigation.report
            if first.trial is None or reference == original:
                print(fault.program, "left out", flush=True)
                return None
            last = first if options.no_search else investigation.advance()
            step, names_differ = truth(original, first, Path(scratch))
    except Exception:  # It counts as a miss, and the rest are still measured.
        traceback.print_exc()
        return [False] * 4
    marks = [is_true(own_place(each), step, names_differ) for each in (first, last)]
    marks += [bool(each.blame) and each.blame.line in fault.lines for each in (first, last)]
    told = (c.divergence and (c.divergence.kind.value, *own_place(c)[:3:2]) for c in (first, last))
    print(fault.program, reference.name, marks, "true step", step, *told, flush=True)
    return marks


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mutants", type=Path)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--only", default="", help="a part of the programs' paths")
    parser.add_argument("--no-search", action="store_true", help="skip the edit search")
    parser.add_argument("--jobs", type=int, default=2, help="how many at a time")
    options = parser.parse_args()
    faults = [
        fault for fault in faulty.read_table(options.mutants) if options.only in fault.program
    ]
    groups = defaultdict(list)
    with ProcessPoolExecutor(options.jobs) as pool:
        for fault, marks in zip(faults, pool.map(partial(marks_of, options), faults), strict=True):
            for name in (fault.game, "all") if marks else ():
                groups[name].append(marks)
    columns = ("step, no search", "step", "line, no search", "line")
    print("\n" + " " * 12, *(f"{column:>17}" for column in columns))
    for name in sorted(groups, key=lambda name: name == "all"):
        print(f"{name:12}", *(f"{share(column):>17}" for column in zip(*groups[name], strict=True)))


if __name__ == "__main__":
    main()
