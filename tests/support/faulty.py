"""A folder of wrong programs whose faulty lines are known, and how one is made from right ones."""

import csv
import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import PurePath
from random import Random
from typing import NamedTuple

from gridviz import games
from gridviz.judge.job import Job, open_session
from gridviz.languages import Toolchain, load_solution
from gridviz.processes.program import CompileError
from tests.support import compiled_slips, slips

TABLE = "table.tsv"
TRIED = "tried"
"""The folder that remembers how each program fared, so that none is compiled twice."""
SEEDS = (1, 2, 3)
CASES = 40
PATIENT = 5
"""The timeout for a right program."""
MOST_TRIES = 12
"""Of one kind in one game, for each mutant."""


class Language(NamedTuple):
    kinds: Collection[str]
    slips: Callable
    may_compile: Callable = lambda source: True
    """What can be told without running a compiler."""
    hang: float = 1
    """The seconds after which a run of a small case has hung."""


CPP = Language(compiled_slips.KINDS, partial(compiled_slips.slips, grammar="cpp"))
LANGUAGES = {
    ".py": Language(slips.KINDS, slips.slips, slips.compiles),
    ".c": CPP,
    ".cpp": CPP,
    ".java": Language(compiled_slips.KINDS, partial(compiled_slips.slips, grammar="java"), hang=3),
}


class Fault(NamedTuple):
    game: str
    program: str
    original: str
    """Empty if it is not a mutant. Both are paths within the folder."""
    lines: tuple[int, ...]
    kind: str
    seed: int

    @property
    def suffix(self):
        return PurePath(self.program).suffix


def read_table(folder):
    with (folder / TABLE).open(encoding="utf-8", newline="") as file:
        rows = [Fault(**row) for row in csv.DictReader(file, delimiter="\t")]
    return [r._replace(lines=tuple(map(int, r.lines.split(","))), seed=int(r.seed)) for r in rows]


def write_table(folder, faults):
    rows = (fault._replace(lines=",".join(map(str, fault.lines))) for fault in faults)
    with (folder / TABLE).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([Fault._fields, *rows])


def programs_in(folder, only=""):
    """By game and suffix. A folder that names none of our games is passed over."""
    found = defaultdict(list)
    for path in sorted(folder.glob("*/*")):
        if path.suffix in LANGUAGES and only in str(path):
            for game in games.built_in(path.parent.name):
                found[game.name, path.suffix].append(path)
    return found


@contextmanager
def opened(game, path, timeout):
    job = Job(games.find(game).problem, str(path), Toolchain(), timeout)
    with open_session(job, load_solution(job.path), lambda *_: None) as session:
        yield job, session


@cache
def cases_of(name, seed):
    """What a short check runs, the quickest first."""
    game = games.find(name)
    cases = [game.problem.posed(case) for case in game.problem.built_in_inputs()]
    cases += game.problem.generated(seed, CASES)
    return sorted(cases, key=lambda problem: (problem.large, len(problem.text)))


def small_cases(name, seed):
    """On these, a short timeout tells a hang from a slow program."""
    return [p for p in cases_of(name, seed) if not p.large and len(p.text) < 1000]


def verdict(game, path, cases, timeout):
    try:
        with opened(game, path, timeout) as (_, run), closing(run.attempt(cases)) as trials:
            return "fails" if any(trial.failed for trial in trials) else "passes"
    except CompileError:
        return "does not compile"


def remembered_verdict(folder, game, path, cases, timeout):
    texts = [path.suffix, load_solution(str(path)).source, *(case.text for case in cases)]
    note = folder / TRIED / hashlib.sha256(repr(texts).encode()).hexdigest()
    if not note.exists():
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(verdict(game, path, cases, timeout), encoding="utf-8")
    return note.read_text(encoding="utf-8")


def mutate(game, paths, folder, count, seed, is_wanted=lambda source: True):
    """Each mutant is of the kind, and then from the program, that has been used least.

    The programs are of one language. A larger `count` gives the same mutants, and then more.
    """
    rng, suffix = Random(f"{seed}/{game}"), paths[0].suffix
    language, fared = LANGUAGES[suffix], partial(remembered_verdict, folder, game)
    right = [path for path in paths if fared(path, cases_of(game, SEEDS[0]), PATIENT) == "passes"]
    sources = {path: load_solution(str(path)).source for path in right}
    waiting = defaultdict(list)
    for path, source in sources.items():
        for slip in language.slips(source):
            waiting[slip.kind].append((path, slip))
    kinds = rng.sample(list(language.kinds), len(language.kinds))
    used, misses, faults = Counter(), Counter(), []
    for kind in kinds:
        rng.shuffle(waiting[kind])
    (folder / game / "originals").mkdir(parents=True, exist_ok=True)
    while len(faults) < count and (
        left := [kind for kind in kinds if waiting[kind] and misses[kind] < MOST_TRIES]
    ):
        kind = min(left, key=used.__getitem__)
        path, slip = min(waiting[kind], key=lambda pair: used[pair[0]])
        waiting[kind].remove((path, slip))
        source = slip.applied(sources[path])
        if used[path, slip.line] or not language.may_compile(source) or not is_wanted(source):
            continue
        fault = Fault(
            game,
            f"{game}/{len(faults) + 1:02}-{kind}{suffix}",
            f"{game}/originals/{path.name}",
            slip.blamed,
            kind,
            SEEDS[len(faults) % len(SEEDS)],
        )
        mutant = folder / fault.program
        mutant.write_text(source, encoding="utf-8")
        if fared(mutant, small_cases(game, fault.seed), language.hang) == "fails":
            (folder / fault.original).write_text(sources[path], encoding="utf-8")
            faults.append(fault)
            used.update([kind, path, (path, slip.line)])
            misses[kind] = 0
        else:
            mutant.unlink()
            misses[kind] += 1
    return faults
