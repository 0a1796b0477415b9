"""How many unlisted mistakes `check` catches: python -m tests.benchmarks.mutants [PROGRAM]...

A program's name starts with its game's. Each mutant meets the cases of a default run. One that
passes meets many more, to learn whether any input exposes it: the runs of other seeds, and cases
with numbers redrawn at random, which the generator does not steer. Mutants run inside this process.
"""

import ast
import contextlib
import gc
import io
import multiprocessing
import signal
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from gridviz import games
from gridviz.languages.tools import QUICK
from tests.support.mutation import mutants
from tests.support.paths import PROGRAMS

SEEDS = 3
WORK = {}


def scrambled(game, case, rng):
    lines = [line.split() for line in case.text.splitlines()]
    tokens = [token for line in lines for token in line]
    for _ in range(1 + len(tokens) // 4):
        line = rng.choice(lines)
        at = rng.randrange(len(line))
        before, line[at] = line[at], rng.choice([rng.choice(tokens), str(rng.randint(0, 9))])
        if not game.problem.is_valid("\n".join(map(" ".join, lines))):
            line[at] = before
    return game.problem.posed(game.parse("\n".join(map(" ".join, lines))))


def suites(name):
    game, rng = games.find(name), Random(0)
    built_in = [game.problem.posed(case) for case in game.problem.built_in_inputs()]
    runs = [list(game.problem.generated(seed, QUICK)) for seed in range(SEEDS)]
    unsteered = [scrambled(game, problem, rng) for problem in runs[0] if len(problem.text) < 250]
    deep = unsteered + [problem for run in runs for problem in run]
    return [sorted(built_in + run, key=lambda problem: len(problem.text)) for run in runs], deep


def fails(code, case, seconds):
    sys.stdin = io.TextIOWrapper(io.BytesIO(case.text.encode()))
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            with contextlib.suppress(SystemExit):
                exec(code, {"__name__": "__main__"})
        except Exception:
            return True
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return out.getvalue().split() != str(case.expected.answer).split()


def hang(*_):
    raise TimeoutError


def try_mutant(index):
    code = compile(WORK["trees"][index][1], "mutant", "exec")
    runs, deep = WORK["suites"]

    def exposes(case):
        return fails(code, case, WORK["allowed"][case.text])

    caught = any(map(exposes, runs[index % SEEDS]))
    return caught, caught or any(map(exposes, deep))


def allowances(path, cases):
    """Ten times the original's time on each case, all of which it must pass."""
    code, allowed = compile(path.read_text(encoding="utf-8"), path, "exec"), {}
    for text, case in {case.text: case for case in cases}.items():
        started = time.process_time()
        assert not fails(code, case, 60), (path, text)
        allowed[text] = 0.1 + 10 * (time.process_time() - started)
    return allowed


def main():
    signal.signal(signal.SIGVTALRM, hang)
    paths = [Path(path) for path in sys.argv[1:]] or sorted(PROGRAMS.glob("*.py"))
    print("| Game | Mutants | Exposable | Caught by a default run |\n" + "| --- " * 4 + "|")
    for name in games.__all__:
        own = [path for path in paths if path.name.startswith(name)]
        if not own:
            continue
        WORK["suites"], totals = suites(name), Counter()
        for path in own:
            WORK["allowed"] = allowances(path, WORK["suites"][0][0] + WORK["suites"][1])
            WORK["trees"] = trees = list(mutants(path.read_text(encoding="utf-8")))
            gc.freeze()  # Or a pass over all the cases would count as a mutant's hang.
            with multiprocessing.get_context("fork").Pool() as pool:
                results = pool.map(try_mutant, range(len(trees)), chunksize=1)
            original = ast.unparse(ast.parse(path.read_bytes())).splitlines()
            for (line, tree), (caught, exposable) in zip(trees, results, strict=True):
                totals.update(all=1, caught=caught, exposable=exposable)
                if exposable and not caught:
                    changed = [
                        s.strip() for s in ast.unparse(tree).splitlines() if s not in original
                    ]
                    print(f"missed {path.name}:{line}: {changed}", file=sys.stderr)
        share = f"{totals['caught']:,} ({totals['caught'] / max(1, totals['exposable']):.1%})"
        print(f"| {name} | {totals['all']:,} | {totals['exposable']:,} | {share} |", flush=True)


if __name__ == "__main__":
    main()
