"""A program beside another, each link keeping pace by its own step rule."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gridviz.align.alignment import Link
from gridviz.align.divergence import Comparison, Divergence, EndingBeside, Kind, LinkDifference
from gridviz.align.series import LinkedSeries, series_of
from gridviz.align.step_rules import (
    ANY_ORDER,
    STEP_FOR_STEP,
    STRICT,
    Agreement,
    Parting,
    StepRule,
)
from gridviz.core.grid import Cell
from gridviz.trace import shapes
from gridviz.trace.movers import IndexPair, index_pairs
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.shapes import Contrast


class Followed(NamedTuple):
    """A link on one case, and how far it agrees by some step rule."""

    link: Link
    series: LinkedSeries
    step_rule: StepRule
    agreement: Agreement

    @property
    def parting(self) -> Parting:
        assert self.agreement.parting
        return self.agreement.parting

    @property
    def holds(self) -> bool:
        """Whether it agrees for as long as two right programs would, or is the user's choice."""
        is_excused = not self.link.finishes and self.series.parts_at_end(self.agreement)
        return is_excused or self.link.is_chosen or not self.agreement.parting


class Paced(Comparison):
    """A comparison with a program. Its steps are yours."""

    @cached_property
    def followed(self) -> list[Followed]:
        """The links that both runs have."""
        links = self.alignment.links
        self.yours.tracks(link.yours for link in links)
        self.theirs.tracks(link.theirs for link in links)
        found = ((link, series_of(link, self.pair)) for link in links)
        return [_follow(link, series, link.step_rule) for link, series in found if series]

    def their_step(self, step: int) -> int:
        """Their step for one of yours: step for step from the best link's last shared change.

        It waits at the changes that are still to come, and so never runs backwards.
        """
        moving = (each.agreement.shared for each in self.followed if each.agreement.shared[1:])
        shared = next(moving, ())
        own, other = max((at for at in shared if at[0] <= step), default=(0, 0))
        to_come = (theirs for yours, theirs in shared if yours > step)
        return max(0, min([other + step - own, *to_come]))

    def in_state(self) -> Divergence | None:
        wrong = list(filter(self._tells, _ignoring_order(self.followed)))
        if not wrong:
            return None
        wrong = sorted([each for each in wrong if each.link.is_chosen] or wrong, key=_plainness)
        step, their_step = wrong[0].parting.step, wrong[0].parting.their_step
        ending = self._in_ending() if self.trial.failed else None
        if ending and (ending.kind, ending.own_step) == (Kind.CARRIES_ON, step):
            return None  # It differs only for playing on.
        differences = [_difference(each) for each in wrong if each.parting.step == step]
        if (tried := self._when_passed_over(wrong[0])) != step:
            step, differences = tried, differences[:1]
        return self._on(Kind.STATE, step, their_step, differences)

    def _when_passed_over(self, each: Followed) -> int:
        """The step of a parting. In any order, the step on which a cell was due is only a guess,
        and the nearest one in which your indices stood on it, and left it alone, is better.
        """
        (slots, yours, _), (due, _, slot, _) = each.series, each.parting
        is_left_alone = due and len({state[slot] for state in yours.states}) == 1
        if not (each.step_rule is ANY_ORDER and is_left_alone):
            return due
        assert isinstance(self.yours, RecordedTrace)
        detail = self.yours.detail
        if due >= len(detail.moments):
            return due
        steps = _steps_on(detail, each.link.axes.yours(slots[slot]))
        return min(
            (s for s in steps if 0 < s <= yours.last), key=lambda s: abs(s - due), default=due
        )

    def _tells(self, each: Followed) -> bool:
        """Whether a link parts in a way that no two right programs would."""
        found, (_, yours, theirs) = each.agreement.parting, each.series
        if found is None or (self.fault == Kind.CRASHES and found.step >= self.yours.last):
            return False
        tells_at_end = each.link.finishes and self.trial.failed
        if each.series.parts_at_end(each.agreement) and not tells_at_end:
            return False
        # Unless a number keeps step, there is no telling when a change that is missing was due.
        have_changed = found.step in yours.steps and found.their_step in theirs.steps
        return each.link.shape.is_placed or each.step_rule in STEP_FOR_STEP or have_changed

    def _ending(self) -> EndingBeside:
        """How the run ends. The numbers of steps can be compared only if some link keeps step."""
        spare, extra = self.alignment.spare, self.yours.last - self.theirs.last
        keeps_step = any(f.step_rule in STRICT and f.agreement.shared[1:] for f in self.followed)
        is_counted = bool(spare) and keeps_step and self.theirs.has_ended
        return EndingBeside(
            self.fault,
            plays_on=is_counted and extra >= spare.stop and self.fault != Kind.CRASHES,
            stops_short=is_counted and extra < spare.start,
            is_seen=bool(self.followed) and self.yours.has_ended,
        )

    def _ended(self, kind: Kind) -> Divergence:
        last, their_last, spare = self.yours.last, self.theirs.last, self.alignment.spare.start
        if kind == Kind.CARRIES_ON:
            return self._on(kind, max(0, their_last + spare), their_last)
        if kind == Kind.STOPS_EARLY:
            return self._on(kind, last, last - spare)
        if kind == Kind.WRONG_NUMBER:
            return self._on(kind, last, their_last)
        is_stuck = self.yours.recording and self.yours.recording.ending.how == "time"
        if kind == Kind.NEVER_ENDS and not is_stuck:  # It went astray after the last shared change.
            shared = (step for each in self.followed for step, _ in each.agreement.shared[-1:])
            last = min(last, max(shared, default=0) + 1)
        return self._on(kind, last, self.their_step(last))

    def _on(
        self, kind: Kind, step: int, their_step: int, differences: Sequence[LinkDifference] = ()
    ) -> Divergence:
        shown = min(step, self.yours.last_shown)
        return Divergence(kind, shown, step, min(their_step, self.theirs.last), differences)


def _follow(link: Link, series: LinkedSeries, rule: StepRule) -> Followed:
    return Followed(link, series, rule, rule.compare(series.yours, series.theirs))


def _steps_on(trace: RecordedTrace, cell: Cell) -> Iterator[int]:
    """The step of each moment at which some row and column of the program come to a cell."""
    pairs, before = index_pairs(trace.recording.facts), set[IndexPair]()
    for moment, state in enumerate(trace.recording.states()):
        there = {pair for pair in pairs if tuple(map(state.at, pair)) == cell}
        if there - before:
            yield bisect_left(trace.moments, moment)
        before = there


def _plainness(each: Followed) -> tuple[int, bool, bool, bool]:
    """A key that puts first the earliest, and among those a grid, and a number or input last."""
    shape = each.link.yours.shape
    return each.parting.step, each.link.is_input, not shape.is_placed, shape is not shapes.GRID


def _difference(each: Followed) -> LinkDifference:
    """Both states where a link parts; only the one cell, if cells may come in any order."""
    (slots, yours, theirs), found = each.series, each.parting
    indices = [found.slot] if each.step_rule is ANY_ORDER else range(len(slots))
    expected, actual = (
        {slots[index]: state[index] for index in indices}
        for state in (theirs.at(found.their_step), yours.at(found.step))
    )
    return LinkDifference(each.link, slots[found.slot], Contrast(expected, actual))


def _ignoring_order(followed: Sequence[Followed]) -> Sequence[Followed]:
    """The links to go by, with a board of distances or labels compared in any order.

    If such a board gets a wrong value, that is the difference. An earlier one in the order of the
    work is not, since another right program might have that order too.
    """
    chosen = [each for each in followed if each.link.is_chosen]
    for each in (each for each in chosen or followed if each.link.has_labels):
        loose = _follow(each.link, each.series, ANY_ORDER)
        if _is_miswritten(loose):
            return [loose, *(f for f in followed if f.agreement.parting and not f.parting.step)]
        if not each.link.is_steady:  # It may have kept their order only by chance.
            return [loose, *(other for other in followed if other.link.is_steady)]
    return followed


def _is_miswritten(each: Followed) -> bool:
    """Whether they part on a cell that both have written, and yours just then."""
    found, (_, yours, theirs) = each.agreement.parting, each.series
    if found is None or found.step not in yours.steps:
        return False
    sides = (yours, found.step), (theirs, found.their_step)
    return all(side.at(step)[found.slot] != side.states[0][found.slot] for side, step in sides)
