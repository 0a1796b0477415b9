"""Where two recorded programs part, and why."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gridviz.compare.contrast import Pairing, Parting
from gridviz.compare.pairs import Pair, RunPair, find_pairs
from gridviz.compare.parting import Divergence, Followed, find_break, followed
from gridviz.compare.sides import pairing_of, parting_of, side_of
from gridviz.compare.subject import EXAMPLE_STEPS, Subject
from gridviz.compare.tracks import SampledRun
from gridviz.diagnose.cause import Cause
from gridviz.diagnose.evidence import OTHER_MOMENTS, SHOWN_MOMENTS, RecordedCase, Wrong
from gridviz.diagnose.mended import Renumbering
from gridviz.diagnose.suspects import cause_in
from gridviz.record.recording import Recording
from gridviz.run.level import by_passes


class Findings(NamedTuple):
    pairing: Pairing
    parting: Parting | None = None
    cause: Cause | None = None


class Study:
    def __init__(self, yours: Subject, theirs: Subject) -> None:
        self.yours, self.theirs = yours, theirs
        with ThreadPoolExecutor() as pool:
            list(pool.map(Subject.open, (yours, theirs)))
        self._their_runs = theirs.runs()
        self._pairs: list[Pair] = []
        self.inputs = _both(yours.runs(), self._their_runs) if yours.show and theirs.show else []

    def findings(self) -> Findings:
        if not self.inputs:
            own, other = (side_of(s.show) if s.show else None for s in (self.yours, self.theirs))
            shown, trial = self.yours.recordings[-1], self.yours.trials[-1]
            cause = cause_in([RecordedCase(shown, trial, SHOWN_MOMENTS)]) if shown else None
            return Findings(Pairing(own, other), None, cause)
        self._pairs = find_pairs(self._briefly(self.inputs))
        return self._by(self._pairs, self.inputs[:-1])

    def hindsight(self, mended: Subject) -> Findings | None:
        """With the pairs that a mended copy has. It shows what the program never gets right."""
        own, copy = self.yours.recordings[-1], mended.recordings[-1]
        if not (self.inputs and own and copy and Renumbering(own.facts, copy.facts).is_possible):
            return None
        there, back = Renumbering(own.facts, copy.facts), Renumbering(copy.facts, own.facts)
        mended.loops = there.loops(self.yours.loops)
        right = _both(mended.runs(), self._their_runs)
        offered = [*find_pairs(self._briefly(right)), *(_moved(p, there) for p in self._pairs)]
        # Only what the mended copy shares with the reference on this very input can tell anything.
        pairs = [
            _moved(pair, back)
            for pair, paired, agreement, _ in followed(offered, right[-1])
            if not agreement.mismatch or (not pair.finishes and paired.is_last(agreement))
        ]
        found = self._by(pairs, right) if pairs else None
        return found if found and found.parting and found.cause else None

    def _briefly(self, inputs: Sequence[RunPair]) -> list[RunPair]:
        last = (
            SampledRun(run.trial, run.level, min(run.last, EXAMPLE_STEPS)) for run in inputs[-1]
        )
        return [*inputs[:-1], RunPair(*last)]

    def _by(self, pairs: Sequence[Pair], examples: Sequence[RunPair]) -> Findings:
        *others, runs = self.inputs
        assert self.yours.show and self.theirs.show
        found = find_break(pairs, runs, examples)
        last = self.yours.show.level.last
        fine = [
            self.yours.fine(found and found.step),
            self.theirs.fine(found and found.their_step),
        ]
        cases = [_case(fine[0], runs.yours, found, SHOWN_MOMENTS, last)] if fine[0] else []
        for each in others if cases and pairs else ():
            case_break = find_break(pairs, each, examples)
            cases.append(
                _case(each.yours.level.recording, each.yours, case_break, OTHER_MOMENTS, last)
            )
        parting = found and parting_of(found, runs, fine)
        if found and parting:  # The player leaves out an end at which nothing happens.
            ends = last, self.theirs.show.level.last
            places = [
                p._replace(step=min(p.step, end)) for p, end in zip(parting[1:3], ends, strict=True)
            ]
            parting = parting._replace(yours=places[0], theirs=places[1])
            found = found._replace(step=places[0].step, their_step=places[1].step)
        pairing = pairing_of((self.yours.show, self.theirs.show), followed(pairs, runs), found)
        return Findings(pairing, parting or None, cause_in(cases) if cases else None)


def _moved(pair: Pair, numbers: Renumbering) -> Pair:
    return replace(pair, yours=pair.yours._replace(paths=numbers.paths(pair.yours.paths)))


def _both(yours: Sequence[SampledRun | None], theirs: Sequence[SampledRun | None]) -> list[RunPair]:
    return [RunPair(one, other) for one, other in zip(yours, theirs, strict=True) if one and other]


def _case(
    fine: Recording, run: SampledRun, found: Divergence | None, budget: int, last: int
) -> RecordedCase:
    level = by_passes(fine, run.level.loops or frozenset())
    detailed = SampledRun(run.trial, level)

    def held(one: Followed, moment: int) -> object:
        slots = detailed.at(one.pair.yours, moment)
        return None if slots is None else [slots.get(one.own_slot)]

    end = min(last, found.step) if found else last
    case = RecordedCase(
        fine, run.trial, budget, level.loops or frozenset(), level.moments, partial(min, end)
    )
    if found:
        case.kind, case.tick = found.kind, found.step
        case.wrong = [Wrong(one.pair.yours.paths, partial(held, one)) for one in found.wrong]
    return case
