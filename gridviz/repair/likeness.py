"""How alike two names, operators or lines of code are, in any language."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache, lru_cache

WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_TOKEN = re.compile(r"\w+|[-+]")
_CELL = re.compile(r"(?:^|[\[({]|= ?)(\w+)(?: ?, ?|\]\[)(\w+)(?=[\])}, ]|$)")
CONFUSED_OPERATORS = {
    "<": "<= > >= == !=",
    "<=": "< >= > ==",
    ">": ">= < <= == !=",
    ">=": "> <= < ==",
    "==": "!= >= <= > <",
    "!=": "== < > <= >=",
    "+": "- *",
    "-": "+",
    "^": "| &",
    "|": "^ &",
    "&": "| % ^",
    "=": "+= -=",
    "+=": "-= =",
    "-=": "+= =",
    "*=": "+= =",
    "^=": "|= =",
}
"""What may have been meant by each, the likeliest first."""


@cache
def likeness(one: str, other: str) -> float:
    """From 0 to 1. Single letters are alike, as `x` and `y` or `n` and `m` are."""
    one, other = one.lower(), other.lower()
    return max(SequenceMatcher(None, one, other).ratio(), 0.5 * (len(one) == len(other) == 1))


@lru_cache(maxsize=1 << 16)
def words(text: str) -> frozenset[str]:
    """The names in some code, without attributes."""
    return frozenset(WORD.findall(text))


def names_same_cell(one: str, other: str) -> bool:
    """As `board[x][y] = 1` and `body.append((x, y))` do."""
    return not cells(one).isdisjoint(cells(other))


@cache
def cells(code: str) -> frozenset[tuple[str, str]]:
    """Not `piece[i][2]`, which is a field of a record."""
    return frozenset((a, b) for a, b in _CELL.findall(code) if a.isdigit() == b.isdigit())


def shape(line: str) -> str:
    return _TOKEN.sub("", line)


def analogies(mistaken: str, statement: str, line: str) -> Iterator[tuple[float, str]]:
    """What may stand by `line`, with its cost, if `statement` stands by a `model` of its shape."""
    tokens = list(zip(_TOKEN.findall(mistaken), _TOKEN.findall(line), strict=False))
    difference = sum(old != new for old, new in tokens) / max(1, len(tokens))
    adapted = _translated(statement, dict(tokens))
    for text in dict.fromkeys([adapted, statement]):
        yield 1.7 + 1.5 * difference + 0.2 * (text != adapted), text


def _translated(text: str, tokens: Mapping[str, str]) -> str:
    return _TOKEN.sub(lambda token: tokens.get(token[0], token[0]), text)
