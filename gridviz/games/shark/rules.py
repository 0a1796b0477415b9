"""Baby Shark: its input, what can happen, and its rules in the statement's order."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gridviz.core.events import Event, When
from gridviz.core.fields import Field, Grid, Number, Position
from gridviz.core.format import Input, Line, Matrix
from gridviz.core.grid import (
    DELTA,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cell,
    CellNamer,
    Heading,
    distance,
    towards,
)
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Span
from gridviz.games.base.simulation import Simulation
from gridviz.games.shark import art

MAX_SIZE, BIGGEST_FISH, MARKER, FIRST_SIZE = 20, 6, 9, 2

CameFrom = dict[Cell, Cell]
"""For each cell that a search has reached, the cell that it came from."""


@dataclass(frozen=True)
class Case(Input):
    board: tuple[tuple[int, ...], ...]

    format = (
        Line(N=Int("the board size N", 2, MAX_SIZE, hard=100)),
        Matrix("board", "N", "N", Int("a cell in row {row} of {size}", 0, MARKER)),
    )

    def cells_with(self, number: int) -> list[Cell]:
        rows = enumerate(self.board, 1)
        return [(r, c) for r, row in rows for c, found in enumerate(row, 1) if found == number]

    def nonsense(self) -> str | None:
        if (count := len(self.cells_with(MARKER))) == 1:
            return None
        return say("the board needs exactly one 9 (the shark), but has {count}", count=count)

    def broken_promises(self) -> Iterator[str]:
        if any(BIGGEST_FISH < fish < MARKER for row in self.board for fish in row):
            yield say("a fish has size 7 or 8; officially sizes are 1 to 6")


@dataclass(frozen=True, slots=True)
class Ate(Event):
    cell: Cell
    fish: int
    route: tuple[Cell, ...]
    """One of the shortest, with both ends. The rules do not say which."""
    tied: tuple[Cell, ...]
    """The other food that was as near, in reading order."""

    notable, logs = False, "ate {cell}, +{moves} s"
    shows = (
        When("tie", test=lambda e, g: e.tied),
        When("tie-top", "breaks a tie by row", lambda e, g: e.tied and e.tied[-1][0] > e.cell[0]),
        When("tie-left", "breaks a tie by column", lambda e, g: e.shares_row),
        When("crossed", "crosses a fish of its size", lambda e, g: any(map(g.fish_on, e.route))),
        When(
            "detour",
            "goes round a bigger fish",
            lambda e, g: e.moves > distance(e.route[0], e.cell),
        ),
    )
    moves = property(lambda self: len(self.route) - 1)
    shares_row = property(lambda self: self.tied and self.tied[0][0] == self.cell[0])

    def sentence(self, game: Any) -> str:
        if self.shares_row:
            return "Several fish tied, {moves} s away. It ate the leftmost top one, at {cell}."
        if self.tied:
            return "Several fish tied, {moves} s away. It ate the top one, at {cell}."
        return "The shark ate the nearest food, {moves} s away at {cell}."

    def draw(self, picture: Picture, game: Any, name: CellNamer) -> None:
        # The fish are drawn for its size now, but it chose before it grew.
        art.meal(picture, self.route, self.tied, game.shark_size - (len(game.events) > 1), name)


@dataclass(frozen=True, slots=True)
class Grew(Event):
    size: int

    says, logs = "That meal made it grow to size {size}.", "size {size}"
    shows = (
        When("grow"),
        When("grew", "grows", lambda e, g: e.size <= MARKER),
        When("outgrew-9", "outgrows 9", lambda e, g: e.size > MARKER),
    )


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    fish_left: int
    cut_off: int
    """How many of them are small enough to eat."""

    logs = "no food in reach"
    shows = (
        When("cut-off", "is cut off from food", lambda e, g: e.cut_off),
        When(
            "too-big", "leaves only fish too big to eat", lambda e, g: e.fish_left and not e.cut_off
        ),
        When("no-fish", "leaves no fish", lambda e, g: not e.fish_left),
    )

    def sentence(self, game: Any) -> str:
        if self.cut_off:
            return "Bigger fish block every way to food, so the shark stops after {seconds} s."
        if self.fish_left:
            return "No fish is smaller than {shark_size}, so the shark stops after {seconds} s."
        return "No fish is left, so the shark stops after {seconds} s."


class Shark(Simulation[Case]):
    """A step is a meal. One more step finds no food, and ends the game."""

    name, aliases, title, Case = "shark", ("16236",), "Baby Shark (problem 16236)", Case
    opening = "The shark starts on {shark} with size 2."

    board = Grid().called("a fish of size {value}")
    shark = Position(lambda game: art.shark(game.shark_size, game.facing)).called("the shark")
    shark_size = Number().called("the size")
    meals = Number().called("the meal count")
    """Since it last grew."""
    seconds = Number().called("the time")
    facing = Field[Heading](in_json=False)
    """The way that it last swam, which matters only to the picture."""

    sides = tuple(DELTA[side] for side in (UP, LEFT, RIGHT, DOWN))
    """The order of the search. It decides the route that is drawn, and nothing else."""

    def start(self) -> None:
        self.board = list(map(list, self.case.board))
        [self.shark] = self.case.cells_with(MARKER)
        self.shark_size, self.meals, self.seconds, self.facing = FIRST_SIZE, 0, 0, RIGHT
        self.clear_start()

    def play(self) -> None:
        came_from: CameFrom = {}
        if nearest := self.nearest_food(came_from):
            cell = self.choose(nearest)
            self.eat(self.route_to(cell, came_from), nearest)
            self.grow()
        else:
            self.stop()

    def clear_start(self) -> None:
        """The 9 only says where the shark starts. That cell is water."""
        self.board[self.shark[0] - 1][self.shark[1] - 1] = 0

    def can_pass(self, fish: int) -> bool:
        return fish <= self.shark_size

    def can_eat(self, fish: int) -> bool:
        return 0 < fish < self.shark_size

    def rings(self, came_from: CameFrom) -> Iterator[list[Cell]]:
        """The cells one move away, then two, and so on."""
        board, size, ring = self.board, len(self.board), [self.shark]
        came_from[self.shark] = self.shark
        while ring:
            inner, ring = ring, []
            for before in inner:
                for down, right in self.sides:
                    row, column = cell = before[0] + down, before[1] + right
                    is_new = 0 < row <= size and 0 < column <= size and cell not in came_from
                    if is_new and self.can_pass(board[row - 1][column - 1]):
                        came_from[cell] = before
                        ring.append(cell)
            yield ring

    def nearest_food(self, came_from: CameFrom) -> list[Cell]:
        """All the food with the shortest walk."""
        return next(filter(None, map(self.food_among, self.rings(came_from))), [])

    def choose(self, nearest: list[Cell]) -> Cell:
        """The top one, and of those the left one."""
        return min(nearest)

    def route_to(self, cell: Cell, came_from: CameFrom) -> list[Cell]:
        route = [cell]
        while route[-1] != self.shark:
            route.append(came_from[route[-1]])
        return route[::-1]

    def eat(self, route: list[Cell], nearest: list[Cell]) -> None:
        """A move takes a second, and eating takes none."""
        row, column = self.shark = route[-1]
        tied = tuple(sorted(set(nearest) - {self.shark}))
        self.events.append(Ate(self.shark, self.fish_on(self.shark), tuple(route), tied))
        self.board[row - 1][column - 1] = 0
        self.seconds += len(route) - 1
        self.meals += 1
        self.facing = towards(route[-2], route[-1])

    def grow(self) -> None:
        """The shark grows after as many meals as its size. Then the count starts again."""
        if self.meals == self.shark_size:
            self.shark_size, self.meals = self.shark_size + 1, 0
            self.events.append(Grew(self.shark_size))

    def stop(self) -> None:
        left = [fish for row in self.board for fish in row if fish]
        self.events.append(Stopped(len(left), sum(map(self.can_eat, left))))
        self.answer = self.seconds

    def fish_on(self, cell: Cell) -> int:
        return self.board[cell[0] - 1][cell[1] - 1]

    def food_among(self, cells: list[Cell]) -> list[Cell]:
        return [cell for cell in cells if self.can_eat(self.fish_on(cell))]

    def draw(self, picture: Picture, name: CellNamer) -> None:
        art.sea(picture, self.board, self.shark_size)
        picture.fact(say("time"), Span(say("{second} s", second=self.seconds), "strong"))
        picture.fact(say("size"), Span(str(self.shark_size), "strong"))
        meals = say("{meals} of {size} to grow", meals=self.meals, size=self.shark_size)
        picture.fact(say("meals"), meals)
