"""New Game 2's coloured board, and its stacks on it and in the panel."""

from collections.abc import Mapping, Sequence

from gridviz.core.grid import Cell, CellNamer, Heading, counted
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Gauge, Pile, Row, Span, Tone, Vacated


def board(picture: Picture, colours: Sequence[tuple[str, ...]]) -> None:
    picture.ground, picture.labelled = list(colours), True
    picture.grounds = {"red": say("reverses a group"), "blue": say("turns a mover back")}


def pieces(
    picture: Picture,
    stacks: Mapping[Cell, tuple[int, ...]],
    headings: Sequence[Heading],
    moving: tuple[int | None, Sequence[int]],
    name: CellNamer,
) -> None:
    """`moving` is the piece that has just had its move, and its riders."""
    (mover, riders), facing = moving, dict(enumerate(headings, 1))
    tones: dict[int | None, Tone] = {mover: "mover"}
    tones |= dict.fromkeys(riders, "rider")
    piles = {
        cell: tuple(
            Span(str(counted(n, name)), tones.get(n, "piece"), facing.get(n)) for n in stack
        )
        for cell, stack in sorted(stacks.items())
    }
    picture.sprites.update({cell: Pile(pile) for cell, pile in piles.items()})
    picture.focus = focus = max(piles, key=lambda cell: (mover or 1) in stacks[cell])
    meanings = {"mover": say("moves"), "rider": say("is carried")}
    for piece in (piece for piece in piles[focus] if piece.tone in meanings):
        picture.samples.setdefault(meanings[piece.tone], (focus, Pile((piece,))))
    width = max(len(name(cell)) for cell in piles) + 1
    rows: list[Row] = [
        (
            Span(name(cell).ljust(width), "accent" if cell == focus else "dim"),
            *(span for piece in pile for span in (piece, Span(" "))),
        )
        for cell, pile in piles.items()
    ]
    picture.listing(say("Stacks, bottom to top"), rows, list(piles).index(focus), whole=True)


def tallest(picture: Picture, height: int, limit: int) -> None:
    words = say(" {tallest} of {limit}", tallest=height, limit=limit)
    if height >= limit:
        words = say(" {tallest} high", tallest=height)
    picture.fact(say("tallest"), Gauge(height, limit), words)


def departure(picture: Picture, cell: Cell, heading: Heading) -> None:
    stayed = picture.sprites.get(cell)
    picture.put(cell, Vacated(heading, stayed.pieces if isinstance(stayed, Pile) else ()))
    picture.samples[say("went this way")] = cell, Vacated(heading)
