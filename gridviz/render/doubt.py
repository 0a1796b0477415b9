"""A tile that shows something which is assumed, not known."""

from functools import lru_cache

from rich.color import Color, ColorSystem, blend_rgb
from rich.segment import Segment
from rich.style import Style

from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme

_FADE = 0.6
_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}


@lru_cache(maxsize=1024)
def doubted(tile: tuple[ScreenLine, ...], is_whole: bool, theme: Theme) -> tuple[ScreenLine, ...]:
    """The tile with a `?` in a corner, and faded if none of it is known."""
    if is_whole and (system := _SYSTEMS.get(theme.depth)):
        tile = tuple(tuple(_faded(segment, system, theme) for segment in line) for line in tile)
    first, rest = Segment.divide(tile[-1], [1, sum(part.cell_length for part in tile[-1])])
    if first[0].text == "!":
        return tile
    ground = Style(bgcolor=(first[0].style or Style()).bgcolor)
    style = theme.style("text-floor") + ground if is_whole else theme.tone("piece")
    return (*tile[:-1], (Segment("?", style), *rest))


def _faded(segment: Segment, system: ColorSystem, theme: Theme) -> Segment:
    floor = Color.parse(theme.inks["floor"].truecolor).get_truecolor()

    def fade(colour: Color | None) -> Color | None:
        if colour is None:
            return None
        return Color.from_triplet(blend_rgb(colour.get_truecolor(), floor, _FADE)).downgrade(system)

    style = segment.style or Style()
    return Segment(segment.text, Style(color=fade(style.color), bgcolor=fade(style.bgcolor)))
