"""Panes of a user's own text."""

from gridviz.core.language import printable
from gridviz.processes.outputs import lines_in
from gridviz.processes.program import Solution
from gridviz.view.view import TextPane


def source_pane(solution: Solution) -> TextPane:
    return TextPane(printable(solution.path.name), solution.source.split("\n"))


def text_pane(title: str, text: str) -> TextPane:
    return TextPane(title, [printable(line) for line in lines_in(text)])
