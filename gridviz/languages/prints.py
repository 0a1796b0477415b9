"""Copies of a program in which its prints are marked or silent."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridviz.languages.text import Splice, replaced
from gridviz.processes.program import Solution

_OPEN, CLOSE = "<gridviz {}>", "</gridviz>"
_MARK = re.compile(r"<gridviz (\d+)>|</gridviz>")


class Print(NamedTuple):
    """One call that may print."""

    line: int
    marking: Sequence[Splice]
    """Edits that put marks around what it prints. Their `{}` is for the opening one."""
    silencing: Sequence[Splice]
    """Edits after which it prints nothing, but still works out its arguments."""


class Piece(NamedTuple):
    """A stretch of output."""

    source: int | None
    """The index of the print that wrote it, if that was one of those marked."""
    text: str


def marked(solution: Solution, prints: Sequence[Print]) -> Solution:
    """A copy whose output `pieces` can take apart. Its lines may be numbered otherwise."""
    edits = [
        edit._replace(text=edit.text.replace("{}", _OPEN.format(index)))
        for index, each in enumerate(prints)
        for edit in each.marking
    ]
    return replace(solution, source=replaced(solution.source, edits))


def silenced(solution: Solution, prints: Iterable[Print]) -> Solution:
    """A copy in which these print nothing. Every line keeps its number."""
    edits = [edit for each in prints for edit in each.silencing]
    return replace(solution, source=replaced(solution.source, edits))


def pieces(output: str) -> list[Piece]:
    """The output of a `marked` copy, each stretch given to the innermost print under way."""
    first, *rest = _MARK.split(output)
    found, under_way = [Piece(None, first)], list[int]()
    for opened, text in zip(rest[::2], rest[1::2], strict=True):
        if opened:
            under_way.append(int(opened))
        else:
            del under_way[-1:]
        found.append(Piece(under_way[-1] if under_way else None, text))
    return [piece for piece in found if piece.text]


def around(start: int, end: int, before: str, after: str) -> list[Splice]:
    """Edits that wrap a call. `after` takes the place of its last character, which it repeats."""
    return [Splice.at(start, before), Splice(end - 1, end, after)]
