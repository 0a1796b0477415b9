"""A process that runs any edit of a schema on any case."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gridviz.languages.java.build import Java
from gridviz.problems.cases import Case, Trial
from gridviz.processes.launch import ProcessTree
from gridviz.processes.outcome import Exit, Verdict, read_outcome
from gridviz.processes.program import MEMORY_MIB, Program, environment

_BADLY, _LATE = 1, 2
"""How a run ended, as the programs in `hosts` say it."""
_STALL_SECONDS = 3
_START_SECONDS = 0.05


class SieveHost:
    """One thread runs it, and another may watch and kill it. It starts again when it has to."""

    def __init__(self, program: Program, command: Sequence[str], folder: Path) -> None:
        self._program, self._command, self._folder = program, command, folder
        self._serves = sys.platform != "win32" or isinstance(program, Java)
        """Whether one process does run after run. In C that takes `fork`."""
        self._tree: ProcessTree | None = None
        self._text: str | None = None
        self._due = float("inf")

    def run(self, edit: int, case: Case, seconds: float) -> Trial:
        if case.text != self._text:
            self._text = case.text
            (self._folder / "input.txt").write_bytes(case.text.encode())
        (self._folder / "output.txt").unlink(missing_ok=True)
        self._due = time.monotonic() + _STALL_SECONDS + 4 * seconds
        ending, took = (self._ask if self._serves else self._run_alone)(edit, seconds)
        self._due = float("inf")
        exit = Exit(ending, Verdict.TIME_LIMIT if ending == _LATE else None, took, 0)
        return Trial(case, read_outcome(self._program, self._folder, exit))

    def watch(self) -> None:
        """A run may be stuck where its time is not counted."""
        tree = self._tree
        if tree and (time.monotonic() > self._due or tree.memory() > MEMORY_MIB << 20):
            tree.kill()

    def kill(self) -> None:
        if tree := self._tree:
            tree.kill()

    def close(self) -> None:
        tree, self._tree = self._tree, None
        if tree:
            with suppress(OSError), tree.process:
                tree.kill()

    def _ask(self, edit: int, seconds: float) -> tuple[int, float]:
        if self._tree is None:
            self._tree = self._spawn({}, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        process = self._tree.process
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError):
            process.stdin.write(b"%d %d\n" % (edit, seconds * 1e6))
            ending, microseconds = map(int, process.stdout.readline().split())
            return ending, microseconds / 1e6
        self.close()
        return _BADLY, 0

    def _run_alone(self, edit: int, seconds: float) -> tuple[int, float]:
        folder, started = self._folder, time.monotonic()
        with (folder / "input.txt").open("rb") as stdin, (folder / "stdout").open("wb") as stdout:
            self._tree = self._spawn({"GRIDVIZ_EDIT": str(edit)}, stdin=stdin, stdout=stdout)
        try:
            ending = _BADLY * bool(self._tree.process.wait(_START_SECONDS + seconds))
        except subprocess.TimeoutExpired:
            ending = _LATE
        self.close()
        return ending, time.monotonic() - started

    def _spawn(self, variables: dict[str, str], **streams: object) -> ProcessTree:
        place = {"cwd": self._folder, "env": environment() | variables}
        return ProcessTree(self._command, True, stderr=subprocess.DEVNULL, **place, **streams)
