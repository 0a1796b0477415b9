"""The largest board that a program was written for. Its author has read the statement's limits."""

import re

_CONSTANT = re.compile(r"(?:#define\s+(\w+)\s+|\b(?:const|constexpr|final) int (\w+) ?= ?)(\d+)\b")
_ARRAY = re.compile(
    r"(?:\bnew \w+|\b(?:int|char|bool|short|long|double|ll)\s+\w+)\s*\[([^][]+)\]\s*\[([^][]+)\]"
    r"(?!(?:\[[^][]*\])*\s*=\s*\{\s*\{)"
)
"""One of two or more dimensions, unless it is a table that the source spells out."""
_GROWS = re.compile(r"vector\s*<\s*(?:std::)?(?:vector|string)|List\s*<\s*(?:\w*List|String)")


def largest_side(code: str) -> int | None:
    """The side that the fixed arrays in `Code.bare` have room for. None if boards take any size."""
    constants = {macro or name: value for macro, name, value in _CONSTANT.findall(code)}

    def length(text: str) -> int | None:
        """A spare row or two, as in `N + 2`, is for a border."""
        word = text.partition("+")[0].strip()
        return int(number) if (number := constants.get(word, word)).isdecimal() else None

    sides = []
    for dimensions in _ARRAY.findall(code):
        lengths = [known for text in dimensions if (known := length(text)) is not None]
        if len(lengths) < len(dimensions):
            return None
        sides.append(max(lengths))
    # A program that counts from 1 leaves a row unused.
    return max(sides) - 1 if sides and not _GROWS.search(code) else None
