"""Ways to cut a sequence down, for shrinking a case."""

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")

_MOST_SPANS_OF_A_LENGTH = 24


def spans(length: int) -> Iterator[range]:
    """Runs of indices: the whole, then halves, quarters and so on down to single ones."""
    width = length
    while width:
        stride = max(1, width // 2, length // _MOST_SPANS_OF_A_LENGTH)
        for start in range(length - width, -stride, -stride):
            yield range(max(0, start), max(0, start) + width)
        width = width - 1 if width <= 4 else width // 2


def without(items: tuple[T, ...], span: range) -> tuple[T, ...]:
    return items[: span.start] + items[span.stop :]


def closed_up(position: int, span: range) -> int:
    """Where a position ends up when the span is cut out from before it, or around it."""
    return position - len(range(span.start, min(span.stop, position + 1)))
