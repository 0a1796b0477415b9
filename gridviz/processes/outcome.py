"""What a run left behind, read as a judge would read it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gridviz.core.frames import Answer
from gridviz.processes.launch import describe_status
from gridviz.processes.outputs import lines_in, number_or_text, tidied
from gridviz.processes.program import Program
from gridviz.processes.tails import read_ends, read_tail

_ENDING_CHARACTERS = 512
_SURPLUS_CHARACTERS = 1 << 18
"""How much more than the right output is kept of a wrong one."""


class Verdict(StrEnum):
    PASSED = "passed"
    REJECTED = "rejected"
    """Right answers, from a program that a judge would not accept. No single run has it."""
    WRONG_ANSWER = "wrong-answer"
    RUNTIME_ERROR = "runtime-error"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    COMPILE_ERROR = "compile-error"


@dataclass(frozen=True)
class Outcome:
    fault: Verdict | None
    """Why it did not end well, whatever it printed."""
    answer: int | str | None
    """Its last line, as a number if it is one. Once `held_against` a text, its whole output."""
    seconds: float
    chatty: bool = False
    """Whether it printed more lines than the answer has."""
    wrote_file: bool = False
    error: str = ""
    line: int | None = None
    kept: bytes = b""
    """The file that the runner was asked to keep."""
    memory: int = 0
    """The most bytes that it was seen to hold."""
    ending: str = ""
    """The last few lines that it printed."""
    output: str | None = None
    """All that it printed, until it is held against an answer."""
    is_warm: bool = False
    """Whether it shared its process with other runs. Then its memory is not known."""

    @property
    def line_out_of_memory(self) -> int | None:
        return self.line if self.fault == Verdict.MEMORY_LIMIT else None

    def held_against(self, expected: Answer) -> "Outcome":
        """The outcome as it is judged. Where a text is expected, all the output is the answer."""
        if not isinstance(expected, str):
            return replace(self, output=None)
        if self.output is None:
            return self
        answer = tidied(self.output)[: len(expected) + _SURPLUS_CHARACTERS]
        chatty = len(lines_in(answer)) > len(lines_in(expected))
        return replace(self, answer=answer, chatty=chatty, output=None)


class Exit(NamedTuple):
    """How a process ended."""

    status: int
    limit: Verdict | None
    """The limit that it ran into."""
    seconds: float
    memory: int


def read_outcome(program: Program, folder: Path, exit: Exit) -> Outcome:
    output, printed = read_ends(folder / "stdout")
    filed, written = ("", "") if printed else read_ends(folder / "output.txt")
    before, _, last = (printed or written).rpartition("\n")
    outcome = Outcome(
        exit.limit,
        number_or_text(last) if last else None,
        exit.seconds,
        chatty=bool(before),
        wrote_file=bool(written),
        memory=exit.memory,
        ending=(printed or written)[-_ENDING_CHARACTERS:],
        output=filed if written else output,
    )
    if exit.limit or not exit.status:
        return outcome
    stderr, words = read_tail(folder / "stderr"), program.crash_words
    is_out_of_memory = words.is_out_of_memory(stderr[-8192:])
    return replace(
        outcome,
        fault=Verdict.MEMORY_LIMIT if is_out_of_memory else Verdict.RUNTIME_ERROR,
        error=words.error_in(stderr) or _unexplained(stderr, exit, program),
        line=words.line_in(stderr, program.file_name or program.solution.path.name),
    )


def _unexplained(stderr: str, exit: Exit, program: Program) -> str:
    """Words for a crash that names no error."""
    last = stderr.rpartition("\n")[2]
    crash = describe_status(exit.status, exit.memory, program.command[0])
    ending = crash or f"exit status {exit.status}"
    return f"{ending}: {last}" if last and exit.status > 0 else ending
