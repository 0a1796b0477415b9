"""A process that runs edits of a program on cases, and counts their ticks.

A tick is a pass of a loop, or a call. Each language has its own program for a host, and all of
them speak alike. A request is a line: the ticks allowed, the milliseconds of the watchdog, and the
edit. The case is in `input.txt`. The reply is a line: the number of the `EditEnding`, the ticks
that were left, and how many bytes of output follow. Without that third number, the output is in
the file `stdout` or `output.txt`.
"""

import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from math import inf
from pathlib import Path
from typing import NamedTuple

from gridviz.processes.gauge import BRIEF_SECONDS
from gridviz.processes.launch import ProcessTree
from gridviz.processes.program import MEMORY_MIB, environment
from gridviz.processes.scratch import write_over
from gridviz.processes.tails import HEAD_BYTES, read_head

UNEDITED = "0"
"""Names the program itself in a request."""
_STALL_SECONDS = 10
"""Beyond its own watchdog's time, a host has this long to start and to get a core."""


class EditEnding(IntEnum):
    WELL = 0
    CRASHED = 1
    OUT_OF_TICKS = 2
    NOT_COMPILED = 3


class Run(NamedTuple):
    ending: EditEnding
    ticks: int
    output: str


class EditHost:
    """One thread runs it, and another may watch and kill it. It starts again when it has to."""

    def __init__(self, command: Sequence[str], folder: Path) -> None:
        self.command, self._folder = command, folder
        self._input, self._stdout = folder / "input.txt", folder / "stdout"
        self._tree: ProcessTree | None = None
        self._text: str | None = None
        self._started = self._due = inf

    def run(self, edit: str, text: str, ticks: int, seconds: float) -> Run:
        """A run that is stuck where no ticks are counted is ended as if it had used them all."""
        if text != self._text:
            self._text = text
            write_over(self._input, text.encode())
        self._started = time.monotonic()
        self._due = self._started + _STALL_SECONDS + seconds
        try:
            reply = self._ask(f"{ticks} {seconds * 1000:.0f} {edit}\n".encode())
            number, left, *length = map(int, reply.split())
            output = self._following(*length) if length else None
        except (OSError, ValueError):
            self.close()
            number, left, output = EditEnding.OUT_OF_TICKS, 0, None
        self._started = self._due = inf
        ending = EditEnding(number)
        used = ticks if ending == EditEnding.OUT_OF_TICKS else ticks - left
        if ending != EditEnding.WELL:
            return Run(ending, used, "")
        return Run(ending, used, self._filed() if output is None else output)

    def watch(self) -> None:
        """Kills it if it has stalled, or if its memory has run away."""
        tree, now = self._tree, time.monotonic()
        is_brief = now - self._started < BRIEF_SECONDS
        if tree and not is_brief and (now > self._due or tree.memory() > MEMORY_MIB << 20):
            tree.kill()

    def kill(self) -> None:
        if tree := self._tree:
            tree.kill()

    def close(self) -> None:
        tree, self._tree = self._tree, None
        if tree:
            with suppress(OSError), tree.process:
                tree.kill()

    def _ask(self, request: bytes) -> bytes:
        process = self._send(request)
        assert process.stdout
        return process.stdout.readline()

    def _send(self, request: bytes) -> "subprocess.Popen[bytes]":
        if self._tree is None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            place = {"cwd": self._folder, "env": environment()}
            self._tree = ProcessTree(
                self.command, True, stderr=subprocess.DEVNULL, **place, **pipes
            )
        process = self._tree.process
        assert process.stdin
        process.stdin.write(request)
        process.stdin.flush()
        return process

    def _following(self, length: int) -> str:
        assert self._tree and self._tree.process.stdout
        printed: bytes = self._tree.process.stdout.read(length)
        return printed[:HEAD_BYTES].decode(errors="replace")

    def _filed(self) -> str:
        output = read_head(self._stdout)
        return output if output.strip() else read_head(self._folder / "output.txt")
