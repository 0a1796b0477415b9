"""How often `debug` finds the step and the line: python -m tests.benchmarks.debug COMMAND

    make PROGRAMS OUT   one-line mutants that `check` fails, and their table
    score OUT           `debug` on each program of such a table
    right PROGRAMS      whether right programs are recorded unchanged, followed, and never depart
    speed OUT           the time from command to picture, over that of `check`, on a terminal

PROGRAMS has a folder of Python, C, C++ or Java programs for each game's name or number. Those that
fail the check are passed over. They are run, so read them first. `make` remembers in OUT what it
has tried, and the others do in the file given as `--results`, so each can be stopped and resumed.

The true line is the one that was changed. For a dropped statement, the statements before and after
the gap count too. A name's only assignment is never dropped or disabled. A statement that has left
a loop with braces has changed places with the last brace, and both lines count.

The true step is found on the case that `debug` chose, without aligning the mutant:

- The original is aligned, which names the loops that end a step and the variables that hold the
  state. Only variables that agree with the rules all through this case are used.
- Both programs are recorded. The true step is the first after which the game's part of those
  variables differs between them, value for value, with no codes learned.
- Failing that, a crash, a hang or an early stop counts at the first step that the mutant does not
  finish. If it exits with that step's work done, the next step counts as well.
- Playing on, or a wrong output from a right state, counts at the game's last step.
- If the original's loop takes a whole turn at a time, any step of that turn counts.

So state that is not found even in the original is not compared. If none is found, or the original
fails the case, the step is unknown: it is shown as `?` and left out of the step's total.

The time in `score` is that of the diagnosis and its text over that of the check within it, without
starting Python. Fewer cases make the check shorter and this ratio larger: `--cases 0` runs the
usual number. `speed` times the two real commands instead, one at a time.
"""

import argparse
import statistics
import time
import traceback
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from functools import cache, partial
from operator import attrgetter
from pathlib import Path
from unittest.mock import patch

from gridviz.judge.job import examine
from gridviz.view.report import report_view
from gridviz.view.text import diagnosis_text
from tests.support import faulty
from tests.support.fixing_rules import fixing_rules, print_counts
from tests.support.followed import Followed, followed
from tests.support.investigating import debugging
from tests.support.results import Results
from tests.support.true_step import learned, true_steps


@dataclass
class Score:
    fault: faulty.Fault
    verdict: str = "ERROR"
    has_state: bool = False
    divergence: str = "-"
    first_step: int | None = None
    """With the edit search off."""
    step: int | None = None
    steps: list[int] | None = None
    likely: int | None = None
    """The line, with the edit search off."""
    line: int | None = None
    is_confirmed: bool = False
    rule: str = ""
    """That of the fix."""
    checking: float = 0
    seconds: float = 0

    @property
    def marks(self):
        """None for what does not apply."""
        lines = self.fault.lines
        return {
            "state": self.has_state,
            "step, no search": self.first_step in self.steps if self.steps else None,
            "step": self.step in self.steps if self.steps else None,
            "line, no search": self.likely in lines,
            "line": self.line in lines,
            "confirmed wrongly": self.line not in lines if self.is_confirmed else None,
        }

    @property
    def is_miss(self):
        return False in (self.marks["state"], self.marks["step"], self.marks["line"])

    def __str__(self):
        state, first, step, likely, line, _ = (
            {True: "ok", False: "NO", None: "--"}[mark] for mark in self.marks.values()
        )
        steps = "-".join(map(str, sorted({self.steps[0], self.steps[-1]}))) if self.steps else "?"
        return (
            f"{self.fault.program:35} seed {self.fault.seed} {self.verdict:13} state {state}"
            f" | step {first} {self.first_step!s:>4}, searched {step} {self.divergence:12}"
            f" {self.step!s:>4} for {steps:5}"
            f" | line {likely} {self.likely!s:>4}, searched {line} {self.line!s:>4}"
            f"{'!' if self.is_confirmed else ' '} for {','.join(map(str, self.fault.lines)):12}"
            f" | {self.checking:.1f} s, {self.seconds:.1f} s"
        )


def diagnosed(score, path, options, start):
    """Fills in the score, and returns the trial that is shown."""
    fault = score.fault
    arguments = fault.game, path, None, options.cases or None, fault.seed, options.timeout

    def timed(*arguments):
        result = examine(*arguments)
        score.checking = time.perf_counter() - start
        return result

    with (
        patch("gridviz.pipeline.investigation.examine", timed),
        debugging(*arguments) as investigation,
    ):
        found = investigation.report
        if found.trial:
            diagnosis_text(report_view(found))
        score.seconds = time.perf_counter() - start
        score.has_state, score.likely = found.traced, found.blame and found.blame.line
        score.first_step = found.divergence and found.divergence.step
        with fixing_rules() as rules:
            found = found if options.no_search else investigation.advance()
        score.rule = "".join(rules)
    if found.divergence:
        score.divergence, score.step = found.divergence.kind, found.divergence.step
    if blame := found.blame:
        score.is_confirmed = bool(found.fix and found.fix.is_whole)
        score.line = blame.line
    score.verdict = found.verdict
    return found.trial


def scores_of(options, faults):
    """Of faults that have one original, which is learned once."""
    game, name, scores = faults[0].game, faults[0].original, [Score(fault) for fault in faults]
    with ExitStack() as stack:
        if name:
            opened = faulty.opened(game, options.out / name, faulty.PATIENT)
            _, original = stack.enter_context(opened)
            alignment = cache(lambda: learned(original, faulty.small_cases(game, faulty.SEEDS[0])))
        for score in scores:
            path, start = options.out / score.fault.program, time.perf_counter()
            try:
                trial = diagnosed(score, path, options, start)
                with faulty.opened(game, path, options.timeout) as (_, session):
                    steps = (
                        trial and name and true_steps(original, alignment(), session, trial.case)
                    )
                    score.steps = list(steps) if steps else None
            except Exception:  # It counts as a miss, and the rest are still measured.
                traceback.print_exc()
            options.results.add(score.fault.program, asdict(score))
            print(score, flush=True)
    return scores


def kept(options, programs, restore):
    """The earlier results for these programs that need not be measured again, which are shown."""
    rows = options.results.read()
    found = {name: restore(name, rows[name]) for name in programs if name in rows}
    is_stale = {None: lambda _: False, "misses": attrgetter("is_miss"), "all": bool}[options.again]
    found = {name: each for name, each in found.items() if not is_stale(each)}
    for each in found.values():
        print(each, flush=True)
    return found


def chosen(options):
    faults = [fault for fault in faulty.read_table(options.out) if options.only in fault.program]
    if not faults:
        raise SystemExit(f"no program has {options.only!r} in its name")
    return {fault.program: fault for fault in faults[:: options.every]}


def grouped(rows, *keys):
    groups = defaultdict(list)
    for key in keys:
        for row in sorted(rows, key=key):
            groups[key(row)].append(row)
    return groups | {"all": rows}


def share(marks):
    marks = [mark for mark in marks if mark is not None]
    return f"{sum(marks)}/{len(marks)} ({sum(marks) / len(marks):.0%})" if marks else "-"


def print_totals(scores):
    columns = list(scores[0].marks)
    groups = grouped(scores, *map(attrgetter, ("fault.game", "fault.kind", "fault.suffix")))
    print("\n" + " " * 16, *(f"{column:>17}" for column in columns), "  time, median and worst")
    for name, group in groups.items():
        ratios = [score.seconds / score.checking for score in group if score.seconds] or [0]
        shares = (share(score.marks[column] for score in group) for column in columns)
        times = f"  {statistics.median(ratios):.2f}x {max(ratios):.2f}x"
        print(f"{name:16}", *(f"{each:>17}" for each in shares), times)
    unknown = sum(bool(score.fault.original) and not score.steps for score in scores)
    errors, passed = (sum(s.verdict == verdict for s in scores) for verdict in ("ERROR", "passed"))
    print(f"true step unknown: {unknown}; errors: {errors}; not caught by the check: {passed}")
    print_counts(score.rule for score in scores)


def score(options, pool):
    faults, by_original = chosen(options), defaultdict(list)
    done = kept(options, faults, lambda name, row: Score(**row | {"fault": faults[name]}))
    for name, fault in faults.items():
        if name not in done:
            by_original[fault.original or name].append(fault)
    groups = pool.map(partial(scores_of, options), by_original.values())
    print_totals([*done.values(), *(each for group in groups for each in group)])


def make(options, pool):
    jobs, faults = [], []
    for (game, _), paths in faulty.programs_in(options.programs).items():
        count = min(options.each, (options.most or options.each) * len(paths))
        jobs.append(pool.submit(faulty.mutate, game, paths, options.out, count, options.seed))
    for job in jobs:
        faults += job.result()
        faulty.write_table(options.out, faults)
    print(f"{len(faults)} mutants of {len({fault.original for fault in faults})} programs")


def follow_one(options, game, path):
    found = followed(game, path, faulty.SEEDS[: options.seeds], options.cases, options.runs)
    options.results.add(found.program, asdict(found))
    print(found, flush=True)
    return found


def right(options, pool):
    programs = {
        f"{game}/{path.name}": (game, path)
        for (game, _), paths in faulty.programs_in(options.programs, options.only).items()
        for path in paths
    }
    done = kept(options, programs, lambda name, row: Followed(**row))
    jobs = [pool.submit(follow_one, options, *programs[n]) for n in programs if n not in done]
    rows = [row for row in (*done.values(), *(job.result() for job in jobs)) if row.is_right]
    columns = ("recorded", "unchanged", "state", "departs")
    print("\n" + " " * 16, *(f"{column:>17}" for column in columns))
    for name, group in grouped(rows, attrgetter("game"), attrgetter("suffix")).items():
        shares = (share(mark for row in group for mark in getattr(row, c)) for c in columns)
        print(f"{name:16}", *(f"{each:>17}" for each in shares))
    print("`state` and `departs` count each program once for each seed.")
    print(f"outputs compared: {sum(row.compared for row in rows)}", end="; ")
    print(f"runs too long to record to their end: {sum(row.cut for row in rows)}")


@dataclass
class Timing:
    program: str
    checking: float
    seconds: float | None
    """None if no picture came."""

    @property
    def is_miss(self):
        return not self.seconds or self.seconds > 2 * self.checking

    def __str__(self):
        picture = f"{self.seconds:.1f} s" if self.seconds else "NONE"
        return f"{self.program:35} check {self.checking:.1f} s, picture {picture}"


def timing_of(options, fault):
    from tests.support.pty import ENTER, Terminal

    arguments = fault.game, options.out / fault.program, "--seed", fault.seed
    start = time.perf_counter()
    with Terminal("check", *arguments) as terminal:
        terminal.finish()
    middle = time.perf_counter()
    with Terminal("debug", *arguments) as terminal:

        def is_drawn():
            return len(terminal.output.partition(ENTER)[2]) > 10 * terminal.screen.lines

        terminal.wait_until(lambda: is_drawn() or terminal.process.poll() is not None)
        timing = Timing(fault.program, middle - start, time.perf_counter() - middle)
        timing.seconds = timing.seconds if is_drawn() else None
        terminal.send("q")
        terminal.finish()
    options.results.add(fault.program, asdict(timing))
    print(timing, flush=True)
    return timing


def speed(options, _):
    faults = chosen(options)
    done = kept(options, faults, lambda name, row: Timing(**row))
    rows = [done.get(name) or timing_of(options, fault) for name, fault in faults.items()]
    for name, group in grouped(rows, lambda row: faults[row.program].suffix).items():
        ratios = [row.seconds / row.checking for row in group if row.seconds] or [0]
        print(
            f"{name:6} median {statistics.median(ratios):.2f}x, worst {max(ratios):.2f}x,",
            f"within twice: {share(not row.is_miss for row in group)}",
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands, runs = parser.add_subparsers(required=True), (make, score, right, speed)
    making, scoring, following, timing = parsers = [commands.add_parser(f.__name__) for f in runs]
    for command, run in zip(parsers, runs, strict=True):
        command.set_defaults(run=run, jobs=2)
    for command in (making, scoring, following):
        command.add_argument("--jobs", type=int, default=2, help="how many at a time")
    for command in (making, following):
        command.add_argument("programs", type=Path)
    for command in (making, scoring, timing):
        command.add_argument("out", type=Path)
    for command in (scoring, following):
        command.add_argument("--cases", type=int, default=faulty.CASES, help="how many to generate")
    for command in (scoring, timing):
        command.add_argument("--every", type=int, default=1, help="take one in so many")
    for command in (scoring, following, timing):
        command.add_argument("--only", default="", help="a part of the programs' paths")
        command.add_argument(
            "--results",
            type=lambda path: Results(Path(path)),
            default=Results(None),
            help="a file to keep them in; what it already has is not measured again",
        )
        command.add_argument("--again", choices=("misses", "all"), help="measure these even so")
    making.add_argument("--each", type=int, default=8, help="mutants for each game and language")
    making.add_argument("--most", type=int, help="but no more than so many for each program")
    making.add_argument("--seed", type=int, default=1)
    scoring.add_argument("--timeout", type=float, default=2)
    scoring.add_argument("--no-search", action="store_true", help="skip the edit search")
    following.add_argument("--runs", type=int, default=2, help="for each program and seed")
    following.add_argument("--seeds", type=int, choices=(1, 2, 3), default=3, help="how many")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        options.run(options, pool)


if __name__ == "__main__":
    main()
