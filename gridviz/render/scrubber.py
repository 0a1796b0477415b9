"""The timeline: how far the replay has come, and where things happen."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from gridviz.render.lines import ScreenLine
from gridviz.render.theme import Theme


class Playhead(NamedTuple):
    step: int
    length: int | None
    """None while the end is still being worked out."""
    marks: Sequence[int]


def scrubber(playhead: Playhead, width: int, theme: Theme) -> ScreenLine:
    step, length, marks = playhead
    if length is None:
        return (Segment(theme.glyphs.unplayed * width, theme.tone("dim")),)
    last, length = width - 1, max(1, length)
    marked = []
    index = 0
    while index < len(marks):
        column = marks[index] * last // length
        marked.append(column)
        index = bisect_left(marks, -(-(column + 1) * length // last), index + 1)
    return _bar(step * last // length, frozenset(marked), width, theme)


@lru_cache(maxsize=64)
def _bar(cursor: int, marked: frozenset[int], width: int, theme: Theme) -> ScreenLine:
    glyphs = theme.glyphs

    def run(columns: range, glyph: str) -> str:
        return "".join(glyphs.mark if column in marked else glyph for column in columns)

    return (
        Segment(run(range(cursor), glyphs.played), theme.tone("accent")),
        Segment(glyphs.cursor, theme.tone("strong")),
        Segment(run(range(cursor + 1, width), glyphs.unplayed), theme.tone("dim")),
    )
