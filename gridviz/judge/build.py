"""The user's file, read and compiled once however many times it is put to work."""

from contextlib import ExitStack
from functools import cached_property
from typing import Self

from gridviz.core.language import say
from gridviz.core.progress import Progress
from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.processes.program import CompileError, Program, Solution
from gridviz.processes.scratch import scratch_folder


class Build:
    """A context manager. The file is not read or compiled until that is needed."""

    def __init__(self, path: str, tools: Toolchain) -> None:
        self.path, self.tools = path, tools
        self._stack = ExitStack()
        self._made: Program | CompileError | None = None

    def __enter__(self) -> Self:
        self.folder = self._stack.enter_context(scratch_folder())
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @cached_property
    def solution(self) -> Solution:
        return load_solution(self.path, self.tools)

    def program(self, progress: Progress) -> Program:
        """The compiled program. Raises `CompileError`, each time that it is asked for."""
        if self._made is None:
            progress(say("Compiling"), 0, None)
            try:
                self._made = prepare(self.solution, self.tools, self.folder)
            except CompileError as error:
                self._made = error
        if isinstance(self._made, CompileError):
            raise self._made
        return self._made
