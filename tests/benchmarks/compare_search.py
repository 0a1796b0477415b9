"""How well `compare` finds a differing input: python -m tests.benchmarks.compare_search --help

Each FOLDER has a folder for each problem, named by its game or its number. Those hold right
programs by different authors (*.py), or samples (sample-*.in, input.txt), or both.
`speed` needs online-judge-tools, as the benchmark of `check` does.
"""

import argparse
import builtins
import os
import signal
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

from gridviz import games
from gridviz.core.source import read_text
from gridviz.processes.runner import cores
from tests.benchmarks import check, mutants
from tests.support import faulty
from tests.support.investigating import judged_against
from tests.support.paths import PROGRAMS

MUTANTS_A_GAME = 5
SPEED_CASES = 2000


def gathered(folders, patterns, wanted):
    found = defaultdict(list)
    for folder in folders:
        for path in sorted(path for pattern in patterns for path in folder.glob(f"*/{pattern}")):
            if path.parent.name in wanted:
                found[path.parent.name].append(path)
    return found


def quiet(*_):
    pass


def searched(program, reference, samples, cases, seed=1):
    return judged_against(program, reference, samples, cases=cases, seed=seed)


def shown(name, program, result):
    """Logs it, and returns whether an input is shown that the game's format allows."""
    failure, trials = result.finding.failure, len(result.finding.trials)
    text = failure and failure.case.text
    is_valid = failure and name in games.__all__ and games.find(name).problem.is_valid(text)
    answers = failure and (failure.case.expected.answer, failure.outcome.answer)
    print(
        name, program.name, result.verdict, trials, is_valid, repr(text), answers, file=sys.stderr
    )
    return bool(is_valid)


def right_pairs(programs, samples, options):
    """Each program against the next, so that each is the reference once."""
    print("| Problem | Pairs | Told apart |\n| --- | --- | --- |")
    for name, paths in programs.items():
        apart = 0
        for program, reference in zip(paths, [*paths[1:], paths[0]], strict=True):
            result = searched(program, reference, samples[name], options.cases, options.seed)
            shown(name, program, result)
            apart += not result.passed
        print(f"| {name} | {len(paths)} | {apart} |", flush=True)


def is_sly(samples, others, source):
    """Whether it passes the samples but not the rest. Run in this process, which is quick."""
    code, real_open = compile(source, "mutant", "exec"), builtins.open
    builtins.open = lambda *_, **__: sys.stdin
    try:
        fails = partial(mutants.fails, code, seconds=0.3)
        return not any(map(fails, samples)) and any(map(fails, others))
    finally:
        builtins.open = real_open


def make_mutants(programs, samples, options):
    signal.signal(signal.SIGVTALRM, mutants.hang)
    faults = []
    for name in filter(programs.get, games.__all__):
        game = games.find(name)
        given = [game.problem.posed(game.parse(read_text(str(path)))) for path in samples[name]]
        is_wanted = partial(is_sly, given, faulty.small_cases(name, faulty.SEEDS[0]))
        folder = options.mutants
        faults += faulty.mutate(
            name, programs[name], folder, MUTANTS_A_GAME, options.seed, is_wanted
        )
        faulty.write_table(folder, faults)


def catch_mutants(programs, samples, options):
    """The reference is the program after the mutant's original."""
    print("| Game | Mutants | Caught | On a valid input |\n" + "| --- " * 4 + "|")
    faults = faulty.read_table(options.mutants)
    for name in filter(programs.get, games.__all__):
        paths, total, caught, valid = programs[name], 0, 0, 0
        for fault in (fault for fault in faults if fault.game == name):
            after = [path.name for path in paths].index(Path(fault.original).name) + 1
            program, reference = options.mutants / fault.program, paths[after % len(paths)]
            result = searched(program, reference, samples[name], options.cases, options.seed)
            failure = result.finding.failure
            if not (failure and failure.case.path):
                total, caught = total + 1, caught + bool(failure)
                valid += shown(name, program, result)
        print(f"| {name} | {total} | {caught} | {valid} |", flush=True)


def speed(_, samples, __):
    """As under oj, one of our own programs is on both sides. Start-up and learning count."""
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for name, file in check.SOLUTIONS.items():
        start = time.perf_counter()
        result = searched(PROGRAMS / file, PROGRAMS / file, samples[name], SPEED_CASES)
        ours = len(result.finding.trials) / (time.perf_counter() - start)
        for label, jobs in (("oj", 1), ("oj -j", cores())):
            rate = check.OJ_CASES / check.oj_seconds(name, jobs)
            print(f"{name}: {ours:.0f} cases/s, {label} {rate:.1f}: {ours / rate:.1f}x", flush=True)


def main():
    tasks = {"pairs": right_pairs, "mutate": make_mutants, "catch": catch_mutants, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="+")
    parser.add_argument("--problems", nargs="+", default=games.__all__)
    parser.add_argument("--mutants", type=Path, help="where `mutate` puts them for `catch`")
    parser.add_argument("--cases", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    programs = gathered(options.folders, ["*.py"], options.cases)
    samples = gathered(options.folders, ["sample-*.in", "input.txt"], options.cases)
    tasks[options.task](programs, samples, options)


if __name__ == "__main__":
    main()
