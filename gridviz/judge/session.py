"""One program being tested on one problem, and everything seen of it so far."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from operator import attrgetter
from pathlib import Path

from gridviz.core.progress import Progress, no_progress
from gridviz.languages import language_of, prepare
from gridviz.problems.cases import Case, Trial
from gridviz.problems.problem import Problem
from gridviz.processes.outcome import Outcome, Verdict
from gridviz.processes.program import CompileError, Solution
from gridviz.processes.runner import Runner, Terms

LIMITS = (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT)
"""The verdicts of a run that was stopped."""
OVERRUNS = (Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT)
"""Those of them for going on too long."""

_LEAST_PATIENCE = 0.25
_PRINTED_STEPS = 500
"""A run that keeps printing gets its timeout once more for each so many steps of the case."""


class Session:
    def __init__(
        self, problem: Problem, runner: Runner, timeout: float, progress: Progress = no_progress
    ) -> None:
        self.problem = problem
        self.runner = runner
        self.solution = runner.program.solution
        """As the user wrote it, whichever copy the `runner` has come to run."""
        self.with_file = True
        """Whether each case is in a file too, for a program that opens one."""
        self.timeout = timeout
        self.progress = progress
        self.trials: list[Trial] = []
        self._confirmed: list[Trial] = []
        """A failure of each kind that has been seen in a process of its own."""

    def terms(self) -> Terms:
        return Terms(self.timeout, self.with_file)

    def restart(self, runner: Runner, trials: Iterable[Trial] = ()) -> None:
        """Goes on with this runner, and forgets all but these trials."""
        self.runner, self.trials, self._confirmed = runner, [*trials], []

    def rebuilt(self, solution: Solution) -> Runner | None:
        """A runner of a changed copy of the solution. None if that does not compile."""
        tools = language_of(self.runner.program).tools_of(self.runner.program)
        try:
            program = prepare(solution, tools, Path(tempfile.mkdtemp(dir=self.runner.scratch)))
        except CompileError:
            return None
        return self.runner.beside(program)

    def attempt(self, cases: Iterable[Case], timeout: float | None = None) -> Iterator[Trial]:
        """Runs these, and yields the trials in order. They are added to `trials` too.

        With a `timeout` shorter than the user's, a run that it cuts short shows nothing, and is
        not added.
        """

        def grace(case: Case) -> float:
            return 0 if timeout else self.timeout * case.expected.steps / _PRINTED_STEPS

        terms = Terms(timeout or self.timeout, self.with_file)
        outcomes = self.runner.map(cases, attrgetter("text"), terms, grace, self._doubts)
        with closing(outcomes):
            for case, outcome in outcomes:
                trial = Trial(case, outcome)
                if not (timeout and trial.verdict in OVERRUNS):
                    self.trials.append(trial)
                if not outcome.is_warm and self._is_new_failure(trial):
                    self._confirmed.append(trial)
                yield trial

    def confirm(self, trial: Trial) -> Trial:
        """A warm trial, run again in a process of its own. That replaces it in `trials`."""
        if not trial.outcome.is_warm:
            return trial
        case = trial.case
        cold = Trial(case, self.runner.run(case.text, self.terms()))
        self.trials[:] = [cold if each is trial else each for each in self.trials]
        return cold

    def _doubts(self, case: Case, outcome: Outcome) -> bool:
        """Whether a warm run must be repeated cold: a new kind of failure, or the user's case."""
        trial = Trial(case, outcome)
        return trial.failed if case.path else self._is_new_failure(trial)

    def _is_new_failure(self, trial: Trial) -> bool:
        return trial.failed and not any(map(trial.fails_like, self._confirmed))

    def patience(self, case: Case) -> float:
        """A shorter timeout, after which a run of a case no heavier than this has likely hung."""
        seconds = [
            trial.outcome.seconds
            for trial in self.trials
            if trial.verdict not in LIMITS and trial.case.weight <= case.weight
        ]
        return min(self.timeout, _LEAST_PATIENCE + 3 * max(seconds, default=_LEAST_PATIENCE / 3))
