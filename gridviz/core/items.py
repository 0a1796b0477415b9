"""The items of an input: each reads itself, writes itself, and knows its limits and simpler forms.

An item's `what` names it in messages. It is translated, and may use `{index}` and `{count}` in a
list, or `{row}` and `{size}` in a matrix.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from gridviz.core.cuts import closed_up
from gridviz.core.grid import Cell
from gridviz.core.language import say
from gridviz.core.reader import CaseReader

Values = Mapping[str, Any]
"""What has been read so far, by name."""


class Item(ABC):
    @abstractmethod
    def read(self, reader: CaseReader, known: Values, where: Values) -> Any: ...

    @abstractmethod
    def write(self, value: Any) -> str: ...

    def broken_limits(self, value: Any, where: Values) -> Iterator[tuple["Item", str]]:
        """A warning for each item in it that is past its official limits."""
        return iter(())

    def simpler(self, value: Any) -> Iterator[Any]:
        """The simplest first."""
        return iter(())

    def bulk(self, value: Any) -> int:
        """How far it is from the simplest."""
        return 0

    def dimensions(self) -> tuple[str, ...]:
        """The names of the board's sizes, if it lies on a board."""
        return ()

    def cut(self, value: Any, size: str, span: range) -> Any:
        """The value once these rows or columns, counted from 1, are cut out of the board."""
        return value


@dataclass(eq=False, repr=False)
class Int(Item):
    """A number, officially from `least` to `most`. Up to `hard`, it plays with a warning."""

    what: str
    least: int
    most: int
    hard: int | None = None
    lowest: int = 1
    """With a `hard` limit, the smallest value that plays."""

    def read(self, reader: CaseReader, known: Values, where: Values) -> int:
        what = say(self.what, **where)
        if self.hard is None or self.least < 0:
            return reader.number(what, self.least, self.hard or self.most)
        return reader.amount(what, min(self.least, self.lowest), self.hard)

    def write(self, value: int) -> str:
        return str(value)

    def broken_limits(self, value: int, where: Values) -> Iterator[tuple[Item, str]]:
        if not self.least <= value <= self.most:
            warning = say(
                "{what} is {value:,}; the official limit is {least:,} to {most:,}",
                what=say(self.what, **where),
                value=value,
                least=self.least,
                most=self.most,
            )
            yield self, warning

    def simpler(self, value: int) -> Iterator[int]:
        floor = max(self.least, 0)
        smaller = (floor, floor + 1, (floor + value) // 2, value - (value - floor) // 8, value - 1)
        return (each for each in dict.fromkeys(smaller) if floor <= each < value)

    def bulk(self, value: int) -> int:
        return abs(value)


@dataclass(eq=False, repr=False)
class Choice(Item):
    """One of some tokens, each with its meaning. Of synonyms, the first is written."""

    what: str
    meanings: Mapping[str, Any]

    def read(self, reader: CaseReader, known: Values, where: Values) -> Any:
        return reader.choice(say(self.what, **where), self.meanings)

    def write(self, value: Any) -> str:
        return next(token for token, meaning in self.meanings.items() if meaning == value)

    def simpler(self, value: Any) -> Iterator[Any]:
        return iter(list(self.meanings.values())[: self.bulk(value)])

    def bulk(self, value: Any) -> int:
        return list(self.meanings.values()).index(value)


@dataclass(eq=False, repr=False)
class Word(Item):
    """A token that matches a pattern, such as digits with no spaces between them."""

    what: str
    pattern: str

    def read(self, reader: CaseReader, known: Values, where: Values) -> str:
        return reader.word(say(self.what, **where), self.pattern)

    def write(self, value: str) -> str:
        return value


@dataclass(eq=False, repr=False)
class Place(Item):
    """A row and a column, on a board whose sizes have these names. Counted from `first`."""

    what: str
    rows: str
    columns: str
    first: int = 1

    def read(self, reader: CaseReader, known: Values, where: Values) -> Cell:
        what, shift = say(self.what, **where), 1 - self.first
        last_row, last_column = known[self.rows] - shift, known[self.columns] - shift
        row = reader.number(say("the row of {what}", what=what), self.first, last_row)
        column = reader.number(say("the column of {what}", what=what), self.first, last_column)
        return row + shift, column + shift

    def write(self, value: Cell) -> str:
        return " ".join(str(at - 1 + self.first) for at in value)

    def simpler(self, value: Cell) -> Iterator[Cell]:
        row, column = value
        return (cell for cell in ((row - 1, column), (row, column - 1)) if min(cell) > 0)

    def bulk(self, value: Cell) -> int:
        return sum(value)

    def dimensions(self) -> tuple[str, ...]:
        return self.rows, self.columns

    def cut(self, value: Cell, size: str, span: range) -> Cell:
        row, column = (
            max(1, closed_up(at, span)) if name == size else at
            for at, name in zip(value, self.dimensions(), strict=True)
        )
        return row, column


class Record(Item):
    """Several items on a line, made into a named tuple that has them in this order."""

    def __init__(self, kind: Callable[..., Any], *items: Item) -> None:
        self.kind = kind
        self.items = items

    def read(self, reader: CaseReader, known: Values, where: Values) -> Any:
        return self.kind(*(item.read(reader, known, where) for item in self.items))

    def write(self, value: Any) -> str:
        return " ".join(item.write(part) for item, part in self._parts(value))

    def broken_limits(self, value: Any, where: Values) -> Iterator[tuple[Item, str]]:
        for item, part in self._parts(value):
            yield from item.broken_limits(part, where)

    def simpler(self, value: Any) -> Iterator[Any]:
        for index, (item, part) in enumerate(self._parts(value)):
            for other in item.simpler(part):
                yield self.kind(*value[:index], other, *value[index + 1 :])

    def bulk(self, value: Any) -> int:
        return sum(item.bulk(part) for item, part in self._parts(value))

    def dimensions(self) -> tuple[str, ...]:
        return tuple(name for item in self.items for name in item.dimensions())

    def cut(self, value: Any, size: str, span: range) -> Any:
        return self.kind(*(item.cut(part, size, span) for item, part in self._parts(value)))

    def _parts(self, value: Any) -> Iterator[tuple[Item, Any]]:
        return zip(self.items, value, strict=True)
