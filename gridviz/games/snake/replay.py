"""Frames: an immutable record of the game after each second."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from gridviz.core.frozen import Remaining, Trail
from gridviz.core.game import Event, Tag
from gridviz.core.grid import Cell, Heading
from gridviz.games.snake.case import START, Case
from gridviz.games.snake.events import Ate, HitBody, Moved, Turned
from gridviz.games.snake.rules import Rules


@dataclass(frozen=True, slots=True)
class Frame:
    step: int
    """The seconds that have passed."""
    body: Sequence[Cell]
    """Head first. A crash leaves it as it was."""
    heading: Heading
    apples: Set[Cell]
    events: tuple[Event, ...]
    answer: int | None


def frames(case: Case, rules: type[Rules] = Rules) -> Iterator[Frame]:
    """The start, then a frame a second up to the fatal one. Each is made when it is asked for."""
    game = rules(case)
    body = Trail[Cell]().push(START, 1)
    apples = Remaining.of(sorted(game.apples))
    yield Frame(0, body, game.heading, apples, (), None)
    while game.answer is None:
        events = game.step()
        if isinstance(events[0], Moved):
            body = body.push(game.body[0], len(game.body))
        if len(apples) > len(game.apples):
            apples = apples.without(game.body[0])
        yield Frame(game.second, body, game.heading, apples, events, game.answer)


def state_json(frame: Frame) -> dict[str, object]:
    return {"body": list(frame.body), "heading": frame.heading, "apples": list(frame.apples)}


def tags(frame: Frame) -> Iterator[Tag]:
    for event in frame.events:
        match event:
            case Moved(cell) | HitBody(cell):
                yield cell
            case Ate():
                yield "apple"
            case Turned():
                yield "turn"


def tag_names(case: Case) -> dict[str, range | None]:
    return {"apple": None, "turn": None}
