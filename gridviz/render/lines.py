"""A line of segments, and the little typesetting that a screen needs."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment

from gridviz.core.scene import Gauge, Row, Span, Tone
from gridviz.render.theme import Theme

ScreenLine = tuple[Segment, ...]

_BRACKETS = {"mover": "[{}]", "rider": "({})"}


def blank(width: int) -> ScreenLine:
    return (Segment(" " * width),) if width > 0 else ()


def label(span: Span, theme: Theme) -> str:
    """A span's text and arrow. Where there is no colour, brackets tell who moves."""
    text = span.text + theme.arrow(span.heading)
    return (
        text
        if theme.coloured or not text[:1].isdigit()
        else _BRACKETS.get(span.tone, "{}").format(text)
    )


def gauge(part: Gauge, theme: Theme) -> tuple[Span, Span]:
    """What is used, and what is left."""
    tone: Tone = "bad" if part.value >= part.limit - 1 else "accent"
    left = theme.glyphs.empty * (part.limit - part.value)
    return Span(theme.glyphs.full * min(part), tone), Span(left, "dim")


def row_width(row: Row, theme: Theme) -> int:
    return sum(segment.cell_length for segment in _segments(row, theme))


@lru_cache(maxsize=1024)
def typeset(row: Row, width: int, theme: Theme) -> ScreenLine:
    """A row, cut or padded to exactly this width."""
    return tuple(Segment.adjust_line_length(list(_segments(row, theme)), width))


@lru_cache(maxsize=1024)
def folded(row: Row, width: int, theme: Theme) -> tuple[Row, ...]:
    """A row in as many lines as it takes, broken between its parts and hung under the second."""
    indent = (Span(" " * min(row_width(row[:1], theme), width // 2)),)
    rows = [row[:2]]
    for part in row[2:]:
        if row_width((*rows[-1], part), theme) <= width or part == Span(" "):
            rows[-1] += (part,)
        else:
            rows.append((*indent, part))
    return tuple(rows)


def clipped(row: Row, width: int, theme: Theme) -> Row:
    """A row with its last part shortened to fit."""
    last = row[-1]
    if not isinstance(last, Span):
        return row
    return (*row[:-1], last._replace(text=shorten(last.text, width - row_width(row[:-1], theme))))


def spread(left: Row, right: Row, width: int, theme: Theme) -> ScreenLine:
    """One row at each end of a line. The left one gives way."""
    right_width = min(width, row_width(right, theme))
    return typeset(left, width - right_width, theme) + typeset(right, right_width, theme)


def paragraph(text: str, tone: Tone, width: int, theme: Theme) -> list[ScreenLine]:
    return [typeset((Span(line, tone),), width, theme) for line in wrap(text, width)]


@lru_cache(maxsize=256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    room = -1
    for word in text.split():
        length = cell_len(word)
        if length < room:
            lines[-1] += " " + word
            room -= length + 1
        else:
            lines += chop_cells(word, width) if length > width else [word]
            room = width - cell_len(lines[-1])
    return tuple(lines)


def fitted(text: str, width: int, most: int = 3) -> list[str]:
    """A sentence or two, in a number of lines that depends on the width alone."""
    height, lines = 2 if width >= 76 else 3 if width >= 52 else most, wrap(text, width)
    whole = [*lines[: height - 1], shorten(" ".join(lines[height - 1 :]), width)]
    return whole + [""] * (height - len(whole))


def line_width(line: ScreenLine) -> int:
    return sum(segment.cell_length for segment in line)


def shorten(text: str, width: int) -> str:
    """The text, or its beginning and three dots."""
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 3)) + "..."


def padded(
    lines: Sequence[ScreenLine], width: int, height: int, above: int = 0
) -> list[ScreenLine]:
    """Lines of this width, cut or filled out to exactly this height."""
    empty = blank(width)
    return ([empty] * above + list(lines) + [empty] * (height - len(lines)))[:height]


def plain_text(lines: Iterable[ScreenLine]) -> str:
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)


def _segments(row: Row, theme: Theme) -> Iterable[Segment]:
    for part in row:
        if isinstance(part, Gauge):
            yield from (Segment(span.text, theme.tone(span.tone)) for span in gauge(part, theme))
        else:
            yield Segment(label(part, theme), theme.tone(part.tone))
