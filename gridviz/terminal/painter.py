"""Turns one screenful into the next by sending only the cells that differ."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import ne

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
    # A step changes little of a long line, and what is alike at its ends need not be measured.
    head = _alike(old, new)
    tail = _alike(old[head:][::-1], new[head:][::-1])
    first = cell_len("".join([segment.text for segment in new[:head]]))
    shown = dict(_by_column(old[head : len(old) - tail], first))
    start, run = 0, list[Segment]()
    for column, segment in _by_column(new[head : len(new) - tail], first):
        if shown.get(column) != segment:
            start = start if run else column
            run.append(segment)
        elif run:
            yield start, run
            run = []
    if run:
        yield start, run


def _alike(old: ScreenLine, new: ScreenLine) -> int:
    """How many segments both begin with."""
    return next(compress(count(), map(ne, old, new)), min(len(old), len(new)))


def _by_column(line: ScreenLine, column: int) -> Iterator[tuple[int, Segment]]:
    for segment in line:
        if text := segment.text:
            yield column, segment
            column += len(text) if text.isascii() else cell_len(text)


def _ansi(segment: Segment) -> str:
    """The theme has already chosen colours that the terminal has, so none is converted."""
    return segment.style.render(segment.text) if segment.style else segment.text
