"""A scene's legend. Its swatches are drawn as the board's tiles are, a line high."""

from collections.abc import Sequence
from functools import lru_cache

from gridviz.core.grid import LEFT, RIGHT, Heading
from gridviz.core.scene import (
    HEAT,
    Chips,
    Figure,
    Key,
    Label,
    Outline,
    Pile,
    Route,
    Scene,
    Span,
    Sprite,
    Swatch,
)
from gridviz.render.canvas import Size
from gridviz.render.figures import letters
from gridviz.render.lines import ScreenLine, blank, line_width, row_width, typeset
from gridviz.render.overview import spot_of
from gridviz.render.theme import Theme
from gridviz.render.tiles import tile
from gridviz.render.viewport import Viewport

_GAP, _WIDEST_SWATCH = 2, 7


def sample(sprite: Sprite | None) -> Sprite | None:
    """The sprite as a legend has it. A line may be a corner on the board, and is straight here."""
    match sprite:
        case Route(exits=exits):
            return sprite._replace(
                sides=frozenset([LEFT, RIGHT]), exits=frozenset([RIGHT] * bool(exits))
            )
        case Outline(_, sides) if len(sides) < len(Heading):
            return sprite._replace(sides=frozenset([RIGHT]))
    return sprite


def shown_keys(scene: Scene, viewport: Viewport) -> list[Key]:
    """The scene's legend, less what is too fine for tiles of this size or for the overview."""

    def is_shown(sprite: Sprite | None) -> bool:
        if viewport.overview:
            return sprite is None or spot_of(sprite) is not None
        return viewport.tile.height > 1 or not isinstance(sprite, Chips)

    return [key for key in scene.legend if is_shown(key.swatches[0].sprite)]


def legend(keys: Sequence[Key], width: int, theme: Theme) -> list[ScreenLine]:
    """Lines of exactly this width, each with as many keys as fit."""
    return list(_lines(tuple(keys), width, theme))


@lru_cache(maxsize=256)
def _lines(keys: tuple[Key, ...], width: int, theme: Theme) -> tuple[ScreenLine, ...]:
    lines: list[ScreenLine] = []
    for meaning, swatches in keys:
        drawn = tuple(part for each in swatches for part in _swatch(each, len(swatches) > 1, theme))
        if not theme.coloured and (
            len(swatches) > 1 or (swatches[0].ground in HEAT and not swatches[0].sprite)
        ):
            continue  # Only its colour would show.
        words = (Span(f" {meaning}", "dim"),)
        entry = drawn + typeset(
            words, min(row_width(words, theme), width - line_width(drawn)), theme
        )
        if lines and line_width(lines[-1] + entry) + _GAP <= width:
            lines[-1] += blank(_GAP) + entry
        else:
            lines.append(entry)
    return tuple(line + blank(width - line_width(line)) for line in lines)


def _swatch(swatch: Swatch, is_on_scale: bool, theme: Theme) -> ScreenLine:
    width, height = 1 if is_on_scale else 2, 1
    match sprite := sample(swatch.sprite):
        case Figure():
            text = letters(sprite, _WIDEST_SWATCH, theme)
            width = max(width, len(text) + (sprite.art.letters[0] != "{}" and bool(sprite.text)))
        case Label(text, before=before):
            width = len(before + text) + 2 + bool(before)
        case Pile(pieces):
            width = 1 + sum(len(piece.text) + 3 - 2 * theme.coloured for piece in pieces)
        case Chips(spans):
            width, height = sum(len(span.text) + bool(span.heading) for span in spans), 2
        case Route() | Outline():
            width = 3
    return tile(swatch.ground, False, sprite, Size(width, height), theme)[-1]
