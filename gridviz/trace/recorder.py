"""Runs a program under its recorder."""

import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from gridviz.languages import language_of
from gridviz.languages.build_folder import BuildFolder
from gridviz.languages.language import RecordingCopy
from gridviz.languages.plan import RecordingPlan
from gridviz.processes.launch import Spawner, launcher
from gridviz.processes.long_run import RECORDING, Process, ProcessResult
from gridviz.processes.program import CompileError, Program
from gridviz.processes.stopping import Cancelled, stop_test
from gridviz.trace.recording import Ending, Recording

_GRACE_SECONDS = 2
"""For a recorder that is out of time to write its last moment."""
_MEASURED_TICKS = 3_000_000
"""How far a program is run to see how much of its arrays it uses."""

_builds: dict[tuple[Path, tuple[str, ...], str], RecordingCopy | str] = {}
"""The copy that records, or why there is none, for each program that is recorded in a folder."""
_building = threading.Lock()


class Recorder:
    """Records case after case. A context manager.

    One that is `warm` forks each run from one process, where the language and the system allow
    it. All its plans must then be fine, and agree on `is_probed`.
    """

    def __init__(self, program: Program, scratch: Path, warm: bool = True) -> None:
        folder = Path(tempfile.mkdtemp(dir=scratch))
        self._is_stopped = stop_test(scratch)
        self._build = _build(program, scratch)
        copy = program if isinstance(self._build, str) else self._build.program
        self._starter = launcher(copy, folder) if warm else Spawner(copy, folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._starter.close()

    def record(self, text: str, plan: RecordingPlan) -> tuple[Recording | None, ProcessResult]:
        """A run's recording, or None if none was left, and its result. Raises `Cancelled`."""
        folder, build = self._starter.folder, self._build
        if isinstance(build, str):
            return None, ProcessResult("", build, False)
        if build.has_oversized_arrays:
            # A first run, which records nothing, finds how much of them is used.
            (folder / "uses").unlink(missing_ok=True)
            self._run(text, replace(plan, moments=0, ticks=_MEASURED_TICKS, is_fine=True))
        process, exit = self._run(text, plan)
        try:
            with (folder / RECORDING).open("rb") as file:
                recording = Recording(file, build.facts)
        except (FileNotFoundError, StopIteration):
            return None, exit
        (folder / RECORDING).unlink()
        recording.is_fine = plan.is_fine
        if process.fell_silent and recording.ending.how == "killed":
            recording.ending = Ending("time")
        return recording, exit

    def _run(self, text: str, plan: RecordingPlan) -> tuple[Process, ProcessResult]:
        assert not isinstance(self._build, str)
        if self._is_stopped and self._is_stopped():
            raise Cancelled
        written = self._build.plan_text(plan)
        (self._starter.folder / "plan").write_text(written, encoding="utf-8")
        (self._starter.folder / RECORDING).unlink(missing_ok=True)
        process = Process(self._starter, text, plan.stall + _GRACE_SECONDS)
        return process, process.wait(plan.seconds + _GRACE_SECONDS, self._is_stopped)


@contextmanager
def getting_ready(program: Program, scratch: Path) -> Iterator[None]:
    """Compiles the copy that records, if it takes one, while something else is done."""
    with ThreadPoolExecutor(1) as pool:
        if can_record(program):
            pool.submit(_build, program, scratch)
        yield


def _build(program: Program, scratch: Path) -> RecordingCopy | str:
    key = scratch, program.command, program.solution.source
    with _building:
        for gone in [each for each in _builds if not each[0].exists()]:
            del _builds[gone]
        if key not in _builds:
            folder = BuildFolder(Path(tempfile.mkdtemp(dir=scratch)), stop_test(scratch))
            try:
                _builds[key] = language_of(program).recording_copy(program, folder)
            except (CompileError, RecursionError) as error:
                _builds[key] = str(error)
        return _builds[key]


def can_record(program: Program) -> bool:
    return language_of(program).can_record(program)


def record(
    program: Program, text: str, plan: RecordingPlan, scratch: Path
) -> tuple[Recording | None, ProcessResult]:
    with Recorder(program, scratch, warm=False) as recorder:
        return recorder.record(text, plan)
