"""Edits that get some wrong cases right. They point to a line, and may be the half of a fix."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from gridviz.repair.candidates import CandidateEdit
from gridviz.repair.quick_test import Tally
from gridviz.repair.tuning import PARTIAL


class PartialFix(NamedTuple):
    candidate: CandidateEdit
    tally: Tally

    @property
    def line(self) -> int:
        return self.candidate.edits[0].line

    @property
    def fixes_first(self) -> bool:
        """Whether it gets the smallest of the wrong cases right."""
        return not self.tally.trials[0].failed

    @property
    def merit(self) -> float:
        share, broken, _ = self.tally
        return float(share * PARTIAL.broken**broken * PARTIAL.cost**self.candidate.cost)


def leads(partial: Iterable[PartialFix]) -> list[int]:
    """Their lines, the likeliest first."""
    merits = _merits(partial)
    return sorted(merits, key=lambda line: -merits[line])


def clear_lead(partial: Iterable[PartialFix]) -> int | None:
    """The line that has more to say for it than all the others together, if there is one."""
    merits = _merits(partial)
    return next((line for line, merit in merits.items() if 2 * merit > sum(merits.values())), None)


def _merits(partial: Iterable[PartialFix]) -> dict[int, float]:
    """By line. They are summed, since near a fault many edits help a little."""
    merits = defaultdict[int, float](float)
    for each in partial:
        merits[each.line] += each.merit
    return merits


def starts(partial: Iterable[PartialFix]) -> list[PartialFix]:
    """Those that a whole fix may start with, the best first: likely ones that break nothing."""
    sound = (p for p in partial if not p.tally.broken and p.candidate.cost <= PARTIAL.dearest)
    return sorted(sound, key=lambda each: -each.merit)
