"""Finds where two recorded programs first differ, and the lines that may have caused it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from gridviz.align.mismatch import (
    ComparedPair,
    FirstMismatch,
    compare_pairs,
    first_mismatch,
    noting_labels,
    spare_steps,
)
from gridviz.align.pairing import Pairing
from gridviz.align.pairs import RunPair, VariablePair, find_pairs
from gridviz.blame.blame import Blame
from gridviz.blame.evidence import OTHER_MOMENTS, SHOWN_MOMENTS, RecordedCase, WrongPart
from gridviz.blame.suspects import blame_in
from gridviz.trace.mended import Renumbering
from gridviz.trace.recorded_program import EXAMPLE_STEPS, RecordedProgram
from gridviz.trace.tracks import SampledRun
from gridviz.view.sides.pairing import pairing_of, shown_run


class Locator:
    def __init__(self, yours: RecordedProgram, theirs: RecordedProgram) -> None:
        self.yours, self.theirs = yours, theirs
        with ThreadPoolExecutor() as pool:
            list(pool.map(RecordedProgram.open, (yours, theirs)))
        self._their_runs = theirs.runs()
        self._inputs = _both(yours.runs(), self._their_runs) if yours.show and theirs.show else []
        """The one to show comes last."""
        self._pairs = _find_pairs(self._inputs) if self._inputs else []

    def locate(self) -> tuple[Pairing, Blame | None]:
        if self._inputs:
            examples = self._inputs[:-1]
            return self._locate(noting_labels(self._pairs, examples), spare_steps(examples))
        own, other = (shown_run(p.show) if p.show else None for p in (self.yours, self.theirs))
        shown, trial = self.yours.recordings[-1], self.yours.trials[-1]
        blame = blame_in([RecordedCase(shown, trial, SHOWN_MOMENTS)]) if shown else None
        return Pairing(own, other), blame

    def locate_by(self, mended: RecordedProgram) -> tuple[Pairing, Blame | None] | None:
        """With the pairs that a mended copy has. They show what the program never gets right."""
        own, copy = self.yours.recordings[-1], mended.recordings[-1]
        if not (self._inputs and own and copy):
            return None
        there, back = Renumbering(own.facts, copy.facts), Renumbering(copy.facts, own.facts)
        if not there.is_possible:
            return None
        mended.loops = there.loops(self.yours.loops)
        right = _both(mended.runs(), self._their_runs)
        offered = [*_find_pairs(right), *(_renumbered(pair, there) for pair in self._pairs)]
        # Only what the mended copy shares with the reference on this very input can tell anything.
        shared = [
            pair
            for pair, paired, agreement, _ in compare_pairs(offered, right[-1])
            if not agreement.mismatch or (not pair.finishes and paired.is_last(agreement))
        ]
        pairs = [_renumbered(pair, back) for pair in noting_labels(shared, right)]
        return self._locate(pairs, spare_steps(right)) if pairs else None

    def _locate(self, pairs: Sequence[VariablePair], spare: range) -> tuple[Pairing, Blame | None]:
        assert self.yours.show and self.theirs.show
        *others, runs = self._inputs
        compared = compare_pairs(pairs, runs)
        found = first_mismatch(compared, runs, spare)
        fine = self.yours.fine(found and found.step), self.theirs.fine(found and found.their_step)
        pairing = pairing_of((self.yours.show, self.theirs.show), runs, compared, found, fine)
        if fine[0] is None:
            return pairing, None
        last = self.yours.show.level.last
        cases = [_case(runs.yours.in_detail(fine[0]), found, SHOWN_MOMENTS, last)]
        for other in others if pairs else ():
            mismatch = first_mismatch(compare_pairs(pairs, other), other, spare)
            cases.append(_case(other.yours, mismatch, OTHER_MOMENTS, last))
        return pairing, blame_in(cases)


def _find_pairs(inputs: Sequence[RunPair]) -> list[VariablePair]:
    """The input to show counts only as far as an example does."""
    last = (SampledRun(run.trial, run.level, min(run.last, EXAMPLE_STEPS)) for run in inputs[-1])
    return find_pairs([*inputs[:-1], RunPair(*last)])


def _renumbered(pair: VariablePair, numbers: Renumbering) -> VariablePair:
    return replace(pair, yours=pair.yours._replace(paths=numbers.paths(pair.yours.paths)))


def _both(yours: Sequence[SampledRun | None], theirs: Sequence[SampledRun | None]) -> list[RunPair]:
    return [RunPair(one, other) for one, other in zip(yours, theirs, strict=True) if one and other]


def _case(run: SampledRun, found: FirstMismatch | None, budget: int, last: int) -> RecordedCase:
    def held(one: ComparedPair, moment: int) -> object:
        slots = run.at(one.pair.yours, moment)
        return None if slots is None else [slots.get(one.own_slot)]

    level, end = run.level, min(last, found.step) if found else last
    loops = level.loops or frozenset()
    case = RecordedCase(level.recording, run.trial, budget, loops, level.moments, partial(min, end))
    if found:
        case.kind, case.tick = found.kind, found.step
        case.wrong = [WrongPart(one.pair.yours.paths, partial(held, one)) for one in found.wrong]
    return case
