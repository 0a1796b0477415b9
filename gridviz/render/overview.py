"""The whole board at once: two cells to a character, or more where there is less room."""

from functools import lru_cache
from math import ceil

from rich.segment import Segment

from gridviz.core.grid import Heading
from gridviz.core.scene import (
    HEAT,
    KINDS,
    MARK_GLYPHS,
    BodyLink,
    Crash,
    Drawing,
    Fruit,
    Head,
    Label,
    Pile,
    Scene,
    Vacated,
)
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme
from gridviz.render.tiles import LETTERS

# Where several things share a character, the last in this table is shown.
_LOOKS = {
    Vacated: ("ghost", ":"),
    Fruit: ("fruit", "*"),
    Pile: ("piece", "o"),
    BodyLink: ("body", "#"),
    Head: ("head", "@"),
    Crash: ("crash", "X"),
}
_MARKS = {ink: MARK_GLYPHS[ink] for ink in reversed(MARK_GLYPHS)}
_GLYPHS = {"changed": "*"} | dict(_LOOKS.values()) | _MARKS
_GROUND_GLYPHS = (
    LETTERS | dict(zip(HEAT, ".:-=+*%#", strict=True)) | dict(zip(KINDS, "abcdefgh", strict=True))
)
_RANK = {ink: rank for rank, ink in enumerate(_GLYPHS)}
_PAINTED = {"body", "ghost", "changed", "listed", "also-listed"}


def reduction(scene: Scene, room: Size) -> int:
    """How many columns go into one character. Twice as many rows do."""
    width, height = max(1, room.width - 2), max(1, room.height - 2)
    return max(ceil(scene.columns / width), ceil(scene.rows / (2 * height)))


def overview(scene: Scene, room: Size, theme: Theme) -> list[ScreenLine]:
    step = reduction(scene, room)
    inks: dict[int, dict[int, str]] = {}
    flows: dict[int, dict[int, tuple[Heading, str]]] = {}
    for cell, sprite in scene.sprites.items():
        if isinstance(sprite, Label):
            if not (ink := sprite.mark or "changed" * (sprite.emphasis > 1)):
                continue
        elif isinstance(sprite, Drawing):
            ink = sprite.ink
        else:
            is_mover = type(sprite) is Pile and cell == scene.focus
            ink = "mover" if is_mover else _LOOKS[type(sprite)][0]
        y = (max(1, min(cell[0], scene.rows)) - 1) // step
        x = (max(1, min(cell[1], scene.columns)) - 1) // step
        if isinstance(sprite, Drawing) and (heading := sprite.flow()):
            flows.setdefault(y // 2, {})[x] = heading, ink
            continue
        row = inks.setdefault(y, {})
        row[x] = max(ink, row.get(x, ink), key=_RANK.__getitem__)

    def pixels(y: int) -> tuple[str, ...]:
        if y * step >= scene.rows:
            return ("wall",) * ceil(scene.columns / step)
        row = list(scene.ground[y * step][::step])
        for x, ink in inks.get(y, {}).items():
            row[x] = ink
        return tuple(row)

    wall = theme.style("on-wall", "wall")
    beam = (" " if theme.coloured else "-") * (ceil(scene.columns / step) + 2)
    lines = [
        _line(pixels(y), pixels(y + 1), tuple(flows.get(y // 2, {}).items()), theme)
        for y in range(0, ceil(scene.rows / step), 2)
    ]
    return [(Segment(beam, wall),), *lines, (Segment(beam, wall),)]


@lru_cache(maxsize=256)
def _line(
    upper: tuple[str, ...],
    lower: tuple[str, ...],
    flows: tuple[tuple[int, tuple[Heading, str]], ...],
    theme: Theme,
) -> ScreenLine:
    wall = Segment(" " if theme.coloured else "|", theme.style("on-wall", "wall"))
    cells = [_character(*pair, theme) for pair in zip(upper, lower, strict=True)]
    for x, (heading, ink) in flows:
        if upper[x] not in _RANK and lower[x] not in _RANK:
            cells[x] = Segment(theme.arrow(heading), theme.style(ink, upper[x], True))
    return (wall, *Segment.simplify(cells), wall)


@lru_cache(maxsize=256)
def _character(upper: str, lower: str, theme: Theme) -> Segment:
    things = [ink for ink in (upper, lower) if ink in _RANK]
    if theme.half_blocks and _PAINTED.issuperset(things):
        return Segment("▄", theme.style(lower, upper))
    if not things:
        glyph = _GROUND_GLYPHS.get(upper, " ")
        if "dirt" in (upper, lower):
            glyph = ":"
        elif upper == "wall" and not theme.coloured:
            glyph = "#"
        return Segment(glyph, theme.style(f"on-{upper}", upper))
    ink = max(things, key=_RANK.__getitem__)
    if ink == "fruit":
        return Segment(_GLYPHS[ink], theme.style(ink, "floor", True))
    return Segment(_GLYPHS[ink], theme.style("light" if ink == "piece" else "dark", ink))
