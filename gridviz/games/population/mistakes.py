"""The mistakes that people make, each as one replaced rule."""

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Cell, ahead, on_board
from gridviz.games.base.mistakes import mistake
from gridviz.games.population.rules import Population, sides


@mistake(
    "counts-groups",
    "A day counts once, however many unions form on it.",
    "Your program counts every union.",
)
class CountsGroups(Population):
    def count(self, unions: list[list[Cell]]) -> None:
        self.days += len(unions)


@mistake(
    "mean-too-early",
    "A day's links are all decided by that morning's numbers.",
    "Your program writes a mean while the union is still growing.",
)
class MeanTooEarly(Population):
    """The writing is inside the search's loop, so the order of the directions matters."""

    order = UP, DOWN, LEFT, RIGHT

    def find_unions(self) -> list[list[Cell]]:
        """Every cell is visited: a wrong mean could take in a quiet one that is not yet marked."""
        self.unsettled = set(sides(self.case.size))
        return super().find_unions()

    def grow(self, first: Cell, seen: set[Cell]) -> list[Cell]:
        union, total = [first], self.people[first[0] - 1][first[1] - 1]
        linked = self.differences()
        seen.add(first)
        for cell in union:
            written = total // len(union)
            for side in (ahead(cell, heading) for heading in self.order):
                if side not in seen and on_board(side, self.case.size):
                    there = self.people[side[0] - 1][side[1] - 1]
                    if abs(written - there) in linked:
                        seen.add(side)
                        union.append(side)
                        total += there
        return union


@mistake("mean-too-early")
class MeanTooEarlyAcrossFirst(MeanTooEarly):
    order = LEFT, RIGHT, UP, DOWN


@mistake("mean-too-early")
class MeanTooEarlyClockwiseFromUp(MeanTooEarly):
    order = UP, RIGHT, DOWN, LEFT


@mistake("mean-too-early")
class MeanTooEarlyClockwiseFromRight(MeanTooEarly):
    order = RIGHT, DOWN, LEFT, UP


@mistake(
    "strict-bounds",
    "A difference of exactly L, or exactly R, links two cells too.",
    "Your program leaves out one of those, or both.",
)
class StrictBounds(Population):
    def differences(self) -> range:
        return super().differences()[1:-1]


@mistake("strict-bounds")
class StrictLow(Population):
    def differences(self) -> range:
        return super().differences()[1:]


@mistake("strict-bounds")
class StrictHigh(Population):
    def differences(self) -> range:
        return super().differences()[:-1]


@mistake(
    "visited-kept",
    "Each day any cell may join a union anew.",
    "Your program keeps its visited marks from the day before.",
)
class VisitedKept(Population):
    def start(self) -> None:
        super().start()
        self.marks: set[Cell] = set()

    def morning_marks(self) -> set[Cell]:
        return self.marks


@mistake("visited-kept")
class MembersKept(VisitedKept):
    """Only the cells that join a union are marked."""

    def morning_marks(self) -> set[Cell]:
        return set(self.marks)

    def share(self, union: list[Cell]) -> None:
        super().share(union)
        self.marks.update(union)


@mistake(
    "counts-idle-day",
    "The answer is the number of days that had a link.",
    "Your program also counts the last day, on which nobody moves.",
)
class CountsIdleDay(Population):
    def end(self) -> None:
        super().end()
        self.answer = self.days + 1
