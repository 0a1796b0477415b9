"""The one gate through which every sentence reaches the user.

Sentences are written in English where they are used. Each package's `ko.toml` has them in Korean.
"""

import os
import sys
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from gridviz.core.grid import DOWN, LEFT, RIGHT, UP, Heading
from gridviz.core.particles import KoreanFormatter

LANGUAGES = ("en", "ko")

_language = "en"
_added: dict[str, str] = {}
_FORMATTER = KoreanFormatter()
_WINDOWS_KOREAN = 0x12
_MAC_SETTINGS = "~/Library/Preferences/.GlobalPreferences.plist"


def say(sentence: str, /, **values: object) -> str:
    """Fill in a sentence. Pass it whole and as a literal, so that it can be translated."""
    if _language == "ko" and (korean := _korean().get(sentence) or _added.get(sentence)):
        return _FORMATTER.format(korean, **values)
    return sentence.format(**values)


def add_korean(sentences: Mapping[str, str]) -> None:
    """Adds a plug-in's English sentences, each with its Korean."""
    _added.update(sentences)


def current_language() -> str:
    return _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    global _language
    before, _language = _language, language
    try:
        yield
    finally:
        _language = before


def system_language() -> str:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            if value.lower().partition("_")[0].partition(".")[0] == "ko":
                return "ko"
            # VS Code's terminal sets LANG to the editor's language, which is English as installed.
            if name != "LANG" or os.environ.get("TERM_PROGRAM") != "vscode":
                return "en"
    return "ko" if _desktop_is_korean() else "en"


def _desktop_is_korean() -> bool:
    is_korean = False
    if sys.platform == "win32":
        import ctypes

        display: int = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        is_korean = display & 0x3FF == _WINDOWS_KOREAN
    elif sys.platform == "darwin":
        import plistlib

        with suppress(Exception):  # Whatever is wrong with the file, English will do.
            settings = plistlib.loads(Path(_MAC_SETTINGS).expanduser().read_bytes())
            is_korean = settings["AppleLanguages"][0].partition("-")[0] == "ko"
    return is_korean


@cache
def _korean() -> dict[str, str]:
    import tomllib

    files = Path(__file__).parents[1].rglob("ko.toml")
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {english: korean for table in tables for english, korean in table.items()}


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
