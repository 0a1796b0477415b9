"""The mistakes that people make, each as one replaced rule."""

from gridviz.core.exam import Mistake
from gridviz.core.grid import Cell
from gridviz.core.language import say
from gridviz.games.stacks.case import WINNING_HEIGHT
from gridviz.games.stacks.events import Blocked, Bounced, Obstacle
from gridviz.games.stacks.rules import Group, Rules


class RunsTurn1001(Rules):
    last_turn = 1001


class SkipsTurn1000(Rules):
    last_turn = 999


class BlockedKeepsHeading(Rules):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        self.turn_round(piece)


class BlueThenEdgeKeepsHeading(Rules):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        if (first, second) == ("blue", "edge"):
            self.turn_round(piece)


class EdgeThenBlueKeepsHeading(Rules):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        if (first, second) == ("edge", "blue"):
            self.turn_round(piece)


class BounceIgnoresRed(Rules):
    def is_red(self, cell: Cell) -> bool:
        bounced = any(isinstance(event, Bounced) for event in self.events)
        return super().is_red(cell) and not bounced


class ChecksAfterTurn(Rules):
    def check_height(self, cell: Cell) -> None:
        if self.piece == len(self.cells):
            for occupied in self.stacks:
                super().check_height(occupied)


class ExactlyFour(Rules):
    def is_full(self, height: int) -> bool:
        return height == WINNING_HEIGHT


class ExactlyFourOnLanding(ExactlyFour):
    def check_height(self, cell: Cell) -> None:
        if not any(isinstance(event, Blocked) for event in self.events):
            super().check_height(cell)


class ExactlyFourAnywhere(ExactlyFour):
    def check_height(self, cell: Cell) -> None:
        for occupied in self.stacks:
            super().check_height(occupied)


class RidersTurn(Rules):
    def turn_round(self, piece: int) -> None:
        stack = self.stacks[self.cells[piece]]
        for member in stack[stack.index(piece) :]:
            super().turn_round(member)


class RedReversesAll(Rules):
    def land(self, group: Group, residents: Group, cell: Cell) -> Group:
        return group + residents[::-1] if self.is_red(cell) else residents + group


class RedGoesUnder(Rules):
    def land(self, group: Group, residents: Group, cell: Cell) -> Group:
        return group + residents if self.is_red(cell) else residents + group


class RedIgnored(Rules):
    def is_red(self, cell: Cell) -> bool:
        return False


class BlockedOnRedReverses(Rules):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        cell = self.cells[piece]
        if self.is_red(cell):
            group = self.lift(piece)
            self.stacks[cell] = self.stacks.get(cell, ()) + group[::-1]


class BottomOnly(Rules):
    def play(self, piece: int) -> None:
        if self.stacks[self.cells[piece]][0] == piece:
            super().play(piece)


def mistakes() -> list[Mistake]:
    cap_rule = say("Turn 1000 is the last that is played. After it, the answer is -1.")
    blocked_rule = say("A piece that is blocked both ways stays, but keeps its new heading.")
    red_rule = say("Red reverses the moving group alone, which then lands on top.")
    return [
        Mistake(
            "runs-turn-1001",
            cap_rule,
            say("Your program plays turn 1001 too, and prints 1001 if the game ends in it."),
            (RunsTurn1001,),
        ),
        Mistake(
            "skips-turn-1000",
            cap_rule,
            say("Your program prints -1 for a game that ends in turn 1000."),
            (SkipsTurn1000,),
        ),
        Mistake(
            "blocked-keeps-heading",
            blocked_rule,
            say("Your program leaves it facing the old way."),
            (BlockedKeepsHeading,),
        ),
        Mistake(
            "blue-then-edge-keeps-heading",
            blocked_rule,
            say("With blue ahead and the edge behind, your program leaves it facing the old way."),
            (BlueThenEdgeKeepsHeading,),
        ),
        Mistake(
            "edge-then-blue-keeps-heading",
            blocked_rule,
            say("With the edge ahead and blue behind, your program leaves it facing the old way."),
            (EdgeThenBlueKeepsHeading,),
        ),
        Mistake(
            "bounce-ignores-red",
            say("After a piece turns round, red reverses its group as on any other move."),
            say("Your program treats red as white after a piece has turned round."),
            (BounceIgnoresRed,),
        ),
        Mistake(
            "checks-after-turn",
            say("The game ends the moment a stack holds four, even in the middle of a turn."),
            say("Your program looks at the heights only when a turn is over."),
            (ChecksAfterTurn,),
        ),
        Mistake(
            "exactly-four",
            say("Four or more pieces on one cell end the game."),
            say("Your program tests for exactly four, and misses a stack of five or six."),
            (ExactlyFour, ExactlyFourOnLanding, ExactlyFourAnywhere),
        ),
        Mistake(
            "riders-turn",
            say("At blue or the edge, the moving piece alone turns round."),
            say("Your program also turns the pieces that it carries."),
            (RidersTurn,),
        ),
        Mistake(
            "red-reverses-all",
            red_rule,
            say("Your program also reverses the pieces that were already there."),
            (RedReversesAll,),
        ),
        Mistake(
            "red-goes-under",
            red_rule,
            say("Your program puts the group under the pieces that were already there."),
            (RedGoesUnder,),
        ),
        Mistake("red-ignored", red_rule, say("Your program treats red as white."), (RedIgnored,)),
        Mistake(
            "blocked-on-red-reverses",
            say("Red reverses a group only when it arrives. A blocked group stays as it is."),
            say("Your program reverses a blocked group that stands on red."),
            (BlockedOnRedReverses,),
        ),
        Mistake(
            "bottom-only",
            say("Every piece moves in its turn, wherever it is in its stack."),
            say("Your program moves only bottom pieces, which is the rule of problem 17780."),
            (BottomOnly,),
        ),
    ]
