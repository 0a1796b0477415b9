"""A change to a program as the user is shown it: by line."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from gridviz.processes.program import Solution


class Edit(NamedTuple):
    """One line and what it becomes. Where a statement is added, that is two lines."""

    line: int
    text: str


def edited(solution: Solution, edits: Iterable[Edit]) -> Solution:
    lines = solution.source.split("\n")
    for edit in edits:
        lines[edit.line - 1] = edit.text
    return replace(solution, source="\n".join(lines))
