"""The search for an edit that mends a Python program."""

from collections.abc import Callable, Generator, Sequence
from pathlib import Path

from gridviz.languages.python.build import PythonProgram
from gridviz.languages.python.edits.candidates import candidates
from gridviz.languages.python.edits.sieve import PythonSieve
from gridviz.languages.python.edits.source import PythonSource
from gridviz.languages.tools import write_copy
from gridviz.problems.cases import Trial
from gridviz.repair.candidates import Survivor
from gridviz.repair.edited import mended


class PythonSearch:
    def __init__(
        self,
        program: PythonProgram,
        trials: Sequence[Trial],
        folder: Path,
        is_over: Callable[[], bool],
    ) -> None:
        self._program, self._is_over = program, is_over
        self._source = PythonSource(program.solution)
        self._sieve = PythonSieve(program, self._source, trials, folder, is_over)

    def survivors(self, suspects: Sequence[int]) -> Generator[Survivor, None, None]:
        program, solution = self._program, self._program.solution
        found = candidates(self._source, suspects, self._sieve.lines_run(), self._is_over)
        for survivor in self._sieve.survivors(found):
            write_copy(solution, mended(solution, survivor.edit).source, Path(program.copy))
            yield Survivor(survivor.edit, program)

    def add(self, trial: Trial) -> None:
        self._sieve.add(trial)
