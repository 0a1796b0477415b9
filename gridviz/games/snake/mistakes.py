"""The mistakes that people make, each as one replaced rule."""

from itertools import accumulate

from gridviz.core.exam import Mistake
from gridviz.core.game import Event
from gridviz.core.grid import Cell
from gridviz.core.language import say
from gridviz.games.snake.case import START, Case, Side
from gridviz.games.snake.rules import Rules


class StartNeverMarked(Rules):
    """Bodies that are marks on a board: the tail wipes (1,1), even from under the head."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.occupied.clear()

    def move(self, cell: Cell) -> tuple[Event, ...]:
        tail, length = self.body[-1], len(self.body)
        events = super().move(cell)
        if cell == tail and len(self.body) == length:
            self.occupied.discard(cell)
        return events


class StartNotRecognised(Rules):
    """Bodies that are lists, where the first cell is of another type than the rest."""

    def is_body(self, cell: Cell) -> bool:
        never_left = cell == START and len(self.body) == self.second
        return super().is_body(cell) and not (never_left and self.body.count(START) == 1)


class StopsAfterLastTurn(Rules):
    seconds_added = 0

    def turn(self) -> tuple[Event, ...]:
        if self.second == max(self.turns, default=0):
            self.answer = self.second + self.seconds_added
        return super().turn()


class StopsASecondAfterLastTurn(StopsAfterLastTurn):
    seconds_added = 1


class AppleStays(Rules):
    def eat(self, cell: Cell) -> bool:
        return cell in self.apples


class ApplesTransposed(Rules):
    def place_apples(self, case: Case) -> set[Cell]:
        return {(column, row) for row, column in super().place_apples(case)}


class ApplesShifted(Rules):
    def place_apples(self, case: Case) -> set[Cell]:
        return {(row + 1, column + 1) for row, column in super().place_apples(case)}


class TailLeavesFirst(Rules):
    def is_body(self, cell: Cell) -> bool:
        return super().is_body(cell) and (cell != self.body[-1] or cell in self.apples)


class TimeAsDuration(Rules):
    def schedule_turns(self, case: Case) -> dict[int, Side]:
        turns = super().schedule_turns(case)
        return dict(zip(accumulate(turns), turns.values(), strict=True))


class TurnsEarlyButNotAtOnce(Rules):
    def turn(self) -> tuple[Event, ...]:
        return self.steer(self.turns.get(self.second + 1))


class TurnsEarly(TurnsEarlyButNotAtOnce):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.steer(self.turns.get(1))


class TurnsLate(Rules):
    def turn(self) -> tuple[Event, ...]:
        return self.steer(self.turns.get(self.second - 1))


class TurnsSwapped(Rules):
    def steer(self, side: Side | None) -> tuple[Event, ...]:
        return super().steer(side and ("left" if side == "right" else "right"))


class FatalSecondNotCounted(Rules):
    def end(self, crash: Event) -> tuple[Event, ...]:
        self.answer = self.second - 1
        return (crash,)


class NoSelfCollision(Rules):
    def is_body(self, cell: Cell) -> bool:
        return False


def mistakes() -> list[Mistake]:
    turn_rule = say("A turn comes at the end of second X, after that second's move.")
    return [
        Mistake(
            "start-not-body",
            say("The start cell (1,1) is part of the body until the tail leaves it."),
            say("Your program lets the head enter (1,1) while the tail is still there."),
            (StartNeverMarked, StartNotRecognised),
        ),
        Mistake(
            "stops-after-last-turn",
            say("After the last turn the snake goes on until it hits something."),
            say("Your program stops when the list of turns runs out."),
            (StopsAfterLastTurn, StopsASecondAfterLastTurn),
        ),
        Mistake(
            "apple-stays",
            say("An apple is gone once it is eaten."),
            say("Your program grows again when the head comes back to that cell."),
            (AppleStays,),
        ),
        Mistake(
            "apples-transposed",
            say("An apple is given as row, then column."),
            say("Your program plays as if the two were swapped."),
            (ApplesTransposed,),
        ),
        Mistake(
            "apples-shifted",
            say("Apples are counted from (1,1), the cell where the snake starts."),
            say("Your program has each apple one row and one column further on."),
            (ApplesShifted,),
        ),
        Mistake(
            "tail-leaves-first",
            say("The tail has not moved yet when the head arrives."),
            say("Your program moves the tail away before it tests for a collision."),
            (TailLeavesFirst,),
        ),
        Mistake(
            "time-as-duration",
            say("X is counted from the start of the game."),
            say("Your program counts it from the previous turn."),
            (TimeAsDuration,),
        ),
        Mistake(
            "turns-early",
            turn_rule,
            say("Your program turns one second early."),
            (TurnsEarly, TurnsEarlyButNotAtOnce),
        ),
        Mistake("turns-late", turn_rule, say("Your program turns one second late."), (TurnsLate,)),
        Mistake(
            "turns-swapped",
            say("L turns the snake to its left, and D to its right."),
            say("Your program has them reversed, in its test or its table of directions."),
            (TurnsSwapped,),
        ),
        Mistake(
            "fatal-second-not-counted",
            say("The answer is the second in which the crash happens."),
            say("Your program prints the last second that the snake survived."),
            (FatalSecondNotCounted,),
        ),
        Mistake(
            "no-self-collision",
            say("Running into its own body ends the game too."),
            say("Your program ends it only at a wall: it has no such test, or never grows."),
            (NoSelfCollision,),
        ),
    ]
