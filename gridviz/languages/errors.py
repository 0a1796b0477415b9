"""Reading what a compiler says when it fails."""

import re

from gridviz.core.language import printable

_BLAMING = "error|required from|requested here|in expansion of|expanded from"
"""An error inside a template or a macro is followed by notes on the lines that used it."""


def first_error(error: object) -> str:
    """The most telling line of all that a compiler or an interpreter says."""
    lines = str(error).strip().splitlines() or [""]
    named = (line for line in lines if " error: " in line or "Error: " in line)
    return printable(next(named, lines[0]))


def blamed_lines(error: object, file_name: str, words: str = _BLAMING) -> set[int]:
    """The lines of a file that it has messages about. `words` is a pattern to pick them by."""
    place = rf"\b{re.escape(file_name)}[:(](\d+)[:),]"
    return set(map(int, re.findall(rf"{place}.*(?:{words})", str(error))))
