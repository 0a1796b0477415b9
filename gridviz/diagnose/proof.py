"""Whether an edited copy of a program passes the whole check, and fresh cases after it."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from copy import copy
from itertools import chain, islice, tee
from pathlib import Path

from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.judge.check import GENERATING_SECONDS
from gridviz.judge.problems import Problem, Trial, exam_of, generated, pose
from gridviz.judge.program import Program
from gridviz.judge.runner import Runner
from gridviz.judge.session import Session
from gridviz.record.stopping import Cancelled

_FRESH_SHARE = 10
"""One case of another seed is run for each so many of the usual."""
_POLL_SECONDS = 0.02


class Proof:
    def __init__(self, diagnosis: Diagnosis, usual: int, stop: threading.Event) -> None:
        result = diagnosis.result
        self._job, self._stop, plan = result.job, stop, result.plan
        game = result.job.game
        # Beside a given case the check was cut short, which will not do for a proof.
        count = plan.cases if plan.cases is not None and plan.shrinks else usual
        known = [*filter(None, [diagnosis.trial]), *result.finding.trials]
        self._required = [trial.problem for trial in sorted(known, key=lambda t: not t.failed)]
        texts = {problem.text for problem in self._required}
        built_in = (case for case in exam_of(game).built_in() if str(case) not in texts)
        # Cases take about as long to make as to run, so they are made once, when first needed.
        self._built_in = tee(pose(game, case) for case in built_in)[0]
        self._fresh = tee(islice(generated(game, plan.seed + 1), usual // _FRESH_SHARE))[0]
        self._generated = tee(islice(generated(game, plan.seed), count))[0]

    def failure(self, program: Program, scratch: Path) -> Trial | None:
        """Raises `Cancelled`. Another thread awaits the runs, so a hung one can be left."""
        with ThreadPoolExecutor(1) as pool, Runner(program, scratch) as runner:
            session = Session(self._job.game, runner, self._job.timeout, lambda *_: None)
            failures = (trial for trial in session.attempt(self._problems()) if trial.failed)
            first = pool.submit(next, failures, None)
            while not wait([first], _POLL_SECONDS).done:
                if self._stop.is_set():
                    raise Cancelled
            return first.result()

    def _problems(self) -> Iterator[Problem]:
        seen = set()
        for problem in chain(
            self._required,
            copy(self._built_in),
            self._in_time(self._generated),
            self._in_time(self._fresh),
        ):
            if problem.text not in seen:
                seen.add(problem.text)
                yield problem

    def _in_time(self, problems: Iterator[Problem]) -> Iterator[Problem]:
        """A slow program, or one with a slow reference, gets fewer, as it does from `check`."""
        deadline = time.monotonic() + GENERATING_SECONDS
        for problem in copy(problems):
            if time.monotonic() > deadline or self._stop.is_set():
                break
            yield problem
        if self._stop.is_set():
            raise Cancelled
