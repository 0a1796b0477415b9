"""The view of one case, as a game's rules play it."""

from collections.abc import Iterator, Sequence
from typing import Any

from gridviz.core.frames import Frame, brief
from gridviz.core.grid import CellNamer, one_based
from gridviz.core.language import say
from gridviz.core.scene import Scene, Span
from gridviz.core.timeline import is_notable
from gridviz.games.base.simulation import Game, Simulation
from gridviz.games.base.situations import Tag, breakpoint_names, hits
from gridviz.games.base.timeline import CheckpointTimeline
from gridviz.view.breakpoints import describe, is_cell, parse_breakpoints
from gridviz.view.view import (
    BoardPane,
    Caption,
    Looking,
    Panes,
    View,
)


class RulesView(View):
    """The timeline's marks are the breakpoints' hits or, with no breakpoints, notable events."""

    shows_game = True

    def __init__(
        self,
        game: Game,
        case: Any,
        name: str,
        breaks: Sequence[str] = (),
        also_marked: int | None = None,
    ) -> None:
        self.title = game.name
        self.game = game
        self.case = case
        self.name = name
        start = game.rules(case)
        self.stride = start.stride()
        self.breakpoints: frozenset[Tag] = frozenset()
        if breaks:
            self.breakpoints = parse_breakpoints(
                breaks, breakpoint_names(start), start.scene(one_based)
            )
        self._cells = [tag for tag in self.breakpoints if is_cell(tag)]
        self._also_marked = also_marked
        self._seen: dict[Tag, object] = {}
        self._hits: dict[int, list[str]] = {}
        self.timeline = CheckpointTimeline(start, self._is_hit if breaks else self._is_notable)

    def panes(self, step: int, looking: Looking = Looking()) -> Panes:
        scene = self.scene(step, looking.name)
        return Panes(scene.status, [BoardPane(scene)], scene.panel)

    def caption(self, step: int, name: CellNamer = one_based) -> Caption:
        frame, result = self.timeline[step], None
        if frame.answer is not None:
            result = Span(say(" Answer: {answer} ", answer=brief(frame.answer)), "good")
        return Caption(self.game.narrate(frame, name), result, self._hits.get(frame.step, ()))

    def log(self, step: int, name: CellNamer) -> Iterator[tuple[int, str]]:
        for earlier in range(step - 1, 0, -1):
            yield earlier, self.game.rules.of(self.timeline[earlier]).summarize(name)

    def scene(self, step: int, name: CellNamer = one_based) -> Scene:
        return self.game.scene(self.timeline[step], name)

    def verdict(self, step: int) -> str:
        """The answer and why, from the last step or from one that settles the answer."""
        frame = self.timeline[step]
        answer = self.game.solve(self.case) if frame.answer is None else frame.answer
        return say(
            "Answer: {answer}. {reason}", answer=brief(answer), reason=self.caption(step).sentence
        )

    def _is_notable(self, frame: Frame) -> bool:
        return is_notable(frame) or frame.step == self._also_marked

    def _is_hit(self, game: Simulation[Any]) -> bool:
        """Is shown the game after each step in turn, and keeps what that step hit."""
        before, self._seen = self._seen, {cell: game.at(cell) for cell in self._cells}
        changed = [cell for cell in before if before[cell] != self._seen[cell]]
        if found := {*changed, *hits(game, self.breakpoints)}:
            self._hits[game.step] = sorted(map(describe, found))
        return bool(found)
