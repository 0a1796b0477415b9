"""Takes the candidates through the quick test in their order, a batch at a time."""

import threading
from bisect import insort
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from gridviz.languages.editing.editor import Batch, Editor
from gridviz.languages.editing.host import EditHost
from gridviz.problems.cases import Trial
from gridviz.repair.candidates import BY_COST, CandidateEdit
from gridviz.repair.hosts import Hosts
from gridviz.repair.quick_test import Outcomes, QuickTest, Tally
from gridviz.repair.tuning import BATCH, QUICK_TEST, RETRY


class RejectedEdit(NamedTuple):
    candidate: CandidateEdit
    ticks: int
    reason: str
    tally: Tally | None = None


class PlausibleFix(NamedTuple):
    """An edit that the quick test has passed, or that it cannot run."""

    candidate: CandidateEdit
    ticks: int


class Attempts:
    """Tells what becomes of each candidate in turn. Raises `Cancelled`."""

    def __init__(
        self,
        editor: Editor[Any],
        candidates: Iterator[CandidateEdit],
        quick_test: QuickTest,
        hangs: bool,
        stop: threading.Event,
    ) -> None:
        self._editor, self._quick_test, self._stop = editor, quick_test, stop
        self._surcharge = RETRY.surcharge_if_hanging if hangs else RETRY.surcharge
        self._waiting: list[CandidateEdit] = []
        """Those that have been taken from `candidates` and are in no batch, the cheapest first."""
        self._hosts: Hosts | None = None
        self._added = 0
        self._attempts = self._in_batches(candidates)

    def next(self) -> RejectedEdit | PlausibleFix | None:
        """None once there is no candidate left."""
        return next(self._attempts, None)

    def add(self, trial: Trial) -> None:
        """Later edits meet this case too."""
        self._quick_test.add(trial)
        self._added += 1

    def close(self) -> None:
        """Ends every process. They start again if more is asked for."""
        if self._hosts:
            self._hosts.close()

    def _in_batches(
        self, candidates: Iterator[CandidateEdit]
    ) -> Iterator[RejectedEdit | PlausibleFix]:
        apart, command = list[CandidateEdit](), tuple[str, ...]()
        size, singles = min(BATCH.first, BATCH.edits), BATCH.first_apart
        while offered := self._topped_up(candidates, size):
            batch = self._editor.load([candidate.patch for candidate in offered])
            if not self._hosts or batch.command != command:
                self.close()
                self._hosts, command = Hosts(self._editor, batch, self._stop), batch.command
            apart += (each for each in offered if each.patch in batch.apart)
            taken = {*batch.ready, *batch.broken, *batch.apart}
            self._waiting = [each for each in self._waiting if each.patch not in taken]
            yield from self._in_rounds(
                [each for each in offered if each.patch in batch.ready], batch
            )
            for candidate in (each for each in offered if each.patch in batch.broken):
                yield RejectedEdit(candidate, 0, "does not compile")
            yield from (PlausibleFix(candidate, 0) for candidate in apart[:singles])
            del apart[:singles]
            size, singles = BATCH.edits, BATCH.apart
        yield from (PlausibleFix(candidate, 0) for candidate in apart)

    def _topped_up(self, candidates: Iterator[CandidateEdit], size: int) -> list[CandidateEdit]:
        """The cheapest of all that are left, as many as make a batch of this size."""
        untried = sum(not candidate.retries for candidate in self._waiting)
        self._waiting += islice(candidates, max(0, size - untried))
        self._waiting.sort(key=BY_COST)
        return self._waiting[:size]

    def _in_rounds(
        self, queue: list[CandidateEdit], batch: Batch
    ) -> Iterator[RejectedEdit | PlausibleFix]:
        assert self._hosts

        def tested(candidate: CandidateEdit, host: EditHost) -> Outcomes:
            patience = RETRY.ticks**candidate.retries
            return self._quick_test.test(batch.ready[candidate.patch], patience, host)

        while some := queue[: QUICK_TEST.round]:
            del queue[: QUICK_TEST.round]
            added = self._added
            for candidate, outcomes in zip(some, self._hosts.map(tested, some), strict=True):
                if outcomes.has_passed and added != self._added:  # It has missed a new case.
                    [outcomes] = self._hosts.map(tested, [candidate])
                self._quick_test.learn(outcomes)
                if outcomes.is_out_of_ticks and candidate.retries < RETRY.most:
                    again = self._put_off(candidate)
                    is_in_batch = queue and again.cost < queue[-1].cost
                    insort(queue if is_in_batch else self._waiting, again, key=BY_COST)
                if outcomes.has_passed:
                    before = self._added
                    yield PlausibleFix(candidate, outcomes.ticks)
                    if before != self._added:  # It has failed the judge, and may be a partial fix.
                        [outcomes] = self._hosts.map(tested, [candidate])
                if not outcomes.has_passed:
                    reason = outcomes.why_it_lost
                    yield RejectedEdit(candidate, outcomes.ticks, reason, outcomes.tally)

    def _put_off(self, candidate: CandidateEdit) -> CandidateEdit:
        cost = candidate.cost + self._surcharge * RETRY.ticks**candidate.retries
        return candidate._replace(cost=cost, retries=candidate.retries + 1)
