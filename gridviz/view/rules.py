"""The view of one case, as a game's rules play it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gridviz.core.frames import Frame, brief
from gridviz.core.grid import CellNamer, one_based
from gridviz.core.language import say
from gridviz.core.scene import Scene, Span
from gridviz.core.timeline import is_notable
from gridviz.games.base.simulation import Game, Tag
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
            self.breakpoints = parse_breakpoints(breaks, start.tag_names(), start.scene(one_based))
        self._cells = [tag for tag in self.breakpoints if is_cell(tag)]
        self._also_marked = also_marked
        self._seen: dict[Tag, object] = {}
        self.timeline = CheckpointTimeline(start, self._is_hit if breaks else self._is_notable)

    def panes(self, step: int, looking: Looking = Looking()) -> Panes:
        scene = self.scene(step, looking.name)
        return Panes(scene.status, [BoardPane(scene)], scene.panel)

    def caption(self, step: int, name: CellNamer = one_based) -> Caption:
        frame, result = self.timeline[step], None
        if frame.answer is not None:
            result = Span(say(" Answer: {answer} ", answer=brief(frame.answer)), "good")
        return Caption(self.game.narrate(frame, name), result, self._hits(step))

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

    def _hits(self, step: int) -> list[str]:
        if not self.breakpoints:
            return []
        before, frame = self._contents(self.timeline[step - 1]), self.timeline[step]
        changed = (cell for cell, now in self._contents(frame).items() if now != before[cell])
        return sorted(map(describe, self.breakpoints.intersection([*self._tags(frame), *changed])))

    def _is_notable(self, frame: Frame) -> bool:
        return is_notable(frame) or frame.step == self._also_marked

    def _is_hit(self, frame: Frame) -> bool:
        """Called for each frame in turn."""
        before, self._seen = self._seen, self._contents(frame)
        changed = frame.step > 0 and before != self._seen
        return changed or not self.breakpoints.isdisjoint(self._tags(frame))

    def _contents(self, frame: Frame) -> dict[Tag, object]:
        return {cell: self.game.rules.of(frame).at(cell) for cell in self._cells}

    def _tags(self, frame: Frame) -> Iterable[Tag]:
        return self.game.rules.of(frame).tags()
