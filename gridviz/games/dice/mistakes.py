"""What programs for Rolling the Die get wrong. Each replaces one rule."""

from gridviz.core.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Cell, Heading, ahead
from gridviz.games.base.mistakes import mistake
from gridviz.games.dice.rules import Dice

_IGNORED_RULE = "An order that would leave the board changes nothing and prints nothing."


@mistake(
    "start-transposed",
    "The die's x is its row, and y its column.",
    "Your program takes x for the column.",
)
class StartTransposed(Dice):
    def place_die(self) -> Cell:
        row, column = super().place_die()
        return column, row


@mistake(
    "orders-misread",
    "The orders are 1 right, 2 left, 3 up and 4 down.",
    "Your program has two opposite directions swapped.",
)
class UpAndDownSwapped(Dice):
    swapped = UP, DOWN

    def read_order(self) -> Heading:
        heading = super().read_order()
        return OPPOSITE[heading] if heading in self.swapped else heading


@mistake("orders-misread")
class LeftAndRightSwapped(UpAndDownSwapped):
    swapped = LEFT, RIGHT


@mistake("prints-when-ignored", _IGNORED_RULE, "Your program prints the top face all the same.")
class PrintsWhenIgnored(Dice):
    def ignore(self, heading: Heading) -> None:
        super().ignore(heading)
        self.print_top()


@mistake("moves-when-ignored", _IGNORED_RULE, "Your program keeps the position off the board.")
class MovesWhenIgnored(Dice):
    def ignore(self, heading: Heading) -> None:
        super().ignore(heading)
        self.die = ahead(self.die, heading)


@mistake("rolls-when-ignored", _IGNORED_RULE, "Your program turns the faces before it tests.")
class RollsWhenIgnored(Dice):
    def ignore(self, heading: Heading) -> None:
        super().ignore(heading)
        self.roll(heading)


@mistake(
    "roll-reversed",
    "The top face tips over to the side that the die rolls to.",
    "Your program turns the faces the same way for two opposite orders.",
)
class SidewaysRollReversed(Dice):
    """Reversing the opposite roll instead prints the same. Reversing both is a mirrored die,
    which prints what a right one does.
    """

    backwards = LEFT

    def roll(self, heading: Heading) -> None:
        super().roll(OPPOSITE[heading] if heading == self.backwards else heading)


@mistake("roll-reversed")
class UpwardRollReversed(SidewaysRollReversed):
    backwards = UP


@mistake(
    "cell-not-cleared",
    "A cell becomes 0 once its number is copied to the die.",
    "Your program leaves the number on the cell.",
)
class CellNotCleared(Dice):
    def pick_up(self, value: int) -> None:
        super().pick_up(value)
        self.under = value


@mistake(
    "bottom-cleared",
    "The bottom face keeps its number when that is copied to a cell.",
    "Your program sets the face to 0.",
)
class BottomCleared(Dice):
    def stamp(self) -> None:
        super().stamp()
        self.faces = self.faces._replace(bottom=0)


@mistake(
    "top-copied",
    "Numbers are copied to and from the bottom face, and the top face is printed.",
    "Your program copies with the face that it prints.",
)
class TopStamped(Dice):
    def stamp(self) -> None:
        super().stamp()
        self.under = self.faces.top


@mistake("top-copied")
class TopPicksUp(Dice):
    def pick_up(self, value: int) -> None:
        bottom = self.faces.bottom
        super().pick_up(value)
        self.faces = self.faces._replace(top=value, bottom=bottom)


@mistake("top-copied")
class TopForBottom(TopStamped, TopPicksUp):
    """It prints what a program that prints the bottom face does."""
