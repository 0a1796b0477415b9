"""Two programs on one input, ready to be played."""

from dataclasses import replace
from pathlib import Path

from rich.cells import cell_len

from gridviz.align.pairing import SideValue
from gridviz.core.grid import CellNamer, one_based
from gridviz.core.language import printable, say
from gridviz.core.scene import Scene
from gridviz.core.source import display_name
from gridviz.pipeline.investigation import Investigation
from gridviz.player.debug.pair import PairReplay, Pane
from gridviz.player.program.replay import NO_BOARD, numbered
from gridviz.render.lines import shorten
from gridviz.view.program.words import sentence
from gridviz.view.sides import program_boards as boards
from gridviz.view.sides import program_words as words
from gridviz.view.sides.program_boards import Shown

_SHORTEST_NAME = 12


class CompareReplay(PairReplay):
    """The steps are yours. Where nothing corresponds, each program takes one at a time."""

    title, mode = "compare", "compare"
    has_narration, wanted_scale = False, 1

    def __init__(self, investigation: Investigation) -> None:
        super().__init__(investigation)
        report = self.report
        self.files = words.files(report)
        if path := self.trial.case.path:
            self.name = display_name(Path(path).name)
        elif words.friend_of(report).has_generator:
            self.name = say("an input from your generator")
        else:
            self.name, self.warning = say("a varied input"), words.varied()
        pairing = report.pairing
        pacers = [pairing.yours] if pairing.corresponds else [pairing.yours, pairing.theirs]
        last = max([self.opening_step, *(side.show.level.last for side in pacers if side)])
        self.timeline = numbered(last, {self.opening_step})

    @property
    def line(self) -> int | None:
        divergence = self.report.pairing.divergence
        return super().line or (divergence.yours.line if divergence else None)

    @property
    def is_worth_playing(self) -> bool:
        return bool(self._shown(0) or self.report.blame)

    @property
    def pictured_text(self) -> list[str]:
        return self.input

    def scene(self, step: int, name: CellNamer = one_based) -> Scene:
        scene = [NO_BOARD, *(pane.scene for pane in self.panes(step, name))][-1]
        return replace(scene, status=say("step {step}", step=step))

    def scenes(self, step: int) -> list[Scene]:
        return [pane.scene for pane in self.panes(step, one_based)] or [NO_BOARD]

    def panes(self, step: int, name: CellNamer) -> list[Pane]:
        return boards.panes(self._shown(step), self.report.pairing.corresponds)

    def labels(self, step: int, width: int) -> list[str]:
        def label(each: Shown) -> str:
            """The file's name gives way, and then the step."""
            text = variable = f": {printable(each.sheet.title)}"
            if each.step != step:
                text = say("{label} at step {step}", label=variable, step=each.step)
            if cell_len(text) + min(cell_len(each.file), _SHORTEST_NAME) > width:
                text = variable
            return shorten(each.file, max(_SHORTEST_NAME, width - cell_len(text))) + text

        return list(map(label, self._shown(step)))

    def sentence(self, step: int, name: CellNamer = one_based) -> str:
        pairing = self.report.pairing
        side, file = pairing.yours, self.files.yours
        if side is None or (step > side.show.level.last and not pairing.corresponds):
            side, file = pairing.theirs, self.files.theirs
        if side is None or side.sheet is None:
            return ""
        return f"{file}: {sentence(side.show, min(step, side.show.level.last))}"

    def summary(self, step: int, name: CellNamer) -> str:
        return self.sentence(step)

    def result(self, step: int) -> None:
        return None

    def hits(self, step: int) -> list[str]:
        return []

    def _departure(self, name: CellNamer) -> str:
        return words.divergence(self.report)

    def before_departure(self) -> str:
        """They need not look the same until then: each may work in its own order."""
        return say("They part on step {step}.", step=self.divergence_step)

    def outcome(self) -> str:
        return words.outcome(self.report)

    def counterpart(self) -> str:
        divergence = self.report.pairing.divergence
        if not (divergence and (line := divergence.theirs.line)):
            return ""
        source = printable(
            words.friend_of(self.report).reference.program.solution.line(line).strip()
        )
        return f"{self.files.theirs}:{line}  {source}"

    def _output_titles(self) -> tuple[str, str]:
        return say("Output of {name}", name=self.files.theirs), say("Your output")

    def _shown(self, step: int) -> list[Shown]:
        pairing, divergence = self.report.pairing, self.report.pairing.divergence
        places = (
            (divergence.theirs, divergence.yours) if divergence and step == divergence.step else ()
        )
        places = places or (SideValue(pairing.their_step(step)), SideValue(step))
        sides = pairing.theirs, pairing.yours
        parts = zip(self.files[::-1], sides, places, pairing.differing(step)[::-1], strict=True)
        return [
            Shown(file, side.show, side.sheet, min(at.step, side.show.level.last), cells, at.cell)
            for file, side, at, cells in parts
            if side and side.sheet
        ]
