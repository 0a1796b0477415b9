"""The things that a new statement can be made of, where certain variables are in scope."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from gridviz.languages.editing.source import Source, Variable, element
from gridviz.languages.editing.syntax import Node, callee, indices, number

_UNREPEATABLE = re.compile(r"\n|\bthis\b")
_NO_PLACE = re.compile(r"\+\+|--|\.length$")


class Place(NamedTuple):
    """An item or a field that could be stored into."""

    text: str
    type: str
    owner: str
    """The variable or the field that it belongs to."""
    is_written: bool
    """Whether the program names it just so."""


class Habits:
    """What a whole program does with its variables."""

    def __init__(self, source: Source) -> None:
        def is_repeatable(node: Node) -> bool:
            return not (
                _UNREPEATABLE.search(node.text) or source.spelling.reading.search(node.text)
            )

        nodes = source.nodes
        self.effects = [n for n in nodes if n.kind == "effect" and n.children and is_repeatable(n)]
        """The statements that could stand elsewhere too."""
        self.places = {
            node.text: node
            for node in nodes
            if node.kind in ("index", "field") and node.role != "function" and source.type(node)
            if is_repeatable(node) and not _NO_PLACE.search(node.text)
        }
        """Items and fields, as the program names them."""
        self.stored = {owner(node) for node in nodes if source.is_stored(node)}
        """The variables and fields that are ever stored into."""
        names = (name for n in nodes if n.kind == "call" if (name := callee(n)[1]))
        self.called = {name.text for name in names if not _is_recursive(source, name)}
        """The functions that are called from outside themselves."""
        self.marks = defaultdict[str, dict[str, None]](dict)
        """By variable or field, the constants that it is compared with, and what it is given."""
        for node in nodes:
            if node.sign in ("=", "==", "!=") and len(node.children) == 2:
                left, right = node.children
                if _is_constant(right) or (node.sign == "=" and right.kind == "name"):
                    self.marks[owner(left)][right.text] = None
        self.headings = {
            part.text
            for node in nodes
            if node.sign in ("%", "%=") or is_table(source.uses.get(indices(node)[0]))
            for part in node.walk()
        }
        """The names that are wrapped round, or that look up a table."""


class Scope:
    def __init__(self, source: Source, habits: Habits, variables: Iterable[Variable]) -> None:
        self.source, self.habits, self.spelling = source, habits, source.spelling
        self.variables = {variable.name: variable for variable in variables}
        self.types = {name: source.type_of(each) for name, each in self.variables.items()}
        self.named, self.cells = cache(self._named), cache(self._cells)

    def fits(self, node: Node) -> bool:
        """Whether the names in a piece of code mean things of the same types here."""
        source = self.source
        names = (name for name in node.walk() if name in source.uses)
        return all(self.types.get(name.text) == source.type(name) for name in names)

    def _named(self, kind: str) -> list[str]:
        """The variables that can stand for a value of this type."""
        return [name for name, own in self.types.items() if self.source.mixes(own, kind)]

    def _cells(self, kind: str) -> list[str]:
        """The items and fields of this type that the program names."""
        mixes, type_of = self.source.mixes, self.source.type
        return [node.text for node in self._written if mixes(type_of(node), kind)]

    @cached_property
    def _written(self) -> list[Node]:
        return [node for node in self.habits.places.values() if self.fits(node)]

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """Numbers that stand side by side somewhere."""
        numbers = set(self.named("int"))
        return [pair for pair in self.source.pairs if numbers.issuperset(pair)]

    @cached_property
    def positions(self) -> list[tuple[str, str]]:
        """What may be a row and a column: a pair, as it is or counted from 1, or a corner."""
        shifted = re.findall(r"(\w+) ?- ?1\W+(\w+) ?- ?1\b", self.source.text)
        from_one = [(f"{a} - 1", f"{b} - 1") for a, b in self.pairs if (a, b) in shifted]
        return [*self.pairs, *from_one, ("0", "0"), ("1", "1")]

    @cached_property
    def places(self) -> list[Place]:
        """Those that the program names, each grid at each position, lists' starts, and fields."""
        source = self.source
        found = [
            Place(node.text, source.type(node), owner(node), True)
            for node in self._written
            if source.is_assignable(node)
        ]
        for name, kind in self.types.items():
            item = "" if self.variables[name].is_constant else element(kind)
            if cell := element(item):
                found += (Place(f"{name}[{a}][{b}]", cell, name, False) for a, b in self.positions)
            elif item in ("int", "bool"):
                found += (Place(f"{name}[{first}]", item, name, False) for first in "01")
            for field in source.fields:
                if kind and field.owner == kind and not field.is_constant:
                    found.append(Place(f"{name}.{field.name}", field.type, field.name, False))
        return [place for place in found if not is_table(self.variables.get(place.owner))]


def owner(node: Node) -> str:
    """The variable or the field that a place belongs to."""
    base = indices(node)[0]
    return base.children[-1].text if base.kind == "field" else base.text


def is_table(variable: Variable | None) -> bool:
    """Whether it starts as several constants, as a table of directions does."""
    value = variable.value if variable else None
    if value is None or value.kind != "table" or len(value.children) <= 2:
        return False
    return len({part.text for part in value.walk() if _is_constant(part)}) > 1


def _is_recursive(source: Source, called: Node) -> bool:
    function = source.functions.get(called.text)
    return function is not None and function.node.holds(called.span)


def _is_constant(node: Node) -> bool:
    is_letter = node.kind in ("character", "string") and len(node.text) == len("'a'")
    return number(node) is not None or is_letter or node.kind == "truth" or node.text.isupper()
