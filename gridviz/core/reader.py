"""Reads a case token by token, forgiving its layout and naming the line of any fault."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from gridviz.core.errors import CaseError, IncompleteCaseError
from gridviz.core.grid import Cell
from gridviz.core.language import printable, say

T = TypeVar("T")

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")
_FENCE = re.compile(r"^\s*(?:`{3,}|~{3,})\s*[A-Za-z][\w+-]*\s*$|`+|~{3,}")
_WORD = re.compile(r"[A-Za-z]{2}|[^\W\x00-\x7f]")
_LONGEST_NUMBER = 18

_watch: ContextVar[tuple[list["CaseReader"], bool] | None] = ContextVar("watch", default=None)


@contextmanager
def watching_readers(more_may_follow: bool = False) -> Iterator[list["CaseReader"]]:
    """Collects the readers that a game's `parse` makes, since it returns the case alone."""
    readers: list[CaseReader] = []
    before = _watch.set((readers, more_may_follow))
    try:
        yield readers
    finally:
        _watch.reset(before)


class CaseReader:
    """The tokens of a case. `what` arguments describe the token, for error messages."""

    def __init__(self, text: str) -> None:
        self._lines = split_lines(text)
        self._line_index = self._token_index = self._left_on_line = 0
        self._title_number: int | None = None
        self._tokens = self._scan()
        self.words: set[str] = set()
        """What `choice` would have taken, where it took something other than a number."""
        readers, self._more_may_follow = _watch.get() or ([], False)
        readers.append(self)

    @property
    def lines_read(self) -> range:
        """The indices of the lines that have been read, from below any title."""
        return range(self._title_number or 0, self._line_index + 1)

    def number(self, what: str, least: int, most: int) -> int:
        """A whole number that means nothing outside this range."""
        token = self._next(what)
        value = _integer(token) if least < 0 else _whole_number(token)
        if value is None or not least <= value <= most:
            ranged = say("{what}, from {least} to {most:,}", what=what, least=least, most=most)
            raise self._unexpected(ranged, token)
        return value

    def amount(self, what: str, least: int, hard_limit: int) -> int:
        """A size or a count, refused before anything is built if it is more than we can hold."""
        token = self._next(what)
        value = _whole_number(token)
        if value is None or value < least:
            ranged = say("{what}, a whole number from {least}", what=what, least=least)
            raise self._unexpected(ranged, token)
        if value > hard_limit:
            raise self.error(
                say("{what} is past the hard limit of {limit:,}", what=what, limit=hard_limit)
            )
        return value

    def cell(self, what: str, size: int) -> Cell:
        return (
            self.number(say("the row of {what}", what=what), 1, size),
            self.number(say("the column of {what}", what=what), 1, size),
        )

    def choice(self, what: str, options: Mapping[str, T]) -> T:
        """One of some upper-case tokens, written in either case."""
        token = self._next(what)
        if token.upper() not in options:
            raise self._unexpected(what, token)
        if not token.isdigit():
            self.words.update(options)
        return options[token.upper()]

    def word(self, what: str, pattern: str) -> str:
        token = self._next(what)
        if not re.fullmatch(pattern, token):
            raise self._unexpected(what, token)
        return token

    def finish(self) -> None:
        """Insist that nothing is left over."""
        if self._more_may_follow and not self._left_on_line:
            return
        token = next(self._tokens, None)
        if token is not None:
            raise self._unexpected(say("the end of the case"), token)

    def error(self, problem: str) -> CaseError:
        """An error at the token that was read last."""
        if self._title_number:
            problem += " " + say("(line {number} was taken for a title)", number=self._title_number)
        line = self._lines[self._line_index]
        rest = line.split(maxsplit=self._token_index)[-1:]
        return CaseError(problem, self._line_index + 1, line, len(line) - len("".join(rest)))

    def _next(self, what: str) -> str:
        token = next(self._tokens, None)
        if token is None:
            error = self.error(say("expected {what}, but the input ends here", what=what))
            raise IncompleteCaseError(*error.args)
        return token

    def _unexpected(self, what: str, token: str) -> CaseError:
        return self.error(unexpected(what, token))

    def _scan(self) -> Iterator[str]:
        started = False
        for index, line in enumerate(self._lines):
            tokens = normalized(line).split()
            if not tokens:
                continue
            self._line_index = index
            if not started and is_title(tokens):
                self._title_number = index + 1
                continue
            started = True
            for self._token_index, token in enumerate(tokens):
                self._left_on_line = len(tokens) - self._token_index - 1
                yield token


def unexpected(what: str, token: str) -> str:
    shown = printable(token if len(token) <= 24 else token[:21] + "...")
    return say('expected {what}, but found "{token}"', what=what, token=shown)


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def normalized(line: str) -> str:
    """The line without code fences or invisible characters, and with full-width ones plain."""
    if not line.isascii() or "\x1a" in line:
        line = unicodedata.normalize("NFKC", _INVISIBLE.sub("", line))
    if "`" in line or "~" in line:
        line = _FENCE.sub(" ", line)
    return line


def is_title(tokens: list[str]) -> bool:
    """Words and hardly any numbers, as in `예제 입력 1`; not a whole case with a typo in it."""
    return any(map(_WORD.search, tokens)) and sum(map(str.isdigit, tokens)) <= 2


def _integer(token: str) -> int | None:
    size = _whole_number(token.removeprefix("-"))
    return -size if size and token.startswith("-") else size


def _whole_number(token: str) -> int | None:
    if not (token.isascii() and token.isdigit()):
        return None
    return int(token) if len(token) <= _LONGEST_NUMBER else 10**_LONGEST_NUMBER
