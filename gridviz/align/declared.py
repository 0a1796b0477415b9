"""Finds a game's state in a program's variables: the clock and the decoders that score best.

A decoder scores for each change of the game that it follows, until its first mismatch in a run,
and pays for each code that has to be learned for it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from typing import Any

from gridviz.align.clocks import clocks
from gridviz.align.matches import HeadingByMove, Match, move_of
from gridviz.core.fields import Field
from gridviz.languages.facts import VariablePath
from gridviz.trace.aspects import Aspect, Variables, all_aspects
from gridviz.trace.decoders import Decoder, Slots, Table, differing_slots, leaves
from gridviz.trace.movers import index_pairs
from gridviz.trace.runs import Clock, Run
from gridviz.trace.traces import Held

_MOST_TICKS = 30
_MOST_A_STEP = 3
"""What one step can score, so that a long game and a large board weigh about the same."""
_LEAST_SCORE = 4
_MOST_UNPLAYED = 1
"""A right program may see the last step coming, and leave it out."""
_MOST_CODES = 8
"""A grid with more values than this holds numbers, not codes."""


@dataclass(frozen=True)
class Alignment:
    clock: Clock
    matches: Sequence[Match]
    """In the order of the game's fields."""
    spare: range = range(1)
    """How many more ticks than the game needs the program has, when it is right."""


def align(fields: Sequence[Field[Any]], runs: Sequence[Run]) -> Alignment | None:
    """None if nothing of the game's state can be told in the program."""
    aspects = all_aspects(fields, runs[0].frames[0])
    plain, passed = clocks(runs), [run for run in runs if not run.trial.failed]
    # One that ticks just as the game steps, and shows a board, leaves nothing for the others.
    exact = [c for c in plain if passed and all(_keeps_time(c, run) for run in passed)]
    best = _best(aspects, runs, exact)
    if best is None or all(match.lost.intersection(passed) for match in _boards(best)):
        others = [*(c for c in plain if c not in exact), *_paced(aspects, runs, plain)]
        best = max(filter(None, (best, _best(aspects, runs, others))), key=_score, default=None)
    return best and _with_ending(best, runs)


def _best(
    aspects: Sequence[Aspect], runs: Sequence[Run], tried: Sequence[Clock]
) -> Alignment | None:
    found = (_aligned(aspects, runs, clock) for clock in tried)
    return max(filter(_boards, found), key=_score, default=None)


def _score(alignment: Alignment) -> float:
    """More changes in a whole turn than in a step, which would favour the coarser clock."""
    return sum(match.score for match in alignment.matches) / sqrt(1 + alignment.clock.by_turns)


def _boards(alignment: Alignment) -> list[Match]:
    """Counters alone show no board."""
    return [m for m in alignment.matches if m.aspect.kind not in ("number", "heading")]


def _keeps_time(clock: Clock, run: Run) -> bool:
    """Whether it ticks about as often as the game steps. A cut recording may have fewer ticks."""
    spare = run.spare_ticks(clock)
    return spare <= run.shape.pieces // run.step_of(clock, 1) and (
        spare >= -_MOST_UNPLAYED or not run.has_ended
    )


def _with_ending(alignment: Alignment, runs: Sequence[Run]) -> Alignment:
    """Learns how the program ends a game, from the passed runs whose states agree best."""
    clock, matches = alignment.clock, alignment.matches
    passed = [
        run
        for run in runs
        if not run.trial.failed and run.has_ended
        if run.last == run.trial.case.expected.steps and run.spare_ticks(clock) >= -_MOST_UNPLAYED
    ]
    fewest = min((sum(run in match.lost for match in matches) for run in passed), default=0)
    sound = [run for run in passed if sum(run in match.lost for match in matches) == fewest]
    spare = [run.spare_ticks(clock) for run in sound]
    for match in matches:
        match.finishes = bool(sound) and all(_finishes(match, run, clock) for run in sound)
    return replace(alignment, spare=range(min(spare, default=0), max(spare, default=0) + 1))


def _finishes(match: Match, run: Run, clock: Clock) -> bool:
    return match.read(run, clock, run.tick_of(clock, run.last)) == run.expected(
        match.aspect, run.last
    )


def _paced(aspects: Sequence[Aspect], runs: Sequence[Run], plain: list[Clock]) -> Iterator[Clock]:
    """A program may take several passes over a step. A mover that always moves then keeps time."""
    movers = [
        aspect
        for aspect in aspects
        if aspect.kind == "position" and not aspect.is_fallback
        if all(
            a != b
            for run in runs
            for a, b in pairwise(run.expected(aspect, s) for s in range(min(run.last, _MOST_TICKS)))
        )
    ]
    # A pacer can only leave passes out.
    whole = [run for run in runs if not run.trial.failed and run.has_ended]
    fast = [c for c in plain if all(run.spare_ticks(c) >= -_MOST_UNPLAYED for run in whole)]
    for clock in fast if movers and any(clock.sites for clock in plain) else ():
        decoders = movers[0].decoders(_variables(runs, clock))
        starts = [d for d in decoders if _starts_right(movers[0], d, runs, clock)]
        paced = [(_tried(movers[0], d, 0, runs, clock._replace(pacer=d)), d) for d in starts]
        if paced:
            yield clock._replace(pacer=max(paced, key=lambda pair: pair[0].score)[1])


def _starts_right(aspect: Aspect, decoder: Decoder, runs: Sequence[Run], clock: Clock) -> bool:
    starts = ((run, moment) for run in runs for moment in run.ticks(clock)[:1])
    return all(run.decoded(decoder, moment) == run.expected(aspect, 0) for run, moment in starts)


def _aligned(aspects: Sequence[Aspect], runs: Sequence[Run], clock: Clock) -> Alignment:
    """The best decoder for each aspect, by one clock."""
    variables, matches = _variables(runs, clock), list[Match]()
    for aspect in aspects:
        siblings = [match for match in matches if match.aspect.field is aspect.field]
        taken = [match.decoder.paths for match in siblings if match.aspect.is_rich]
        by_move = _heading_by_move(aspect, matches, runs)
        tries = (
            _tried(aspect, decoder, lag, runs, clock, by_move)
            for decoder in aspect.decoders(variables)
            if decoder.paths not in taken and _is_readable(decoder, runs, clock)
            for lag in (0, 1)
        )
        best = max(tries, key=lambda match: match.score, default=None)
        if by_move and best and len(set(best.codes.values())) < len(best.codes):
            # Two codes go the same way, so it is the move that is wrong, not the heading.
            best = _tried(aspect, best.decoder, best.lag, runs, clock)
        if by_move and not (best and len(best.codes) > 1 and _is_convincing(best, runs, [])):
            matches.append(by_move)
        elif best and _is_convincing(best, runs, matches):
            best = _on_known_axes(best, matches)
            if not aspect.is_fallback or not siblings or siblings[0].aspect.kind == "cells":
                matches.append(best)
            elif best.score > siblings[0].score + _LEAST_SCORE:
                matches[matches.index(siblings[0])] = best
    return Alignment(clock, matches)


def _is_readable(decoder: Decoder, runs: Sequence[Run], clock: Clock) -> bool:
    """A quick look, since most decoders make nothing of most variables."""
    early = [(run, run.ticks(clock)[:2]) for run in (runs[0], runs[-1])]
    return any(run.decoded(decoder, ticks[-1]) is not None for run, ticks in early if ticks)


def _heading_by_move(
    aspect: Aspect, matches: Sequence[Match], runs: Sequence[Run]
) -> HeadingByMove | None:
    """If the rules' mover always goes the way it faces, the program's heading codes are learned
    from its own next moves. Learned from the rules, a wrong turn would pass for another code.
    """
    movers = (m for m in matches if m.aspect.kind in ("path", "position") and not m.lag)
    mover = next(movers, None) if aspect.kind == "heading" else None
    if mover and all(
        move_of([run.expected(mover.aspect, s) for s in (step, step + 1)])
        == run.expected(aspect, step)
        for run in runs
        for step in range(min(run.last - 1, _MOST_TICKS))
    ):
        return HeadingByMove(aspect, mover.decoder, 1)
    return None


def _on_known_axes(match: Match, matches: Sequence[Match]) -> Match:
    """A board is read on the axes already found for it. What fits only on others is a fault."""
    decoder = match.decoder
    for known in (other.decoder for other in matches):
        if isinstance(decoder, Table) and isinstance(known, Table) and known.paths == decoder.paths:
            return replace(match, decoder=replace(decoder, axes=known.axes))
    return match


def _is_convincing(match: Match, runs: Sequence[Run], known: Sequence[Match]) -> bool:
    """A wrong program may be wrong about a board even where its answer is right. But a number that
    differs where all else agrees is more likely some other number.
    """
    passed = [run for run in runs if not run.trial.failed]
    sound = [run for run in passed if not any(run in other.lost for other in known)]
    misses = sum(run in match.lost for run in sound)
    if match.aspect.kind == "number":
        return match.score >= 2 * _LEAST_SCORE and not misses and bool(passed)
    return match.score >= _LEAST_SCORE and (match.aspect.is_rich or misses <= len(passed) / 2)


def _tried(
    aspect: Aspect,
    decoder: Decoder,
    lag: int,
    runs: Sequence[Run],
    clock: Clock,
    by_move: HeadingByMove | None = None,
) -> Match:
    """Scores a decoder. All runs advance together, so that codes are learned from the earliest
    steps, which are the likeliest to be right.
    """
    match, going = Match(aspect, decoder, lag, score=-0.1 * lag), list(runs)
    may_recode = aspect.kind != "grid" or _has_few_values(aspect, tuple(runs))
    before: dict[Run, Slots] = {}
    for tick in range(_MOST_TICKS):
        for run in tuple(going):
            step, ticks = run.step_of(clock, tick), run.ticks(clock)
            # Programs differ in how much of the last step they carry out.
            whole_ticks = len(ticks) - (tick > 0 and run.trial.failed)
            expected = None
            if step < max(1, run.last) and tick + lag < whole_ticks:
                expected = by_move.read(run, clock, tick) if by_move else run.expected(aspect, step)
            if expected is None:
                going.remove(run)
                continue
            raw = run.decoded(decoder, ticks[tick + lag])
            if raw is not None and match.learn(raw, expected, may_recode):
                match.score += _information(aspect, before.get(run), expected)
            elif raw is not None or tick:
                going.remove(run)
                match.lost.add(run)
                match.score -= 0.5 * (not run.trial.failed)
            before[run] = expected
            if match.score <= 0 and len(match.lost) > len(runs) / 2:
                return match
    return match


@lru_cache(maxsize=1)
def _has_few_values(aspect: Aspect, runs: tuple[Run, ...]) -> bool:
    return len({value for run in runs for value in run.expected(aspect, 0).values()}) <= _MOST_CODES


def _information(aspect: Aspect, before: Slots | None, now: Slots) -> float:
    """The score for having this step right: the more it changes, the less likely by chance."""
    if before is None:
        variety = len(set(now.values())) + len(now) // 2 - 1
        return min(_MOST_A_STEP, variety) if aspect.is_rich and now else 0.5
    changed = len(differing_slots(before, now))
    size = len(leaves(now[()])) / 2 if () in now else changed
    return min(_MOST_A_STEP, max(1, size)) if changed else 0


def _variables(runs: Sequence[Run], clock: Clock) -> Variables:
    """The fullest value of each, from a few early steps."""
    samples: dict[VariablePath, Held] = {}
    for run in runs[:3]:
        ticks = run.ticks(clock)
        for moment in ticks[:1] + ticks[1:4:2]:
            for path in run.trace.paths(moment):
                value = run.trace.held(moment, path)
                if value is not None and (
                    path not in samples or _size(value) > _size(samples[path])
                ):
                    samples[path] = value
    numbers = sorted(
        (path for path, value in samples.items() if type(value) is int), key=lambda p: p[0]
    )
    pairs = index_pairs(runs[0].recording.facts) if runs[0].is_recorded else ()
    return Variables(samples, list(dict.fromkeys([*pairs, *pairwise(numbers)])))


def _size(value: Held) -> int:
    return len(leaves(value)) if isinstance(value, tuple | dict) and len(value) < 30 else 0
