"""A program beside the rules, each of whose steps it must have."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from gridviz.align.alignment import Link
from gridviz.align.divergence import Comparison, Divergence, EndingBeside, Kind, LinkDifference
from gridviz.align.step_rules import IN_STEP
from gridviz.align.tuning import DIVERGE
from gridviz.core.grid import heading_between
from gridviz.processes.outcome import Verdict
from gridviz.trace.channels import Declared
from gridviz.trace.programs import RecordedTrace
from gridviz.trace.rules import RulesTrace
from gridviz.trace.shapes import Contrast, Shape
from gridviz.trace.shapes.singles import Position
from gridviz.trace.slots import WHOLE, Slots
from gridviz.trace.traces import TracePair

State = Mapping[Declared, Slots]
"""As much as is known of a program's state after some step, in the rules' terms."""


def expected(pair: TracePair, link: Link, step: int) -> Slots:
    """What the rules have after a step, or at their end if that comes first."""
    return pair.theirs.at(link.theirs, min(step, pair.theirs.last)) or {}


def read(pair: TracePair, link: Link, own_step: int) -> Slots | None:
    """Your channel after one of your steps, in the rules' terms. None if it is not known."""
    yours, shown_on = pair.yours, own_step + link.step_rule.lag
    # The pass in which a program ends may leave its mover half updated.
    if shown_on > yours.last - (link.by_move and yours.has_ended):
        return None
    raw = yours.at(link.yours, shown_on, link.layout(pair))
    if link.by_move:
        return move_of(link.yours.shape, yours.at(link.yours, own_step, link.layout(pair)), raw)
    if raw is None or isinstance(link.yours, Declared):
        return raw
    due = expected(pair, link, own_step * pair.stride)
    return link.shape.translated(raw, link.codes.markers, due)


def move_of(shape: Shape, before: Slots | None, after: Slots | None) -> Slots | None:
    """The heading of a mover that has gone on by one cell, and otherwise None."""
    assert isinstance(shape, Position)
    start, end = (shape.head(slots or {}) for slots in (before, after))
    heading = start and end and heading_between(start, end)
    return {WHOLE: heading} if heading else None


def own_step_of(pair: TracePair, step: int) -> int:
    """Your step in which one of the rules' is played."""
    return -(-step // pair.stride)


def spare_steps(pair: TracePair) -> int:
    """How many more steps you take than the game needs."""
    return pair.yours.last - own_step_of(pair, pair.theirs.last)


class Lockstep(Comparison):
    """A comparison with the rules, in their steps. A program may have none within a turn."""

    theirs: RulesTrace

    @cached_property
    def steps(self) -> range:
        """The steps with a state: for as long as the program played, and a little past the end."""
        stride, rules = self.pair.stride, self.theirs
        followed = rules.last + rules.size.pieces + DIVERGE.steps_past_the_end * stride
        return range(0, min(self.yours.last * stride + 1, followed), stride)

    def seen_on(self, step: int) -> int:
        """The latest step up to this one for which the program's state is known."""
        return min(step - step % self.pair.stride, self.steps[-1]) if self.steps else 0

    def state(self, step: int) -> State:
        return {_declared(link): slots for link, slots in self._read(step)}

    def state_to_show(self, step: int) -> State:
        """The state, and on the last step what was left in channels that come a step late.

        That is no ground for a divergence, but it can be shown.
        """
        state = dict(self.state(step))
        for link in self.alignment.links if state and self.yours.has_ended else ():
            left = read(self.pair, replace(link, step_rule=IN_STEP), step // self.pair.stride)
            if left is not None and not link.by_move:
                state.setdefault(_declared(link), left)
        return state

    def _read(self, step: int) -> Iterator[tuple[Link, Slots]]:
        for link in self.alignment.links if step in self.steps else ():
            if (slots := read(self.pair, link, step // self.pair.stride)) is not None:
                yield link, slots

    def _differences(self, step: int) -> list[LinkDifference]:
        found, previous = [], max(0, step - self.pair.stride)
        for link, actual in self._read(step):
            if actual != (due := expected(self.pair, link, step)):
                contrast = Contrast(due, actual, expected(self.pair, link, previous))
                found.append(LinkDifference(link, contrast.slots[0], contrast))
        return found

    def in_state(self) -> Divergence | None:
        for step in self._worth_comparing():
            differences = self._differences(step)
            telling = (d for d in differences if step < self.theirs.last or self._tells_at_end(d))
            if first := next(telling, None):
                return self._parted(step, [first, *(d for d in differences if d is not first)])
        return None

    def _worth_comparing(self) -> Iterator[int]:
        """The steps to compare. A later stretch of a long game is passed over if all agrees at its
        end, since a difference that has healed by then did no harm.
        """
        steps = [step for step in self.steps if step <= self.theirs.last]
        for start in range(0, len(steps), DIVERGE.stretch):
            stretch = steps[start : start + DIVERGE.stretch]
            if not 0 < start < len(steps) - DIVERGE.stretch or self._differences(stretch[-1]):
                yield from stretch

    def _tells_at_end(self, difference: LinkDifference) -> bool:
        """Whether a difference on the game's last step counts.

        Right programs leave that step half done, or move into the wall before they see it.
        """
        due, actual, before = difference.contrast
        if self._has_extra_steps:  # It has surely finished the step.
            return self.trial.failed and due != before
        if difference.link.finishes and self.trial.verdict == Verdict.WRONG_ANSWER:
            return True
        return self.trial.failed and before not in (due, actual)

    def _parted(self, step: int, differences: list[LinkDifference]) -> Divergence:
        """The divergence: an ending, if a run stops too soon on a step that it has only tried."""
        link, _, (_, actual, before) = differences[0]
        if step == self.steps[-1] < self.theirs.last and self._is_over and self.trial.failed:
            if self.fault:
                return self._ended(self.fault)
            if step > 0 and (actual == before or _declared(link).is_fallback):
                return self._on(Kind.STOPS_EARLY, step)
        return replace(self._on(Kind.STATE, step), differences=differences, lag=link.step_rule.lag)

    def _ending(self) -> EndingBeside:
        plays_on = self._has_extra_steps and not (self.fault == Kind.CRASHES and self._is_idle)
        stops_short = self._extra_steps < self.alignment.spare.start
        return EndingBeside(self.fault, plays_on, stops_short, self._is_over)

    def _ended(self, kind: Kind) -> Divergence:
        step = self.steps[-1]
        if kind == self.fault:
            step += isinstance(self.yours, RecordedTrace) and self.yours.stops_within_a_step
        elif kind == Kind.STOPS_EARLY:
            step = max(0, step + 1 - self.pair.stride * max(0, self.alignment.spare.start))
        else:
            step = self.theirs.last
        return self._on(kind, min(step, self.theirs.last))

    def _on(self, kind: Kind, step: int) -> Divergence:
        return Divergence(kind, step, own_step_of(self.pair, step), step)

    @property
    def _is_over(self) -> bool:
        return self.yours.has_ended or bool(self.fault) or self.yours.recording is None

    @property
    def _extra_steps(self) -> int:
        return (self.steps[-1] - self.theirs.last) // self.pair.stride

    @property
    def _has_extra_steps(self) -> bool:
        """Whether it plays on. It is followed only so far, however long other cases' turns are."""
        followed = self.theirs.size.pieces // self.pair.stride + DIVERGE.steps_past_the_end - 1
        return self._extra_steps >= min(self.alignment.spare.stop, followed)

    @property
    def _is_idle(self) -> bool:
        """Whether its passes after the game's end change nothing, and so are no further steps."""
        final, *later = [self.state(s) for s in self.steps if s >= self.theirs.last] or [{}]
        return all(seen == final.get(each) for state in later for each, seen in state.items())


def _declared(link: Link) -> Declared:
    assert isinstance(link.theirs, Declared)
    return link.theirs
