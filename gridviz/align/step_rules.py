"""Step rules: the ways in which two right runs may keep pace, and where two runs fail to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from gridviz.align.tuning import UNDECLARED
from gridviz.trace.values import Value

SlotValues = tuple[Value, ...]
SlotHistory = list[tuple[int, Value]]
"""Of one slot: each value, with the step at which it came."""


class ValueSeries(NamedTuple):
    """The different states of one variable in one run, in terms that both programs share."""

    steps: Sequence[int]
    states: Sequence[SlotValues]
    last: int
    has_ended: bool

    def at(self, step: int) -> SlotValues:
        return self.states[max(0, bisect_right(self.steps, step) - 1)]


class Parting(NamedTuple):
    """Where two series first differ by some step rule."""

    step: int
    their_step: int
    slot: int
    is_late: bool = False
    """Whether one only does more than the other, in the later half of both runs. A right search may
    stop at its goal, or go on."""


class Agreement(NamedTuple):
    shared: Sequence[tuple[int, int]]
    """The steps, yours and theirs, at which both had made the same change."""
    parting: Parting | None = None


class StepRule(NamedTuple):
    name: str
    compare: Callable[[ValueSeries, ValueSeries], Agreement]
    lag: int = 0
    """How many of your steps later than theirs a state comes, if that is always the same."""


def differing(yours: SlotValues, theirs: SlotValues) -> list[int]:
    return [slot for slot, (a, b) in enumerate(zip(yours, theirs, strict=True)) if a != b]


def step_for_step(yours: ValueSeries, theirs: ValueSeries, lag: int, first: int) -> Agreement:
    """Your step is `lag` more than theirs. Steps before the `first` are not compared."""
    start = max(first, yours.steps[0], theirs.steps[0] + lag)
    changes = {start, *yours.steps, *(step + lag for step in theirs.steps)}
    shared: list[tuple[int, int]] = []
    for step in sorted(s for s in changes if start <= s <= min(yours.last, theirs.last + lag)):
        if slots := differing(yours.at(step), theirs.at(step - lag)):
            return Agreement(shared, Parting(step, step - lag, slots[0]))
        shared.append((step, step - lag))
    return Agreement(shared)


def change_for_change(yours: ValueSeries, theirs: ValueSeries) -> Agreement:
    """The same states in the same order."""
    shared: list[tuple[int, int]] = []
    sides = (zip(side.steps, side.states, strict=True) for side in (yours, theirs))
    for (step, state), (their_step, their_state) in zip(*sides, strict=False):
        if slots := differing(state, their_state):
            return Agreement(shared, Parting(step, their_step, slots[0]))
        shared.append((step, their_step))
    return Agreement(shared, _left_over(shared, yours, theirs) if shared else None)


def in_smaller_steps(yours: ValueSeries, theirs: ValueSeries) -> Agreement:
    """Each of their states is one of yours, and you have more in between."""
    shared, at = list[tuple[int, int]](), 0
    for their_step, target in zip(theirs.steps, theirs.states, strict=True):
        if target not in yours.states[at:]:
            return Agreement(shared, _first_detour(yours, at, target, their_step, bool(shared)))
        at = yours.states.index(target, at)
        shared.append((yours.steps[at], their_step))
    return Agreement(shared, _left_over(shared, yours, theirs))


def in_larger_steps(yours: ValueSeries, theirs: ValueSeries) -> Agreement:
    shared, at = list[tuple[int, int]](), 0
    for step, state in zip(yours.steps, yours.states, strict=True):
        if state not in theirs.states[at:]:
            later = range(min(at + bool(shared), len(theirs.states) - 1), len(theirs.states))
            near = min(later, key=lambda j: len(differing(state, theirs.states[j])))
            slot = differing(state, theirs.states[near])[0]
            return Agreement(shared, Parting(step, theirs.steps[near], slot))
        at = theirs.states.index(state, at)
        shared.append((step, theirs.steps[at]))
    return Agreement(shared, _left_over(shared, yours, theirs))


def in_any_order(yours: ValueSeries, theirs: ValueSeries) -> Agreement:
    """Each cell takes the same values, but the cells may come in another order."""
    ours, others = _histories(yours), _histories(theirs)
    shared, wrong, missing, extra = set[tuple[int, int]](), [], [], []
    for slot in ours:
        own, other = ours[slot], others[slot] = _in_phase(ours[slot], others[slot])
        pairs = zip(own, other, strict=False)
        for (step, value), (their_step, their_value) in pairs:
            if value != their_value:
                wrong.append(Parting(step, their_step, slot))
                break
            shared.add((step, their_step))
        else:
            if len(own) > len(other) and theirs.has_ended:
                extra.append(Parting(own[len(other)][0], theirs.last, slot))
            elif len(other) > len(own) and yours.has_ended:
                missing.append((other[len(own)][0], slot))
    found = min(wrong or extra, default=None)
    if missing and not wrong:
        # It was due when you had done all that they had done by then.
        their_step, slot = min(missing)
        done = max((step for step, other in shared if other < their_step), default=0)
        due = Parting(min(yours.last, done + 1), their_step, slot)
        found = min(found or due, due)
    is_search = all(len(values) <= UNDECLARED.values_in_a_search for values in others.values())
    if found and is_search and not wrong:
        is_late = found.step > yours.last / 2 and found.their_step > theirs.last / 2
        found = found._replace(is_late=is_late)
    in_time = {step: other for step, other in sorted(shared) if not found or step < found.step}
    return Agreement(list(in_time.items()), found)


def _in_phase(one: SlotHistory, other: SlotHistory) -> tuple[SlotHistory, SlotHistory]:
    """Both histories from a shared start. One may write in its first pass, the other before."""
    if one[0][1] != other[0][1] and other[1:2] == [(1, one[0][1])]:
        return one, other[1:]
    if one[0][1] != other[0][1] and one[1:2] == [(1, other[0][1])]:
        return one[1:], other
    return one, other


def _rest(series: ValueSeries) -> ValueSeries:
    """A series without its first state, which the other side may never have."""
    return series._replace(steps=series.steps[1:], states=series.states[1:])


def _rest_if_any(series: ValueSeries) -> ValueSeries:
    return _rest(series) if series.steps[1:] else series


def _left_over(
    shared: Sequence[tuple[int, int]], yours: ValueSeries, theirs: ValueSeries
) -> Parting | None:
    """A change on one side, after the other has made its last."""
    step, their_step = shared[-1]
    if theirs.has_ended and (later := _first_after(yours.steps, step)) is not None:
        step, their_step = later, min(theirs.last, their_step + 1)
    elif yours.has_ended and (later := _first_after(theirs.steps, their_step)) is not None:
        step, their_step = min(yours.last, step + 1), later
    slots = differing(yours.at(step), theirs.at(their_step))
    return Parting(step, their_step, slots[0]) if slots else None


def _first_detour(
    yours: ValueSeries, at: int, target: SlotValues, their_step: int, is_begun: bool
) -> Parting | None:
    """The first of your later states that is not on the way to the target."""
    before = yours.states[at]
    for step, state in zip(yours.steps[at + 1 :], yours.states[at + 1 :], strict=True):
        if is_begun and (slots := [s for s in differing(state, target) if state[s] != before[s]]):
            return Parting(step, their_step, slots[0])
    if not yours.has_ended:
        return None
    step = min(yours.last, yours.steps[at] + is_begun)
    return Parting(step, their_step, differing(yours.at(step), target)[0])


def _first_after(steps: Iterable[int], step: int) -> int | None:
    return next((later for later in steps if later > step), None)


def _histories(series: ValueSeries) -> dict[int, SlotHistory]:
    found: defaultdict[int, SlotHistory] = defaultdict(list)
    for step, state in zip(series.steps, series.states, strict=True):
        for slot, value in enumerate(state):
            if not found[slot] or found[slot][-1][1] != value:
                found[slot].append((step, value))
    return found


def _in_step(lag: int, first: int = 0) -> StepRule:
    name = f"step for step, {lag:+} late, from step {first}"
    return StepRule(name, partial(step_for_step, lag=lag, first=first), lag)


IN_STEP, A_STEP_LATE = _in_step(lag=0), _in_step(lag=1)
"""The only two that are allowed against the rules, whose steps are declared."""
STEP_FOR_STEP = (
    IN_STEP,
    A_STEP_LATE,
    _in_step(lag=-1),
    *(_in_step(lag, first=1) for lag in (0, 1, -1)),
)
STRICT = (
    *STEP_FOR_STEP,
    StepRule("change for change", change_for_change),
    StepRule("change for change, after your first", lambda y, t: change_for_change(_rest(y), t)),
    StepRule("change for change, after their first", lambda y, t: change_for_change(y, _rest(t))),
)
ANY_ORDER = StepRule("in any order", in_any_order)
LOOSE = (
    StepRule("smaller steps", in_smaller_steps),
    StepRule("larger steps", in_larger_steps),
    StepRule("smaller steps, after their first", lambda y, t: in_smaller_steps(y, _rest_if_any(t))),
    StepRule("larger steps, after your first", lambda y, t: in_larger_steps(_rest_if_any(y), t)),
    ANY_ORDER,
)
"""Only for boards, since a number or a mover could keep these by accident."""
