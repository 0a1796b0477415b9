"""The games that a file's name speaks of, as `BOJ_3190_뱀.java` and `3190/Main.java` do."""

import re
import unicodedata
from pathlib import Path

from gridviz import games
from gridviz.core.language import LANGUAGES, speaking

_WORD = re.compile(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\dA-Za-z_]+")
_PROBLEM_NUMBER = re.compile(r"[1-9]\d{3,4}")
_FOLDERS = 2
"""How far up a name is sought: `3190/src/Main.java`."""


def named_by(path: Path) -> list[str]:
    """Tries the file's name, then its folders'. The first that has a game's name or any problem's
    number decides, so `3190/2178.py` names no game.
    """
    aliases = _aliases()
    folders = [folder.name for folder in path.absolute().parents[:_FOLDERS]]
    for depth, name in enumerate([path.stem, *folders]):
        words = _words(name)
        # A folder may be called `robot-lab` for any reason, so only its whole name counts.
        phrases = ["".join(words)] if depth else _phrases(words)
        if said := list(filter(_PROBLEM_NUMBER.fullmatch, words)) or aliases.keys() & phrases:
            return sorted({aliases[each] for each in said if each in aliases})
    return []


def _aliases() -> dict[str, str]:
    """Each game's names, and its title in each language."""
    aliases = {}
    for language in LANGUAGES:
        with speaking(language):
            for entry in games.registered():
                for alias in (*entry.names, entry.title.partition("(")[0]):
                    aliases["".join(_words(alias))] = entry.name
    aliases.pop("", None)
    return aliases


def _words(name: str) -> list[str]:
    """A Mac may store a Hangul name letter by letter."""
    return [word.lower() for word in _WORD.findall(unicodedata.normalize("NFC", name))]


def _phrases(words: list[str]) -> list[str]:
    return ["".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)]
