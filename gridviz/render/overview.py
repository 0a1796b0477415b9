"""The whole board at once: two cells to a character, or more where there is less room."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.segment import Segment

from gridviz.core.grid import Heading
from gridviz.core.scene import (
    HEAT,
    KINDS,
    MARK_GLYPHS,
    BodyLink,
    Crash,
    Drawing,
    Figure,
    Fruit,
    Head,
    Label,
    Pile,
    Route,
    Scene,
    Sprite,
    Vacated,
    layers_of,
)
from gridviz.render.canvas import Size
from gridviz.render.grounds import GLYPHS
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme


class Spot(NamedTuple):
    """What a cell comes to. Of several that share a character, the highest in rank is shown."""

    rank: int
    ink: str
    glyph: str
    """For where there is no colour."""
    flow: Heading | None = None
    """The arrow that is drawn in its place."""


_INKS = {"ghost": ":", "fruit": "*", "piece": "o", "body": "#", "head": "@", "crash": "X"}
_RANKED = {"changed": "*"} | _INKS | {ink: MARK_GLYPHS[ink] for ink in reversed(MARK_GLYPHS)}
_SPOTS = {ink: Spot(rank, ink, glyph) for rank, (ink, glyph) in enumerate(_RANKED.items(), 3)}
_INK_OF = dict(zip((Vacated, Fruit, Pile, BodyLink, Head, Crash), _INKS, strict=True))
_GROUND_GLYPHS = (
    GLYPHS | dict(zip(HEAT, ".:-=+*%#", strict=True)) | dict(zip(KINDS, "abcdefgh", strict=True))
)


def reduction(scene: Scene, room: Size) -> int:
    """How many columns go into one character. Twice as many rows do."""
    width, height = max(1, room.width - 2), max(1, room.height - 2)
    return max(ceil(scene.columns / width), ceil(scene.rows / (2 * height)))


def overview(scene: Scene, room: Size, theme: Theme) -> list[ScreenLine]:
    step = reduction(scene, room)
    spots: dict[int, dict[int, Spot]] = {}
    for cell, sprite in scene.sprites.items():
        is_mover = type(sprite) is Pile and cell == scene.focus
        if spot := _SPOTS["mover"] if is_mover else spot_of(sprite):
            row = spots.setdefault((max(1, min(cell[0], scene.rows)) - 1) // step, {})
            x = (max(1, min(cell[1], scene.columns)) - 1) // step
            if x not in row or spot.rank > row[x].rank:
                row[x] = spot

    def pixels(y: int) -> tuple[tuple[str, ...], tuple[tuple[int, Spot], ...]]:
        if y * step >= scene.rows:
            return ("frame",) * ceil(scene.columns / step), ()
        return scene.ground[y * step][::step], tuple(spots.get(y, {}).items())

    frame = theme.style("on-frame", "frame")
    beam = (" " if theme.coloured else "-") * (ceil(scene.columns / step) + 2)
    rows = range(0, ceil(scene.rows / step), 2)
    lines = [_line(*pixels(y), *pixels(y + 1), theme) for y in rows]
    return [(Segment(beam, frame),), *lines, (Segment(beam, frame),)]


@lru_cache(maxsize=1 << 16)
def spot_of(sprite: Sprite) -> Spot | None:
    """A sprite at its smallest, or None if the ground says all that can be said."""
    spots = []
    for layer in layers_of(sprite):
        match layer:
            case Label(_, mark, emphasis) if mark or emphasis > 1:
                spots.append(_SPOTS[mark or "changed"])
            case Figure(_, ink, glyph=glyph):
                spots.append(_SPOTS.get(ink) or Spot(2, ink, glyph[:1] or "o"))
            case Route(ink, _, exits, is_dotted=False):
                spots.append(Spot(1, ink, "+", min(exits, default=None)))
            case Drawing():
                flow = layer.flow()
                spots.append(Spot(1, layer.ink, "", flow) if flow else _SPOTS[layer.ink])
            case _ if type(layer) in _INK_OF:
                spots.append(_SPOTS[_INK_OF[type(layer)]])
    return max(spots, key=lambda spot: spot.rank, default=None)


@lru_cache(maxsize=256)
def _line(
    upper: tuple[str, ...],
    on_upper: tuple[tuple[int, Spot], ...],
    lower: tuple[str, ...],
    on_lower: tuple[tuple[int, Spot], ...],
    theme: Theme,
) -> ScreenLine:
    frame = Segment(" " if theme.coloured else "|", theme.style("on-frame", "frame"))
    above, below = dict(on_upper), dict(on_lower)
    cells = [
        _character(*grounds, above.get(x), below.get(x), theme)
        for x, grounds in enumerate(zip(upper, lower, strict=True))
    ]
    return (frame, *Segment.simplify(cells), frame)


@lru_cache(maxsize=1024)
def _character(
    upper: str, lower: str, above: Spot | None, below: Spot | None, theme: Theme
) -> Segment:
    spot = max(filter(None, (above, below)), key=lambda spot: spot.rank, default=None)
    if spot and spot.flow:
        return Segment(theme.arrow(spot.flow), theme.style(spot.ink, upper, True))
    if not theme.coloured:
        ground = "dirt" if lower == "dirt" else upper
        return Segment(spot.glyph if spot else _GROUND_GLYPHS.get(ground, " "))
    if spot and spot.ink == "crash":
        return Segment(spot.glyph, theme.style("dark", spot.ink))
    if theme.half_blocks:
        return Segment(
            "▄", theme.style(below.ink if below else lower, above.ink if above else upper)
        )
    return Segment(" ", theme.style(on=spot.ink if spot else "dirt" if lower == "dirt" else upper))
