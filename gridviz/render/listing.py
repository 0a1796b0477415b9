"""Some lines of a user's source, around those that matter."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise

from gridviz.core.language import printable
from gridviz.core.scene import Row, Span, Tone
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine, shorten, typeset
from gridviz.render.theme import Theme


def listing(
    source: Sequence[str],
    line: int,
    room: Size,
    theme: Theme,
    scroll: int = 0,
    tone: Tone = "marked",
    wrote: Sequence[int] = (),
    lead: int = 0,
) -> list[ScreenLine]:
    """The source round a line, within `room`, without blank lines or the common indent.

    The lines that `wrote` are marked, and kept in view until the reader scrolls. `lead` moves the
    line up from the middle.
    """
    numbers = [n for n, text in enumerate(source, 1) if text.strip() or n == line]
    place = numbers.index(line) if line in numbers else 0
    marked = [index for index, number in enumerate(numbers) if number in wrote]
    rows = _rows(len(numbers), room.height, place, marked, lead)
    if scroll:
        first = next(row for row in rows if row is not None) + scroll
        rows = list(_window(len(numbers), room.height, first))
    shown = [None if row is None else numbers[row] for row in rows]
    texts = textwrap.dedent("\n".join(printable(source[n - 1]) if n else "" for n in shown))
    digits = len(str(max(filter(None, shown), default=0)))
    lines = []
    for number, text in zip(shown, texts.split("\n"), strict=False):
        code = shorten(text.rstrip(), room.width - digits - 5)
        row: Row
        if number is None:
            row = (Span(f"  {':':>{digits}}", "dim"),)
        elif number == line:
            row = (Span(f"> {number:>{digits}} ", tone), Span(f" {code}", "strong"))
            if number in wrote:
                row = (Span(f">*{number:>{digits}} ", tone), Span(f" {code}", "accent"))
        elif number in wrote:
            row = (Span(f" *{number:>{digits}}  {code}", "accent"),)
        else:
            row = (Span(f"  {number:>{digits}} ", "dim"), Span(f" {code}", "plain"))
        lines.append(typeset(row, room.width, theme))
    return lines


def _window(count: int, height: int, first: int) -> range:
    first = max(0, min(first, count - height))
    return range(first, min(count, first + height))


def _rows(
    count: int, height: int, place: int, marked: Sequence[int], lead: int
) -> list[int | None]:
    """Which of so many lines to show, with None where some are left out between them."""
    wanted = [*marked, place][:height]
    first = place + lead - height // 2
    if not marked:
        return list(_window(count, height, first))
    if max(wanted) - min(wanted) < height:
        return list(_window(count, height, min(max(first, max(wanted) - height + 1), *wanted)))

    # What is above a write, its condition or its loop, tells more than what is below.
    def distance(row: int) -> int:
        return min(each - row if each >= row else 2 * (row - each) for each in marked)

    chosen = sorted(set(wanted))
    for row in sorted(range(count), key=distance)[: 2 * height]:
        if len(_with_gaps(more := sorted({*chosen, row}))) <= height:
            chosen = more
    rows = _with_gaps(chosen)
    return rows if len(rows) <= height else [*chosen]


def _with_gaps(chosen: Sequence[int]) -> list[int | None]:
    """A gap of one line takes no more room than the line itself."""
    rows: list[int | None] = [chosen[0]]
    for before, row in pairwise(chosen):
        rows += {1: [], 2: [row - 1]}.get(row - before, [None])
        rows.append(row)
    return rows
