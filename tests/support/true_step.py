"""The step at which a mutant leaves its original. See `tests.benchmarks.debug` for the method."""

from dataclasses import replace
from itertools import pairwise

from gridviz.align.lockstep import expected, read
from gridviz.languages.plan import RecordingPlan
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.recorder import record
from gridviz.trace.rules import RulesTrace
from gridviz.trace.slots import AS_WRITTEN
from gridviz.trace.traces import TracePair
from gridviz.trace.values import RecordedValues
from tests.support.diagnosing import follow

PLAN = RecordingPlan(seconds=20, stall=2, moments=400_000, items=6_000_000, is_fine=True)
SLACK = 5000
"""A mutant with this many moments more than thrice its original's has hung."""


def learned(session, cases):
    """Where a right program keeps the game's state, if that can be told."""
    trials = list(session.attempt(cases))
    subject = max(trials, key=lambda t: t.case.expected.steps * (t.case.expected.steps < 30))
    return follow(session, subject).alignment


def recorded(session, case, plan=PLAN):
    return record(session.runner.program, case.text, plan, session.runner.scratch)[0]


class Reading:
    """A recording, read at the loops and in the variables that have the original's names."""

    def __init__(self, recording, original):
        self.values, self.original = RecordedValues(recording), original
        boundary = original.yours.boundary
        theirs, ours = original.yours.recording.facts, recording.facts
        own = {name: number for number, name in enumerate(variables(ours))}
        self.numbers = {number: own.get(name) for number, name in enumerate(variables(theirs))}
        places = {place(theirs.sites[site]) for site in boundary.sites}
        loops = {number for number, site in enumerate(ours.sites) if place(site) in places}
        starts = {n for n, s in enumerate(ours.sites) if s.kind == "start" and s.parent in loops}
        self.end = len(recording) - 1
        passed = list(enumerate(recording.sites[: self.end + (not recording.ending.is_whole)]))
        first = next((moment for moment, site in passed if site in starts | loops), None)
        self.moments = []
        if first is not None:
            self.moments = [first, *(m for m, site in passed[first + 1 :] if site in loops)]
        if boundary.pacer:
            paces = pairwise(
                self.value(boundary.pacer, AS_WRITTEN, moment) for moment in self.moments
            )
            changes = zip(self.moments[1:], paces, strict=True)
            self.moments[1:] = [moment for moment, (old, new) in changes if old and old != new]

    def value(self, channel, layout, moment):
        """None if a variable is not set yet, and empty if it is not of the reader's form."""
        paths = [(self.numbers.get(number), *keys) for number, *keys in channel.paths]
        held = [self.values.at(moment, path) for path in paths]
        return None if None in held else channel.reader.read(held, layout) or {}

    def after(self, link, tick):
        """In a step that it never finished, what it had at its end."""
        at = tick + link.step_rule.lag
        moment = self.moments[at] if at < len(self.moments) else self.end
        return self.value(link.yours, link.layout(self.original), moment)


def place(site):
    return site.kind, site.line


def variables(facts):
    """Where blocks have scopes, a function may have several of one name."""
    names = [(variable.name, facts.sites[variable.scope].name) for variable in facts.variables]
    return [(*name, names[:number].count(name)) for number, name in enumerate(names)]


def agrees_with_rules(link, pair):
    steps = [own for own in range(pair.yours.last + 1) if own * pair.stride < pair.theirs.last]
    return all(
        read(pair, link, own) in (None, expected(pair, link, own * pair.stride)) for own in steps
    )


def true_steps(original, alignment, mutant, case):
    """The steps that count as right, or None if they cannot be told. It takes two sessions."""
    trial = next(original.attempt([case]))
    recording = alignment and not trial.failed and recorded(original, case)
    if not recording:
        return None
    rules = RulesTrace(original.problem.reference, trial)
    pair = TracePair(RecordedTrace(trial, recording), rules).stepped(alignment.boundary)
    links = [link for link in alignment.links if agrees_with_rules(link, pair)]
    plan = replace(PLAN, moments=min(PLAN.moments, 3 * len(recording) + SLACK))
    mutated = links and recorded(mutant, case, plan)
    if not mutated:
        return None
    right, wrong = Reading(recording, pair), Reading(mutated, pair)

    def steps(first, last):
        span = (first - 1) * pair.stride + 1, last * pair.stride
        low, high = (min(rules.last, max(0, step)) for step in span)
        return range(low, high + 1)

    def agree(tick, finished):
        due = [link for link in links if tick + link.step_rule.lag < finished]
        pairs = ((right.after(link, tick), wrong.after(link, tick)) for link in due)
        return all(one == other or None in (one, other) for one, other in pairs)

    finished = min(len(right.moments), len(wrong.moments))
    for tick in range(finished):
        if not agree(tick, finished):
            return steps(tick, tick)
    if not pair.yours.has_ended:
        return None
    if finished == len(right.moments):
        return range(rules.last, rules.last + 1)
    # To stop with a step's work done is to stop in that step, or to leave out the next.
    is_between = mutated.ending.how == "exit" and agree(finished, len(right.moments))
    return steps(finished, finished + is_between)
