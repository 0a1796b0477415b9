"""How a right program fares: recorded, with its output unchanged, followed, and never departing."""

import traceback
from dataclasses import dataclass, field
from pathlib import PurePath

from gridviz.judge.job import examine
from gridviz.judge.search import Plan
from gridviz.languages.plan import RecordingPlan
from gridviz.processes.outputs import tidied
from gridviz.processes.runner import Terms
from gridviz.trace import recorder
from tests.support import faulty
from tests.support.diagnosing import follow

WHOLE = RecordingPlan(10, stall=2, moments=30_000, items=2_000_000, is_fine=True, is_probed=True)
"""With all that the recorder can add to a program, and room for a small case to end."""
COMPARED = 10
"""How many cases' outputs are compared."""


@dataclass
class Followed:
    """Each list has a mark for the program, or one for each seed, or none if it does not apply."""

    game: str
    program: str
    is_right: bool = True
    recorded: list[bool] = field(default_factory=list)
    unchanged: list[bool] = field(default_factory=list)
    state: list[bool] = field(default_factory=list)
    departs: list[bool] = field(default_factory=list)
    compared: int = 0
    cut: int = 0
    """The runs that the recorder's limits stopped, which have no output to compare."""
    notes: list[str] = field(default_factory=list)

    @property
    def suffix(self):
        return PurePath(self.program).suffix

    @property
    def is_miss(self):
        return any(self.departs) or not all([*self.recorded, *self.unchanged, *self.state])

    def __str__(self):
        return f"{self.program}: " + " | ".join(self.notes)


def followed(game, path, seeds, cases, runs):
    found = Followed(game, f"{game}/{path.name}")
    try:
        with faulty.opened(game, path, faulty.PATIENT) as (job, session):
            for seed in seeds:
                session.trials.clear()
                if not examine(job, Plan((), seed, cases or None, False), session).passed:
                    return Followed(game, found.program, False, notes=["fails the check"])
                trials = [t for t in session.trials[-(cases or 100) :] if not t.case.large]
                trials.sort(key=lambda trial: trial.case.weight)
                if seed == seeds[0]:
                    compare_outputs(found, session, spread(trials, COMPARED))
                follow_runs(found, session, spread(trials, runs), seed)
    except Exception as error:  # It counts as a miss, and the rest are still measured.
        traceback.print_exc()
        found.recorded = found.recorded or [False]
        found.state += [False] * (len(seeds) - len(found.state))
        found.notes.append(f"ERROR {error!r}")
    return found


def spread(trials, count):
    return [trials[len(trials) * (2 * n + 1) // (2 * count)] for n in range(count)]


def compare_outputs(found, session, trials):
    """All that it prints, against the plain run's. It counts as recorded if every case is."""
    runner, texts = session.runner, [trial.case.text for trial in trials]
    if not recorder.can_record(runner.program):
        found.recorded, found.notes = [False], ["NOT recorded"]
        return
    plain = [outcome.output for _, outcome in runner.map(texts, str, Terms(faulty.PATIENT))]
    with recorder.Recorder(runner.program, runner.scratch) as taking:
        taken = [taking.record(text, WHOLE) for text in texts]
    failures, changes = [], []
    for (recording, exit), output in zip(taken, plain, strict=True):
        if not recording:
            failures.append(f"NOT recorded: {exit.error}")
        elif recording.ending.how in ("size", "time"):
            found.cut += 1
        else:
            found.compared += 1
            if exit.error or tidied(exit.output) != tidied(output):
                changes.append(f"output CHANGED: {exit.output[-30:]!r} {recording.ending}")
    found.recorded, found.unchanged = [not failures], [not changes] * bool(found.compared)
    found.notes += failures[:1] + changes[:1]


def follow_runs(found, session, subjects, seed):
    runs = [follow(session, subject) for subject in subjects]
    divergences = [each.divergence for each in runs if each.divergence]
    found.state.append(all(each.alignment for each in runs))
    found.departs.append(bool(divergences))
    links = runs[-1].alignment.links if found.state[-1] else ()
    notes = [", ".join(link.theirs.name for link in links) or f"seed {seed}: NO state"]
    notes += (f"seed {seed}: DIVERGES, {each.kind} at {each.step}" for each in divergences)
    found.notes += (note for note in notes if note not in found.notes)
