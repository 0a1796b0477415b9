"""One legend under several boards."""

from collections.abc import Sequence

from gridviz.render.legend import legend
from gridviz.render.lines import ScreenLine, line_width, plain_text
from gridviz.render.stage import side_by_side
from gridviz.render.theme import Theme
from gridviz.view.view import BoardPane, shared_keys

_MOST_LINES = 2


def shared_legend(boards: Sequence[BoardPane], width: int, theme: Theme) -> list[ScreenLine]:
    """A line or two of this width, centred."""
    lines = legend(shared_keys(boards), width, theme)[:_MOST_LINES]
    return [side_by_side([[_trimmed(line)]], 0, width)[0] for line in lines]


def _trimmed(line: ScreenLine) -> ScreenLine:
    return line if plain_text([line[-1:]]) or not line_width(line[:-1]) else line[:-1]
