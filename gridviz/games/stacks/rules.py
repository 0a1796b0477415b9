"""The rules of New Game 2, in the order of the problem statement."""

from gridviz.core.game import Event
from gridviz.core.grid import OPPOSITE, Cell, ahead, on_board
from gridviz.games.stacks.case import WINNING_HEIGHT, Case
from gridviz.games.stacks.events import (
    Blocked,
    Bounced,
    Carried,
    Joined,
    Moved,
    Obstacle,
    OutOfTurns,
    ReachedFour,
    Repeated,
    Reversed,
)

Group = tuple[int, ...]
"""Piece numbers, bottom first."""

NEVER = -1


class Rules:
    """A game in progress. `step` plays one piece, and every other method is one rule."""

    last_turn = 1000

    def __init__(self, case: Case) -> None:
        self.colours = case.colours
        self.cells = {piece: start.cell for piece, start in enumerate(case.pieces, 1)}
        self.headings = {piece: start.heading for piece, start in enumerate(case.pieces, 1)}
        self.stacks: dict[Cell, Group] = {}
        for piece, cell in self.cells.items():
            self.stacks[cell] = (*self.stacks.get(cell, ()), piece)
        self.turn = self.piece = 0
        self.answer: int | None = None
        self.repeat: Repeated | None = None
        self.events: list[Event] = []
        self._turn_of = {self._position(): 0}

    def step(self) -> tuple[Event, ...]:
        """In a turn, pieces 1 to K each move once, in order."""
        self.events = []
        self.piece = self.piece % len(self.cells) + 1
        if self.piece == 1:
            self.turn += 1
        self.play(self.piece)
        self.check_height(self.cells[self.piece])
        if self.answer is None and self.piece == len(self.cells):
            self.end_turn()
        return tuple(self.events)

    def play(self, piece: int) -> None:
        """With blue or the edge ahead, the piece turns round and looks once more."""
        target = ahead(self.cells[piece], self.headings[piece])
        if first := self.obstacle(target):
            self.turn_round(piece)
            self.events.append(Bounced(first, target, self.headings[piece]))
            target = ahead(self.cells[piece], self.headings[piece])
            if second := self.obstacle(target):
                self.events.append(Blocked(second, target))
                self.stay(piece, first, second)
                return
        self.move(piece, target)

    def obstacle(self, cell: Cell) -> Obstacle | None:
        if not on_board(cell, len(self.colours)):
            return "edge"
        return "blue" if self.colours[cell[0] - 1][cell[1] - 1] == "blue" else None

    def turn_round(self, piece: int) -> None:
        """The mover alone reverses its heading."""
        self.headings[piece] = OPPOSITE[self.headings[piece]]

    def stay(self, piece: int, first: Obstacle, second: Obstacle) -> None:
        """Blocked both ways, nothing moves, and the mover keeps its new heading."""

    def move(self, piece: int, target: Cell) -> None:
        """Red reverses the moving group alone. White keeps its order."""
        red = self.is_red(target)
        self.events.append(Moved(self.cells[piece], target, "red" if red else "white"))
        group = self.lift(piece)
        if len(group) > 1:
            self.events.append(Carried(group[1:]))
            if red:
                group = group[::-1]
                self.events.append(Reversed(group))
        residents = self.stacks.get(target, ())
        if residents:
            self.events.append(Joined(residents, len(residents) + len(group)))
        self.stacks[target] = self.land(group, residents, target)
        for moved in group:
            self.cells[moved] = target

    def is_red(self, cell: Cell) -> bool:
        return self.colours[cell[0] - 1][cell[1] - 1] == "red"

    def lift(self, piece: int) -> Group:
        """A piece carries every piece above it, and leaves those below."""
        cell = self.cells[piece]
        stack = self.stacks.pop(cell)
        level = stack.index(piece)
        if level:
            self.stacks[cell] = stack[:level]
        return stack[level:]

    def land(self, group: Group, residents: Group, cell: Cell) -> Group:
        """The group lands on top of what is there."""
        return residents + group

    def check_height(self, cell: Cell) -> None:
        """The game ends at once, mid-turn, when a stack is full."""
        height = len(self.stacks[cell])
        if self.is_full(height):
            self.events.append(ReachedFour(cell, height))
            self.answer = self.turn

    def is_full(self, height: int) -> bool:
        """Four or more."""
        return height >= WINNING_HEIGHT

    def end_turn(self) -> None:
        """A game that is still on after the last turn has no answer. Nor has one that repeats."""
        if self.repeat is None:
            earlier = self._turn_of.setdefault(self._position(), self.turn)
            if earlier < self.turn:
                self.repeat = Repeated(self.turn, earlier)
                self.events.append(self.repeat)
        if self.turn == self.last_turn:
            self.events.append(OutOfTurns(self.turn))
            self.answer = NEVER

    def _position(self) -> tuple[object, ...]:
        """Everything that the rest of the game depends on."""
        cells = self.cells.values()
        return (*cells, *self.headings.values(), *map(self.stacks.__getitem__, cells))


def answer(case: Case, rules: type[Rules] = Rules) -> int:
    """The turn in which a stack reaches four, or -1."""
    game = rules(case)
    while game.answer is None and game.repeat is None:
        game.step()
    return game.answer or NEVER
