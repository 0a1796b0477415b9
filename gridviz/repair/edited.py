"""A solution with edits made in it."""

from dataclasses import replace

from gridviz.blame.blame import Edit
from gridviz.processes.program import Solution


def mended(solution: Solution, *edits: Edit) -> Solution:
    lines = solution.source.split("\n")
    for edit in edits:
        lines[edit.line - 1] = edit.text
    return replace(solution, source="\n".join(lines))
