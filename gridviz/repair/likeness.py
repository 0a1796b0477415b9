"""How alike two names or two lines of code are, in any language."""

import re
from difflib import SequenceMatcher
from functools import cache, lru_cache

from gridviz.languages.editing.syntax import Node, next_statement
from gridviz.repair.tuning import SURCHARGE

_CELL = re.compile(r"(?:^|[\[({]|= ?)(\w+)(?: ?, ?|\]\[)(\w+)(?=[\])}, ]|$)")


@cache
def unlikeness(one: str, other: str) -> float:
    """The surcharge for one name in place of another. Any two single letters are half alike."""
    one, other = one.lower(), other.lower()
    likeness = max(SequenceMatcher(None, one, other).ratio(), (len(one) == len(other) == 1) / 2)
    return SURCHARGE.unlike * (1 - likeness)


@lru_cache(maxsize=1 << 12)
def shape(code: str) -> str:
    """What is left of some code without its names, numbers, signs and spaces."""
    return re.sub(r"[-+]?\s*\w+|\s", "", re.split(r" //|#", code)[0])


def twin_of(statement: Node) -> Node | None:
    """The next statement, if it is the same but for its names, as that of `y` is to that of `x`."""
    is_simple = statement.kind in ("effect", "declaration") and statement.above.kind == "block"
    after = next_statement(statement) if is_simple else None
    return after if after and shape(after.text) == shape(statement.text) else None


def names_same_cell(one: str, other: str) -> bool:
    """Whether they do so as `board[x][y] = 1` and `body.append((x, y))` do."""
    return not cells(one).isdisjoint(cells(other))


@lru_cache(maxsize=1 << 16)
def cells(code: str) -> frozenset[tuple[str, str]]:
    """The rows and columns that some code names. `piece[i][2]` is only a field of a record."""
    return frozenset((a, b) for a, b in _CELL.findall(code) if a.isdigit() == b.isdigit())
