"""A game's replay with a program beside it."""

from rich.cells import cell_len

from gridviz.core.frames import Frame
from gridviz.core.grid import CellNamer
from gridviz.core.language import printable, say
from gridviz.core.source import display_name
from gridviz.games.base.simulation import Game
from gridviz.pipeline.investigation import Investigation
from gridviz.player.debug import words
from gridviz.player.debug.pair import PairReplay, Pane
from gridviz.player.replay import Replay
from gridviz.render.lines import shorten
from gridviz.view.sides.game_boards import Boards, beside
from gridviz.view.sides.values import ValueRow, value_rows


class DebugReplay(PairReplay, Replay):
    mode = "debug"

    def __init__(self, investigation: Investigation) -> None:
        PairReplay.__init__(self, investigation)
        case = self.trial.case
        name = display_name(case.path) if case.path else say("the smallest failing case")
        if case.path and case.number:
            name = say("{name}, case {number}", name=name, number=case.number)
        game = self.report.problem.reference
        assert isinstance(game, Game)
        Replay.__init__(self, game, case.parsed, name)

    def boards(self, step: int, name: CellNamer) -> Boards:
        assert self.report.comparison
        return beside(self.report.comparison, step, self.scene(step, name), name)

    def panes(self, step: int, name: CellNamer) -> list[Pane]:
        if self.report.comparison is None:
            return []
        rules, program, filled_in = self.boards(step, name)
        return [Pane(rules), Pane(program, filled_in)]

    def labels(self, step: int, width: int) -> tuple[str, str]:
        comparison = self.report.comparison
        assert comparison

        def label(name: str) -> str:
            text = name if self.report.traced else say("A model of {name}", name=name)
            seen = comparison.seen_on(step)
            return say("{label} at step {step}", label=text, step=seen) if seen < step else text

        name = printable(self.report.result.solution.path.name)
        return say("The rules"), label(shorten(name, width - cell_len(label(""))))

    def _departure(self, name: CellNamer) -> str:
        return words.divergence(self.report, name)

    def outcome(self) -> str:
        return words.outcome(self.report)

    def value_rows(self, step: int, name: CellNamer) -> list[ValueRow]:
        comparison = self.report.comparison
        return list(value_rows(comparison, step, name)) if comparison else []

    def _is_notable(self, frame: Frame) -> bool:
        return super()._is_notable(frame) or frame.step == self.divergence_step
