"""Turns one screenful into the next by sending only the cells that differ."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.segment import Segment

from gridviz.render.lines import ScreenLine

CLEAR = "\x1b[0m\x1b[2J"


class Painter:
    """Every line that it is given must be as wide as the last, until `forget`."""

    def __init__(self) -> None:
        self._shown: Sequence[ScreenLine] = ()

    def forget(self) -> None:
        """The screen can no longer be trusted, so paint all of it next time."""
        self._shown = ()

    def paint(self, lines: Sequence[ScreenLine]) -> str:
        """The escape codes and text that make the screen show these lines."""
        parts = []
        if len(lines) != len(self._shown):
            self._shown = [()] * len(lines)
            parts.append(CLEAR)
        for row, (old, new) in enumerate(zip(self._shown, lines, strict=True), 1):
            if old != new:
                for column, run in _changed_runs(old, new):
                    parts.append(f"\x1b[{row};{column + 1}H")
                    parts += (_ansi(segment) for segment in Segment.simplify(run))
        self._shown = lines
        return "".join(parts)


def _changed_runs(old: ScreenLine, new: ScreenLine) -> Iterator[tuple[int, list[Segment]]]:
    """Runs of segments that are not already on the screen at their column."""
    shown = dict(_by_column(old))
    start, run = 0, list[Segment]()
    for column, segment in _by_column(new):
        if shown.get(column) != segment:
            start = start if run else column
            run.append(segment)
        elif run:
            yield start, run
            run = []
    if run:
        yield start, run


def _by_column(line: ScreenLine) -> Iterator[tuple[int, Segment]]:
    column = 0
    for segment in line:
        if text := segment.text:
            yield column, segment
            column += len(text) if text.isascii() else cell_len(text)


def _ansi(segment: Segment) -> str:
    """The theme has already chosen colours that the terminal has, so none is converted."""
    return segment.style.render(segment.text) if segment.style else segment.text
