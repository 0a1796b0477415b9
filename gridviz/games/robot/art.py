"""Robot Vacuum's room, the robot from above, and the way that it came."""

from collections.abc import Mapping, Sequence

from gridviz.core.art import OWN, Art, Oval, Polygon
from gridviz.core.grid import ANTICLOCKWISE, Cell, CellNamer, Heading
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import TURN, Chips, Figure, Row, Span

_GROUNDS = "dirt", "wall", "clean"
_ROBOT = Art(
    (
        Oval("light", 0.5, 0.5, 1.06, 1.06),
        Oval(OWN, 0.45, 0.5, 0.96, 1.04),
        Polygon("dark", ((0.3, 0.22), (0.76, 0.5), (0.3, 0.78))),
    ),
    bitmaps=(".##. #### #### .##.", ".###w. #####w #####w #####w #####w .###w."),
)


def ground(number: int) -> tuple[str, str]:
    """A program may have any other number for clean."""
    return _GROUNDS[number] if number in (0, 1) else "clean", ""


def robot(heading: Heading) -> Figure:
    return Figure(_ROBOT, "mover", "", heading, glyph="@")


def trail(picture: Picture, cells: Sequence[Cell]) -> None:
    picture.trace(cells, "faint", say("its trail"), arrows=False)


def move(picture: Picture, cells: Sequence[Cell], is_backwards: bool) -> None:
    if is_backwards:
        picture.trace(cells, "second", say("backed"))
    else:
        picture.trace(cells, "listed", say("went forward"))


def turning(
    picture: Picture,
    cell: Cell,
    heading: Heading,
    turns: int,
    around: Mapping[Heading, int],
    name: CellNamer,
) -> None:
    """How often it turned on a cell, to end with this heading; and what it saw there, in order."""
    sides = [heading := ANTICLOCKWISE[heading] for _ in range(4)]
    words = [(say("dirty"), say("wall"), say("clean"))[around[side]] for side in sides]
    seen = [
        (Span("", "plain", side), Span(f" {word}")) for side, word in zip(sides, words, strict=True)
    ]
    if turns:
        picture.put(cell, Chips((Span(f"{TURN}{turns}"),)), say("left turns"))
        seen = [
            *seen[4 - turns : 3],
            (Span("", "accent", heading), Span(f" {say('dirty')}", "accent")),
        ]
    rows: list[Row] = [(Span(f"{number} ", "dim"), *row) for number, row in enumerate(seen, 1)]
    rows += [(Span(""),)] * (4 - len(rows))  # So that what is under the list keeps its place.
    picture.listing(say("Seen from {cell}", cell=name(cell)), rows, whole=True)
