"""The rules of Snake, in the order of the problem statement."""

from collections import deque

from gridviz.core.game import Event
from gridviz.core.grid import ANTICLOCKWISE, CLOCKWISE, RIGHT, Cell, ahead, on_board
from gridviz.games.snake.case import START, Case, Side
from gridviz.games.snake.events import Ate, HitBody, HitWall, Moved, Turned


class Rules:
    """A game in progress. `step` plays one second, and every other method is one rule."""

    def __init__(self, case: Case) -> None:
        self.size = case.size
        self.apples = self.place_apples(case)
        self.turns = self.schedule_turns(case)
        self.body = deque([START])  # head first
        self.occupied = {START}
        self.heading = RIGHT
        self.second = 0
        self.answer: int | None = None

    def step(self) -> tuple[Event, ...]:
        self.second += 1
        cell = ahead(self.body[0], self.heading)
        if not on_board(cell, self.size):
            return self.end(HitWall(cell))
        if self.is_body(cell):
            return self.end(HitBody(cell, tail=cell == self.body[-1]))
        return self.move(cell) + self.turn()

    def place_apples(self, case: Case) -> set[Cell]:
        return set(case.apples)

    def schedule_turns(self, case: Case) -> dict[int, Side]:
        """X counts from the start of the game."""
        return dict(case.turns)

    def is_body(self, cell: Cell) -> bool:
        """The tail has not moved yet, so its cell counts."""
        return cell in self.occupied

    def move(self, cell: Cell) -> tuple[Event, ...]:
        """On an apple the tail stays. Otherwise it moves up."""
        vacated = None if self.eat(cell) else self.body.pop()
        if vacated:
            self.occupied.discard(vacated)
        self.body.appendleft(cell)
        self.occupied.add(cell)
        moved = Moved(cell, self.heading, vacated)
        return (moved,) if vacated else (moved, Ate(cell))

    def eat(self, cell: Cell) -> bool:
        """An apple is gone once it is eaten."""
        if cell not in self.apples:
            return False
        self.apples.remove(cell)
        return True

    def turn(self) -> tuple[Event, ...]:
        """A turn comes at the end of its second, after the move."""
        return self.steer(self.turns.get(self.second))

    def steer(self, side: Side | None) -> tuple[Event, ...]:
        """Left and right are the snake's own."""
        if side is None:
            return ()
        self.heading = (ANTICLOCKWISE if side == "left" else CLOCKWISE)[self.heading]
        return (Turned(side, self.heading),)

    def end(self, crash: Event) -> tuple[Event, ...]:
        """The answer is the second of the crash."""
        self.answer = self.second
        return (crash,)


def answer(case: Case, rules: type[Rules] = Rules) -> int:
    """The second in which the game ends."""
    game = rules(case)
    while game.answer is None:
        game.step()
    return game.answer
