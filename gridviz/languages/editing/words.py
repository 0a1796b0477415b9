"""The names in a piece of code, read from its text alone."""

import re
from collections.abc import Mapping
from functools import lru_cache

_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")


@lru_cache(maxsize=1 << 16)
def words(code: str) -> frozenset[str]:
    """The names in some code, without those of fields."""
    return frozenset(_WORD.findall(code))


def renamed(code: str, names: Mapping[str, str]) -> str:
    return _WORD.sub(lambda word: names.get(word[0], word[0]), code)
