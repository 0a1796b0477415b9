"""Two ways to start a run: a new process, or a fork of a warm interpreter."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.processes.gauge import MemoryGauge
from gridviz.processes.program import Program, environment
from gridviz.processes.tails import Drain

if sys.platform == "win32":
    from gridviz.processes import windows as system
else:
    from gridviz.processes import posix as system

ProcessTree = system.ProcessTree
describe_status = system.describe_status
stack_bytes = system.stack_bytes

REPLY_BYTES = 12
"""The width of each number that a server replies with."""


class Running(NamedTuple):
    wait: Callable[[], tuple[int, int]]
    """Its exit status, and the most bytes of memory that it was seen to hold."""
    kill: Callable[[], None]
    """Ends it and all that it started."""
    memory: Callable[[], int]
    """The bytes that it holds, as far as the system tells."""
    piped: Callable[[], int] = lambda: 0
    """The bytes that it has printed to pipes."""
    outlives_run: bool = False
    """Whether its process is kept for the next run."""
    pid: int | None = None
    """Of a process that does this run alone."""


class Spawner:
    """Starts runs in a folder, connected to the files `stdin`, `stdout` and `stderr` there."""

    def __init__(self, program: Program, folder: Path) -> None:
        self.program = program
        self.folder = folder
        self.environment = environment() | dict(program.variables) | {"PWD": str(folder)}

    def start(self, *arguments: str) -> Running:
        command = (*self.program.command, *arguments)
        with (
            (self.folder / "stdin").open("rb") as stdin,
            (self.folder / "stdout").open("wb") as stdout,
            (self.folder / "stderr").open("wb") as stderr,
        ):
            tree = self._spawn(command, stdin=stdin, stdout=stdout, stderr=stderr)
        return Running(tree.wait, tree.kill, tree.memory, pid=tree.process.pid)

    def start_piped(self, *arguments: str) -> Running:
        """A slower start, after which the files get only the tail of what is printed."""
        with (self.folder / "stdin").open("rb") as stdin:
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            tree = self._spawn((*self.program.command, *arguments), stdin=stdin, bufsize=0, **pipes)
        drains = {name: Drain(getattr(tree.process, name)) for name in pipes}

        def wait() -> tuple[int, int]:
            ending = tree.wait()
            tree.kill()  # Whatever it left running holds the pipes open.
            for name, drain in drains.items():
                drain.save(self.folder / name)
            return ending

        return Running(wait, tree.kill, tree.memory, lambda: sum(d.count for d in drains.values()))

    def close(self) -> None:
        """Ends whatever process it keeps between runs."""

    def _spawn_server(self, command: tuple[str, ...]) -> ProcessTree:
        """A process that takes a line of arguments for each run, and replies with numbers."""
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        return self._spawn(command, stdin=pipe, stdout=pipe, stderr=nothing, bufsize=0)

    def _spawn(self, command: tuple[str, ...], **streams: object) -> ProcessTree:
        limited = not self.program.limits_itself
        try:
            return ProcessTree(command, limited, cwd=self.folder, env=self.environment, **streams)
        except OSError as error:
            name, why = printable(command[0]), error.strerror
            message = say("{name}: cannot be run: {reason}", name=name, reason=why)
            raise UserError(message) from None


if sys.platform != "win32":
    from gridviz.processes.posix import kill_group, peak_bytes

    class Forker(Spawner):
        """Each run is a child of a server that has never run the solution, so nothing leaks."""

        _server: ProcessTree | None = None

        def start(self, *arguments: str) -> Running:
            if self._server is None:
                self._server = self._spawn_server(self.program.server)
            assert self._server.process.stdin
            with suppress(BrokenPipeError):
                self._server.process.stdin.write(" ".join(arguments).encode() + b"\n")
            child = self._reply()
            if child is None:  # The server cannot get going. A run of its own will show why.
                return super().start(*arguments)
            return Running(
                self._wait, partial(kill_group, child), MemoryGauge(child).resident_bytes, pid=child
            )

        def close(self) -> None:
            if self._server:
                with self._server.process:
                    self._server.kill()

        def _wait(self) -> tuple[int, int]:
            status, maxrss = self._reply(), self._reply()
            return 1 if status is None else status, peak_bytes(maxrss or 0)

        def _reply(self) -> int | None:
            assert self._server and self._server.process.stdout
            reply = self._server.process.stdout.read(REPLY_BYTES)
            return int(reply) if reply else None


def launcher(program: Program, folder: Path) -> Spawner:
    if sys.platform != "win32" and program.server:
        return Forker(program, folder)
    return Spawner(program, folder)
