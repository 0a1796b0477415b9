"""What a reader would call a statement: the comment on it, or else its own first line."""

import re
from collections.abc import Sequence

_COMMENT = re.compile(r"\s*(?:#(?!include|define|if|endif|else|pragma)|//|/\*|\*(?=\s|/))(.*)")
_TRAILING = re.compile(r"""(?:#|(?<=[;{])\s*//)([^"']*)$""")
"""Anywhere else, `//` may be Python's division."""
_DECORATION = " \t#/*-=_~"
_CODE = re.compile(r"[\w.]+\(.*\)$|.*;$|(?:for|if|while)\b.*[:{]$|[\w.\[\]]+ *[-+]?= ", re.ASCII)
"""A statement that has been commented out."""
_BRANCH = re.compile(r"(\s*)(?:} *)?(?:else|elif)\b")


def comment_on(source: Sequence[str], line: int) -> str:
    """The comment over a line, or else the one after its code. Empty if it has neither."""
    after = _TRAILING.search(source[line - 1])
    return comment_over(source, line) or (after[1].strip(_DECORATION).rstrip(".:") if after else "")


def comment_over(source: Sequence[str], line: int) -> str:
    """The first line of the comment directly above a line, unless that is code."""
    texts = []
    for text in reversed(source[: line - 1]):
        if not (comment := _COMMENT.fullmatch(text)):
            break
        texts.append(comment[1].strip(_DECORATION))
    texts = [] if any(map(_CODE.match, texts)) else texts[::-1]
    return next(filter(None, texts), "").rstrip(".:")


def first_line(source: Sequence[str], line: int) -> str:
    """A line of code, without its comment and what only opens its block or ends it."""
    return " ".join(_TRAILING.sub("", source[line - 1]).split()).strip("{}:; ")


def branch_line(source: Sequence[str], line: int, inside: int) -> int:
    """The line that opens the branch of an `if` that a later line is inside."""
    indent = len(source[line - 1]) - len(source[line - 1].lstrip())
    branches = ((n, _BRANCH.match(source[n - 1])) for n in range(inside, line, -1))
    return next((n for n, found in branches if found and len(found[1]) == indent), line)
