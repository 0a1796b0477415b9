"""Finds an input that was pasted into a program."""

import ast
import re

from gridviz.languages.code import line_at, literals
from gridviz.languages.python.build import syntax_tree
from gridviz.processes.program import Solution

_PASTED_INPUT = re.compile(r"(?:sys\.)?(?:stdin|input) = .*StringIO\(")
_SAMPLE_TEXT = re.compile(r"""["'`(\\\s]+\d+(?:\s|\\n)+[^\s"'`%{]""")
"""A literal that begins as an input does: with a number, and then more."""


def pasted_line(solution: Solution) -> int | None:
    """The line that holds an input, in a program that is known to answer without reading one."""
    for node in ast.walk(syntax_tree(solution)):
        if isinstance(node, ast.Assign) and _PASTED_INPUT.match(ast.unparse(node)):
            return node.lineno
    for text in literals(solution):
        # A literal that begins a line is a remark, as where a sample is kept in a docstring.
        is_remark = not solution.source[: text.start()].rpartition("\n")[2]
        if _SAMPLE_TEXT.match(text[0]) and not is_remark:
            return line_at(solution, text.start())
    return None
