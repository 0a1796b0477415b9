"""A change to a program as the user is shown it: by line."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from gridviz.processes.program import Solution


class Edit(NamedTuple):
    """One line and what it becomes: several where a statement is added, and nothing if it goes."""

    line: int
    text: str


def edited(solution: Solution, edits: Iterable[Edit]) -> Solution:
    lines = solution.source.split("\n")
    for edit in edits:
        lines[edit.line - 1] = edit.text
    return replace(solution, source="\n".join(lines))


def renumbered(line: int, edits: Iterable[Edit]) -> int:
    """Where a line starts in the edited copy."""
    return line + sum(edit.text.count("\n") for edit in edits if edit.line < line)


def composed(solution: Solution, first: Sequence[Edit], then: Sequence[Edit]) -> tuple[Edit, ...]:
    """The edits of a solution that come to the `first`, and `then` to some of the edited copy."""
    own, final = solution.source.split("\n"), edited(solution, first).source.split("\n")
    for edit in then:
        final[edit.line - 1] = edit.text
    edits = (
        Edit(line, "\n".join(final[renumbered(line, first) - 1 : renumbered(line + 1, first) - 1]))
        for line in dict.fromkeys([*(edit.line for edit in first), *range(1, len(own) + 1)])
    )
    return tuple(edit for edit in edits if edit.text != own[edit.line - 1])
