"""Some lines of a user's source, around one that matters."""

import textwrap
from collections.abc import Sequence

from gridviz.core.language import printable
from gridviz.core.scene import Span, Tone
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
) -> list[ScreenLine]:
    """The source round a line, within `room`, without blank lines or the common indent."""
    numbers = [n for n, text in enumerate(source, 1) if text.strip() or n == line]
    centre = numbers.index(line) if line in numbers else 0
    start = max(0, min(centre + scroll - room.height // 2, len(numbers) - room.height))
    shown = numbers[start : start + room.height]
    texts = textwrap.dedent("\n".join(printable(source[n - 1]) for n in shown)).split("\n")
    digits = len(str(max(shown, default=0)))
    lines = []
    for number, text in zip(shown, texts, strict=False):
        code = shorten(text.rstrip(), room.width - digits - 5)
        if number == line:
            row = (Span(f"> {number:>{digits}} ", tone), Span(f" {code}", "strong"))
        else:
            row = (Span(f"  {number:>{digits}} ", "dim"), Span(f" {code}", "plain"))
        lines.append(typeset(row, room.width, theme))
    return lines
