"""From the characters that a terminal sends to the names of keys.

A key is its character, or a word such as `left`. What happens to the terminal itself arrives in
the same stream, under the names below.
"""

import re

RESIZED = "resized"
SUSPENDED = "suspended"
NARROW_GLYPHS = "narrow-glyphs"
"""The answer to `WIDTH_QUESTION`, when ambiguous-width glyphs take one cell."""
WIDE_GLYPHS = "wide-glyphs"

WIDTH_QUESTION = "\x1b[2;1H▄━─•●·■□\x1b[6n\x1b[2K"
"""Draws eight such glyphs, asks where the cursor is, and wipes them."""

_TOKEN = re.compile(r"\x1b\[\[.|\x1b\[(?!\[)[0-?]*[ -/]*[@-~]|\x1bO.|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[?[0-?]*|O)?\Z")
_POSITION = re.compile(r"\x1b\[2;(\d+)R")
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_NUMBER = {"1": "home", "4": "end", "5": "pageup", "6": "pagedown", "7": "home", "8": "end"}
_CONTROLS = {
    "\r": "enter",
    "\n": "enter",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x1b": "escape",
    "\x03": "interrupt",
    " ": "space",
    "\u3000": "space",
}

# The Korean two-set layout, in the order in which Unicode composes syllables.
_INITIALS = "r R s e E f a q Q t T d w W c z x v g".split()
_VOWELS = "k o i O j p u P h hk ho hl y n nj np nl b m ml l".split()
_FINALS = ["", *"r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g".split()]
_JAMO = dict(
    zip(
        "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ",
        _INITIALS + _VOWELS,
        strict=True,
    )
)


class KeyDecoder:
    """Holds back the start of an escape sequence until its end arrives."""

    def __init__(self) -> None:
        self._held = ""

    @property
    def waiting(self) -> bool:
        return bool(self._held)

    def feed(self, text: str) -> list[str]:
        text = self._held + text
        unfinished = _UNFINISHED.search(text)
        cut = unfinished.start() if unfinished else len(text)
        self._held = text[cut:]
        return [key for token in _TOKEN.findall(text[:cut]) for key in _keys(token)]

    def give_up(self) -> list[str]:
        """The keys that were held back, once no more has come: Esc, or nothing if it was noise."""
        held, self._held = self._held, ""
        return ["escape"] if held == "\x1b" else []


def _keys(token: str) -> list[str]:
    if len(token) == 1:
        return [_CONTROLS[token]] if token in _CONTROLS else list(_latin(token))
    if position := _POSITION.fullmatch(token):
        return [NARROW_GLYPHS if position[1] == "9" else WIDE_GLYPHS]
    if token.endswith("~"):
        name = _BY_NUMBER.get(token[2:-1].partition(";")[0])
    else:
        name = None if token.startswith("\x1b[[") else _BY_LETTER.get(token[-1])
    return [name] if name else []


def _latin(char: str) -> str:
    """The keys that were pressed to type this, had the Korean layout been off."""
    if "가" <= char <= "힣":
        rest, final = divmod(ord(char) - ord("가"), len(_FINALS))
        initial, vowel = divmod(rest, len(_VOWELS))
        return _INITIALS[initial] + _VOWELS[vowel] + _FINALS[final]
    return _JAMO.get(char, char)
