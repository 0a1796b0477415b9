"""Replaces stretches of a source."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Self

if TYPE_CHECKING:
    from tree_sitter import Node

INPUT, OUTPUT = '"input.txt"', '"output.txt"'


class Splice(NamedTuple):
    """A stretch of a text, which may be empty, and what is put in its place."""

    start: int
    end: int
    text: str

    @classmethod
    def of(cls, node: "Node", text: str) -> Self:
        return cls(node.start_byte, node.end_byte, text)

    @classmethod
    def at(cls, place: int, text: str) -> Self:
        return cls(place, place, text)


def spliced(text: str, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
    """The text from `start` to `end`, with the splices made. Of two nested ones, the outer wins."""
    parts, done = [], start
    for splice in sorted(splices):
        if splice.start >= done:
            parts += [text[done : splice.start], splice.text]
            done = splice.end
    return "".join([*parts, text[done:end]])


def replaced(source: str, splices: Iterable[Splice]) -> str:
    """The source with the splices made, and every line in its place."""
    padded = {s._replace(text=s.text + "\n" * source.count("\n", s.start, s.end)) for s in splices}
    return spliced(source, padded)
