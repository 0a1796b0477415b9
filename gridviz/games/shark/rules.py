"""Baby Shark: its input, what can happen, its rules in the statement's order, words and picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gridviz.core.fields import Grid, Number, Position
from gridviz.core.format import Input, Line, Matrix
from gridviz.core.frames import Event
from gridviz.core.grid import DELTA, DOWN, LEFT, RIGHT, UP, Cell, CellNamer, towards
from gridviz.core.items import Int
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Label, Row, Span
from gridviz.games.base.simulation import Simulation, Tag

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
    notable = False

    cell: Cell
    fish: int
    route: tuple[Cell, ...]
    """One of the shortest, with both ends. The rules do not say which."""
    tied: tuple[Cell, ...]
    """The other food that was as near, in reading order."""


@dataclass(frozen=True, slots=True)
class Grew(Event):
    size: int


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    fish_left: int
    cut_off: int
    """How many of them are small enough to eat."""


class Shark(Simulation[Case]):
    """A step is a meal. One more step finds no food, and ends the game."""

    name, Case = "shark", Case

    board = Grid().called("a fish of size {value}")
    shark = Position(lambda game: Label(str(game.shark_size), "mover")).called("the shark")
    shark_size = Number().called("the size")
    meals = Number().called("the meal count")
    """Since it last grew."""
    seconds = Number().called("the time")

    sides = tuple(DELTA[side] for side in (UP, LEFT, RIGHT, DOWN))
    """The order of the search. It decides the route that is drawn, and nothing else."""

    def start(self) -> None:
        self.board = list(map(list, self.case.board))
        [self.shark] = self.case.cells_with(MARKER)
        self.shark_size, self.meals, self.seconds = FIRST_SIZE, 0, 0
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

    def narrate(self, name: CellNamer) -> str:
        match self.events:
            case [Ate() as ate, Grew(size)]:
                grew = say("After {meals} meals it grew to size {size}.", meals=size - 1, size=size)
                return f"{_meal(ate, name)} {grew}"
            case [Ate() as ate]:
                return _meal(ate, name)
            case [Stopped() as stopped]:
                end = say("The shark stops, having swum for {seconds} s.", seconds=self.seconds)
                return f"{_hunger(stopped, self.shark_size)} {end}"
        return say("The shark starts on {cell} with size 2.", cell=name(self.shark))

    def summarize(self, name: CellNamer) -> str:
        def words(event: Event) -> str:
            match event:
                case Ate(cell, _, route):
                    return say("ate {cell}, +{seconds} s", cell=name(cell), seconds=len(route) - 1)
                case Grew(size):
                    return say("size {size}", size=size)
            return say("no food in reach")

        return ", ".join(map(words, self.events))

    def draw(self, picture: Picture, name: CellNamer) -> None:
        size, looks = self.shark_size, [self.look(fish) for fish in range(MARKER + 1)]
        picture.ground = [tuple(looks[fish][0] for fish in row) for row in self.board]
        picture.labels = [[looks[fish][1] for fish in row] for row in self.board]
        picture.label_width = max(2, len(str(size)))
        picture.fact(say("time"), Span(say("{seconds} s", seconds=self.seconds), "strong"))
        picture.fact(say("size"), Span(str(size), "strong"))
        picture.fact(say("meals"), say("{meals} of {size} to grow", meals=self.meals, size=size))
        match self.events:
            case [Ate() as ate, *_]:
                self.draw_meal(ate, picture, name)
        picture.footnotes = [
            _keys((Span("@ ", "mover"), say("shark")), (Span(" 1", "good"), say("food"))),
            _keys((Span("= ", "piece"), say("cross")), (Span("# ", "piece"), say("blocks"))),
            _keys((Span("o", "strong", RIGHT), say("route")), (Span("& ", "second"), say("tied"))),
        ]

    def look(self, fish: int) -> tuple[str, str]:
        """A cell's ground and text, by what the shark can do there at its present size."""
        if not fish:
            return "floor", "."
        if self.can_eat(fish):
            return "kind2", str(fish)
        return ("blue", f"={fish}") if self.can_pass(fish) else ("kind3", f"#{fish}")

    def draw_meal(self, ate: Ate, picture: Picture, name: CellNamer) -> None:
        picture.paint(ate.route[:-1], "white")
        for cell, after in pairwise(ate.route):
            text = "o" if cell == ate.route[0] else str(self.fish_on(cell) or "")
            picture.sprites[cell] = Label(text, heading=towards(cell, after))
        rows: list[Row] = [(Span(f"@ {name(ate.cell)} ", "accent"), Span(say("eaten"), "accent"))]
        for cell in ate.tied:
            picture.sprites[cell] = Label(str(self.fish_on(cell)), "second")
            why = say("lower") if cell[0] > ate.cell[0] else say("further right")
            rows.append((Span("&", "second"), Span(f" {name(cell)} "), Span(why, "dim")))
        # The colours are for its size now, but it chose before it grew.
        size, seconds = self.shark_size - isinstance(self.events[-1], Grew), len(ate.route) - 1
        title = say("Nearest at size {size}: {seconds} s", size=size, seconds=seconds)
        picture.listing(title, rows)

    def tags(self) -> Iterator[Tag]:
        for event in self.events:
            if isinstance(event, Grew):
                yield "grow"
            elif isinstance(event, Ate) and event.tied:
                yield "tie"

    def tag_names(self) -> dict[str, range | None]:
        return {"grow": None, "tie": None}


def _meal(ate: Ate, name: CellNamer) -> str:
    cell, seconds, count = name(ate.cell), len(ate.route) - 1, len(ate.tied) + 1
    if not ate.tied:
        return say(
            "The shark ate the nearest food, {seconds} s away at {cell}.",
            seconds=seconds,
            cell=cell,
        )
    shares_row = ate.tied[0][0] == ate.cell[0]
    return say(
        "{count} fish tied as nearest food, {seconds} s away. The shark ate {which}, at {cell}.",
        count=count,
        seconds=seconds,
        which=say("the leftmost of the top ones") if shares_row else say("the top one"),
        cell=cell,
    )


def _hunger(stopped: Stopped, size: int) -> str:
    if stopped.cut_off:
        return say("Bigger fish block every way to the food that is left.")
    if stopped.fish_left:
        return say("No fish that is left is smaller than the shark's size of {size}.", size=size)
    return say("No fish is left.")


def _keys(*keys: tuple[Span, str]) -> Row:
    return tuple(span for key, words in keys for span in (key, Span(f" {words}  ", "dim")))
