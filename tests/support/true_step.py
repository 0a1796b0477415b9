"""The step at which a mutant leaves its original. See `tests.benchmarks.debug` for the method."""

from dataclasses import replace
from itertools import pairwise

from gridviz.align.follow import follow
from gridviz.trace.recorder import RecordingPlan, record
from gridviz.trace.runs import Run
from gridviz.trace.traces import RecordedTrace

PLAN = RecordingPlan(seconds=20, stall=2, moments=400_000, items=6_000_000, is_fine=True)
SLACK = 5000
"""A mutant with this many moments more than thrice its original's has hung."""


def learned(session, cases):
    """Where a right program keeps the game's state, if that can be told."""
    trials = list(session.attempt(cases))
    subject = max(trials, key=lambda t: t.case.expected.steps * (t.case.expected.steps < 30))
    comparison = follow(session, subject, None)
    return comparison and comparison.alignment


def recorded(session, case, plan=PLAN):
    return record(session.runner.program, case.text, plan, session.runner.scratch)[0]


class Reading:
    """A recording, read at the loops and in the variables that have the original's names."""

    def __init__(self, recording, original, clock):
        self.trace, self.shape = RecordedTrace(recording), original.shape
        theirs, ours = original.trace.recording.facts, recording.facts
        own = {name: number for number, name in enumerate(variables(ours))}
        self.numbers = {number: own.get(name) for number, name in enumerate(variables(theirs))}
        places = {place(theirs.sites[site]) for site in clock.sites}
        loops = {number for number, site in enumerate(ours.sites) if place(site) in places}
        starts = {n for n, s in enumerate(ours.sites) if s.kind == "start" and s.parent in loops}
        self.end = len(recording) - 1
        passed = list(enumerate(recording.sites[: self.end + (not recording.ending.is_whole)]))
        first = next((moment for moment, site in passed if site in starts | loops), None)
        self.moments = []
        if first is not None:
            self.moments = [first, *(m for m, site in passed[first + 1 :] if site in loops)]
        if clock.pacer:
            paces = pairwise(self.value(clock.pacer, moment) for moment in self.moments)
            changes = zip(self.moments[1:], paces, strict=True)
            self.moments[1:] = [moment for moment, (old, new) in changes if old and old != new]

    def value(self, decoder, moment):
        """None if a variable is not set yet, and empty if it is not of the decoder's shape."""
        paths = [(self.numbers.get(number), *keys) for number, *keys in decoder.paths]
        held = [self.trace.held(moment, path) for path in paths]
        return None if None in held else decoder.decode(held, self.shape) or {}

    def after(self, match, tick):
        """In a step that it never finished, what it had at its end."""
        at = tick + match.lag
        return self.value(match.decoder, self.moments[at] if at < len(self.moments) else self.end)


def place(site):
    return site.kind, site.line


def variables(facts):
    """Where blocks have scopes, a function may have several of one name."""
    names = [(variable.name, facts.sites[variable.scope].name) for variable in facts.variables]
    return [(*name, names[:number].count(name)) for number, name in enumerate(names)]


def agrees_with_rules(match, run, clock):
    ticks = [t for t in range(len(run.ticks(clock))) if run.step_of(clock, t) < run.last]
    return all(
        match.read(run, clock, tick) in (None, run.expected(match.aspect, run.step_of(clock, tick)))
        for tick in ticks
    )


def true_steps(original, alignment, mutant, case):
    """The steps that count as right, or None if they cannot be told. It takes two sessions."""
    trial = next(original.attempt([case]))
    recording = alignment and not trial.failed and recorded(original, case)
    if not recording:
        return None
    run, clock = Run(original.problem.reference, trial, RecordedTrace(recording)), alignment.clock
    matches = [match for match in alignment.matches if agrees_with_rules(match, run, clock)]
    plan = replace(PLAN, moments=min(PLAN.moments, 3 * len(recording) + SLACK))
    mutated = matches and recorded(mutant, case, plan)
    if not mutated:
        return None
    right, wrong = Reading(recording, run, clock), Reading(mutated, run, clock)

    def steps(first, last):
        span = run.step_of(clock, first - 1) + 1, run.step_of(clock, last)
        low, high = (min(run.last, max(0, step)) for step in span)
        return range(low, high + 1)

    def agree(tick, finished):
        due = [match for match in matches if tick + match.lag < finished]
        pairs = ((right.after(match, tick), wrong.after(match, tick)) for match in due)
        return all(one == other or None in (one, other) for one, other in pairs)

    finished = min(len(right.moments), len(wrong.moments))
    for tick in range(finished):
        if not agree(tick, finished):
            return steps(tick, tick)
    if not run.has_ended:
        return None
    if finished == len(right.moments):
        return range(run.last, run.last + 1)
    # To stop with a step's work done is to stop in that step, or to leave out the next.
    is_between = mutated.ending.how == "exit" and agree(finished, len(right.moments))
    return steps(finished, finished + is_between)
