"""Two programs on one input, ready to be played."""

from collections.abc import Set
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len

from gridviz.compare.contrast import Contrast, Place, Side
from gridviz.core.grid import Cell, CellNamer, one_based
from gridviz.core.language import printable, say
from gridviz.core.scene import Row, Scene, Span
from gridviz.core.source import display_name
from gridviz.player.compare import words
from gridviz.player.debug.pair import PairReplay, Pane
from gridviz.player.program.replay import NO_BOARD, numbered
from gridviz.render.lines import shorten
from gridviz.run import scenes
from gridviz.run.show import Sheet, Show
from gridviz.run.words import legend, sentence


class _Shown(NamedTuple):
    """One program's part in one of the player's steps."""

    file: str
    show: Show
    sheet: Sheet
    step: int
    differing: Set[Cell]
    place: Place | None
    """If this is where they part."""


class ContrastReplay(PairReplay[Contrast]):
    """The steps are yours. Where nothing corresponds, each program takes one at a time."""

    title, mode, has_narration = "compare", "compare", False

    def __init__(self, contrast: Contrast, has_generator: bool = False) -> None:
        super().__init__(contrast)
        self.files = words.files(contrast)
        if path := self.trial.problem.path:
            self.name = display_name(Path(path).name)
        elif has_generator:
            self.name = say("an input from your generator")
        else:
            self.name, self.warning = say("a varied input"), words.varied()
        pairing = contrast.pairing
        pacers = [pairing.yours] if pairing.corresponds else [pairing.yours, pairing.theirs]
        last = max([self.opening_step, *(side.show.level.last for side in pacers if side)])
        self.timeline = numbered(last, {self.opening_step})

    @property
    def departure_step(self) -> int | None:
        parting = self.diagnosis.parting
        return parting.yours.step if parting else None

    @property
    def line(self) -> int | None:
        parting = self.diagnosis.parting
        return super().line or (parting.yours.line if parting else None)

    @property
    def is_worth_playing(self) -> bool:
        return bool(self._shown(0) or self.diagnosis.cause)

    @property
    def pictured_text(self) -> list[str]:
        return self.input

    def scene(self, step: int, name: CellNamer = one_based) -> Scene:
        scene = [NO_BOARD, *(pane.scene for pane in self.panes(step, name))][-1]
        return replace(scene, status=say("step {step}", step=step))

    def scenes(self, step: int) -> list[Scene]:
        return [pane.scene for pane in self.panes(step, one_based)] or [NO_BOARD]

    def panes(self, step: int, name: CellNamer) -> list[Pane]:
        shown = self._shown(step)
        width = max((each.sheet.label_width for each in shown), default=0)
        return [
            Pane(replace(_scene(each), label_width=width), None, _legend(each)) for each in shown
        ]

    def labels(self, step: int, width: int) -> list[str]:
        def label(each: _Shown, file: str) -> str:
            text = f"{file}: {printable(each.sheet.title)}"
            if each.step == step:
                return text
            return say("{label} at step {step}", label=text, step=each.step)

        return [
            label(each, shorten(each.file, max(8, width - cell_len(label(each, "")))))
            for each in self._shown(step)
        ]

    def sentence(self, step: int, name: CellNamer = one_based) -> str:
        pairing = self.diagnosis.pairing
        side, file = pairing.yours, self.files.yours
        if side is None or (step > side.show.level.last and not pairing.corresponds):
            side, file = pairing.theirs, self.files.theirs
        if side is None:
            return ""
        return f"{file}: {sentence(side.show, min(step, side.show.level.last))}"

    def summary(self, step: int, name: CellNamer) -> str:
        return self.sentence(step)

    def result(self, step: int) -> None:
        return None

    def hits(self, step: int) -> list[str]:
        return []

    def departure(self, name: CellNamer) -> str:
        return words.departure(self.diagnosis)

    def outcome(self) -> str:
        return words.outcome(self.diagnosis)

    def counterpart(self) -> str:
        parting = self.diagnosis.parting
        if not (parting and (line := parting.theirs.line)):
            return ""
        source = printable(self.diagnosis.reference.line(line).strip())
        return f"{self.files.theirs}:{line}  {source}"

    def _output_titles(self) -> tuple[str, str]:
        return say("Output of {name}", name=self.files.theirs), say("Your output")

    def _shown(self, step: int) -> list[_Shown]:
        pairing, parting = self.diagnosis.pairing, self.diagnosis.parting
        parting = parting if step == self.departure_step else None
        yours, theirs = pairing.differing(step)
        their_step = parting.theirs.step if parting else pairing.their_step(step)

        def part(
            file: str, side: Side | None, step: int, differing: Set[Cell], place: Place | None
        ) -> list[_Shown]:
            if side is None or side.sheet is None:
                return []
            step = min(step, side.show.level.last)
            return [_Shown(file, side.show, side.sheet, step, differing, place)]

        return [
            *part(
                self.files.theirs, pairing.theirs, their_step, theirs, parting and parting.theirs
            ),
            *part(self.files.yours, pairing.yours, step, yours, parting and parting.yours),
        ]


def _scene(shown: _Shown) -> Scene:
    """Marked where it differs. A large board scrolls to there."""
    scene = scenes.scene(shown.show, shown.sheet, shown.step)
    top, left = scene.origin or (0, 0)

    def on_board(cells: Set[Cell]) -> frozenset[Cell]:
        moved = ((row - top + 1, column - left + 1) for row, column in cells)
        return frozenset((r, c) for r, c in moved if 0 < r <= scene.rows and 0 < c <= scene.columns)

    named = on_board({shown.place.cell} if shown.place and shown.place.cell else set())
    marked = on_board(shown.differing) | named
    focus = scene.focus if scene.focus in marked else min(marked, default=scene.focus)
    return replace(scene, marked=marked, focus=min(named, default=focus))


def _legend(shown: _Shown) -> Row:
    """Each mark with its variable's name."""
    return tuple(
        span
        for mark, name, *_ in legend(shown.show, shown.step)
        for span in (Span("  "), mark, name)
    )[1:]
