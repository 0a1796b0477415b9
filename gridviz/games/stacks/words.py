"""Every sentence about a move of New Game 2."""

from collections.abc import Iterator
from functools import reduce

from gridviz.core.grid import Cell, CellNamer, towards
from gridviz.core.language import heading_word, say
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
from gridviz.games.stacks.replay import Frame
from gridviz.games.stacks.rules import Group


def narrate(frame: Frame, name: CellNamer) -> str:
    if frame.piece is None:
        return say("Each turn the pieces move once, in order, until four stand on one cell.")
    did = reduce(lambda a, b: say("{first}, {then}", first=a, then=b), _clauses(frame, name))
    move = say("Piece {piece} {did}.", piece=frame.piece, did=did)
    match frame.events[-1]:
        case ReachedFour(height=height):
            ending = say(
                "A stack of {height} ends the game in turn {turn}.",
                height=height,
                turn=frame.turn,
            )
            return f"{ending} {move}"
        case OutOfTurns(turn):
            ending = say("No stack reached four by the end of turn {turn}.", turn=turn)
            return f"{ending} {never_ends(frame.repeat)}" if frame.repeat else ending
        case Repeated() as repeat:
            return f"{never_ends(repeat)} {move}"
    return move


def summarize(frame: Frame, name: CellNamer) -> str:
    parts = []
    for event in frame.events:
        match event:
            case Bounced():
                parts.append(say("bounced"))
            case Blocked():
                parts[-1] = say("blocked")
            case Moved(cell=cell):
                parts.append(say("to {cell}", cell=name(cell)))
            case Carried(riders):
                parts.append(say("with {pieces}", pieces=numbers(riders)))
            case Reversed():
                parts.append(say("flipped"))
            case Joined(residents):
                parts.append(say("onto {pieces}", pieces=numbers(residents)))
    return say("piece {piece} {did}", piece=frame.piece, did=" ".join(parts))


def never_ends(repeat: Repeated) -> str:
    if repeat.earlier == 0:
        return say("Turn {turn} repeats the start, so this never ends: -1.", turn=repeat.turn)
    return say(
        "Turn {turn} repeats turn {earlier}, so this never ends: -1.",
        turn=repeat.turn,
        earlier=repeat.earlier,
    )


def _clauses(frame: Frame, name: CellNamer) -> Iterator[str]:
    riders = next((event.riders for event in frame.events if isinstance(event, Carried)), ())
    for event in frame.events:
        match event:
            case Bounced(obstacle, cell):
                yield say("turned round at {obstacle}", obstacle=_obstacle(obstacle, cell, name))
            case Blocked(obstacle, cell):
                yield say(
                    "met {obstacle} behind it too, so it stays and keeps its new heading",
                    obstacle=_obstacle(obstacle, cell, name),
                )
            case Moved():
                yield _move(event, riders, name)
            case Reversed(pieces):
                yield say("which flips them to {pieces}", pieces=numbers(pieces))
            case Joined(residents):
                yield say("landing on {pieces}", pieces=numbers(residents))


def _move(moved: Moved, riders: Group, name: CellNamer) -> str:
    heading = heading_word(towards(moved.origin, moved.cell))
    colour = say("red") if moved.colour == "red" else say("white")
    tile = f"{colour} {name(moved.cell)}"
    if riders:
        return say(
            "moved {heading} with {riders} to {tile}",
            riders=numbers(riders),
            heading=heading,
            tile=tile,
        )
    return say("moved {heading} to {tile}", heading=heading, tile=tile)


def _obstacle(obstacle: Obstacle, cell: Cell, name: CellNamer) -> str:
    return say("the edge") if obstacle == "edge" else say("blue {cell}", cell=name(cell))


def numbers(pieces: Group) -> str:
    return say("+").join(say("{piece}", piece=piece) for piece in pieces)
