"""A folder of wrong programs whose faulty lines are known, and how one is made from right ones."""

import csv
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from gridviz import games
from gridviz.judge.job import Job, open_session
from gridviz.judge.languages import Toolchain, load_solution
from gridviz.judge.problems import generated, pose
from tests.support.slips import KINDS, slips

TABLE = "table.tsv"
SEEDS = (1, 2, 3)
CASES = 40
MOST_TRIES = 12
"""Of one kind in one game, for each mutant."""


class Fault(NamedTuple):
    game: str
    program: str
    original: str
    """Empty if it is not a mutant. Both are paths within the folder."""
    lines: tuple[int, ...]
    kind: str
    seed: int


def read_table(folder):
    with (folder / TABLE).open(encoding="utf-8", newline="") as file:
        rows = [Fault(**row) for row in csv.DictReader(file, delimiter="\t")]
    return [r._replace(lines=tuple(map(int, r.lines.split(","))), seed=int(r.seed)) for r in rows]


def write_table(folder, faults):
    rows = (fault._replace(lines=",".join(map(str, fault.lines))) for fault in faults)
    with (folder / TABLE).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([Fault._fields, *rows])


def programs_in(folder):
    """By game. A folder that names none of ours is passed over."""
    found = defaultdict(list)
    for path in sorted(folder.glob("*/*.py")):
        for game in games.built_in(path.parent.name):
            found[game.name].append(path)
    return found


@contextmanager
def opened(game, path, timeout):
    job = Job(games.find(game), str(path), Toolchain(), timeout)
    with open_session(job, load_solution(job.path), lambda *_: None) as session:
        yield job, session


@cache
def cases_of(name, seed):
    """What a short check runs, the quickest first."""
    game = games.find(name)
    problems = [pose(game, case) for case in game.exam.built_in()]
    problems += islice(generated(game, seed), CASES)
    return sorted(problems, key=lambda problem: (problem.large, len(problem.text)))


def small_cases(name, seed):
    """On these, a short timeout tells a hang from a slow program."""
    return [p for p in cases_of(name, seed) if not p.large and len(p.text) < 1000]


def fails(game, path, problems, timeout):
    with opened(game, path, timeout) as (_, session), closing(session.attempt(problems)) as trials:
        return any(trial.failed for trial in trials)


def mutate(game, paths, folder, count, seed, is_wanted=lambda source: True):
    """Each mutant is of the kind, and then from the program, that has been used least."""
    rng = Random(f"{seed}/{game}")
    right = [path for path in paths if not fails(game, path, cases_of(game, SEEDS[0]), 5)]
    sources = {path: path.read_text(encoding="utf-8-sig") for path in right}
    waiting = defaultdict(list)
    for path, source in sources.items():
        for slip in slips(source):
            waiting[slip.kind].append((path, slip))
    kinds, used, misses, faults = rng.sample(list(KINDS), len(KINDS)), Counter(), Counter(), []
    for kind in kinds:
        rng.shuffle(waiting[kind])
    (folder / game / "originals").mkdir(parents=True, exist_ok=True)
    while len(faults) < count and (
        left := [kind for kind in kinds if waiting[kind] and misses[kind] < MOST_TRIES]
    ):
        kind = min(left, key=used.__getitem__)
        path, slip = min(waiting[kind], key=lambda pair: used[pair[0]])
        waiting[kind].remove((path, slip))
        if used[path, slip.line] or not slip.compiles(sources[path]):
            continue
        if not is_wanted(slip.applied(sources[path])):
            continue
        fault = Fault(
            game,
            f"{game}/{len(faults) + 1:02}-{kind}.py",
            f"{game}/originals/{path.name}",
            slip.blamed,
            kind,
            SEEDS[len(faults) % len(SEEDS)],
        )
        mutant = folder / fault.program
        mutant.write_text(slip.applied(sources[path]), encoding="utf-8")
        if fails(game, mutant, small_cases(game, fault.seed), 1):
            (folder / fault.original).write_text(sources[path], encoding="utf-8")
            faults.append(fault)
            used.update([kind, path, (path, slip.line)])
            misses[kind] = 0
        else:
            mutant.unlink()
            misses[kind] += 1
    return faults
