"""The column beside the board: the game's facts, its list, and the recent steps."""

from collections.abc import Iterable, Iterator

from gridviz.core.language import say
from gridviz.core.scene import Panel, Row, Span
from gridviz.render.lines import Line, blank, paragraph, typeset, wrap
from gridviz.render.theme import Theme

Log = Iterable[tuple[int, str]]
"""Earlier steps and what they did, the latest first. Read only as far as there is room."""

_LONGEST_LOG = 10


def panel(content: Panel, log: Log, width: int, height: int, theme: Theme) -> list[Line]:
    """At most `height` lines."""
    lines = [typeset(row, width, theme) for row in content.facts]
    lines += paragraph(content.alert, "bad", width, theme)
    room = height - len(lines) - 2
    if content.title and room > 0:
        lines += [blank(width), typeset((Span(content.title, "strong"),), width, theme)]
        lines += [typeset(row, width, theme) for row in _scrolled(content, room)]
    entries = list(_log_rows(log, width, min(_LONGEST_LOG, height - len(lines) - 3)))
    if entries:
        lines += [blank(width), typeset((Span(say("Before this"), "strong"),), width, theme)]
        lines += [typeset(row, width, theme) for row in entries]
    return lines[:height]


def _scrolled(content: Panel, room: int) -> list[Row]:
    """The items around the current one, with dots where some are left out."""
    start = max(0, min(content.current - room // 3, len(content.items) - room))
    rows = list(content.items[start : start + room])
    dots = (Span("  ...", "dim"),)
    if start > 0 and room > 2:
        rows[0] = dots
    if start + room < len(content.items) and room > 2:
        rows[-1] = dots
    return rows


def _log_rows(log: Log, width: int, room: int) -> Iterator[Row]:
    indent = 0
    for step, sentence in log if room > 1 else ():
        indent = indent or len(str(step)) + 1
        lines = wrap(sentence, width - indent)
        room -= len(lines)
        if room < 0:
            return
        for index, line in enumerate(lines):
            number = f"{step} " if index == 0 else ""
            yield (Span(number.rjust(indent), "accent"), Span(line, "dim"))
