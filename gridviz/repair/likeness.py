"""How alike two names or two lines of code are, in any language."""

import re
from difflib import SequenceMatcher
from functools import cache, lru_cache

from gridviz.repair.tuning import SURCHARGE

_CELL = re.compile(r"(?:^|[\[({]|= ?)(\w+)(?: ?, ?|\]\[)(\w+)(?=[\])}, ]|$)")


@cache
def unlikeness(one: str, other: str) -> float:
    """The surcharge for one name in place of another. Any two single letters are half alike."""
    one, other = one.lower(), other.lower()
    likeness = max(SequenceMatcher(None, one, other).ratio(), (len(one) == len(other) == 1) / 2)
    return SURCHARGE.unlike * (1 - likeness)


def names_same_cell(one: str, other: str) -> bool:
    """Whether they do so as `board[x][y] = 1` and `body.append((x, y))` do."""
    return not cells(one).isdisjoint(cells(other))


@lru_cache(maxsize=1 << 16)
def cells(code: str) -> frozenset[tuple[str, str]]:
    """The rows and columns that some code names. `piece[i][2]` is only a field of a record."""
    return frozenset((a, b) for a, b in _CELL.findall(code) if a.isdigit() == b.isdigit())
