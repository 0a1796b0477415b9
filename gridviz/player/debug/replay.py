"""A game's replay with a program beside it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.cells import cell_len

from gridviz.core.game import Frame
from gridviz.core.grid import CellNamer, one_based
from gridviz.core.language import printable, say
from gridviz.core.source import display_name
from gridviz.diagnose.boards import Boards, beside
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.player.replay import Replay
from gridviz.render.lines import shorten


class DebugReplay(Replay):
    """Its diagnosis may be replaced by a surer one while it is being watched."""

    mode = "debug"

    def __init__(self, diagnosis: Diagnosis) -> None:
        assert diagnosis.trial
        self.diagnosis = diagnosis
        self.source = diagnosis.result.solution.source.split("\n")
        problem = diagnosis.trial.problem
        name = display_name(problem.path) if problem.path else say("the smallest failing case")
        if problem.path and problem.number:
            name = say("{name}, case {number}", name=name, number=problem.number)
        super().__init__(diagnosis.result.job.game, problem.case, name)
        self.input = problem.text

    @property
    def departure_step(self) -> int | None:
        departure = self.diagnosis.departure
        return departure.step if departure else None

    @property
    def opening_step(self) -> int:
        return self.departure_step or 0

    @property
    def line(self) -> int | None:
        """Where the fault shows: by the program's run, or else by the compiler's checks."""
        flagged = (fault.line for fault in self.diagnosis.result.faults if fault.line)
        return self.diagnosis.line or next(flagged, None)

    def boards(self, step: int, name: CellNamer) -> Boards:
        assert self.diagnosis.comparison
        return beside(self.diagnosis.comparison, step, self.scene(step, name), name)

    def fills_in(self, step: int) -> bool:
        """Whether the program's board needs the rules' help."""
        return self.diagnosis.traced and bool(self.boards(step, one_based).filled_in)

    def labels(self, step: int, width: int) -> tuple[str, str]:
        """Of the two boards. To fit `width`, the file's name gives way."""
        comparison = self.diagnosis.comparison
        assert comparison

        def label(name: str) -> str:
            text = name if self.diagnosis.traced else say("A model of {name}", name=name)
            seen = comparison.seen_on(step)
            return say("{label} at step {step}", label=text, step=seen) if seen < step else text

        name = printable(self.diagnosis.result.solution.path.name)
        return say("The rules"), label(shorten(name, width - cell_len(label(""))))

    @contextmanager
    def improving(self, work: Callable[[Diagnosis, threading.Event], Diagnosis]) -> Iterator[None]:
        """Does the work behind the player. It is told to stop if the reader leaves first."""
        stop = threading.Event()

        def improve() -> None:
            try:
                self.diagnosis = work(self.diagnosis, stop)
            finally:
                self.is_busy = False

        self.is_busy = True
        thread = threading.Thread(target=improve)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _is_notable(self, frame: Frame) -> bool:
        return super()._is_notable(frame) or frame.step == self.departure_step
