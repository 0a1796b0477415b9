"""Edits that get some wrong cases right. They point to a line, and may be the half of a fix."""

from collections.abc import Iterable
from typing import NamedTuple

from gridviz.repair.candidates import CandidateEdit
from gridviz.repair.quick_test import Tally
from gridviz.repair.tuning import PARTIAL


class PartialFix(NamedTuple):
    candidate: CandidateEdit
    tally: Tally

    @property
    def merit(self) -> float:
        share, broken, _ = self.tally
        return share - PARTIAL.broken * broken - PARTIAL.cost * self.candidate.cost


def by_merit(partial: Iterable[PartialFix]) -> list[PartialFix]:
    """The best of each line, the best first."""
    best: dict[int, PartialFix] = {}
    for each in sorted(partial, key=lambda each: -each.merit):
        best.setdefault(each.candidate.edits[0].line, each)
    return list(best.values())
