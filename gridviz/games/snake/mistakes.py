"""The mistakes that people make, each as one replaced rule."""

from itertools import accumulate

from gridviz.core.events import Event
from gridviz.core.grid import Cell
from gridviz.games.base.mistakes import mistake
from gridviz.games.snake.rules import OTHER_SIDE, START, Snake, TurnSide

_TURN_RULE = "A turn comes at the end of second X, after that second's move."


@mistake(
    "start-not-body",
    "The start cell (1,1) is part of the body until the tail leaves it.",
    "Your program lets the head enter (1,1) while the tail is still there.",
)
class StartNeverMarked(Snake):
    """Bodies that are marks on a board: the tail wipes (1,1), even from under the head."""

    def start(self) -> None:
        super().start()
        self.occupied.clear()

    def move(self, cell: Cell) -> None:
        tail, length = self.body[-1], len(self.body)
        super().move(cell)
        if cell == tail and len(self.body) == length:
            self.occupied.discard(cell)


@mistake("start-not-body")
class StartNotRecognised(Snake):
    """Bodies that are lists, where the first cell is of another type than the rest."""

    def is_body(self, cell: Cell) -> bool:
        never_left = cell == START and len(self.body) == self.step
        return super().is_body(cell) and not (never_left and self.body.count(START) == 1)


@mistake(
    "stops-after-last-turn",
    "After the last turn the snake goes on until it hits something.",
    "Your program stops when the list of turns runs out.",
)
class StopsAfterLastTurn(Snake):
    seconds_added = 0

    def turn(self) -> None:
        if self.step == max(self.turns, default=0):
            self.answer = self.step + self.seconds_added
        super().turn()


@mistake("stops-after-last-turn")
class StopsASecondAfterLastTurn(StopsAfterLastTurn):
    seconds_added = 1


@mistake(
    "apple-stays",
    "An apple is gone once it is eaten.",
    "Your program grows again when the head comes back to that cell.",
)
class AppleStays(Snake):
    def eat(self, cell: Cell) -> bool:
        return cell in self.apples


@mistake(
    "apples-transposed",
    "An apple is given as row, then column.",
    "Your program plays as if the two were swapped.",
)
class ApplesTransposed(Snake):
    def place_apples(self) -> set[Cell]:
        return {(column, row) for row, column in super().place_apples()}


@mistake(
    "apples-shifted",
    "Apples are counted from (1,1), the cell where the snake starts.",
    "Your program has each apple one row and one column further on.",
)
class ApplesShifted(Snake):
    def place_apples(self) -> set[Cell]:
        return {(row + 1, column + 1) for row, column in super().place_apples()}


@mistake(
    "tail-leaves-first",
    "The tail has not moved yet when the head arrives.",
    "Your program moves the tail away before it tests for a collision.",
)
class TailLeavesFirst(Snake):
    def is_body(self, cell: Cell) -> bool:
        return super().is_body(cell) and (cell != self.body[-1] or cell in self.apples)


@mistake(
    "time-as-duration",
    "X is counted from the start of the game.",
    "Your program counts it from the previous turn.",
)
class TimeAsDuration(Snake):
    def schedule_turns(self) -> dict[int, TurnSide]:
        turns = super().schedule_turns()
        return dict(zip(accumulate(turns), turns.values(), strict=True))


@mistake("turns-early", _TURN_RULE, "Your program turns one second early.")
class TurnsEarlyButNotAtOnce(Snake):
    def turn(self) -> None:
        self.steer(self.turns.get(self.step + 1))


@mistake("turns-early")
class TurnsEarly(TurnsEarlyButNotAtOnce):
    def start(self) -> None:
        super().start()
        self.steer(self.turns.get(1))


@mistake("turns-late", _TURN_RULE, "Your program turns one second late.")
class TurnsLate(Snake):
    def turn(self) -> None:
        self.steer(self.turns.get(self.step - 1))


@mistake(
    "turns-swapped",
    "L turns the snake to its left, and D to its right.",
    "Your program has them reversed, in its test or its table of directions.",
)
class TurnsSwapped(Snake):
    def steer(self, side: TurnSide | None) -> None:
        super().steer(side and OTHER_SIDE[side])


@mistake(
    "fatal-second-not-counted",
    "The answer is the second in which the crash happens.",
    "Your program prints the last second that the snake survived.",
)
class FatalSecondNotCounted(Snake):
    def end(self, crash: Event) -> None:
        super().end(crash)
        self.answer = self.step - 1


@mistake(
    "no-self-collision",
    "Running into its own body ends the game too.",
    "Your program ends it only at a wall: it has no such test, or never grows.",
)
class NoSelfCollision(Snake):
    def is_body(self, cell: Cell) -> bool:
        return False
