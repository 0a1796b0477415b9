"""The column beside the board: the game's facts, its list, and the recent steps."""

from collections.abc import Iterable, Iterator, Sequence

from gridviz.core.language import say
from gridviz.core.scene import Panel, Row, Span
from gridviz.render.lines import ScreenLine, blank, folded, paragraph, row_width, typeset, wrap
from gridviz.render.theme import Theme

Log = Iterable[tuple[int, str]]
"""Earlier steps and what they did, the latest first. Read only as far as there is room."""

_LONGEST_LOG = 10
_SHORTEST_LIST = 5


def panel(content: Panel, log: Log, width: int, height: int, theme: Theme) -> list[ScreenLine]:
    """The panel in at most `height` lines: the facts, the list, the legend and then the log."""
    lines = [typeset(row, width, theme) for row in content.facts]
    lines += paragraph(content.alert, "bad", width, theme)

    def add(rows: Sequence[Row], title: str = "") -> None:
        rows = [(Span(title, "strong"),), *rows] if title else rows
        gap = [blank(width)] * (len(lines) + len(rows) < height)
        lines.extend(gap + [typeset(row, width, theme) for row in rows])

    room = height - len(lines) - 1
    legend = [part for row in content.legend for part in folded(row, width, theme)]
    if content.title and room > 0:
        items = _listed(content, width, room, theme)
        if not content.whole and room - len(legend) - 2 >= _SHORTEST_LIST:
            items = _listed(content, width, room - len(legend) - 2, theme)
        add(items, content.title)
    if legend and len(lines) + len(legend) <= height:
        add(legend)
    if entries := list(_log_rows(log, width, min(_LONGEST_LOG, height - len(lines) - 3))):
        add(entries, say("Before this"))
    return lines[:height]


def _listed(content: Panel, width: int, room: int, theme: Theme) -> list[Row]:
    """One item under another; or else several to a line; or else those around the current one."""
    items = [folded(row, width, theme) for row in content.items]
    rows = [row for item in items for row in item]
    if len(rows) > room and content.whole and len(packed := _packed(rows, width, theme)) <= room:
        return packed
    return _scrolled(rows, sum(map(len, items[: content.current])), room)


def _packed(rows: list[Row], width: int, theme: Theme) -> list[Row]:
    packed = rows[:1]
    for row in rows[1:]:
        joined = (*packed[-1], Span("  "), *row)
        packed[-1:] = [joined] if row_width(joined, theme) <= width else [packed[-1], row]
    return packed


def _scrolled(rows: list[Row], current: int, room: int) -> list[Row]:
    """The rows round the current one, with dots where some are left out."""
    start = max(0, min(current - room // 3, len(rows) - room))
    shown = rows[start : start + room]
    dots = (Span("  ...", "dim"),)
    if start > 0 and room > 2:
        shown[0] = dots
    if start + room < len(rows) and room > 2:
        shown[-1] = dots
    return shown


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
