"""A write-up's program. It keeps the numbers that its lines have in the file."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.languages.documents.code import labelled, whole_program
from gridviz.processes.program import Solution

_OPENING = re.compile(
    r"(?P<quote>(?:\s*>)*)\s*(?:[-*+]\s+|\d+[.)]\s+)?"
    r"(?P<fence>`{3,}(?!.*`)|~{3,})\s*\{?(?P<label>[\w.+#]*)"
)


class _Block(NamedTuple):
    fence_line: int
    label: str
    code: str


def read(document: Solution) -> Solution:
    """Samples, pseudocode and excerpts are passed over. A lone excerpt is all there is to run."""
    name = printable(document.path.name)
    blocks = {block.code.strip(): block for block in _blocks(document.source)}.values()
    found = [(b, suffix) for b in blocks if (suffix := whole_program(b.code, b.label))]
    if len(found) > 1:
        lines = ", ".join(str(block.fence_line) for block, _ in found)
        raise UserError(
            say(
                "{name}: several programs, on lines {lines}; copy one into a file of its own",
                name=name,
                lines=lines,
            )
        )
    found = found or [(b, suffix) for b in blocks if (suffix := labelled(b.label))]
    if len(found) != 1:
        raise UserError(
            say(
                "{name}: no program; expected a whole one between ``` fences, "
                "in Python, C, C++, Java or JavaScript",
                name=name,
            )
        )
    [(block, suffix)] = found
    return replace(document, source="\n" * block.fence_line + block.code, language=suffix)


def _blocks(text: str) -> Iterator[_Block]:
    """Those in lists and quotations too. One that is never closed runs to the end."""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if opening := _OPENING.match(line):
            quote = re.compile(rf"(?:\s*> ?){{0,{opening['quote'].count('>')}}}")
            inside = (quote.sub("", each, count=1) for _, each in lines)
            code = textwrap.dedent("\n".join(_until_closed(inside, opening["fence"])))
            if code.strip():
                yield _Block(number, opening["label"], code + "\n")


def _until_closed(lines: Iterator[str], fence: str) -> Iterator[str]:
    return takewhile(lambda line: not re.fullmatch(rf"\s*{fence}+\s*", line), lines)
