"""A game's replay with a program beside it."""

from rich.cells import cell_len

from gridviz.core.frames import Frame
from gridviz.core.grid import CellNamer
from gridviz.core.language import printable, say
from gridviz.core.source import display_name
from gridviz.diagnose.boards import Boards, beside
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.values import ValueRow, value_rows
from gridviz.player.debug import words
from gridviz.player.debug.pair import PairReplay, Pane
from gridviz.player.replay import Replay
from gridviz.render.lines import shorten


class DebugReplay(PairReplay[Diagnosis], Replay):
    mode = "debug"

    def __init__(self, diagnosis: Diagnosis) -> None:
        PairReplay.__init__(self, diagnosis)
        problem = self.trial.problem
        name = display_name(problem.path) if problem.path else say("the smallest failing case")
        if problem.path and problem.number:
            name = say("{name}, case {number}", name=name, number=problem.number)
        Replay.__init__(self, diagnosis.result.job.game, problem.case, name)

    def boards(self, step: int, name: CellNamer) -> Boards:
        assert self.diagnosis.comparison
        return beside(self.diagnosis.comparison, step, self.scene(step, name), name)

    def panes(self, step: int, name: CellNamer) -> list[Pane]:
        if self.diagnosis.comparison is None:
            return []
        rules, program, filled_in = self.boards(step, name)
        return [Pane(rules), Pane(program, filled_in)]

    def labels(self, step: int, width: int) -> tuple[str, str]:
        comparison = self.diagnosis.comparison
        assert comparison

        def label(name: str) -> str:
            text = name if self.diagnosis.traced else say("A model of {name}", name=name)
            seen = comparison.seen_on(step)
            return say("{label} at step {step}", label=text, step=seen) if seen < step else text

        name = printable(self.diagnosis.result.solution.path.name)
        return say("The rules"), label(shorten(name, width - cell_len(label(""))))

    def _departure(self, name: CellNamer) -> str:
        return words.departure(self.diagnosis, name)

    def outcome(self) -> str:
        return words.outcome(self.diagnosis)

    def value_rows(self, step: int, name: CellNamer) -> list[ValueRow]:
        comparison = self.diagnosis.comparison
        return list(value_rows(comparison, step, name)) if comparison else []

    def _is_notable(self, frame: Frame) -> bool:
        return super()._is_notable(frame) or frame.step == self.departure_step
