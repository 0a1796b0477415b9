"""How often `debug` finds the step and the line: python -m tests.benchmarks.debug COMMAND

    make PROGRAMS OUT   one-line mutants that `check` fails, and their table
    score OUT           `debug` on each program of such a table
    right PROGRAMS      whether right programs are followed, and never given a departure

PROGRAMS has a folder of Python programs for each game's name or number. Those that fail the check
are passed over. They are run, so read them first.

The true line is the one that was changed. For a dropped statement, the statements before and after
the gap count too. A name's only assignment is never dropped or disabled.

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

The time is that of the diagnosis and its text over that of the check within it, without starting
Python. Fewer cases make the check shorter and this ratio larger: `--cases 0` runs the usual number.
"""

import argparse
import statistics
import time
import traceback
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from unittest.mock import patch

from gridviz.diagnose.diagnosis import diagnose
from gridviz.diagnose.follow import follow
from gridviz.diagnose.hindsight import settle
from gridviz.judge.check import Plan
from gridviz.judge.job import examine
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.debug.report import to_text
from tests.support import faulty
from tests.support.true_step import learned, true_steps

PATIENT = 5
"""The timeout for a right program."""


@dataclass
class Score:
    fault: faulty.Fault
    verdict: str = "ERROR"
    has_state: bool = False
    departure: str = "-"
    first_step: int | None = None
    """With the edit search off."""
    step: int | None = None
    steps: range | None = None
    likely: int | None = None
    """The line, with the edit search off."""
    line: int | None = None
    is_confirmed: bool = False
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

    def __str__(self):
        state, first, step, likely, line, _ = (
            {True: "ok", False: "NO", None: "--"}[mark] for mark in self.marks.values()
        )
        steps = "-".join(map(str, sorted({self.steps[0], self.steps[-1]}))) if self.steps else "?"
        return (
            f"{self.fault.program:33} seed {self.fault.seed} {self.verdict:13} state {state}"
            f" | step {first} {self.first_step!s:>4}, searched {step} {self.departure:12}"
            f" {self.step!s:>4} for {steps:5}"
            f" | line {likely} {self.likely!s:>4}, searched {line} {self.line!s:>4}"
            f"{'!' if self.is_confirmed else ' '} for {','.join(map(str, self.fault.lines)):12}"
            f" | {self.checking:.1f} s, {self.seconds:.1f} s"
        )


def diagnosed(score, job, session, options):
    def timed(*arguments):
        result = examine(*arguments)
        score.checking = time.perf_counter() - start
        return result

    start = time.perf_counter()
    with patch("gridviz.diagnose.diagnosis.examine", timed):
        found = diagnose(job, Plan((), score.fault.seed, options.cases or None), session, None)
    if found.trial:
        to_text(DebugReplay(found))
    score.seconds = time.perf_counter() - start
    score.has_state, score.likely = found.traced, found.cause and found.cause.line
    score.first_step = found.departure and found.departure.step
    found = found if options.no_search else settle(found, Event())
    if found.departure:
        score.departure, score.step = found.departure.kind, found.departure.step
    if cause := found.cause:
        score.is_confirmed = cause.edit is not None
        score.line = (cause.edit or cause).line
    score.verdict = found.verdict
    return found.trial


def scores_of(options, faults):
    """Of faults that have one original, which is learned once."""
    game, name, scores = faults[0].game, faults[0].original, [Score(fault) for fault in faults]
    with ExitStack() as stack:
        if name:
            _, original = stack.enter_context(faulty.opened(game, options.out / name, PATIENT))
            alignment = learned(original, faulty.small_cases(game, faulty.SEEDS[0]))
        for score in scores:
            path = options.out / score.fault.program
            try:
                with faulty.opened(game, path, options.timeout) as (job, session):
                    trial = diagnosed(score, job, session, options)
                    if trial and name:
                        score.steps = true_steps(original, alignment, session, trial.problem)
            except Exception:  # It counts as a miss, and the rest are still measured.
                traceback.print_exc()
            print(score, flush=True)
    return scores


def share(marks):
    marks = [mark for mark in marks if mark is not None]
    return f"{sum(marks)}/{len(marks)} ({sum(marks) / len(marks):.0%})" if marks else "-"


def print_totals(scores):
    groups, columns = defaultdict(list), list(scores[0].marks)
    for field in ("game", "kind"):
        for score in sorted(scores, key=lambda score: getattr(score.fault, field)):
            groups[getattr(score.fault, field)].append(score)
    print("\n" + " " * 16, *(f"{column:>17}" for column in columns), "  time, median and worst")
    for name, group in (groups | {"all": scores}).items():
        ratios = [score.seconds / score.checking for score in group if score.seconds] or [0]
        shares = (share(score.marks[column] for score in group) for column in columns)
        times = f"  {statistics.median(ratios):.2f}x {max(ratios):.2f}x"
        print(f"{name:16}", *(f"{each:>17}" for each in shares), times)
    unknown = sum(bool(score.fault.original) and not score.steps for score in scores)
    print(f"true step unknown: {unknown}; errors: {sum(s.verdict == 'ERROR' for s in scores)}")


def score(options, pool):
    by_original = defaultdict(list)
    for fault in faulty.read_table(options.out):
        if options.only in fault.program:
            by_original[fault.original or fault.program].append(fault)
    if not by_original:
        raise SystemExit(f"no program has {options.only!r} in its name")
    groups = pool.map(partial(scores_of, options), by_original.values())
    print_totals([each for group in groups for each in group])


def make(options, pool):
    mutate = partial(faulty.mutate, folder=options.out, count=options.each, seed=options.seed)
    programs = faulty.programs_in(options.programs)
    faults = [fault for made in pool.map(mutate, programs, programs.values()) for fault in made]
    options.out.mkdir(parents=True, exist_ok=True)
    faulty.write_table(options.out, faults)
    print(f"{len(faults)} mutants of {len({fault.original for fault in faults})} programs")


def followed(options, game, path):
    """For each seed, whether state is recovered and whether any run departs. None if it is wrong.

    `follow` has no guard. The runs are spread over the generated cases, from short to long.
    """
    marks, notes = [], []
    for seed in faulty.SEEDS:
        with faulty.opened(game, path, PATIENT) as (job, session):
            if not examine(job, Plan((), seed, options.cases or None, False), session).passed:
                print(f"{game}/{path.name}: fails the check", flush=True)
                return []
            trials = [t for t in session.trials[-(options.cases or 100) :] if not t.problem.large]
            trials.sort(key=lambda trial: trial.problem.weight)
            count = options.runs
            subjects = [trials[len(trials) * (2 * n + 1) // (2 * count)] for n in range(count)]
            found = [follow(session, subject, None) for subject in subjects]
        departures = [each.departure for each in found if each and each.departure]
        marks.append((all(found), bool(departures)))
        notes += [f"seed {seed}: NO state"] * (not all(found))
        notes += (f"seed {seed}: DEPARTS, {d.kind} at {d.step}" for d in departures)
    aspects = [match.aspect.name for match in found[-1].alignment.matches] if found[-1] else []
    print(f"{game}/{path.name}: {', '.join(aspects)}", *notes, sep=" | ", flush=True)
    return marks


def right(options, pool):
    jobs = {
        game: [pool.submit(followed, options, game, p) for p in paths if options.only in str(p)]
        for game, paths in faulty.programs_in(options.programs).items()
    }
    marks = {game: [mark for job in each for mark in job.result()] for game, each in jobs.items()}
    marks["all"] = [mark for each in marks.values() for mark in each]
    print(f"\n{'program and seed':16} {'state':>17} {'departs':>17}")
    for game, each in marks.items():
        print(f"{game:16}", *(f"{share(column):>17}" for column in zip(*each, strict=True)))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    making, scoring, following = (commands.add_parser(f.__name__) for f in (make, score, right))
    for command, run in ((making, make), (scoring, score), (following, right)):
        command.set_defaults(run=run)
        command.add_argument("--jobs", type=int, default=2, help="how many at a time")
    for command in (making, following):
        command.add_argument("programs", type=Path)
    for command in (making, scoring):
        command.add_argument("out", type=Path)
    for command in (scoring, following):
        command.add_argument("--cases", type=int, default=faulty.CASES, help="how many to generate")
        command.add_argument("--only", default="", help="a part of the programs' paths")
    making.add_argument("--each", type=int, default=8, help="mutants for each game")
    making.add_argument("--seed", type=int, default=1)
    scoring.add_argument("--timeout", type=float, default=2)
    scoring.add_argument("--no-search", action="store_true", help="skip the edit search")
    following.add_argument("--runs", type=int, default=2, help="for each program and seed")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        options.run(options, pool)


if __name__ == "__main__":
    main()
