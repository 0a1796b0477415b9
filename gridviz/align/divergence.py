"""The first step on which a program and the rules part."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from gridviz.align.declared import Alignment
from gridviz.judge.session import LIMITS
from gridviz.processes.outcome import Verdict
from gridviz.trace.aspects import Aspect
from gridviz.trace.decoders import Slots, differing_slots
from gridviz.trace.runs import Run

KnownState = Mapping[Aspect, Slots]
"""As much as is known of a program's state after some step."""

_SPARE_TICKS = 4
"""How far past the end of the game a program is followed."""
_STRETCH = 50


class Kind(StrEnum):
    STATE = "state"
    CARRIES_ON = "carries-on"
    STOPS_EARLY = "stops-early"
    CRASHES = "crashes"
    NEVER_ENDS = "never-ends"
    WRONG_NUMBER = "wrong-number"


def kind_of_fault(verdict: Verdict) -> Kind | None:
    """None if the program ran to its end."""
    if verdict in LIMITS:
        return Kind.NEVER_ENDS
    return Kind.CRASHES if verdict == Verdict.RUNTIME_ERROR else None


@dataclass(frozen=True)
class Divergence:
    kind: Kind
    step: int
    aspect: Aspect | None = None
    expected: Slots | None = None
    actual: Slots | None = None
    before: Slots | None = None
    """The aspect a step earlier, when both still agreed."""

    @property
    def slots(self) -> list[Any]:
        """Where the two differ."""
        return sorted(differing_slots(self.expected or {}, self.actual or {}))


class States(Mapping[int, KnownState]):
    """By step, for as long as the program played, and a little past the game's end.

    Each is decoded when it is first asked for.
    """

    def __init__(self, run: Run, alignment: Alignment) -> None:
        self._run, self._alignment, clock = run, alignment, alignment.clock
        self._ticks = {
            run.step_of(clock, tick): tick
            for tick in range(len(run.ticks(clock)))
            if run.step_of(clock, tick - _SPARE_TICKS) < run.last + run.shape.pieces
        }

    def __getitem__(self, step: int) -> KnownState:
        clock, tick = self._alignment.clock, self._ticks[step]
        read = ((m.aspect, m.read(self._run, clock, tick)) for m in self._alignment.matches)
        return {aspect: slots for aspect, slots in read if slots is not None}

    def __iter__(self) -> Iterator[int]:
        return iter(self._ticks)

    def __len__(self) -> int:
        return len(self._ticks)


def divergence_of(run: Run, alignment: Alignment) -> Divergence | None:
    finished = [match.aspect for match in alignment.matches if match.finishes]
    clock, states = alignment.clock, States(run, alignment)
    found = divergence(run, states, alignment.spare, finished, run.step_of(clock, 1))
    is_stuck = found and found.kind in (Kind.CRASHES, Kind.NEVER_ENDS)
    if found and is_stuck and run.goes_on_after_ticks(clock):
        return replace(found, step=min(run.last, max(states) + 1))
    return found


def divergence(
    run: Run,
    states: Mapping[int, KnownState],
    spare: range = range(1),
    finished: Container[Aspect] = (),
    stride: int = 1,
) -> Divergence | None:
    """`spare` is an alignment's, in ticks of `stride` steps. The `finished` aspects are compared on
    the last step too.
    """
    steps, verdict = sorted(states), run.trial.verdict
    if not steps:
        return None
    fault = kind_of_fault(verdict)
    is_over = run.has_ended or fault is not None or not run.is_recorded
    # The states go only so far past the end, however long the other cases' turns are.
    extra = (steps[-1] - run.last) // stride
    plays_on = extra >= min(spare.stop, run.shape.pieces // stride + _SPARE_TICKS - 1)
    for previous, step in _worth_comparing(run, states, [s for s in steps if s <= run.last]):
        for aspect, actual in states[step].items():
            expected, before = run.expected(aspect, step), run.expected(aspect, previous)
            if actual == expected:
                continue
            if step == run.last and not (
                _shows_in_last(run, plays_on, actual, expected, before)
                or (aspect in finished and verdict == Verdict.WRONG_ANSWER and not plays_on)
            ):
                continue
            is_cut_short = step == steps[-1] < run.last and is_over and run.trial.failed
            # In its last pass, the program may have got no further than trying a move.
            has_only_tried = step > 0 and (actual == before or aspect.is_fallback)
            if is_cut_short and (fault or has_only_tried):
                return Divergence(fault or Kind.STOPS_EARLY, step)
            return Divergence(Kind.STATE, step, aspect, expected, actual, before)
    if not run.trial.failed:
        return None
    if plays_on and not (fault == Kind.CRASHES and _stands_still(states, steps, run.last)):
        return Divergence(Kind.CARRIES_ON, run.last)
    if not is_over:
        return None  # The recording was full first.
    if fault:
        return Divergence(fault, min(run.last, steps[-1]))
    if extra < spare.start:
        step = steps[-1] + 1 - stride * max(0, spare.start)
        return Divergence(Kind.STOPS_EARLY, max(0, min(run.last, step)))
    return Divergence(Kind.WRONG_NUMBER, run.last)


def _worth_comparing(
    run: Run, states: Mapping[int, KnownState], steps: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Each step with the one before. A later stretch of a long game is passed over if all agrees
    at its end, since a difference that has healed by then did no harm.
    """
    pairs = list(zip([0, *steps], steps, strict=False))
    for start in range(0, len(pairs), _STRETCH):
        stretch = pairs[start : start + _STRETCH]
        end = stretch[-1][1]
        is_inner = 0 < start < len(pairs) - _STRETCH
        if not is_inner or any(run.expected(a, end) != seen for a, seen in states[end].items()):
            yield from stretch


def _stands_still(states: Mapping[int, KnownState], steps: Sequence[int], last: int) -> bool:
    """Passes that change nothing after the game's end are no further steps."""
    final, *later = [states[step] for step in steps if step >= last] or [{}]
    return all(seen == final.get(aspect) for state in later for aspect, seen in state.items())


def _shows_in_last(run: Run, plays_on: bool, actual: Slots, expected: Slots, before: Slots) -> bool:
    """Right programs leave the last step half done, or move into the wall before they see it."""
    return (
        run.trial.failed and expected != before and (plays_on or actual != before) and run.last > 0
    )
