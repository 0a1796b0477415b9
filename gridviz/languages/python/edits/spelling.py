"""How Python writes what the rules for all languages put into a program."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from gridviz.languages.editing.spelling import Spelling

_METHODS = {
    "list": ("append remove", "pop() pop(0) reverse() sort() clear()"),
    "deque": ("append appendleft remove", "pop() popleft() reverse() clear()"),
    "set": ("add remove discard", "pop() clear()"),
}


class PythonSpelling(Spelling):
    end = ""
    comment = "#"
    nothing = "pass"
    words: ClassVar[Mapping[str, str]] = {
        **{"&&": "and", "||": "or", "!": "not ", "/": "//", "/=": "//="},
        **{"true": "True", "false": "False"},
    }
    has_negative_remainders = False
    confused = (
        "append appendleft extend, extend extendleft, pop popleft, sort reverse, min max, any all, "
        "sum len, sorted reversed, ceil floor, round int, add remove discard, list tuple"
    )
    methods = _METHODS
    reading = re.compile(r"input|stdin")
    printing = re.compile(r"\bprint\b|\.write\(")

    def step(self, place: str, sign: str) -> str:
        return f"{place} {sign}= 1"

    def assign_both(self, places: Sequence[str], values: Sequence[str]) -> str:
        return f"{', '.join(places)} = {', '.join(values)}"

    def bounded(self, value: str, comparison: str, is_strict: bool) -> str:
        return f"0 {'<' if is_strict else '<='} {comparison}"

    def guard(self, test: str, statement: str) -> str:
        return f"if {test}: {statement}"

    def otherwise(self, statement: str) -> str:
        return f"else: {statement}"

    def choice(self, test: str, one: str, other: str) -> str:
        return f"({one} if {test} else {other})"

    def outside(self, value: str, size: str) -> str:
        return f"not 0 <= {value} < {size}"

    def print(self, value: str) -> str:
        return f"print({value})"

    def cells(self, kind: str, row: str, column: str) -> Iterable[str]:
        return f"({row}, {column})", f"[{row}, {column}]"
