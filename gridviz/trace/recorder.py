"""Runs a program under its recorder."""

import json
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from gridviz.languages.c.build import Native
from gridviz.languages.compiled.recorder.compiling import BuildFolder
from gridviz.languages.compiled.recorder.parsing import is_installed
from gridviz.languages.java.build import Java
from gridviz.languages.plan import RecordingPlan
from gridviz.processes.launch import Spawner, launcher
from gridviz.processes.long_run import RECORDING, Process, ProcessResult
from gridviz.processes.program import HOSTS, CompileError, Program
from gridviz.processes.stopping import Cancelled, stop_test
from gridviz.trace.recording import Ending, Recording

if TYPE_CHECKING:
    from gridviz.languages.compiled.recorder.builds import InstrumentedCopy

_PYTHON_RECORDER = HOSTS.parent / "python" / "recorder" / "start.py"
_GRACE_SECONDS = 2
"""For a recorder that is out of time to write its last moment."""
_MEASURED_TICKS = 3_000_000
"""How far a program is run to see how much of its arrays it uses."""

_builds: "dict[tuple[Path, tuple[str, ...], str], InstrumentedCopy | str]" = {}
"""A compiled copy, or why there is none, for each program that is recorded in a folder."""
_building = threading.Lock()


class Recorder:
    """Records case after case. A context manager.

    One that is `warm` rewrites a Python program only once, where the system can fork. All its plans
    must then be fine, and agree on `is_probed`.
    """

    def __init__(self, program: Program, scratch: Path, warm: bool = True) -> None:
        folder = Path(tempfile.mkdtemp(dir=scratch))
        self._is_stopped = stop_test(scratch)
        self._build = _build(program, scratch) if isinstance(program, Native | Java) else None
        if self._build is None:
            self._starter = launcher(_under_python_recorder(program, warm), folder)
        else:
            copy = program if isinstance(self._build, str) else self._build.program
            self._starter = Spawner(copy, folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._starter.close()

    def record(self, text: str, plan: RecordingPlan) -> tuple[Recording | None, ProcessResult]:
        """There is no recording if the program could not be rewritten. Raises `Cancelled`."""
        folder, build = self._starter.folder, self._build
        if isinstance(build, str):
            return None, ProcessResult("", build, False)
        if build and build.has_oversized_arrays:
            # A first run, which records nothing, finds how much of them is used.
            (folder / "uses").unlink(missing_ok=True)
            self._run(text, replace(plan, moments=0, ticks=_MEASURED_TICKS, is_fine=True))
        process, exit = self._run(text, plan)
        try:
            with (folder / RECORDING).open("rb") as file:
                recording = Recording(file, build.planner.facts if build else None)
        except (FileNotFoundError, StopIteration):
            return None, exit
        (folder / RECORDING).unlink()
        if process.fell_silent and recording.ending.how == "killed":
            recording.ending = Ending("time")
        return recording, exit

    def _run(self, text: str, plan: RecordingPlan) -> tuple[Process, ProcessResult]:
        assert not isinstance(self._build, str)
        if self._is_stopped and self._is_stopped():
            raise Cancelled
        written = self._build.planner.text(plan) if self._build else json.dumps(asdict(plan))
        (self._starter.folder / "plan").write_text(written, encoding="utf-8")
        (self._starter.folder / RECORDING).unlink(missing_ok=True)
        process = Process(self._starter, text, plan.stall + _GRACE_SECONDS)
        return process, process.wait(plan.seconds + _GRACE_SECONDS, self._is_stopped)


def _under_python_recorder(program: Program, warm: bool) -> Program:
    python, *files = program.python
    once, serve = (
        (python, str(_PYTHON_RECORDER), str(HOSTS), mode, *files) for mode in ("once", "serve")
    )
    return replace(program, command=once, server=serve if warm and program.server else ())


@contextmanager
def getting_ready(program: Program, scratch: Path) -> Iterator[None]:
    """Compiles the copy that records, if it takes one, while something else is done."""
    with ThreadPoolExecutor(1) as pool:
        if isinstance(program, Native | Java) and can_record(program):
            pool.submit(_build, program, scratch)
        yield


def _build(program: Native | Java, scratch: Path) -> "InstrumentedCopy | str":
    from gridviz.languages.compiled.recorder.builds import build  # It needs the extra.

    key = scratch, program.command, program.solution.source
    with _building:
        for gone in [each for each in _builds if not each[0].exists()]:
            del _builds[gone]
        if key not in _builds:
            folder = BuildFolder(Path(tempfile.mkdtemp(dir=scratch)), stop_test(scratch))
            try:
                _builds[key] = build(program, folder)
            except (CompileError, RecursionError) as error:
                _builds[key] = str(error)
        return _builds[key]


def can_record(program: Program) -> bool:
    return bool(program.python) or (needs_parser(program) and is_installed())


def needs_parser(program: Program) -> bool:
    """Whether it is in a language that is recorded with the extra."""
    return isinstance(program, Java) or (isinstance(program, Native) and not program.compiler.is_cl)


def record(
    program: Program, text: str, plan: RecordingPlan, scratch: Path
) -> tuple[Recording | None, ProcessResult]:
    with Recorder(program, scratch, warm=False) as recorder:
        return recorder.record(text, plan)
