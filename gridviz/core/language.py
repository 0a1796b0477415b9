"""The one gate through which every sentence reaches the user."""

import unicodedata

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Heading


def say(sentence: str, /, **values: object) -> str:
    """Fill in a sentence. Pass it whole and as a literal, so that it can be translated."""
    return sentence.format(**values)


def heading_word(heading: Heading) -> str:
    return {RIGHT: say("right"), DOWN: say("down"), LEFT: say("left"), UP: say("up")}[heading]


def printable(text: str) -> str:
    """One line of a user's text, with whatever a terminal would obey spelled out instead."""
    if text.isprintable():
        return text
    return "".join(_visible(char) for char in text.expandtabs(4))


def _visible(char: str) -> str:
    if char.isprintable():
        return char
    return " " if unicodedata.category(char) == "Zs" else ascii(char)[1:-1]
