"""The mistakes that people make, each as one replaced rule."""

from collections.abc import Iterable

from gridviz.core.grid import DOWN, LEFT, OPPOSITE, RIGHT, UP, Cell, all_cells
from gridviz.games.base.mistakes import mistake
from gridviz.games.fishing.rules import Fishing, Shark


class _InInputOrder(Fishing):
    """Sharks that are kept in a list, where the order shows once a rule is wrong."""

    def swimmers(self) -> Iterable[tuple[Cell, Shark]]:
        order = {shark.size: index for index, shark in enumerate(self.case.sharks)}
        return sorted(super().swimmers(), key=lambda pair: order[pair[1].size])


@mistake(
    "one-board",
    "All sharks swim at once, and meet only when all have stopped.",
    "Your program moves them on one board, so a shark meets one that has not moved yet.",
)
class OneBoard(Fishing):
    def swim(self) -> None:
        for cell, shark in self.swimmers():
            if self.sharks.get(cell) == shark:
                self.move_alone(cell)

    def move_alone(self, cell: Cell) -> None:
        cell, shark = self.swum(cell, self.sharks.pop(cell))
        other = self.sharks.get(cell)
        self.sharks[cell] = self.eat(cell, [other, shark]) if other else shark


@mistake("one-board")
class OneBoardInInputOrder(_InInputOrder, OneBoard):
    pass


@mistake("one-board")
class OneBoardSwimsAgain(OneBoard):
    """A scan of the board finds a shark again if it has swum further on."""

    def swim(self) -> None:
        for cell in all_cells(*self.size()):
            if cell in self.sharks:
                self.move_alone(cell)


@mistake(
    "wrong-modulus",
    "A shark is back as it was after 2(R-1) cells up and down, or 2(C-1) left and right.",
    "Your program reduces the speed by another number.",
)
class LapOfTwoLengths(Fishing):
    def lap(self, along: int, across: int) -> int:
        return 2 * along

    def swum(self, cell: Cell, shark: Shark) -> tuple[Cell, Shark]:
        sides = self.size() if shark.heading in (UP, DOWN) else self.size()[::-1]
        slowed = shark._replace(speed=shark.speed % max(1, self.lap(*sides)))
        cell, moved = super().swum(cell, slowed)
        return cell, moved._replace(speed=shark.speed)


@mistake("wrong-modulus")
class LapOneTooLong(LapOfTwoLengths):
    def lap(self, along: int, across: int) -> int:
        return 2 * along - 1


@mistake("wrong-modulus")
class LapOneWay(LapOfTwoLengths):
    def lap(self, along: int, across: int) -> int:
        return along - 1


@mistake("wrong-modulus")
class LapOfTheOtherSide(LapOfTwoLengths):
    def lap(self, along: int, across: int) -> int:
        return 2 * (across - 1)


@mistake(
    "three-leave-two",
    "However many sharks stop on a cell, the biggest alone stays.",
    "When three meet, your program can leave two alive.",
)
class OnlySmallestEaten(Fishing):
    """The spared are under the biggest, out of the angler's reach, and swim on from there."""

    spared: tuple[tuple[Cell, Shark], ...] = ()

    def swimmers(self) -> Iterable[tuple[Cell, Shark]]:
        spared, self.spared = self.spared, ()
        return [*super().swimmers(), *spared]

    def eat(self, cell: Cell, met: list[Shark]) -> Shark:
        biggest = super().eat(cell, met)
        self.spared += tuple((cell, s) for s in met if self.bar(met) < s.size < biggest.size)
        return biggest

    def bar(self, met: list[Shark]) -> int:
        """The size that a shark must exceed to be spared."""
        return min(shark.size for shark in met)


@mistake("three-leave-two")
class ComparedWithFirst(_InInputOrder, OnlySmallestEaten):
    """The cell goes on naming the first to arrive, even when that has been eaten."""

    def bar(self, met: list[Shark]) -> int:
        return met[0].size


@mistake(
    "heading-forgotten",
    "A shark that has turned round keeps its new heading.",
    "Your program starts every swim with the heading from the input.",
)
class HeadingForgotten(Fishing):
    def swum(self, cell: Cell, shark: Shark) -> tuple[Cell, Shark]:
        return super().swum(cell, shark)[0], shark


@mistake(
    "left-right-swapped",
    "Heading 3 is right, and 4 is left.",
    "Your program has them the other way round.",
)
class LeftRightSwapped(Fishing):
    def start(self) -> None:
        super().start()
        for cell, shark in self.sharks.items():
            if shark.heading in (LEFT, RIGHT):
                self.sharks[cell] = shark._replace(heading=OPPOSITE[shark.heading])


@mistake(
    "swims-before-catch",
    "In each column the angler fishes first, and then the sharks swim.",
    "Your program lets them swim before the catch.",
)
class SwimsBeforeCatch(Fishing):
    def play(self) -> None:
        self.column += 1
        self.swim()
        self.catch()
        self.events.insert(0, self.events.pop())  # Sentences expect the catch first.
        if self.column == self.case.columns:
            self.answer = self.total
