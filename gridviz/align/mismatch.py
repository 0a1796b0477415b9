"""The first step on which two runs on one input differ, in any pair of variables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gridviz.align.divergence import Kind
from gridviz.align.paces import IN_STEP, STRICT, Agreement, Mismatch, in_any_order
from gridviz.align.pairs import PairedSeries, RunPair, VariablePair
from gridviz.judge.session import LIMITS
from gridviz.processes.outcome import Verdict

_LEAST_LABELS = 4


class ComparedPair(NamedTuple):
    """A pair on one input, and how far it agrees."""

    pair: VariablePair
    paired: PairedSeries
    agreement: Agreement
    is_in_step: bool = True
    """Whether all cells can be compared at once, and not only each with its own."""

    @property
    def mismatch(self) -> Mismatch:
        assert self.agreement.mismatch
        return self.agreement.mismatch

    @property
    def their_slot(self) -> Any:
        return self.paired.slots[self.mismatch.slot]

    @property
    def own_slot(self) -> Any:
        return self.pair.own_slot(self.their_slot)


class FirstMismatch(NamedTuple):
    kind: Kind
    step: int
    their_step: int
    wrong: Sequence[ComparedPair] = ()
    """The pairs that differ on that step, the plainest first."""


def compare_pairs(pairs: Sequence[VariablePair], runs: RunPair) -> list[ComparedPair]:
    runs.yours.follow(pair.yours for pair in pairs)
    runs.theirs.follow(pair.theirs for pair in pairs)
    found = ((pair, pair.on(runs)) for pair in pairs)
    return [
        ComparedPair(pair, on, pair.pace(on.yours, on.theirs), pair.pace is not in_any_order)
        for pair, on in found
        if on
    ]


def first_mismatch(
    each: Sequence[ComparedPair], runs: RunPair, spare: range
) -> FirstMismatch | None:
    """None if nothing is wrong, or if nothing is known about it. See `spare_steps` for `spare`."""
    yours, verdict = runs.yours, runs.yours.trial.verdict
    wrong = [
        one
        for one in _ignoring_order(each)
        if one.agreement.mismatch and _has_known_step(one)
        if not one.paired.is_last(one.agreement) or (one.pair.finishes and yours.trial.failed)
        if verdict != Verdict.RUNTIME_ERROR or one.mismatch.step < yours.last
    ]
    ending = _ending(each, runs, spare) if yours.trial.failed else None
    if not wrong:
        return ending
    wrong.sort(
        key=lambda one: (
            one.mismatch.step,
            one.pair.kind == "number",
            one.pair.yours.shape != "grid",
        )
    )
    step, their_step = wrong[0].mismatch[:2]
    if ending and (ending.step < step or (ending.kind, ending.step) == (Kind.CARRIES_ON, step)):
        return ending
    return FirstMismatch(
        Kind.STATE, step, their_step, [one for one in wrong if one.mismatch.step == step]
    )


def _has_known_step(one: ComparedPair) -> bool:
    """Unless a number keeps step, there is no telling when a change that is missing was due."""
    found, (_, yours, theirs) = one.mismatch, one.paired
    have_changed = found.step in yours.steps and found.their_step in theirs.steps
    return one.pair.kind != "number" or one.pair.pace in IN_STEP or have_changed


def _ignoring_order(each: Sequence[ComparedPair]) -> Sequence[ComparedPair]:
    """If a board of distances or labels gets a wrong value, that is the difference. An earlier one
    in the order of the work is not, since another right program might have that order too.
    """
    for one in each:
        if one.pair.has_labels:
            loose = ComparedPair(one.pair, one.paired, in_any_order(*one.paired[1:]), False)
            found = loose.agreement.mismatch
            if found and found.step in one.paired.yours.steps and _both_wrote(one.paired, found):
                return [loose, *(o for o in each if o.agreement.mismatch and not o.mismatch.step)]
            if not one.pair.is_steady:  # It may have kept their order only by chance.
                return [loose, *(other for other in each if other.pair.is_steady)]
    return each


def noting_labels(pairs: Sequence[VariablePair], examples: Sequence[RunPair]) -> list[VariablePair]:
    return [replace(p, has_labels=p.kind == "board" and _has_labels(p, examples)) for p in pairs]


def _has_labels(pair: VariablePair, examples: Sequence[RunPair]) -> bool:
    labels = set()
    for paired in filter(None, map(pair.on, examples)):
        for values in zip(*paired.theirs.states, strict=True):
            if len(set(values)) > 2 or (len(set(values)) == 2 and values[0] == values[-1]):
                return False
            labels.update(set(values) - {values[0]})
    return len(labels) >= _LEAST_LABELS


def _both_wrote(paired: PairedSeries, found: Mismatch) -> bool:
    sides = (paired.yours, found.step), (paired.theirs, found.their_step)
    return all(side.at(step)[found.slot] != side.states[0][found.slot] for side, step in sides)


def _ending(each: Sequence[ComparedPair], runs: RunPair, spare: range) -> FirstMismatch | None:
    """How a failed run ends. The numbers of steps can be compared only if some pair keeps step."""
    yours, theirs = runs
    verdict = yours.trial.verdict
    keeps_step = any(one.pair.pace in STRICT and len(one.agreement.shared) > 1 for one in each)
    extra = yours.last - theirs.last if spare and keeps_step and theirs.has_ended else None
    if verdict == Verdict.RUNTIME_ERROR:
        return FirstMismatch(Kind.CRASHES, yours.last, their_step(each, yours.last))
    if extra is not None and extra >= spare.stop:
        return FirstMismatch(Kind.CARRIES_ON, max(0, theirs.last + spare.start), theirs.last)
    if verdict in LIMITS:
        step = (
            yours.last if yours.level.recording.ending.how == "time" else _last_change(each, runs)
        )
        return FirstMismatch(Kind.NEVER_ENDS, step, their_step(each, step))
    if not (each and yours.has_ended):
        return None
    if extra is not None and extra < spare.start:
        return FirstMismatch(
            Kind.STOPS_EARLY, yours.last, min(theirs.last, yours.last - spare.start)
        )
    return FirstMismatch(Kind.WRONG_NUMBER, yours.last, theirs.last)


def spare_steps(examples: Sequence[RunPair]) -> range:
    """How many more steps you take when right. Empty unless that is about the same each time."""
    spare = [
        yours.last - theirs.last
        for yours, theirs in examples
        if not yours.trial.failed and yours.has_ended and theirs.has_ended
    ]
    return range(min(spare), max(spare) + 1) if spare and max(spare) - min(spare) <= 1 else range(0)


def _last_change(each: Sequence[ComparedPair], runs: RunPair) -> int:
    """The step after the last on which both did the same."""
    steps = (step for one in each for step, _ in one.agreement.shared[-1:])
    return min(runs.yours.last, max(steps, default=0) + 1)


def their_step(each: Sequence[ComparedPair], step: int) -> int:
    """By the best pair's last shared change, and step for step from there."""
    moving = (one.agreement.shared for one in each if len(one.agreement.shared) > 1)
    own, other = max((at for at in next(moving, ()) if at[0] <= step), default=(0, 0))
    return max(0, other + step - own)
