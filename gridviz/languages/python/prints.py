"""Finds the prints of a Python program."""

from collections.abc import Iterator

from gridviz.languages.code import Code
from gridviz.languages.prints import CLOSE, Print, around
from gridviz.languages.text import Splice

_PRINTS = r"print|(?:pprint\.)?pprint|(?:(?:sys\.)?stdout(?:\.buffer)?\.)?write(?:lines)?|input"
_PUT = '__import__("builtins").print(end="{}", flush=True)'


def prints_in(code: Code) -> Iterator[Print]:
    for callee, node, brackets in code.calls(_PRINTS):
        start, end = node.byte_range
        silent = Splice(start, brackets.start_byte, "(lambda *_, **__: None)")
        if callee == "input":  # Only its prompt is printed.
            silent = Splice(brackets.start_byte + 1, end - 1, "")
        if silent.start < silent.end:
            marks = around(start, end, f"({_PUT}, ", f"), {_PUT.format(CLOSE)})[1]")
            yield Print(code.line(start), marks, [silent])
