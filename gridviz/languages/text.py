"""Replaces stretches of a source."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

if TYPE_CHECKING:
    from tree_sitter import Node

INPUT, OUTPUT = '"input.txt"', '"output.txt"'


class Replacement(NamedTuple):
    start: int
    end: int
    text: str

    @classmethod
    def of(cls, node: "Node", text: str) -> Self:
        return cls(node.start_byte, node.end_byte, text)

    @classmethod
    def at(cls, place: int, text: str) -> Self:
        return cls(place, place, text)


def replaced(source: str, edits: Iterable[Replacement]) -> str:
    """The source with the edits made, and every line in its place. Of two nested, the outer."""
    parts, done = [], 0
    for start, end, text in sorted(set(edits)):
        if start >= done:
            parts += [source[done:start], text, "\n" * source.count("\n", start, end)]
            done = end
    return "".join([*parts, source[done:]])
