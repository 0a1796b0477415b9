"""Finds the prints of a JavaScript program."""

from collections.abc import Iterator

from gridviz.languages.code import Code
from gridviz.languages.prints import CLOSE, Print, around
from gridviz.languages.text import Splice

_PRINTS = r"console\.(?:log|info|debug|dir|table)|process\.stdout\.write"
_PUT = 'process.stdout.write("{}")'


def prints_in(code: Code) -> Iterator[Print]:
    """The prints. Each edit begins with a name, as a bracket could continue the line before."""
    for _, node, brackets in code.calls(_PRINTS):
        start, end = node.byte_range
        marks = around(start, end, f"Boolean(({_PUT}, ", f"), {_PUT.format(CLOSE)}))")
        yield Print(code.line(start), marks, [Splice(start, brackets.start_byte, "Boolean")])
