"""Rolling the Die's map: the die, what it copies, and its net, orders and output in the panel."""

from collections.abc import Callable, Sequence

from gridviz.core.art import OWN, Art, Box, Dot
from gridviz.core.grid import RIGHT, Cell, Heading, ahead
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import Chips, Crash, Figure, Row, Span, Tone

# As many as fit the narrowest panel.
_ORDERS_SHOWN, _OUTPUTS_A_ROW = 6, 10
_OUTPUT_ROWS = 10

_PIPS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
"""For each number, its places on a face of three by three, in reading order."""
_BODY = Box(OWN, 0.5, 0.5, 1, 1, 0.26)


def _face(places: str) -> Art:
    ink, spots = "on-crash" if places == "4" else "dark", (divmod(int(p), 3) for p in places)
    pips = (Dot(ink, (across + 1) / 4, (down + 1) / 4, 0.17) for down, across in spots)
    return Art((_BODY, *pips), letters=("[{}]", "[{}]"), counts=bool(places))


_FACES = list(map(_face, _PIPS))


def cell(value: int) -> tuple[str, str]:
    return "kind1" if value else "floor", str(value)


def die(top: int) -> Figure:
    return Figure(_FACES[top if 0 <= top < len(_FACES) else 0], "steel", str(top))


def covered(picture: Picture, at: Cell, value: int) -> None:
    picture.put(at, Chips((Span(str(value), "cell"),)), say("the cell under it"))


def copy(picture: Picture, at: Cell, face: int, before: int, after: int) -> None:
    """The bottom face as it now is, and the cell before and after."""
    change = Span(str(before), "cell", RIGHT), Span(str(after), "cell")
    picture.put(
        at, Chips((Span(str(face), "second"), Span(" "), *change)), say("bottom face, cell")
    )


def refusal(picture: Picture, at: Cell, heading: Heading) -> None:
    picture.put(ahead(at, heading), Crash(), say("ignored"))


def orders(
    picture: Picture,
    headings: Sequence[Heading],
    step: int,
    is_ignored: bool,
    code: Callable[[Heading], str],
) -> None:
    """The input's codes, with this step's in brackets, and an arrow under each."""
    now = step - 1
    first = max(0, min(now - 2, len(headings) - _ORDERS_SHOWN))
    current: Tone = "bad" if is_ignored else "accent"
    codes, arrows = [], []
    for index, heading in enumerate(headings[first : first + _ORDERS_SHOWN], first):
        tone: Tone = current if index == now else "dim" if index < now else "plain"
        text = {now: "[{}]", now + 1: "{}" if step else " {}"}.get(index, " {}")
        codes.append(Span(text.format(code(heading)), tone))
        arrows.append(Span(" ", tone, heading))
    picture.fact(say("orders"), *codes)
    picture.fact(" ", *arrows)


def net(picture: Picture, faces: Sequence[int]) -> None:
    """The die as the statement unfolds it: the sides round the top, and the bottom last."""
    top, north, east, west, south, bottom = (f" {face} " for face in faces)
    picture.fact(say("north"), "   ", Span(north, "piece"))
    picture.fact(say("top"), Span(west, "piece"), Span(top, "face"), Span(east, "piece"))
    picture.fact(say("south"), "   ", Span(south, "piece"))
    picture.fact(say("bottom"), "   ", Span(bottom, "second"))


def output(picture: Picture, printed: Sequence[int], is_new: bool) -> None:
    """The end of the output, with what this step printed picked out."""
    starts = range(0, len(printed), _OUTPUTS_A_ROW)
    rows: list[Row] = [
        tuple(Span(f"{value} ") for value in printed[start : start + _OUTPUTS_A_ROW])
        for start in starts[-_OUTPUT_ROWS:]
    ]
    if is_new:
        rows[-1] = (*rows[-1][:-1], Span(str(printed[-1]), "accent"))
    rows = [(Span("  ...", "dim"),)] * (len(starts) > len(rows)) + rows
    picture.listing(say("Lines printed: {lines:,}", lines=len(printed)), rows, len(rows))
