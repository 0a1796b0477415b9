"""A write-up's program. It keeps the numbers that its lines have in the file."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say
from gridviz.languages.documents.code import labelled, whole_program
from gridviz.processes.program import Solution


class _Block(NamedTuple):
    fence_line: int
    label: str
    code: str


def read(document: Solution) -> Solution:
    """The one whole program among samples and excerpts, or else a lone excerpt."""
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
    """The fenced blocks, also those that are indented or that follow a tag such as <details>."""
    from markdown_it import MarkdownIt

    for token in MarkdownIt().disable(["code", "html_block", "inline"]).parse(text):
        if token.type == "fence" and token.map and token.content.strip():
            label = re.findall(r"[\w.+#]*", token.info.lstrip("{ "))[0]
            yield _Block(token.map[0] + 1, label, textwrap.dedent(token.content).rstrip() + "\n")
