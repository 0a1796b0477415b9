"""How a language writes the things that the rules for all languages put into a program."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar


class Spelling(ABC):
    """Where there is a default, it is C's. Statements are spelled without their `end`."""

    end = ";"
    """What ends a statement."""
    comment = "//"
    nothing = "{}"
    """A body that does nothing."""
    words: ClassVar[Mapping[str, str]] = {}
    """Its own for those of C's operators and constants that it writes otherwise."""
    has_negative_remainders = True
    """Whether `-1 % 4` is -1."""
    assigns_arrays = True
    confused: str
    """Groups of the library's names that are taken for one another, with commas between them."""
    methods: Mapping[str, tuple[str, str]]
    """By collection: the methods that take an item, and the calls that need none."""
    reading: re.Pattern[str]
    """Finds code that reads the input, or sets that up."""
    printing: re.Pattern[str]

    def __init__(self, text: str) -> None:
        self._text = text
        """The program, whose imports decide what can be called."""

    def word(self, in_c: str) -> str:
        return self.words.get(in_c, in_c)

    def step(self, place: str, sign: str) -> str:
        """The statement that adds one (`+`) or takes one away (`-`)."""
        return f"{place}{sign}{sign}"

    def assign_both(self, places: Sequence[str], values: Sequence[str]) -> str:
        return "; ".join(f"{place} = {value}" for place, value in zip(places, values, strict=True))

    def bounded(self, value: str, comparison: str, is_strict: bool) -> str:
        """A `comparison` such as `x < n`, with a test that its `value` is not below zero."""
        return f"({value} {'>' if is_strict else '>='} 0 && {comparison})"

    def guard(self, test: str, statement: str) -> str:
        """An `if` of one statement, which has its `end`."""
        return f"if ({test}) {statement}"

    def otherwise(self, statement: str) -> str:
        return f"else {statement}"

    def choice(self, test: str, one: str, other: str) -> str:
        return f"({test} ? {one} : {other})"

    def outside(self, value: str, size: str) -> str:
        """The test that a value is no index into so many items."""
        return f"{value} < 0 || {value} >= {size}"

    def has_method(self, kind: str, name: str) -> bool:
        """Whether a value of a type may have one of the `confused` methods."""
        return True

    def clearings(self, grid: str, kind: str) -> Iterable[str]:
        """The statements that fill a grid of `int[][]` or `bool[][]` with zeros."""
        return ()

    def additions(self, family: str) -> list[str]:
        """The methods of a collection, such as a `deque`, that take an item."""
        return self.methods.get(family, ("", ""))[0].split()

    def alterations(self, collection: str, family: str) -> list[str]:
        """The statements that change a collection and need no item."""
        return [f"{collection}.{call}" for call in self.methods.get(family, ("", ""))[1].split()]

    @abstractmethod
    def print(self, value: str) -> str:
        """The statement that prints a number."""

    @abstractmethod
    def cells(self, kind: str, row: str, column: str) -> Iterable[str]:
        """The ways to make an item of this type out of two numbers."""
