"""Throws out nearly all wrong edits on a few small cases, at a small part of what the judge takes.

What becomes of an edit depends on counted ticks alone, and not on which host runs it, or when.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridviz.judge.session import LIMITS
from gridviz.languages.editing.host import UNEDITED, EditEnding, EditHost, Run
from gridviz.problems.cases import Case, Trial
from gridviz.processes.outcome import Outcome
from gridviz.processes.outputs import number_or_text
from gridviz.repair.budget import watchdog_seconds
from gridviz.repair.tuning import BUDGET, QUICK_TEST, Prices

_log = logging.getLogger("gridviz.repair.cases")


@dataclass(eq=False)
class _QuickCase:
    number: int
    trial: Trial
    """By the judge: of the program, or of an edit that this case showed to be wrong."""
    most_ticks: int
    spent: float
    """The work that edits have done on it, starting from a guess."""
    rejected: float
    """How many edits it has rejected, starting from a guess."""
    allowed: int | None = field(default=None, init=False)
    """An edit's ticks on it, once the program's own are known. 0 if it is of no use."""


class Outcomes(NamedTuple):
    """What the quick test has made of one edit."""

    runs: list[tuple[_QuickCase, Run]]
    has_passed: bool

    @property
    def ticks(self) -> int:
        return sum(run.ticks for _, run in self.runs)

    @property
    def is_out_of_ticks(self) -> bool:
        return not self.has_passed and self.runs[-1][1].ending == EditEnding.OUT_OF_TICKS

    @property
    def why_it_lost(self) -> str:
        case, run = self.runs[-1]
        return {
            EditEnding.WELL: "fails case {}",
            EditEnding.CRASHED: "crashes on case {}",
            EditEnding.OUT_OF_TICKS: "out of ticks on case {}",
            EditEnding.NOT_COMPILED: "does not compile",
        }[run.ending].format(case.number)


class QuickTest:
    def __init__(self, trials: Sequence[Trial], prices: Prices) -> None:
        self._prices, self._cases = prices, list[_QuickCase]()
        ordered = sorted(trials, key=lambda trial: trial.case.weight)
        failing = [trial for trial in ordered if trial.failed]
        short = [trial for trial in ordered if not trial.case.large and trial is not failing[0]]
        long = [trial for trial in ordered if trial.case.large and trial is not failing[0]]
        for trial in [
            failing[0],
            *(long[: QUICK_TEST.long_cases] if failing[0].case.large else ()),
        ]:
            self.add(trial)
        for trial in (
            *_spread([trial for trial in short if trial.failed], QUICK_TEST.failing_cases),
            *_spread([trial for trial in short if not trial.failed], QUICK_TEST.passing_cases),
        ):
            self._add(trial, prices.most_ticks // QUICK_TEST.heavy_share)

    def add(self, trial: Trial) -> None:
        """Later edits meet this case too, however heavy it is."""
        self._add(trial, self._prices.most_ticks)

    def _add(self, trial: Trial, most_ticks: int) -> None:
        spent = self._prices.edit + self._prices.tick * _size(trial.case)
        rejected = 1 if trial.failed else QUICK_TEST.passing_odds
        self._cases.append(_QuickCase(len(self._cases) + 1, trial, most_ticks, spent, rejected))
        _log.debug("case %d is %.200r", len(self._cases), trial.case.text)

    def test(self, edit: str, patience: int, host: EditHost) -> Outcomes:
        """Runs an edit until a case rejects it. Several threads may do so at once."""
        runs, has_fixed = list[tuple[_QuickCase, Run]](), False
        for case in self._cases:
            if case.allowed is None:
                case.allowed = self._allowed(case, host)
            if case.allowed:
                ticks = case.allowed * patience * (QUICK_TEST.having_fixed if has_fixed else 1)
                run = self._run(host, edit, case, min(ticks, self._prices.most_ticks))
                runs.append((case, run))
                has_had_all = has_fixed and patience > 1 and ticks >= self._prices.most_ticks
                if has_had_all and run.ending == EditEnding.OUT_OF_TICKS:
                    break  # It may only do more than the program did. The judge has time to tell.
                if not _passes(run, case.trial.case):
                    return Outcomes(runs, has_passed=False)
                has_fixed |= case.trial.failed
        return Outcomes(runs, has_passed=True)

    def learn(self, outcomes: Outcomes) -> None:
        """Puts first the cases that reject edits most cheaply. No test may be under way."""
        for case, run in outcomes.runs:
            case.spent += self._prices.edit + self._prices.tick * run.ticks
        if not outcomes.has_passed and outcomes.runs[-1][1].ending != EditEnding.NOT_COMPILED:
            outcomes.runs[-1][0].rejected += 1
        self._cases.sort(key=lambda case: case.spent / case.rejected)

    def _allowed(self, case: _QuickCase, host: EditHost) -> int:
        """0 for a case that is too heavy, or that the program passes everywhere but in a host."""
        by_size = QUICK_TEST.least_ticks + _size(case.trial.case)
        may_hang = case.trial.verdict in LIMITS
        # A run that may never end is given no more than an edit that has fixed a case.
        most = (
            min(case.most_ticks, by_size * QUICK_TEST.having_fixed) if may_hang else case.most_ticks
        )
        own = self._run(host, UNEDITED, case, most)
        if own.ending == EditEnding.OUT_OF_TICKS:
            return by_size if may_hang else 0
        is_usable = case.trial.failed or _passes(own, case.trial.case)
        return by_size + QUICK_TEST.slower * own.ticks if is_usable else 0

    def _run(self, host: EditHost, edit: str, case: _QuickCase, ticks: int) -> Run:
        seconds = BUDGET.watchdog_seconds + watchdog_seconds(self._prices.tick * ticks)
        return host.run(edit, case.trial.case.text, ticks, seconds)


def _passes(run: Run, case: Case) -> bool:
    last = number_or_text(run.output.strip().rpartition("\n")[2])
    outcome = Outcome(None, last, 0, output=run.output)
    return run.ending == EditEnding.WELL and not Trial(case, outcome).failed


def _size(case: Case) -> int:
    """About the ticks of a program that looks at the whole board in each step."""
    return (case.expected.steps + 1) * len(case.text)


def _spread(trials: Sequence[Trial], count: int) -> list[Trial]:
    """The lightest, which reject quickly, and some of all sizes, which reject more."""
    light, rest = trials[: count // 2], trials[count // 2 :]
    return [*light, *rest[:: len(rest) // (count // 2) + 1]]
