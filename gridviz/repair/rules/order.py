"""The rules for values that stand in the wrong order."""

from collections.abc import Iterator
from itertools import combinations, permutations

from gridviz.languages.editing.patches import Patch, replace_all
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source, element
from gridviz.languages.editing.syntax import (
    Node,
    entries,
    number,
)

_MOST_ENTRIES = 9
"""Of a longer table, no two are swapped."""
_DIRECTIONS = 4


@rule("table", "arguments", "index", "dictionary")
def swapped_entries(source: Source, node: Node) -> Iterator[Patch]:
    """Of a table, of the arguments of a call, or of the indices of a cell."""
    row = (
        [pair.children[-1] for pair in node.children]
        if node.kind == "dictionary"
        else entries(node)
    )
    for one, other in combinations(row if len(row) <= _MOST_ENTRIES else (), 2):
        yield from _swapped(source, one, other)


@rule("binary", "choice", "assignment")
def swapped_sides(source: Source, node: Node) -> Iterator[Patch]:
    sides = [part for part in node.children if part.role != "condition"]
    is_joining = node.sign == "+" and bool(element(source.type(node)))
    is_copying = node.kind == "assignment" and source.is_assignable(sides[-1])
    if node.kind == "choice" or node.sign in ("-", "%", "/") or is_joining or is_copying:
        yield from _swapped(source, sides[0], sides[-1])


def _swapped(source: Source, one: Node, other: Node) -> Iterator[Patch]:
    if source.is_typed and source.type(one) != source.type(other):
        return
    pairs = [(one, other)]
    # Entry by entry, since a switch of a schema cannot choose between two tables.
    if one.kind == other.kind == "table" and len(one.children) == len(other.children):
        pairs = list(zip(one.children, other.children, strict=True))
    yield replace_all((a, b.text) for pair in pairs for a, b in (pair, pair[::-1]))


@rule("table")
def opposite_table(source: Source, node: Node) -> Iterator[Patch]:
    """Every direction in it points the other way."""
    if len(node.children) > 2 and None not in map(number, node.children):
        yield replace_all((entry, str(-(number(entry) or 0))) for entry in node.children)


@rule("table")
def wrong_direction_order(source: Source, node: Node) -> Iterator[Patch]:
    """Four directions in any other order, as a table of pairs or as two tables side by side."""
    if len(node.children) != _DIRECTIONS:
        return
    if all(len(entry.children) == 2 and entry.kind == "table" for entry in node.children):
        directions = [tuple(entry.children) for entry in node.children]
    else:
        near = (n for n in source.nodes if n.span.start >= node.span.end and n.line < node.line + 3)
        tables = (n for n in near if n.kind == "table" and len(n.children) == _DIRECTIONS)
        if (other := next(tables, None)) is None:
            return
        directions = list(zip(node.children, other.children, strict=True))
    places = [entry for direction in directions for entry in direction]
    if None not in map(number, places):
        for order in permutations(directions):
            texts = (entry.text for direction in order for entry in direction)
            yield replace_all(zip(places, texts, strict=True))
