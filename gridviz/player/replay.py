"""One case of one game, ready to be played."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gridviz.core.frames import Answer, Frame, brief
from gridviz.core.grid import CellNamer, one_based
from gridviz.core.language import say
from gridviz.core.scene import Scene, Span
from gridviz.core.timeline import is_notable
from gridviz.games.base.simulation import Game, Tag
from gridviz.games.base.timeline import CheckpointTimeline
from gridviz.player.breakpoints import describe, is_cell, parse_breakpoints
from gridviz.player.playable import Mode, Playable


class Replay(Playable):
    """The timeline's marks are the breakpoints' hits or, with no breakpoints, notable events."""

    mode: Mode = "game"

    def __init__(
        self,
        game: Game,
        case: Any,
        name: str,
        breaks: Sequence[str] = (),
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
        self._seen: dict[Tag, object] = {}
        self.timeline = CheckpointTimeline(start, self._is_hit if breaks else self._is_notable)

    @property
    def opening_step(self) -> int:
        return 0

    def scene(self, step: int, name: CellNamer = one_based) -> Scene:
        return self.game.scene(self.timeline[step], name)

    def sentence(self, step: int, name: CellNamer = one_based) -> str:
        return self.game.narrate(self.timeline[step], name)

    def summary(self, step: int, name: CellNamer) -> str:
        return self.game.rules.of(self.timeline[step]).summarize(name)

    def log(self, step: int, name: CellNamer) -> Iterator[tuple[int, str]]:
        """The steps before this one, the latest first."""
        for earlier in range(step - 1, 0, -1):
            yield earlier, self.summary(earlier, name)

    def hits(self, step: int) -> list[str]:
        if not self.breakpoints:
            return []
        before, frame = self._contents(self.timeline[step - 1]), self.timeline[step]
        changed = (cell for cell, now in self._contents(frame).items() if now != before[cell])
        return sorted(map(describe, self.breakpoints.intersection([*self._tags(frame), *changed])))

    def result(self, step: int) -> Span | None:
        answer = self.timeline[step].answer
        return (
            None
            if answer is None
            else Span(say(" Answer: {answer} ", answer=brief(answer)), "good")
        )

    def _is_notable(self, frame: Frame) -> bool:
        return is_notable(frame)

    def _is_hit(self, frame: Frame) -> bool:
        """Called for each frame in turn."""
        before, self._seen = self._seen, self._contents(frame)
        changed = frame.step > 0 and before != self._seen
        return changed or not self.breakpoints.isdisjoint(self._tags(frame))

    def _contents(self, frame: Frame) -> dict[Tag, object]:
        return {cell: self.game.rules.of(frame).at(cell) for cell in self._cells}

    def _tags(self, frame: Frame) -> Iterable[Tag]:
        return self.game.rules.of(frame).tags()


def until_settled(game: Game, case: Any, first: int = 0) -> Iterator[Frame]:
    """The frames as far as the one that settles the answer; but always as far as step `first`."""
    is_settled = False
    for frame in game.frames(case):
        yield frame
        is_settled = is_settled or any(event.settles_answer for event in frame.events)
        if is_settled and frame.step >= first:
            return


def verdict(game: Game, last: Frame, answer: Answer | None = None) -> str:
    """The answer, and why. A frame that only settles the answer does not hold it."""
    answer, reason = last.answer if answer is None else answer, game.narrate(last, one_based)
    return say("Answer: {answer}. {reason}", answer=brief(answer), reason=reason)
