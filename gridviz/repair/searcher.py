"""One search for a fix, which can be taken further: every edit passes the budget here."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from gridviz.judge.session import LIMITS
from gridviz.languages.editing.edit import Edit
from gridviz.languages.editing.editor import Editor
from gridviz.problems.cases import Trial
from gridviz.processes.program import CompileError
from gridviz.processes.stopping import Cancelled
from gridviz.repair.attempts import Attempts, PlausibleFix
from gridviz.repair.budget import Budget, StoppedBecause
from gridviz.repair.candidates import CandidateEdit, candidates
from gridviz.repair.quick_test import QuickTest
from gridviz.repair.rules import RULES
from gridviz.repair.tuning import BUDGET
from gridviz.repair.verify import Verifier

_log = logging.getLogger("gridviz.repair")


class Searcher:
    def __init__(
        self,
        editor: Editor[Any],
        verifier: Verifier,
        trials: Sequence[Trial],
        suspects: Sequence[int],
        stop: threading.Event,
    ) -> None:
        self._editor, self._verifier, self._stop = editor, verifier, stop
        self._shown = next(trial for trial in trials if trial.failed)
        self._budget = _budget_for(editor, trials)
        quick_test, hangs = QuickTest(trials, self._budget.prices), self._shown.verdict in LIMITS
        self._attempts = Attempts(editor, self._candidates(suspects), quick_test, hangs, stop)
        self._best: CandidateEdit | None = None
        """The fix, or until then the first edit that fixed the case shown."""

    def go_on(self, effort: int) -> tuple[StoppedBecause, Edit | None]:
        """Why it has stopped, and the best edit so far. Raises `Cancelled`."""
        budget = self._budget
        budget.grant(effort)
        with closing(self._attempts):
            while budget.allows_more():
                self._check_stop()
                self._try_next()
        assert budget.stopped_because
        best, is_fixed = self._best, budget.stopped_because == StoppedBecause.FIXED
        extra = {"fixing_rule": best.rule} if best and is_fixed else {}
        _log.debug("%s, after %s", budget.stopped_because, budget, extra=extra)
        return budget.stopped_because, best.edits[0] if best else None

    def _try_next(self) -> None:
        compiles = self._editor.compiles
        if (attempt := self._attempts.next()) is None:
            self._budget.stopped_because = StoppedBecause.EXHAUSTED
            return
        candidate = attempt.candidate
        fate = self._verify(candidate) if isinstance(attempt, PlausibleFix) else attempt.reason
        self._budget.spend(1, attempt.ticks, self._editor.compiles - compiles)
        if _log.isEnabledFor(logging.DEBUG):
            change = ", ".join(f"line {line}: {text!r}" for line, text in candidate.edits)
            _log.debug("%s %.2f, %s: %s", candidate.rule, candidate.cost, change, fate)

    def _verify(self, candidate: CandidateEdit) -> str:
        """Has the judge try it, and returns what became of it."""
        try:
            failure = self._verifier.verify(self._editor.build(candidate.edits))
        except CompileError:
            return "does not compile"
        if failure is None:
            # A statement that is moved changes two lines, so it cannot be shown as the fix.
            is_fix, self._best = len(candidate.edits) == 1, candidate
            self._budget.stopped_because = (
                StoppedBecause.FIXED if is_fix else StoppedBecause.EXHAUSTED
            )
            return "passes"
        if failure.case.text != self._shown.case.text:
            self._best = self._best or candidate
        self._attempts.add(failure)
        return f"fails verification with {failure.verdict}"

    def _candidates(self, suspects: Sequence[int]) -> Iterator[CandidateEdit]:
        """Without those on a line that the judge had to rewrite, which is not the user's own."""
        source, own = self._editor.source, self._editor.program.solution.source.split("\n")
        rules = [*RULES, *self._editor.rules]
        for candidate in candidates(source, rules, suspects, self._check_stop):
            if all(
                own[line - 1 : line] == source.lines[line - 1 : line] for line, _ in candidate.edits
            ):
                yield candidate

    def _check_stop(self) -> None:
        if self._stop.is_set():
            raise Cancelled


def _budget_for(editor: Editor[Any], trials: Sequence[Trial]) -> Budget:
    are_long = all(trial.case.large for trial in trials if trial.failed)
    work = BUDGET.work * (BUDGET.long_cases if are_long else 1)
    if editor.is_compiled:
        return Budget(BUDGET.compiled_prices, work * BUDGET.compiled)
    return Budget(BUDGET.interpreted_prices, work)
