"""A program beside what it is held to: the rules in `debug`, another program in `compare`."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gridviz.core.grid import Cell, CellNamer
from gridviz.core.language import printable, say
from gridviz.core.scene import Row, Scene
from gridviz.pipeline.investigation import Investigation
from gridviz.pipeline.report import Report, Stage
from gridviz.player.playable import Playable
from gridviz.processes.outputs import lines_in
from gridviz.view.sides.values import ValueRow


class Pane(NamedTuple):
    """One side's board on one step."""

    scene: Scene
    filled_in: Mapping[Cell, bool] | None = None
    legend: Row = ()


class PairReplay(Playable):
    """Its diagnosis may be replaced by a surer one while it is being watched."""

    warning = ""
    """About the input. It is shown however little room there is."""
    has_narration = True
    """Whether a step's sentence deserves more than a line."""
    wanted_scale = 2
    """The height of a tile, which the source gives way to."""

    def __init__(self, investigation: Investigation) -> None:
        self.investigation = investigation
        report = self.report
        assert report.trial
        self.trial = report.trial
        self.source = report.result.solution.source.split("\n")
        self.input = [printable(line) for line in lines_in(self.trial.case.text)]

    @property
    def report(self) -> Report:
        return self.investigation.report

    @property
    def is_busy(self) -> bool:
        return self.report.stage < Stage.SETTLED

    @property
    def divergence_step(self) -> int | None:
        divergence = self.report.divergence
        return divergence.step if divergence else None

    @abstractmethod
    def panes(self, step: int, name: CellNamer) -> list[Pane]:
        """The program's comes last. There may be fewer than two."""

    @abstractmethod
    def labels(self, step: int, width: int) -> Sequence[str]:
        """One for each pane. To fit `width`, a file's name gives way."""

    @abstractmethod
    def _departure(self, name: CellNamer) -> str: ...

    @abstractmethod
    def outcome(self) -> str:
        """Both answers."""

    def divergence(self, name: CellNamer) -> str:
        """What happens where the two part; or, if there is no such step, why not."""
        bad = self.report.blame and self.report.blame.out_of_bounds
        return bad.sentence if bad else self._departure(name)

    def before_departure(self) -> str:
        return say("The same so far. They part on step {step}.", step=self.divergence_step)

    def verdict(self, step: int, name: CellNamer) -> list[str]:
        """The sentences on how the two stand at this step."""
        if self.divergence_step in (None, step):
            return [self.divergence(name), self.outcome()]
        if step < self.opening_step:
            return [self.before_departure()]
        return [say("They parted on step {step}.", step=self.divergence_step)]

    def value_rows(self, step: int, name: CellNamer) -> list[ValueRow]:
        """Values that the boards do not show."""
        return []

    def counterpart(self) -> str:
        """The other side's line of source at the departure, if it has one."""
        return ""

    @property
    def is_worth_playing(self) -> bool:
        return True

    @property
    def opening_step(self) -> int:
        return self.divergence_step or 0

    @property
    def reported_step(self) -> int:
        """The one that stands for the whole run, in plain text."""
        return self.timeline.last() if self.divergence_step is None else self.divergence_step

    @property
    def line(self) -> int | None:
        """Where the fault shows: by the program's run, or else by the compiler's checks."""
        flagged = (fault.line for fault in self.report.result.faults if fault.line)
        return self.report.line or next(flagged, None)

    def outputs(self) -> list[tuple[str, list[str]]]:
        """The expected one and the program's, each with its title."""
        answers = self.trial.case.expected.answer, self.trial.outcome.answer
        texts = ("" if answer is None else str(answer) for answer in answers)
        return [
            (title, list(map(printable, lines_in(text))))
            for title, text in zip(self._output_titles(), texts, strict=True)
        ]

    def _output_titles(self) -> tuple[str, str]:
        return say("Expected output"), say("Your output")
