"""Finds which variables index grids, and how their values are passed around."""

from collections.abc import Callable, Sequence

from gridviz.languages.compiled.recorder import library
from gridviz.languages.compiled.recorder.effects import Effects, arguments, parts_in, unpacked
from gridviz.languages.compiled.recorder.syntax import Expression, Symbol
from gridviz.languages.facts import Flow, Indexing, Stride, VariablePath

_MAKERS = ("make_pair", "make_tuple", "pair", "tuple")
_PARTS = {"0": 0, "1": 1, "first": 0, "second": 1}


class Flows:
    def __init__(self, number: Callable[[Symbol], int]) -> None:
        self._number = number
        self.indexings: list[Indexing] = []
        self.flows: list[Flow] = []
        self.records: list[tuple[int, tuple[VariablePath | None, ...]]] = []
        self.strides: list[Stride] = []
        self.tables: set[Symbol] = set()
        """The variables whose items are spelled out."""

    def gather(self, site: int, expressions: Sequence[Expression], effects: Effects) -> None:
        parts = list(parts_in(expressions))
        stores = {part.parts[0] for part in parts if part.kind == "assign"}
        for part in parts:
            if (step := indexed(part)) and (before := indexed(step[0])):
                self._indexing(site, before[0], before[1], step[1], part in stores)
            elif part.kind == "assign" and part.word == "=":
                self._assignment(*part.parts)
            elif part.kind == "method" and part.word in library.ADDS:
                self._record(part.parts[0], arguments(part))
            if part.word in ("+", "+=") and len(part.parts) == 2:
                self._stride(site, *part.parts)
                self._stride(site, *part.parts[::-1])
        for callee, call in effects.calls:
            for parameter, value in zip(callee.parameters, arguments(call), strict=False):
                self._flow((self._number(parameter),) if parameter.name else None, value)

    def _indexing(
        self, site: int, owner: Expression, row: Expression, column: Expression, is_store: bool
    ) -> None:
        while step := indexed(owner):
            owner = step[0]
        grid, indices = self._path(owner), (self._moved(row), self._moved(column))
        if grid and any(indices):
            self.indexings.append(Indexing(site, grid, *indices, is_store))

    def _stride(self, site: int, moved: Expression, step: Expression) -> None:
        if step.kind == "operation" and step.word == "*":
            for factor in step.parts:
                self._stride(site, moved, factor)
        part, shift = _last_name(step), 0
        is_part = part in _PARTS and bool(step.parts)
        if not (found := indexed(step.parts[0] if is_part else step)):
            return
        table, key = self._path(found[0]), found[1]
        if key.word == "-" and [each.text for each in key.parts[1:]] == ["1"]:
            key, shift = key.parts[0], 1
        if table and _last_name(moved) and _last_name(key):
            names = _last_name(moved), table, _last_name(key)
            self.strides.append(Stride(site, *names, shift, _PARTS.get(part)))

    def _assignment(self, target: Expression, value: Expression) -> None:
        targets = unpacked(target)
        if len(targets) > 1:
            is_taken = value.kind == "item" or value.word in library.TAKES
            if source := self._path(value.parts[0] if is_taken and value.parts else value):
                self.records.append((source[0], tuple(map(self._path, targets))))
        elif target.symbol:
            self._flow(self._path(target), value)
            if sum(part.kind == "constant" for part in value.walk()) > 1:
                self.tables.add(target.symbol)
        elif target.kind == "item" and value.kind == "group":
            self._record(target.parts[0], [value])

    def _record(self, owner: Expression, given: Sequence[Expression]) -> None:
        if len(given) == 1 and (given[0].kind == "group" or given[0].word in _MAKERS):
            given = given[0].parts
        if len(given) > 1 and (container := self._path(owner)):
            self.records.append((container[0], tuple(map(self._moved, given))))

    def _flow(self, target: VariablePath | None, value: Expression) -> None:
        if target and (source := self._moved(value)):
            self.flows.append(Flow(target, source, value.kind == "operation"))

    def _moved(self, value: Expression) -> VariablePath | None:
        """The `x` in `x`, `x + dx[d]`, `dx[d] + x` or `(x - 1) % n`."""
        if value.kind != "operation" or len(value.parts) != 2:
            return self._path(value)
        left = self._moved(value.parts[0])
        if value.word == "+":
            return left or self._moved(value.parts[1])
        return left if value.word in ("-", "%") else None

    def _path(self, value: Expression) -> VariablePath | None:
        if value.symbol:
            return (self._number(value.symbol),)
        if value.kind in ("target", "address"):
            return self._path(value.parts[0])
        key = value.word if value.kind == "field" else ""
        if value.kind == "item" and value.parts[1].text.isdecimal():
            key = value.parts[1].text
        owner = self._path(value.parts[0]) if key else None
        return (*owner, int(key) if key.isdecimal() else key) if owner else None


def _last_name(value: Expression) -> str:
    if value.kind == "item":
        return value.parts[1].text if value.parts[1].text.isdecimal() else ""
    return value.symbol.name if value.symbol else value.word * (value.kind == "field")


def indexed(value: Expression) -> tuple[Expression, Expression] | None:
    """The container and the index of `a[i]`, `a.at(i)` or `a.get(i)`."""
    is_item = value.kind == "item" or (value.kind == "method" and value.word in ("at", "get"))
    return (value.parts[0], value.parts[1]) if is_item and len(value.parts) == 2 else None
