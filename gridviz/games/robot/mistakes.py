"""The mistakes that people make, each as one replaced rule."""

from gridviz.core.grid import ANTICLOCKWISE, CLOCKWISE, OPPOSITE, Cell, Heading
from gridviz.games.base.mistakes import mistake
from gridviz.games.robot.rules import DIRTY, Robot

NEVER_STOPS = -1
"""In place of an answer, for mistaken rules that go round for ever."""


@mistake(
    "looks-before-turning",
    "With dirt on any side, the robot turns left first and only then looks ahead.",
    "Your program goes straight on, without turning, when the cell ahead is dirty.",
)
class LooksBeforeTurning(Robot):
    def turn_to_dirt(self) -> int:
        return 0 if self.beside(self.robot, self.heading) == DIRTY else super().turn_to_dirt()


@mistake(
    "turns-right",
    "The robot turns to its left: from up (0) to left (3), down (2) and right (1).",
    "Your program turns it to its right.",
)
class TurnsRight(Robot):
    def turn(self) -> None:
        self.heading = CLOCKWISE[self.heading]


@mistake(
    "never-backs",
    "Only a wall keeps the robot from backing. Clean floor does not.",
    "Your program stops at the first dead end, as if clean cells were walls.",
)
class NeverBacks(Robot):
    def can_back(self) -> bool:
        return False


@mistake(
    "counts-backing",
    "A cell counts once, when it is cleaned.",
    "Your program counts it again when the robot backs onto it.",
)
class CountsBacking(Robot):
    def go_back(self) -> None:
        super().go_back()
        self.cleaned += 1


@mistake(
    "goes-on-after-stop",
    "With a wall behind it the robot stops for good, even if dirt is left.",
    "Your program cleans all that it can reach, like a recursion whose callers go on.",
)
class GoesOnAfterStop(Robot):
    def start(self) -> None:
        super().start()
        self.callers: list[tuple[Cell, Heading]] = []

    def go_forward(self, turns: int) -> None:
        self.callers.append((self.robot, self.heading))
        super().go_forward(turns)

    def stop(self) -> None:
        while self.callers:
            cell, heading = self.callers.pop()
            if any(self.beside(cell, side) == DIRTY for side in Heading):
                self.robot, self.heading = cell, heading
                return
        super().stop()


@mistake(
    "turns-while-backing",
    "The robot keeps its heading when it backs.",
    "Your program has it facing another way afterwards.",
)
class TurnsRoundWhileBacking(Robot):
    turned = OPPOSITE

    def start(self) -> None:
        super().start()
        self.seen: set[tuple[Cell, Heading, int]] = set()

    def go_back(self) -> None:
        super().go_back()
        self.heading = self.turned[self.heading]
        if (state := (self.robot, self.heading, self.cleaned)) in self.seen:
            self.answer = NEVER_STOPS
        self.seen.add(state)


@mistake("turns-while-backing")
class TurnsLeftWhileBacking(TurnsRoundWhileBacking):
    turned = ANTICLOCKWISE


@mistake("turns-while-backing")
class TurnsRightWhileBacking(TurnsRoundWhileBacking):
    turned = CLOCKWISE
