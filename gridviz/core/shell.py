"""Writes a command so that it can be pasted into the user's shell."""

import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable

from gridviz.core.language import printable

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\~+-]+")


def command_line(words: Iterable[str]) -> str:
    if sys.platform != "win32" or "MSYSTEM" in os.environ:  # Git Bash sets that.
        return " ".join(map(quote_for_posix, words))
    # cmd sets PROMPT, and PowerShell does not.
    if "PROMPT" in os.environ:
        return " ".join(map(quote_for_cmd, words))
    line = " ".join(map(quote_for_powershell, words))
    # To PowerShell, a line that starts with a quotation mark is a string, unless it is called.
    return f"& {line}" if line.startswith(("'", '"')) else line


def as_argument(path: str) -> str:
    """A file's name that will not be taken for an option. A lone `-` is standard input."""
    return f"./{path}" if path.startswith("-") and path != "-" else path


def quote_for_posix(word: str) -> str:
    if all(map(_is_harmless, word)):
        return shlex.quote(word)
    escaped = (
        char
        if _is_harmless(char) and char not in "\\'"
        else "".join(f"\\x{byte:02x}" for byte in os.fsencode(char))
        for char in word
    )
    return f"$'{''.join(escaped)}'"


def quote_for_cmd(word: str) -> str:
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes are special only before a quotation mark, and % is special even inside them.
    parts = (re.sub(r'(\\*)("|$)', r"\1\1\2\2", part) for part in _visible(word).split("%"))
    return "^%".join(f'"{part}"' if part else "" for part in parts)


def quote_for_powershell(word: str) -> str:
    """The word quoted, if possible so that cmd reads it too: the two are hard to tell apart."""
    if re.search('[$`%"\u201c-\u201e]', word):
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", _visible(word)) + "'"
    return quote_for_cmd(word)


def _is_harmless(char: str) -> bool:
    return char.isprintable() or unicodedata.category(char) == "Zs"


def _visible(word: str) -> str:
    return "".join(char if _is_harmless(char) else printable(char) for char in word)
