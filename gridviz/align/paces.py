"""The ways in which two right programs may keep pace, and where two runs fail to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from gridviz.trace.traces import Held

SlotValues = tuple[Held, ...]
SlotHistory = list[tuple[int, Held]]
"""Of one slot: each value, with the step at which it came."""

_MOST_VALUES_IN_A_SEARCH = 3
"""Of one cell: not yet in the queue, in it, and out again."""


class StateSeries(NamedTuple):
    """The different states of one variable in one run, in terms that both programs share."""

    steps: Sequence[int]
    states: Sequence[SlotValues]
    last: int
    has_ended: bool

    def at(self, step: int) -> SlotValues:
        return self.states[max(0, bisect_right(self.steps, step) - 1)]


class Mismatch(NamedTuple):
    step: int
    their_step: int
    slot: int
    is_late: bool = False
    """Whether one only does more than the other, in the later half of both runs. A right search may
    stop at its goal, or go on."""


class Agreement(NamedTuple):
    shared: Sequence[tuple[int, int]]
    """The steps, yours and theirs, at which both had made the same change."""
    mismatch: Mismatch | None = None


Pace = Callable[[StateSeries, StateSeries], Agreement]


def differing(yours: SlotValues, theirs: SlotValues) -> list[int]:
    return [slot for slot, (a, b) in enumerate(zip(yours, theirs, strict=True)) if a != b]


def step_for_step(lag: int, first: int, yours: StateSeries, theirs: StateSeries) -> Agreement:
    """Your step is `lag` more than theirs. Steps before the `first` are not compared."""
    start = max(first, yours.steps[0], theirs.steps[0] + lag)
    changes = {start, *yours.steps, *(step + lag for step in theirs.steps)}
    shared: list[tuple[int, int]] = []
    for step in sorted(s for s in changes if start <= s <= min(yours.last, theirs.last + lag)):
        if slots := differing(yours.at(step), theirs.at(step - lag)):
            return Agreement(shared, Mismatch(step, step - lag, slots[0]))
        shared.append((step, step - lag))
    return Agreement(shared)


def change_for_change(skips: tuple[int, int], yours: StateSeries, theirs: StateSeries) -> Agreement:
    """The same states in the same order, after each side's first few are skipped."""
    shared: list[tuple[int, int]] = []
    ours, others = range(skips[0], len(yours.steps)), range(skips[1], len(theirs.steps))
    for i, j in zip(ours, others, strict=False):
        if slots := differing(yours.states[i], theirs.states[j]):
            return Agreement(shared, Mismatch(yours.steps[i], theirs.steps[j], slots[0]))
        shared.append((yours.steps[i], theirs.steps[j]))
    return Agreement(shared, _left_over(shared, yours, theirs) if shared else None)


def in_smaller_steps(yours: StateSeries, theirs: StateSeries) -> Agreement:
    """Each of their states is one of yours, and you have more in between."""
    shared, at = list[tuple[int, int]](), 0
    for their_step, target in zip(theirs.steps, theirs.states, strict=True):
        if target not in yours.states[at:]:
            return Agreement(shared, _first_detour(yours, at, target, their_step, bool(shared)))
        at = yours.states.index(target, at)
        shared.append((yours.steps[at], their_step))
    return Agreement(shared, _left_over(shared, yours, theirs))


def in_larger_steps(yours: StateSeries, theirs: StateSeries) -> Agreement:
    shared, at = list[tuple[int, int]](), 0
    for step, state in zip(yours.steps, yours.states, strict=True):
        if state not in theirs.states[at:]:
            later = range(min(at + bool(shared), len(theirs.states) - 1), len(theirs.states))
            near = min(later, key=lambda j: len(differing(state, theirs.states[j])))
            slot = differing(state, theirs.states[near])[0]
            return Agreement(shared, Mismatch(step, theirs.steps[near], slot))
        at = theirs.states.index(state, at)
        shared.append((step, theirs.steps[at]))
    return Agreement(shared, _left_over(shared, yours, theirs))


def in_any_order(yours: StateSeries, theirs: StateSeries) -> Agreement:
    """Each cell takes the same values, but the cells may come in another order."""
    ours, others = _histories(yours), _histories(theirs)
    shared, wrong, missing, extra = set[tuple[int, int]](), [], [], []
    for slot in ours:
        own, other = ours[slot], others[slot] = _in_phase(ours[slot], others[slot])
        pairs = zip(own, other, strict=False)
        for (step, value), (their_step, their_value) in pairs:
            if value != their_value:
                wrong.append(Mismatch(step, their_step, slot))
                break
            shared.add((step, their_step))
        else:
            if len(own) > len(other) and theirs.has_ended:
                extra.append(Mismatch(own[len(other)][0], theirs.last, slot))
            elif len(other) > len(own) and yours.has_ended:
                missing.append((other[len(own)][0], slot))
    found = min(wrong or extra, default=None)
    if missing and not wrong:
        # It was due when you had done all that they had done by then.
        their_step, slot = min(missing)
        done = max((step for step, other in shared if other < their_step), default=0)
        due = Mismatch(min(yours.last, done + 1), their_step, slot)
        found = min(found or due, due)
    is_search = all(len(values) <= _MOST_VALUES_IN_A_SEARCH for values in others.values())
    if found and is_search and not wrong:
        is_late = found.step > yours.last / 2 and found.their_step > theirs.last / 2
        found = found._replace(is_late=is_late)
    in_time = {step: other for step, other in sorted(shared) if not found or step < found.step}
    return Agreement(list(in_time.items()), found)


def _in_phase(one: SlotHistory, other: SlotHistory) -> tuple[SlotHistory, SlotHistory]:
    """What one program writes before its first pass, the other may write in it."""
    if one[0][1] != other[0][1] and other[1:2] == [(1, one[0][1])]:
        return one, other[1:]
    if one[0][1] != other[0][1] and one[1:2] == [(1, other[0][1])]:
        return one[1:], other
    return one, other


def _from_second(side: int, pace: Pace, yours: StateSeries, theirs: StateSeries) -> Agreement:
    """Without the first state of one side, which the other may never have."""
    both = [yours, theirs]
    if len((late := both[side]).steps) > 1:
        both[side] = late._replace(steps=late.steps[1:], states=late.states[1:])
    return pace(*both)


def _left_over(
    shared: Sequence[tuple[int, int]], yours: StateSeries, theirs: StateSeries
) -> Mismatch | None:
    """A change on one side, after the other has made its last."""
    step, their_step = shared[-1]
    if theirs.has_ended and (later := _first_after(yours.steps, step)) is not None:
        step, their_step = later, min(theirs.last, their_step + 1)
    elif yours.has_ended and (later := _first_after(theirs.steps, their_step)) is not None:
        step, their_step = min(yours.last, step + 1), later
    slots = differing(yours.at(step), theirs.at(their_step))
    return Mismatch(step, their_step, slots[0]) if slots else None


def _first_detour(
    yours: StateSeries, at: int, target: SlotValues, their_step: int, is_begun: bool
) -> Mismatch | None:
    """The first of your later states that is not on the way to the target."""
    before = yours.states[at]
    for step, state in zip(yours.steps[at + 1 :], yours.states[at + 1 :], strict=True):
        if is_begun and (slots := [s for s in differing(state, target) if state[s] != before[s]]):
            return Mismatch(step, their_step, slots[0])
    if not yours.has_ended:
        return None
    step = min(yours.last, yours.steps[at] + is_begun)
    return Mismatch(step, their_step, differing(yours.at(step), target)[0])


def _first_after(steps: Iterable[int], step: int) -> int | None:
    return next((later for later in steps if later > step), None)


def _histories(series: StateSeries) -> dict[int, SlotHistory]:
    found: defaultdict[int, SlotHistory] = defaultdict(list)
    for step, state in zip(series.steps, series.states, strict=True):
        for slot, value in enumerate(state):
            if not found[slot] or found[slot][-1][1] != value:
                found[slot].append((step, value))
    return found


IN_STEP = [partial(step_for_step, lag, first) for first in (0, 1) for lag in (0, 1, -1)]
STRICT: Sequence[Pace] = [
    *IN_STEP,
    *(partial(change_for_change, skips) for skips in ((0, 0), (1, 0), (0, 1))),
]
LOOSE: Sequence[Pace] = [
    in_smaller_steps,
    in_larger_steps,
    partial(_from_second, 1, in_smaller_steps),
    partial(_from_second, 0, in_larger_steps),
    in_any_order,
]
"""Only for boards, since a number or a mover could keep these by accident."""
