"""Population Movement's land: its people as a heat map, and its borders, closed or open."""

from collections.abc import Container, Mapping, Sequence, Set
from functools import cache

from gridviz.core.grid import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Cell,
    CellNamer,
    Heading,
    ahead,
    board_of,
)
from gridviz.core.language import say
from gridviz.core.picture import Picture
from gridviz.core.scene import HEAT, Label, Outline, Row, Span, Sprite, layered

Union = Mapping[Cell, int]
"""Its cells, with what each had in the morning."""


def land(picture: Picture, people: Sequence[Sequence[int]], most: int, moving: Set[Cell]) -> None:
    """On a day when people move, the other cells are dark."""

    def heat(cell: Cell) -> str:
        level = people[cell[0] - 1][cell[1] - 1] * len(HEAT) // (most + 1)
        return "floor" if moving and cell not in moving else HEAT[max(0, min(level, len(HEAT) - 1))]

    picture.ground = list(board_of(len(people), len(people), heat))
    picture.labels = [list(map(str, row)) for row in people]
    picture.grounds = dict.fromkeys(HEAT, say("more people"))
    picture.label_width, picture.is_map, picture.is_wide = len(str(most)) + 1, True, True


def borders(picture: Picture, unions: Sequence[Union], linked: Container[int]) -> None:
    """A cell draws the borders to its right and below. At the top and left of the land, there is
    no cell to draw a union's outline for it.
    """
    owners = {cell: union for union in unions for cell in union}
    size, meanings = len(picture.ground), {"border": say("closed border"), "steel": ""}
    if owners:
        picture.samples[say("union")] = min(owners), Outline("steel")
    near = {ahead(cell, side) for cell in owners for side in (UP, LEFT)} | owners.keys()
    rows = enumerate(picture.labels or (), 1)
    picture.sprites = {
        (r, c): _closed(text, c < size, r < size)
        for r, row in rows
        for c, text in enumerate(row, 1)
        if (r, c) not in near
    }
    if size > 1 and picture.sprites.keys() - {(size, size)}:
        picture.samples[meanings["border"]] = min(picture.sprites), _outline("border", RIGHT)
    for cell in sorted(cell for cell in near if all(cell)):
        own, lines = owners.get(cell), dict[str, list[Heading]](border=[], steel=[])
        for side in (RIGHT, DOWN):
            other = ahead(cell, side)
            if owners.get(other) is not own:
                lines["steel"].append(side)
            elif own is None or abs(own[cell] - own[other]) not in linked:
                lines["border"] += [side] * (max(other) <= size)
        if own:
            lines["steel"] += [side for side, at in zip((UP, LEFT), cell, strict=True) if at == 1]
        for ink, sides in lines.items():
            if sides:
                picture.put(cell, _outline(ink, *sides), meanings[ink])


def sharing(picture: Picture, unions: Sequence[tuple[Union, int]], name: CellNamer) -> None:
    """Each union with its mean: on its cells, and as a sum in the panel."""
    rows = list[Row]()
    for had, mean in unions:
        for cell, count in had.items():
            picture.put(cell, Label(str(mean), before=str(count)))
        division = Span(f"{sum(had.values())} / {len(had)} = ")
        rows.append((Span(f"{name(min(had))} ", "dim"), division, Span(str(mean), "strong")))
    if unions:
        largest = max(range(len(unions)), key=lambda index: len(unions[index][0]))
        picture.focus = min(unions[largest][0])
        picture.listing(say("Sum / cells = mean"), rows, largest)


@cache
def _closed(text: str, has_right: bool, has_below: bool) -> Sprite:
    """A cell that is neither in a union nor beside one. Most are, so each look is made once."""
    sides = [RIGHT] * has_right + [DOWN] * has_below
    return layered(Label(text), _outline("border", *sides)) if sides else Label(text)


@cache
def _outline(ink: str, *sides: Heading) -> Outline:
    return Outline(ink, frozenset(sides), is_faint=ink == "border")
