"""Finds the prints of a Java program."""

import re
from collections.abc import Iterator

from gridviz.languages.code import Code
from gridviz.languages.prints import CLOSE, Print, around
from gridviz.languages.text import Splice

_WRITER = re.compile(r"\b(?:BufferedWriter|PrintWriter|PrintStream)\s+(\w+)\s*[=;]")


def prints_in(code: Code) -> Iterator[Print]:
    """The prints that can be made a block: a statement, or the body of a lambda."""
    writers = "|".join([r"System\.out", "out", *_WRITER.findall(code.bare)])
    for callee, node, brackets in code.calls(rf"(?:{writers})\.(?:print(?:ln|f)?|write|newLine)"):
        if (whole := node.parent) and whole.type in ("expression_statement", "lambda_expression"):
            start, writer = node.start_byte, callee.rpartition(".")[0]
            closing = ");" if whole.type == "lambda_expression" else ";"
            closing += f' {writer}.append("{CLOSE}"); }}'
            marks = around(start, whole.end_byte, f'{{ {writer}.append("{{}}"); ', closing)
            silent = Splice(start, brackets.start_byte + 1, "java.util.Arrays.asList(")
            yield Print(code.line(start), marks, [silent])
