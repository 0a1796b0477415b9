"""What a run left behind, read as a judge would read it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from gridviz.judge.launch import describe_status
from gridviz.judge.program import Program

_TAIL_BYTES = 1 << 18
_OUT_OF_MEMORY = re.compile(r"MemoryError|bad_alloc|out of memory|allocation failed", re.IGNORECASE)
_ERROR = re.compile(
    r"^(?:\S.*?:\d+(?::\d+)?: |Exception in thread \"[^\"]*\" |=+\d+=+ERROR: )?"
    r"((?:[\w.]*(?:Error|Exception)\b|runtime error|AddressSanitizer|terminate called|panic).*)",
    re.MULTILINE,
)


class Verdict(StrEnum):
    PASSED = "passed"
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
    """Its last line: a number, if it is written as a judge wants one."""
    seconds: float
    chatty: bool = False
    """Whether it printed other lines first."""
    wrote_file: bool = False
    error: str = ""
    line: int | None = None
    kept: bytes = b""
    """The file that the runner was asked to keep."""


def read_outcome(
    program: Program, folder: Path, status: int, limit: Verdict | None, seconds: float
) -> Outcome:
    printed = _tail(folder / "stdout")
    written = "" if printed else _tail(folder / "output.txt")
    before, _, last = (printed or written).rpartition("\n")
    last = last.strip()
    answer = int(last) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", last) else last or None
    if limit or not status:
        return Outcome(limit, answer, seconds, bool(before), bool(written))
    stderr = _tail(folder / "stderr")
    fault = Verdict.MEMORY_LIMIT if _OUT_OF_MEMORY.search(stderr[-8192:]) else Verdict.RUNTIME_ERROR
    error, line = _error(stderr, status), _line(stderr, program)
    return Outcome(fault, answer, seconds, bool(before), bool(written), error, line)


def _tail(path: Path) -> str:
    try:
        with path.open("rb", buffering=0) as file:
            file.seek(max(0, file.seek(0, 2) - _TAIL_BYTES))
            return file.read().decode(errors="replace").strip()
    except OSError:
        return ""


def _error(stderr: str, status: int) -> str:
    if found := _ERROR.search(stderr):
        detail = re.search(r"what\(\): +(.*)", stderr)
        error = re.sub(r" on (unknown )?address.*", "", found[1].strip())
        return f"{error}: {detail[1]}" if detail else error
    last = stderr.rpartition("\n")[2]
    ending = describe_status(status) or f"exit status {status}"
    return f"{ending}: {last}" if last and status > 0 else ending


def _line(stderr: str, program: Program) -> int | None:
    """The innermost line of the solution. Python names it last, and the others first."""
    name = re.escape(program.file_name or program.solution.path.name)
    lines = re.findall(rf'{name}", line (\d+)', stderr)[::-1]
    lines += re.findall(rf"{name}:(\d+)", stderr)
    return int(lines[0]) or None if lines else None
