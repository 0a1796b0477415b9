"""Which language the reader wants."""

import os
from collections.abc import Sequence
from itertools import pairwise

from gridviz.core.language import LANGUAGES, system_language


def chosen(arguments: Sequence[str]) -> str:
    """By `--lang`, then by `GRIDVIZ_LANG`, then by the system. A bad `--lang` is refused later."""
    words = [part for word in arguments for part in word.split("=", 1)]
    wishes = [value for flag, value in pairwise(words) if flag == "--lang"][::-1]
    wishes.append(os.environ.get("GRIDVIZ_LANG", "")[:2])
    return next((wish.lower() for wish in wishes if wish.lower() in LANGUAGES), system_language())
