"""Tries many edits of a Python solution on a few cases, all in this one interpreter.

    gridviz_sieve.py JOB

JOB is JSON: the `path` and `source` of the solution, the lines at which its top-level statements
`start`, the `cases` and the `edits`. Each edit gets one byte on the standard output, after a dot
for each case that it outlasts. With no edits, the lines that ran in every failed case are printed
instead. Runs share their modules, so a pass here is only a reason to ask the judge.
"""

from __future__ import annotations

import _thread
import builtins
import io
import json
import os
import runpy
import signal
import sys
import threading
import time
from bisect import bisect_right
from contextlib import suppress
from types import CodeType, FrameType, ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridviz.languages import gridviz_stand_in
else:
    from gridviz_host import gridviz_stand_in

PASSED, FAILED, OVERRAN, BUSY = b"+", b"-", b"?", b"."

_TICK_SECONDS = 0.002
_TRACING_SECONDS = 0.04
_MOST_SECONDS = 0.4
_RECURSION_LIMIT = 1020
_MATCHING = runpy.run_path(os.path.join(os.path.dirname(__file__), "../../../core/matching.py"))


class Overrun(BaseException):
    pass


class Output(io.BytesIO):
    def close(self) -> None:
        """It is read after the solution has done with it."""


class Case:
    def __init__(
        self,
        file: str,
        answer: int | str,
        matching: list[Any],
        seconds: float,
        failed: bool,
        ends: bool,
    ) -> None:
        self.file, self.answer, self.seconds, self.failed = file, answer, seconds, failed
        self.matching = _MATCHING["Matching"](*matching)
        self.is_timed = not ends
        """Whether `seconds` includes the unedited program's time, if that ends."""
        self.spent, self.rejected = seconds / 4, 1 if failed else 0.1

    def price(self) -> float:
        """The seconds that it takes to reject an edit with this case."""
        return self.spent / self.rejected

    def accepts(self, output: str) -> bool:
        if isinstance(self.answer, str):
            return bool(
                self.matching.agree(" ".join(self.answer.split()), " ".join(output.split()))
            )
        return output.rstrip().rpartition("\n")[2].strip() == str(self.answer)


class Sieve:
    def __init__(self, path: str, source: str, starts: list[int], cases: list[Case]) -> None:
        self.path, self.starts, self.cases = path, starts, cases
        self.lines = source.split("\n")
        self.ends = [*starts[1:], len(self.lines) + 1]
        self.statements = [
            self.compile(["\n" * (start - 1) + self.lines[start - 1], *self.lines[start : end - 1]])
            for start, end in zip(starts, self.ends)
        ]
        self.deadlines: tuple[float, float] | None = None
        self.output = Output()
        self.real_open = io.open
        self.replies = os.dup(1)
        os.dup2(2, 1)

    def compile(self, lines: list[str]) -> CodeType:
        return compile("\n".join(lines), self.path, "exec", dont_inherit=True)

    def edited(self, line: int, text: str) -> list[CodeType]:
        """Compiling takes longer than a small case does, so only one statement is redone."""
        lines = [*self.lines[: line - 1], text, *self.lines[line:]]
        at = bisect_right(self.starts, line) - 1
        try:
            code = self.compile(lines[self.starts[at] - 1 : self.ends[at] - 1])
        except IndentationError:
            return [self.compile(lines)]
        return [*self.statements[:at], code, *self.statements[at + 1 :]]

    def judge(self, line: int, text: str, patience: float) -> bytes:
        try:
            codes = self.edited(line, text)
        except (SyntaxError, ValueError):
            return FAILED
        self.cases.sort(key=Case.price)
        cases = list(self.cases)
        for case in cases:
            self.time(case)
            started = time.perf_counter()
            verdict = self.run(codes, case, min(case.seconds * patience, _MOST_SECONDS))
            case.spent += time.perf_counter() - started
            case.rejected += verdict != PASSED
            if verdict == OVERRAN and len(cases) == len(self.cases):
                cases.append(case)  # It may only be slow, which another case can show.
            elif verdict != PASSED:
                return verdict
            elif case.failed:
                patience *= 3  # It has mended something, so it is worth waiting for.
            os.write(self.replies, BUSY)
        return PASSED

    def time(self, case: Case) -> None:
        """The judge's times include starting and waiting for a core, which dwarf a small case."""
        if not case.is_timed:
            wall, cpu = time.perf_counter(), time.process_time()
            self.run(self.statements, case, _MOST_SECONDS)
            case.seconds += 2 * (time.process_time() - cpu or time.perf_counter() - wall)
            case.is_timed = True

    def run(self, codes: list[CodeType], case: Case, seconds: float) -> bytes:
        module = sys.modules["__main__"] = ModuleType("__main__")
        names = vars(module)
        names.update(__file__=self.path, __builtins__=builtins)
        self.connect(case)
        try:
            try:
                self.deadlines = time.perf_counter() + seconds, time.process_time() + seconds
                for code in codes:
                    exec(code, names)
            finally:
                self.deadlines = None
        except Overrun:
            return OVERRAN
        except SystemExit as exit:
            if exit.code:
                return FAILED
        except BaseException:
            return FAILED
        finally:
            sys.setrecursionlimit(_RECURSION_LIMIT)
            with suppress(Exception):
                sys.stdout.flush()
            names.clear()
        return PASSED if case.accepts(self.output.getvalue().decode(errors="replace")) else FAILED

    def connect(self, case: Case) -> None:
        opened = os.open(case.file, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        if opened:  # It is 0 already if a run has closed that.
            os.dup2(opened, 0)
            os.close(opened)
        self.output = Output()
        sys.stdin, sys.stdout = self.open(0), self.open(1, "w")

    def open(self, file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        """Whatever is read is the case, and whatever is written is the output."""
        if "r" in mode:
            return self.real_open(0, "rb" if "b" in mode else "r", closefd=False)
        stream = Output() if file in (2, os.devnull, "/dev/stderr") else self.output
        return stream if "b" in mode else io.TextIOWrapper(stream, "utf-8", write_through=True)

    def interrupt(self, *_: object) -> None:
        """The wall clock runs on while others have the core, and Windows' CPU clock is coarse."""
        due = self.deadlines
        if due and time.perf_counter() > due[0] and time.process_time() > due[1]:
            raise Overrun

    def lines_run(self, case: Case) -> set[int]:
        lines = set()

        def trace(frame: FrameType, *_: object) -> Any:
            if frame.f_code.co_filename != self.path:
                return None
            lines.add(frame.f_lineno)
            return trace

        sys.settrace(trace)
        verdict = self.run(self.statements, case, _TRACING_SECONDS)
        sys.settrace(None)
        return lines if verdict == FAILED else set(range(len(self.lines) + 1))


def _tick() -> None:
    """Windows has no timer signal."""
    while True:
        time.sleep(_TICK_SECONDS)
        _thread.interrupt_main()


def main(file: str) -> None:
    with open(file, encoding="utf-8") as stream:
        job = json.load(stream)
    stand_in = gridviz_stand_in.for_python(os.path.dirname(file), job["path"], job["source"])
    path, source = stand_in.path, stand_in.respelled(job["source"])
    sieve = Sieve(path, source, job["starts"], [Case(*c) for c in job["cases"]])
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    sys.modules["_gridviz_main"] = sys.modules["__main__"]
    builtins.open = io.open = sieve.open
    # A thread that is started for its deep stack could not be interrupted.
    threading.Thread.start = lambda self: self.run()  # type: ignore[method-assign]
    threading.Thread.join = lambda self, timeout=None: None  # type: ignore[method-assign]
    for start, statement in zip(sieve.starts, sieve.statements):
        if sieve.lines[start - 1].startswith(("import ", "from ")):  # Off the first edit's clock.
            with suppress(Exception):
                exec(statement, {})
    signal.signal(signal.SIGINT, sieve.interrupt)
    sys.setswitchinterval(_TICK_SECONDS / 2)
    _thread.start_new_thread(_tick, ())
    for line, text, patience in job["edits"]:
        os.write(sieve.replies, sieve.judge(line, stand_in.respelled(text), patience))
    if not job["edits"]:
        lines = set.intersection(*(sieve.lines_run(case) for case in sieve.cases if case.failed))
        os.write(sieve.replies, json.dumps(list(lines)).encode())
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
