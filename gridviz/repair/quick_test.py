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
from gridviz.processes.outcome import Outcome, Verdict
from gridviz.processes.outputs import number_or_text
from gridviz.repair.budget import watchdog_seconds
from gridviz.repair.tuning import BUDGET, PARTIAL, QUICK_TEST, Prices

_log = logging.getLogger("gridviz.repair.cases")


@dataclass(eq=False)
class _QuickCase:
    number: int
    trial: Trial
    """By the judge: of the program, or of an edit that this case showed to be wrong."""
    most_ticks: int
    spent: float
    """The work that edits have done on it, starting from a guess."""
    rejected: float = QUICK_TEST.passing_odds
    """How many edits it has rejected, starting from a guess."""
    is_wrong: bool = field(default=False, init=False)
    """Whether the program itself fails it, once that is known."""
    output: str = field(default="", init=False)
    """The program's own."""
    allowed: int | None = field(default=None, init=False)
    """An edit's ticks on it, once the program's own are known. 0 if it is of no use."""


class Tally(NamedTuple):
    """How an edit that fixes a small wrong case does on all of them."""

    share_fixed: float
    """Of the cases that the program fails."""
    broken: int
    """Of those that it passes."""
    trials: Sequence[Trial]


class Outcomes(NamedTuple):
    """What the quick test has made of one edit."""

    runs: list[tuple[_QuickCase, Run]]
    lost: list[tuple[_QuickCase, Run]]
    is_cut_short: bool

    @property
    def has_passed(self) -> bool:
        return not self.lost

    @property
    def tally(self) -> Tally | None:
        if self.is_cut_short:
            return None
        wrong = sum(case.is_wrong for case, _ in self.runs)
        unfixed = sum(case.is_wrong for case, _ in self.lost)
        trials = [_trial(run, case.trial.case) for case, run in self.runs]
        return Tally(1 - unfixed / max(1, wrong), len(self.lost) - unfixed, trials)

    @property
    def ticks(self) -> int:
        return sum(run.ticks for _, run in self.runs)

    @property
    def is_out_of_ticks(self) -> bool:
        return self.is_cut_short and self.runs[-1][1].ending == EditEnding.OUT_OF_TICKS

    @property
    def why_it_lost(self) -> str:
        case, run = self.lost[-1]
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
        self._chances = min(len(failing), QUICK_TEST.chances)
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
        self._cases.append(_QuickCase(len(self._cases) + 1, trial, most_ticks, spent))
        _log.debug("case %d is %.200r", len(self._cases), trial.case.text)

    def test(self, edit: str, patience: int, host: EditHost) -> Outcomes:
        """Runs an edit for as long as it may be a part of a fix. Threads may do so at once."""
        runs, lost = list[tuple[_QuickCase, Run]](), list[tuple[_QuickCase, Run]]()
        has_fixed, broken = False, 0
        for case in self._cases:
            if case.allowed is None:
                case.allowed = self._allowed(case, host)
            if not case.allowed:
                continue
            ticks = case.allowed * patience * (QUICK_TEST.having_fixed if has_fixed else 1)
            run = self._run(host, edit, case, min(ticks, self._prices.most_ticks))
            is_out_of_ticks = run.ending == EditEnding.OUT_OF_TICKS
            if is_out_of_ticks and has_fixed and patience > 1 and ticks >= self._prices.most_ticks:
                break  # It may only do more than the program did. The judge has time to tell.
            runs.append((case, run))
            if _passes(run, case.trial.case):
                has_fixed |= case.is_wrong
                continue
            lost.append((case, run))
            broken += not case.is_wrong
            is_promising = run.output not in ("", case.output) and len(runs) < self._chances
            if is_out_of_ticks or not (has_fixed or is_promising) or broken > PARTIAL.most_broken:
                return Outcomes(runs, lost, is_cut_short=True)
        return Outcomes(runs, lost, is_cut_short=False)

    def learn(self, outcomes: Outcomes) -> None:
        """Puts next the cases that reject edits most cheaply. No test may be under way."""
        for case, run in outcomes.runs:
            case.spent += self._prices.edit + self._prices.tick * run.ticks
        for case, _ in outcomes.lost:
            case.rejected += not case.is_wrong
        later = self._cases[self._chances :]
        self._cases[self._chances :] = sorted(later, key=lambda case: case.spent / case.rejected)

    def _allowed(self, case: _QuickCase, host: EditHost) -> int:
        """0 for a case that is too heavy, or that the program passes everywhere but in a host."""
        by_size = QUICK_TEST.least_ticks + _size(case.trial.case)
        may_hang = case.trial.verdict in LIMITS
        # A run that may never end is given no more than an edit that has fixed a case.
        most = (
            min(case.most_ticks, by_size * QUICK_TEST.having_fixed) if may_hang else case.most_ticks
        )
        own = self._run(host, UNEDITED, case, most)
        case.is_wrong = case is self._cases[0] or not _passes(own, case.trial.case)
        case.output = own.output
        if own.ending == EditEnding.OUT_OF_TICKS:
            return by_size if may_hang else 0
        is_usable = case.trial.failed or not case.is_wrong
        return by_size + QUICK_TEST.slower * own.ticks if is_usable else 0

    def _run(self, host: EditHost, edit: str, case: _QuickCase, ticks: int) -> Run:
        seconds = BUDGET.watchdog_seconds + watchdog_seconds(self._prices.tick * ticks)
        return host.run(edit, case.trial.case.text, ticks, seconds)


def _passes(run: Run, case: Case) -> bool:
    return run.ending == EditEnding.WELL and not _trial(run, case).failed


def _trial(run: Run, case: Case) -> Trial:
    last = number_or_text(run.output.strip().rpartition("\n")[2])
    fault = None if run.ending == EditEnding.WELL else Verdict.RUNTIME_ERROR
    return Trial(case, Outcome(fault, last, 0, output=run.output))


def _size(case: Case) -> int:
    """About the ticks of a program that looks at the whole board in each step."""
    return (case.expected.steps + 1) * len(case.text)


def _spread(trials: Sequence[Trial], count: int) -> list[Trial]:
    """The lightest, which reject quickly, and some of all sizes, which reject more."""
    light, rest = trials[: count // 2], trials[count // 2 :]
    return [*light, *rest[:: len(rest) // (count // 2) + 1]]
