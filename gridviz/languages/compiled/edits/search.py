"""The search for an edit that mends a program in C, C++ or Java.

A compile takes as long as a thousand runs of a small case. So the likeliest edits are compiled
together and sieved, and only one that survives is compiled by itself.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from gridviz.languages.c.build import Native
from gridviz.languages.c.compilers import C
from gridviz.languages.compiled.edits.builds import Builder
from gridviz.languages.compiled.edits.candidates import Variant, candidates
from gridviz.languages.compiled.edits.schema import Schema
from gridviz.languages.compiled.edits.sieve import SchemaSieve
from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.compiled.edits.switches import Spot, Switches
from gridviz.languages.errors import blamed_lines
from gridviz.languages.java.build import Java
from gridviz.problems.cases import Trial
from gridviz.processes.program import CompileError
from gridviz.processes.stopping import Cancelled
from gridviz.repair.candidates import Survivor, spread

_BATCH = 1500
_BATCH_CHARACTERS = 60_000
"""A method of Java may have 64 KiB of code."""
_ALONE = 3
"""After each batch, so many are tried of the edits that no switch can make, or that the sieve
cannot tell from the program."""
_FAILED_CASES, _PASSED_CASES, _SLOW_CASES = 24, 40, 3


class CompiledSearch:
    def __init__(
        self,
        program: Native | Java,
        trials: Sequence[Trial],
        folder: Path,
        is_over: Callable[[], bool],
        is_stopped: Callable[[], bool],
    ) -> None:
        self._program, self._folder = program, folder
        self._is_over, self._is_stopped = is_over, is_stopped
        self._builder = Builder(program, folder)
        self._source = CompiledSource(
            self._builder.text, "java" if isinstance(program, Java) else "cpp"
        )
        self._is_c = isinstance(program, Native) and program.compiler.dialect is C
        self._trials = _few(trials)
        self._sieve: SchemaSieve | None = None

    def add(self, trial: Trial) -> None:
        self._trials.append(trial)
        if self._sieve:
            self._sieve.add(trial.case)

    def survivors(self, suspects: Sequence[int]) -> Generator[Survivor, None, None]:
        with suppress(Cancelled):
            for _, edit, _, also in self._variants(suspects):
                with suppress(CompileError):
                    edits = [edit, also] if also else [edit]
                    yield Survivor(edit, self._builder.alone(edits, self._is_stopped), not also)

    def _variants(self, suspects: Sequence[int]) -> Iterator[Variant]:
        source, solution = self._source, self._program.solution
        switches, alone = Switches(source, self._is_c), list[Variant]()
        # A line that the judge had to rewrite is not the user's own, so no edit of it can be shown.
        waiting = (
            variant
            for variant in candidates(source, suspects, self._is_over)
            if source.lines[variant.edit.line - 1] == solution.line(variant.edit.line)
        )
        while not self._is_over():
            batch: dict[int, Variant] = {}
            branches: dict[int, Mapping[Spot, str]] = {}
            characters = 0
            for number, variant in enumerate(islice(waiting, _BATCH), 1):
                if found := switches.branches(variant.parts):
                    batch[number], branches[number] = variant, found
                    characters += sum(len(text) + 10 for text in found.values())
                else:
                    alone.append(variant)
                if characters > _BATCH_CHARACTERS:
                    break
            if not (batch or alone):
                return
            yield from (batch[number] for number in self._sieved(branches))
            for variant in alone[:_ALONE]:
                if not self._is_over():
                    yield variant
            del alone[:_ALONE]

    def _sieved(self, branches: dict[int, Mapping[Spot, str]]) -> Iterator[int]:
        if command := self._compiled(branches):
            with SchemaSieve(self._program, command, self._folder, self._is_over) as sieve:
                can_tell = sieve.learn(self._trials)
                self._sieve = sieve
                yield from islice(sieve.survivors(list(branches)), None if can_tell else _ALONE)
                self._sieve = None

    def _compiled(self, branches: dict[int, Mapping[Spot, str]]) -> tuple[str, ...] | None:
        """Removes the edits that do not compile, or the dearer half if the errors do not tell."""
        while branches:
            schema = Schema(self._source, self._is_c, branches)
            try:
                return self._builder.schema(schema.text, self._is_over)
            except CompileError as error:
                unknown = self._builder.lines_with_unknown_names(error)
                if not all(map(schema.is_in_an_edit, unknown)) and self._builder.include_all():
                    continue
                blamed = schema.blamed(blamed_lines(error, self._program.file_name))
                for number in blamed or list(branches)[len(branches) // 2 :]:
                    del branches[number]
        return None


def _few(trials: Sequence[Trial]) -> list[Trial]:
    """Those to sieve with."""
    ordered = sorted(trials, key=lambda trial: trial.case.weight)
    quick = [trial for trial in ordered if not trial.case.large]
    slow = sorted((t for t in ordered if t.case.large), key=lambda trial: not trial.failed)
    return [
        *spread([trial for trial in quick if trial.failed], _FAILED_CASES),
        *spread([trial for trial in quick if not trial.failed], _PASSED_CASES),
        *slow[:_SLOW_CASES],
    ]
