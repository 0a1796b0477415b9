"""The input and both outputs, as columns of text."""

from collections.abc import Sequence
from dataclasses import replace

from rich.cells import cell_len, chop_cells

from gridviz.core.language import say
from gridviz.core.scene import Span, Tone
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine, padded, shorten, typeset
from gridviz.render.stage import side_by_side
from gridviz.render.theme import Theme
from gridviz.view.view import (
    View,
)

_GAP = 4


def line_of(text: str, tone: Tone, width: int, theme: Theme) -> ScreenLine:
    return typeset((Span(shorten(text, width), tone),), width, theme)


def width_of(texts: Sequence[str]) -> int:
    return max(map(cell_len, texts), default=0)


def page(state: State, view: View, room: Size, theme: Theme) -> tuple[State, list[ScreenLine]]:
    """All three whole: long lines are folded, and the reader scrolls to the rest."""
    parts = view.texts
    wanted = [width_of([title, *texts]) for title, texts in parts]
    widths = _shares(wanted, room.width - _GAP * (len(parts) - 1))
    folded = [
        [piece for text in texts for piece in chop_cells(text, width) or [""]]
        for (_, texts), width in zip(parts, widths, strict=True)
    ]
    longest = max(map(len, folded))
    is_cut = longest >= room.height
    height = room.height - 1 - is_cut
    first = max(0, min(state.scroll, longest - height))
    columns = [
        [
            line_of(title, "strong", width, theme),
            *(line_of(text, "plain", width, theme) for text in texts[first : first + height]),
        ]
        for (title, _), texts, width in zip(parts, folded, widths, strict=True)
    ]
    lines = side_by_side(columns, _GAP, room.width)
    if is_cut:
        where = say(
            "Lines {first}-{last} of {all}", first=first + 1, last=first + height, all=longest
        )
        keys = say(" (j k scroll)") * (state.output == "terminal")
        lines += side_by_side([[line_of(where + keys, "dim", room.width, theme)]], 0, room.width)
    above = (room.height - len(lines)) // 2
    return replace(state, scroll=first), padded(lines, room.width, room.height, above)


def _shares(wanted: Sequence[int], room: int) -> list[int]:
    """The narrow get all that they want, and the rest share what is left."""
    most = max(cap for cap in range(1, room + 1) if sum(min(w, cap) for w in wanted) <= room)
    return [min(width, most) for width in wanted]
