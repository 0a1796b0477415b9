"""Changes to the text of a program in C, C++ or Java."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridviz.languages.compiled.edits.syntax import Node, SourceSpan

Parts = tuple[tuple[SourceSpan, str], ...]
"""Pieces of the text, each with what replaces it."""


class Change(NamedTuple):
    cost: float
    parts: Parts


Changes = Iterator[Change]


def put(cost: float, *parts: tuple[Node, str]) -> Change:
    return Change(cost, tuple((node.span, text) for node, text in parts))


def spliced(text: str, whole: SourceSpan, parts: Iterable[tuple[SourceSpan, str]]) -> str:
    """The `whole` of some part of the text, with these pieces of it replaced."""
    pieces, done = [], whole.start
    for at, new in sorted(parts):
        pieces += [text[done : at.start], new]
        done = at.end
    return "".join([*pieces, text[done : whole.end]])
