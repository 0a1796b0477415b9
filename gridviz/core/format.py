"""An input's layout, declared once. Parsing, printing and limit warnings follow from it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from gridviz.core.errors import CaseError
from gridviz.core.grid import Cell
from gridviz.core.items import Item, Values
from gridviz.core.language import say
from gridviz.core.reader import CaseReader


class Part(ABC):
    """One or more lines."""

    @abstractmethod
    def read(self, reader: CaseReader, known: dict[str, Any]) -> None: ...

    @abstractmethod
    def write(self, values: Values) -> Iterator[str]: ...

    @abstractmethod
    def entries(self, values: Values) -> Iterator[tuple[Item, Any, Values]]:
        """Each item with its value, and with what its `what` may mention."""

    @abstractmethod
    def dimensions(self) -> tuple[str, ...]:
        """The names of the board's rows and columns, if it has to do with the board."""

    def sizes(self, values: Values) -> Values:
        """The counts that its length implies."""
        return {}


class Line(Part):
    """Named items on one line. A count or a size need not be a field of the case."""

    def __init__(self, **items: Item) -> None:
        self.items = items

    def read(self, reader: CaseReader, known: dict[str, Any]) -> None:
        for name, item in self.items.items():
            known[name] = item.read(reader, known, {})

    def write(self, values: Values) -> Iterator[str]:
        yield " ".join(item.write(values[name]) for name, item in self.items.items())

    def entries(self, values: Values) -> Iterator[tuple[Item, Any, Values]]:
        return ((item, values[name], {}) for name, item in self.items.items())

    def dimensions(self) -> tuple[str, ...]:
        return tuple(name for item in self.items.values() for name in item.dimensions())


class Repeats(NamedTuple):
    """Refuses a list in which over `most` items share a `key`. `problem` may mention `{key}`."""

    problem: str
    key: Callable[[Any], Hashable]
    most: int = 1


@dataclass(eq=False, repr=False)
class Lines(Part):
    """A tuple of items, one a line or else `inline`. `count` is a number, or the name of one."""

    name: str
    count: str | int
    item: Item
    repeats: Repeats | None = None
    inline: bool = False

    def read(self, reader: CaseReader, known: dict[str, Any]) -> None:
        count = known[self.count] if isinstance(self.count, str) else self.count
        found, seen = [], Counter[Hashable]()
        for index in range(1, count + 1):
            found.append(self.item.read(reader, known, {"index": index, "count": count}))
            if self.repeats:
                seen[key := self.repeats.key(found[-1])] += 1
                if seen[key] > self.repeats.most:
                    raise reader.error(say(self.repeats.problem, key=key))
        known[self.name] = tuple(found)

    def write(self, values: Values) -> Iterator[str]:
        texts = map(self.item.write, values[self.name])
        return iter([" ".join(texts)]) if self.inline else texts

    def entries(self, values: Values) -> Iterator[tuple[Item, Any, Values]]:
        count = len(values[self.name])
        for index, value in enumerate(values[self.name], 1):
            yield self.item, value, {"index": index, "count": count}

    def dimensions(self) -> tuple[str, ...]:
        return self.item.dimensions()

    def sizes(self, values: Values) -> Values:
        return {self.count: len(values[self.name])} if isinstance(self.count, str) else {}


@dataclass(eq=False, repr=False)
class Matrix(Part):
    """A tuple of rows, whose sizes have these names."""

    name: str
    rows: str
    columns: str
    item: Item

    def read(self, reader: CaseReader, known: dict[str, Any]) -> None:
        size, columns = known[self.rows], range(known[self.columns])
        wheres = ({"row": row, "size": size} for row in range(1, size + 1))
        read = self.item.read
        known[self.name] = tuple(tuple(read(reader, known, w) for _ in columns) for w in wheres)

    def write(self, values: Values) -> Iterator[str]:
        return (" ".join(map(self.item.write, row)) for row in values[self.name])

    def entries(self, values: Values) -> Iterator[tuple[Item, Any, Values]]:
        for number, row in enumerate(values[self.name], 1):
            where = {"row": number, "size": len(values[self.name])}
            yield from ((self.item, value, where) for value in row)

    def dimensions(self) -> tuple[str, ...]:
        return self.rows, self.columns

    def sizes(self, values: Values) -> Values:
        rows = values[self.name]
        return {self.columns: len(rows[0]) if rows else 0, self.rows: len(rows)}


class Input:
    """The base of a game's case: a frozen dataclass with a field for each name it keeps."""

    format: ClassVar[tuple[Part, ...]]

    @classmethod
    def parse(cls, text: str) -> Self:
        """The case in this text. Raises `CaseError` if there is none."""
        reader, known = CaseReader(text), dict[str, Any]()
        for part in cls.format:
            part.read(reader, known)
        case = cls.of(known)
        if problem := case.nonsense():
            # It is about the whole case, so no one line is quoted.
            raise CaseError(problem, reader.lines_read.start + 1)
        reader.finish()
        return case

    @classmethod
    def of(cls, values: Values) -> Self:
        return cls(**{field.name: values[field.name] for field in fields(cls)})  # type: ignore[arg-type]

    def values(self) -> dict[str, Any]:
        """The case's fields, and the counts and sizes that they imply."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]
        for part in self.format:
            values |= part.sizes(values)
        return values

    @classmethod
    def dimension_names(cls) -> list[str]:
        """The names of the board's rows and columns. A square board has one name for both."""
        return list(dict.fromkeys(name for part in cls.format for name in part.dimensions()))

    @cached_property
    def rows_and_columns(self) -> tuple[int, int]:
        """The size of the board that the format's `Matrix` fills, or on which its `Place`s lie."""
        values, names = self.values(), self.dimension_names()
        if len(names) not in (1, 2):
            raise NotImplementedError("the format has no one board, so the game must have size()")
        return values[names[0]], values[names[-1]]

    def has(self, cell: Cell) -> bool:
        rows, columns = self.rows_and_columns
        return 0 < cell[0] <= rows and 0 < cell[1] <= columns

    def __str__(self) -> str:
        """The case as a judge would give it."""
        values = self.values()
        return "".join(f"{line}\n" for part in self.format for line in part.write(values))

    def broken_limits(self) -> Iterator[str]:
        """One warning for each item that is past its limit, and for each broken promise."""
        values, found = self.values(), dict[Item, str]()
        for part in self.format:
            for item, value, where in part.entries(values):
                for broken, warning in item.broken_limits(value, where):
                    found.setdefault(broken, warning)
        yield from found.values()
        yield from self.broken_promises()

    def broken_promises(self) -> Iterator[str]:
        """What the statement guarantees beyond the limits, if the case can be played without it."""
        return iter(())

    def nonsense(self) -> str | None:
        """Why the case cannot be played at all, if so."""
        return None
