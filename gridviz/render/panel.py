"""The column beside the board: the game's facts, its list, and the recent steps."""

from collections.abc import Iterable, Iterator, Sequence

from gridviz.core.language import say
from gridviz.core.scene import Key, Panel, Row, Span
from gridviz.render.legend import legend
from gridviz.render.lines import ScreenLine, blank, folded, paragraph, row_width, typeset, wrap
from gridviz.render.theme import Theme

Log = Iterable[tuple[int, str]]
"""Earlier steps and what they did, the latest first. Read only as far as there is room."""

_LONGEST_LOG = 10
_SHORTEST_LIST = 5


def panel(
    content: Panel, log: Log, width: int, height: int, theme: Theme, keys: Sequence[Key] = ()
) -> list[ScreenLine]:
    """The panel in at most `height` lines: the facts, the list, the legend and then the log."""
    lines = [typeset(row, width, theme) for row in content.facts]
    lines += paragraph(content.alert, "bad", width, theme)

    def add(more: list[ScreenLine]) -> None:
        lines.extend([blank(width)] * (len(lines) + len(more) < height) + more)

    def titled(title: str, rows: Sequence[Row]) -> list[ScreenLine]:
        return [typeset(row, width, theme) for row in [(Span(title, "strong"),), *rows]]

    room = height - len(lines) - 1
    notes = [part for row in content.footnotes for part in folded(row, width, theme)]
    below = [typeset(row, width, theme) for row in notes] + legend(keys, width, theme)
    if content.title and room > 0:
        items = _listed(content, width, room, theme)
        if not content.whole and room - len(below) - 2 >= _SHORTEST_LIST:
            items = _listed(content, width, room - len(below) - 2, theme)
        add(titled(content.title, items))
    if below and len(lines) + len(below) <= height:
        add(below)
    if entries := list(_log_rows(log, width, min(_LONGEST_LOG, height - len(lines) - 3))):
        add(titled(say("Before this"), entries))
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
