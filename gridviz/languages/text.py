"""What the languages share: blanking out, matching brackets, and replacing."""

import re
from typing import NamedTuple

COMMENT_OR_STRING = r"""/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){1,8}'"""
INPUT, OUTPUT = '"input.txt"', '"output.txt"'


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def blanked(found: re.Match[str]) -> str:
    """A comment as spaces, or a literal as its quotes with spaces between them."""
    edge = found[0][0].replace("/", " ")
    return edge + " " * (len(found[0]) - 2) + edge


def argument_end(code: str, start: int, stop: str) -> int:
    """The first of `stop`, or closing bracket, that is not inside brackets of its own."""
    depth = 0
    for index in range(start, len(code)):
        char = code[index]
        if depth == 0 and (char in stop or char in ")}]"):
            return index
        depth += (char in "({[") - (char in ")}]")
    return len(code)


def replaced(source: str, edits: list[Replacement]) -> str:
    """Where one edit lies inside another, the outer one is made."""
    parts, done = [], 0
    for start, end, text in sorted(set(edits)):
        if start >= done:
            parts += [source[done:start], text, "\n" * source.count("\n", start, end)]
            done = end
    return "".join([*parts, source[done:]])
