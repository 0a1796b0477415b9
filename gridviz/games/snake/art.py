"""Snake's crash, and its list of turns. The fields draw the snake and the apples."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from gridviz.core.grid import Cell
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import BodyLink, Crash, Row, Span

_NEARBY_TURNS = 12


def crash(picture: Picture, cell: Cell) -> None:
    hit = picture.sprites.get(cell)
    picture.put(cell, Crash(hit if isinstance(hit, BodyLink) else None), say("crash"))


def turns(
    picture: Picture,
    schedule: Sequence[tuple[int, str]],
    survived: int,
    letter: Callable[[str], str],
) -> None:
    """Lists them with the input's L or D, since "left" would be read as a way on the board."""
    done = bisect_right(schedule, survived, key=lambda turn: turn[0])
    nearby = range(max(0, done - _NEARBY_TURNS), min(len(schedule), done + _NEARBY_TURNS))

    def row(index: int) -> Row:
        second, side = schedule[index]
        padded = str(second).rjust(len(str(schedule[-1][0])))
        text = f"{say('{second} s', second=padded)}  {letter(side)}"
        if index == done:
            return (Span(f"> {text}", "accent"), Span(say("  next"), "accent"))
        return (Span(f"  {text}", "dim" if index < done else "plain"),)

    title = say("Turns, {done} of {count} made", done=done, count=len(schedule))
    picture.listing(title, list(map(row, nearby)), done - nearby.start)
    picture.explain(Span("L", "strong"), say("to its own left"))
    picture.explain(Span("D", "strong"), say("to its own right"))
