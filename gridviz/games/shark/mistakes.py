"""The mistakes that people make, each as one replaced rule."""

from itertools import chain, permutations

from gridviz.core.grid import Cell, all_cells, distance
from gridviz.games.base.mistakes import mistake
from gridviz.games.shark.rules import BIGGEST_FISH, MARKER, CameFrom, Grew, Shark


@mistake(
    "ties-by-search-order",
    "Of all the nearest food, the shark takes the top one, then the left one.",
    "Your program takes the first that its search meets. No order of directions makes that right.",
)
class TakesFirstFound(Shark):
    def choose(self, nearest: list[Cell]) -> Cell:
        return nearest[0]


for _sides in list(permutations(Shark.sides))[1:]:
    mistake("ties-by-search-order")(type("OtherOrder", (TakesFirstFound,), {"sides": _sides}))


@mistake(
    "start-not-cleared",
    "The 9 only marks where the shark starts. That cell is water.",
    "Your program leaves the 9 there, where it blocks the way like a big fish.",
)
class StartNotCleared(Shark):
    def clear_start(self) -> None:
        pass


@mistake("start-not-cleared")
class StartNotClearedNorEaten(StartNotCleared):
    def can_eat(self, fish: int) -> bool:
        return fish <= BIGGEST_FISH and super().can_eat(fish)


@mistake(
    "eats-own-marker",
    "The shark can outgrow 9, and the 9 that marks it is never a fish.",
    "From size 10 on, your program takes that 9 for food.",
)
class EatsMarkerAtStart(Shark):
    """The 9 stays on the start cell, and the search knows that it may pass there."""

    def clear_start(self) -> None:
        pass

    def can_pass(self, fish: int) -> bool:
        return fish == MARKER or super().can_pass(fish)


@mistake("eats-own-marker")
class EatsMarkerUnderItself(Shark):
    """The 9 moves with the shark, which finds it no moves away, and so never moves again."""

    def nearest_food(self, came_from: CameFrom) -> list[Cell]:
        return [] if self.shark_size > MARKER else super().nearest_food(came_from)


@mistake(
    "eats-equal",
    "The shark eats only fish that are smaller than itself.",
    "Your program eats fish of its own size too.",
)
class EatsEqual(Shark):
    def can_eat(self, fish: int) -> bool:
        return fish == self.shark_size or super().can_eat(fish)


@mistake(
    "blocked-by-equal",
    "The shark can cross a fish of its own size.",
    "Your program treats such a fish as a wall.",
)
class BlockedByEqual(Shark):
    def can_pass(self, fish: int) -> bool:
        return fish != self.shark_size and super().can_pass(fish)


@mistake(
    "meals-not-reset",
    "When the shark grows, its count of meals starts again from 0.",
    "Your program keeps the count, so the shark grows too soon.",
)
class MealsNotReset(Shark):
    def grow(self) -> None:
        if self.meals == self.shark_size:
            self.shark_size += 1
            self.events.append(Grew(self.shark_size))


@mistake(
    "straight-distance",
    "A distance is the number of moves on the shortest way round bigger fish.",
    "Your program adds the differences of rows and columns, as if nothing were in the way.",
)
class ChoosesByStraightDistance(Shark):
    def in_reach(self, came_from: CameFrom) -> list[Cell]:
        return list(chain.from_iterable(self.rings(came_from)))

    def nearest_food(self, came_from: CameFrom) -> list[Cell]:
        food = self.food_among(self.in_reach(came_from))
        least = min((distance(self.shark, cell) for cell in food), default=0)
        return [cell for cell in food if distance(self.shark, cell) == least]


@mistake("straight-distance")
class SwimsStraight(ChoosesByStraightDistance):
    def route_to(self, cell: Cell, came_from: CameFrom) -> list[Cell]:
        (top, left), (row, column) = self.shark, cell
        down = [(r, left) for r in range(top, row, 1 if row > top else -1)]
        across = [(row, c) for c in range(left, column, 1 if column > left else -1)]
        return [*down, *across, cell]


@mistake("straight-distance")
class SwimsThroughAnything(SwimsStraight):
    def in_reach(self, came_from: CameFrom) -> list[Cell]:
        return all_cells(*self.size())
