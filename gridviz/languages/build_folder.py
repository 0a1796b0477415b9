"""A folder in which a changed copy of a program is compiled, in a way that can be stopped."""

import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from gridviz.languages.tools import run_compiler, text_of
from gridviz.processes.launch import ProcessTree
from gridviz.processes.program import CompileError, environment
from gridviz.processes.stopping import Cancelled

POLL_SECONDS = 0.01


@dataclass(frozen=True)
class BuildFolder:
    """A folder to run compilers in. A run raises `CompileError`, or `Cancelled` once stopped."""

    path: Path
    is_stopped: Callable[[], bool] | None

    def run(self, command: Sequence[str], variables: Mapping[str, str]) -> None:
        if self.is_stopped is None:  # Ctrl+C reaches this kind of process, but not a `ProcessTree`.
            run_compiler(command, self.path, variables)
            return
        with tempfile.TemporaryFile(dir=self.path) as messages:
            streams = {"stdin": subprocess.DEVNULL, "stdout": messages, "stderr": messages}
            tree = ProcessTree(
                command, False, cwd=self.path, env={**environment(), **variables}, **streams
            )
            if _exit_status(tree, self.is_stopped):
                messages.seek(0)
                raise CompileError(text_of(messages.read()))


def _exit_status(tree: ProcessTree, is_stopped: Callable[[], bool]) -> int:
    try:
        while not is_stopped():
            try:
                return tree.process.wait(POLL_SECONDS)
            except subprocess.TimeoutExpired:
                continue
        raise Cancelled
    finally:
        if tree.process.poll() is None:
            tree.kill()
            tree.process.wait()
