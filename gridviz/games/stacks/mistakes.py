"""The mistakes that people make, each as one replaced rule."""

from gridviz.core.grid import Cell
from gridviz.games.base.mistakes import mistake
from gridviz.games.stacks.rules import WINNING_HEIGHT, Blocked, Bounced, Obstacle, Pieces, Stacks

_CAP_RULE = "Turn 1000 is the last that is played. After it, the answer is -1."
_BLOCKED_RULE = "A piece that is blocked both ways stays, but keeps its new heading."
_RED_RULE = "Red reverses the moving group alone, which then lands on top."


@mistake(
    "runs-turn-1001",
    _CAP_RULE,
    "Your program plays turn 1001 too, and prints 1001 if the game ends in it.",
)
class RunsTurn1001(Stacks):
    last_turn = 1001


@mistake("skips-turn-1000", _CAP_RULE, "Your program prints -1 for a game that ends in turn 1000.")
class SkipsTurn1000(Stacks):
    last_turn = 999


@mistake("blocked-keeps-heading", _BLOCKED_RULE, "Your program leaves it facing the old way.")
class BlockedKeepsHeading(Stacks):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        self.turn_round(piece)


@mistake(
    "blue-then-edge-keeps-heading",
    _BLOCKED_RULE,
    "With blue ahead and the edge behind, your program leaves it facing the old way.",
)
class BlueThenEdgeKeepsHeading(Stacks):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        if (first, second) == ("blue", "edge"):
            self.turn_round(piece)


@mistake(
    "edge-then-blue-keeps-heading",
    _BLOCKED_RULE,
    "With the edge ahead and blue behind, your program leaves it facing the old way.",
)
class EdgeThenBlueKeepsHeading(Stacks):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        if (first, second) == ("edge", "blue"):
            self.turn_round(piece)


@mistake(
    "bounce-ignores-red",
    "After a piece turns round, red reverses its group as on any other move.",
    "Your program treats red as white after a piece has turned round.",
)
class BounceIgnoresRed(Stacks):
    def is_red(self, cell: Cell) -> bool:
        bounced = any(isinstance(event, Bounced) for event in self.events)
        return super().is_red(cell) and not bounced


@mistake(
    "checks-after-turn",
    "The game ends the moment a stack holds four, even in the middle of a turn.",
    "Your program looks at the heights only when a turn is over.",
)
class ChecksAfterTurn(Stacks):
    def check_height(self, cell: Cell) -> None:
        if self.piece == len(self.cells):
            for occupied in self.stacks:
                super().check_height(occupied)


@mistake(
    "exactly-four",
    "Four or more pieces on one cell end the game.",
    "Your program tests for exactly four, and misses a stack of five or six.",
)
class ExactlyFour(Stacks):
    def is_full(self, height: int) -> bool:
        return height == WINNING_HEIGHT


@mistake("exactly-four")
class ExactlyFourOnLanding(ExactlyFour):
    def check_height(self, cell: Cell) -> None:
        if not any(isinstance(event, Blocked) for event in self.events):
            super().check_height(cell)


@mistake("exactly-four")
class ExactlyFourAnywhere(ExactlyFour):
    def check_height(self, cell: Cell) -> None:
        for occupied in self.stacks:
            super().check_height(occupied)


@mistake(
    "riders-turn",
    "At blue or the edge, the moving piece alone turns round.",
    "Your program also turns the pieces that it carries.",
)
class RidersTurn(Stacks):
    def turn_round(self, piece: int) -> None:
        stack = self.stacks[self.cells[piece]]
        for member in stack[stack.index(piece) :]:
            super().turn_round(member)


@mistake(
    "red-reverses-all", _RED_RULE, "Your program also reverses the pieces that were already there."
)
class RedReversesAll(Stacks):
    def land(self, group: Pieces, residents: Pieces, cell: Cell) -> Pieces:
        return group + residents[::-1] if self.is_red(cell) else residents + group


@mistake(
    "red-goes-under",
    _RED_RULE,
    "Your program puts the group under the pieces that were already there.",
)
class RedGoesUnder(Stacks):
    def land(self, group: Pieces, residents: Pieces, cell: Cell) -> Pieces:
        return group + residents if self.is_red(cell) else residents + group


@mistake("red-ignored", _RED_RULE, "Your program treats red as white.")
class RedIgnored(Stacks):
    def is_red(self, cell: Cell) -> bool:
        return False


@mistake(
    "blocked-on-red-reverses",
    "Red reverses a group only when it arrives. A blocked group stays as it is.",
    "Your program reverses a blocked group that stands on red.",
)
class BlockedOnRedReverses(Stacks):
    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        super().stay(piece, first, second)
        cell = self.cells[piece]
        if self.is_red(cell):
            group = self.lift(piece)
            self.stacks[cell] = self.stacks.get(cell, ()) + group[::-1]


@mistake(
    "bottom-only",
    "Every piece moves in its turn, wherever it is in its stack.",
    "Your program moves only bottom pieces, which is the rule of problem 17780.",
)
class BottomOnly(Stacks):
    def take_move(self, piece: int) -> None:
        if self.stacks[self.cells[piece]][0] == piece:
            super().take_move(piece)
