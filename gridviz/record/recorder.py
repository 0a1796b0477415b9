"""Runs a program under its recorder."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from gridviz.judge.launch import launcher
from gridviz.judge.program import HOSTS, Program
from gridviz.record.process import RECORDING, Exit, Process
from gridviz.record.recording import Ending, Recording

_PYTHON_RECORDER = Path(__file__).parent / "python" / "gridviz_recorder.py"
_GRACE_SECONDS = 2
"""For a recorder that is out of time to write its last moment."""


@dataclass(frozen=True)
class Plan:
    """What to record, and when to stop."""

    seconds: float
    stall: float
    """The seconds that may pass between two moments."""
    moments: int
    items: int
    """How many values may be written in all."""
    is_fine: bool = False
    """Whether there is a moment at every site, and not only at `steps` and `starts`."""
    steps: Sequence[int] = ()
    starts: Sequence[int] = ()
    after: int = 0
    """How many times to pass one of `steps` before recording."""
    ticks: int = 0
    """When the recording is full, go on counting sites until so many have been passed."""
    is_probed: bool = False
    """Whether a fine recording also has `Events`: each statement, test and value read."""
    gap: tuple[int, int] | None = None
    """Between these two counts of `steps` passed, a fine recording has a moment only at those."""


class Recorder:
    """Records case after case. A context manager.

    One that is `warm` rewrites the program only once, where the system can fork. All its plans
    must then be fine, and agree on `is_probed`.
    """

    def __init__(self, program: Program, scratch: Path, warm: bool = True) -> None:
        python, *files = program.python
        once, serve = (
            (python, str(_PYTHON_RECORDER), str(HOSTS), mode, *files) for mode in ("once", "serve")
        )
        recorded = replace(program, command=once, server=serve if warm and program.server else ())
        self._starter = launcher(recorded, Path(tempfile.mkdtemp(dir=scratch)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._starter.close()

    def record(self, text: str, plan: Plan) -> tuple[Recording | None, Exit]:
        """There is no recording if the program could not be rewritten."""
        folder = self._starter.folder
        (folder / "plan.json").write_text(json.dumps(asdict(plan)), encoding="utf-8")
        process = Process(self._starter, text, plan.stall + _GRACE_SECONDS)
        exit = process.wait(plan.seconds + _GRACE_SECONDS)
        try:
            with (folder / RECORDING).open("rb") as file:
                recording = Recording(file)
        except (FileNotFoundError, StopIteration):
            return None, exit
        (folder / RECORDING).unlink()
        if process.fell_silent and recording.ending.how == "killed":
            recording.ending = Ending("time")
        return recording, exit


def can_record(program: Program) -> bool:
    return bool(program.python)


def record(program: Program, text: str, plan: Plan, scratch: Path) -> tuple[Recording | None, Exit]:
    with Recorder(program, scratch, warm=False) as recorder:
        return recorder.record(text, plan)
