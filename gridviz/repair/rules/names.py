"""The rules for a name that was meant to be another."""

from collections.abc import Iterator
from itertools import combinations

from gridviz.languages.editing.patches import Patch, replace, replace_all
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source, element, family
from gridviz.languages.editing.syntax import (
    Node,
    callee,
    entries,
    indexed,
    is_test,
)
from gridviz.repair.likeness import twin_of, unlikeness
from gridviz.repair.tuning import SURCHARGE


@rule("name")
def wrong_variable(source: Source, node: Node) -> Iterator[Patch]:
    if not (variable := source.uses.get(node)):
        return
    old, kind, is_stored = node.text, source.type_of(variable), source.is_stored(indexed(node))
    for new, other in source.visible(node).items():
        mixes = source.mixes(source.type_of(other), kind)
        if (mixes or not source.is_typed) and not (other.is_constant and is_stored):
            are_paired = (old, new) in source.pairs or (new, old) in source.pairs
            yield replace(node, new).costing(
                (SURCHARGE.paired_name if are_paired else unlikeness(old, new))
                + SURCHARGE.other_type * (not mixes)
                + SURCHARGE.unread * (not source.reads[other])
                + SURCHARGE.array_name * (mixes and bool(element(kind)))
                + SURCHARGE.stored_name * source.is_stored(node)
            )


@rule("name")
def name_for_item(source: Source, node: Node) -> Iterator[Patch]:
    """An index is a counter, in place of an item that a statement beside it names."""
    block = node.within("block")
    if node.role == "index" and block and source.type(node) == "int":
        simple = (each for each in block.children if each.kind in ("effect", "declaration"))
        items = (part for each in simple for part in each.walk() if part.kind == "index")
        for item in items:
            if source.type(item) == "int" and not (source.is_stored(item) or node in item.walk()):
                yield replace(node, item.text)


@rule("field")
def wrong_field(source: Source, node: Node) -> Iterator[Patch]:
    if node.role != "function" and (own := source.field(node)):
        for other in source.fields:
            if other.scope is own.scope and other.type == own.type:
                yield replace(node.children[-1], other.name)


@rule("call", "field")
def confused_method(source: Source, node: Node) -> Iterator[Patch]:
    """One of the library's, such as the one for the other end of a queue."""
    base, name = callee(node) if node.kind == "call" else (None, node.children[-1])
    if name and name.text not in source.functions and node.role != "function":
        for group in map(str.split, source.spelling.confused.split(",")):
            for new in group if name.text in group else ():
                if source.spelling.has_method(source.type(base), new):
                    # Adding at the other end makes up for taking from the wrong one.
                    is_adding = new in source.spelling.additions(family(source.type(base)))
                    yield replace(name, new).costing(SURCHARGE.rank * is_adding)


@rule()
def swapped_names(source: Source, node: Node) -> Iterator[Patch]:
    """Everywhere in a statement, a test or a cell."""
    uses = _uses(source, node)
    types = {use.text: source.type(use) for use in uses}
    for one, other in combinations(types, 2):
        if source.mixes(types[one], types[other]):
            yield _renaming(uses, {one: other, other: one}).costing(unlikeness(one, other))


@rule()
def wrong_pair(source: Source, node: Node) -> Iterator[Patch]:
    """`x, y` for `nx, ny`, everywhere in a statement, a test or a cell, or in two like lines."""
    yield from _other_pairs(source, node, _uses(source, node))
    if twin := twin_of(node):
        both = [part for each in (node, twin) for part in each.walk() if part in source.uses]
        yield from _other_pairs(source, node, both)


def _other_pairs(source: Source, node: Node, uses: list[Node]) -> Iterator[Patch]:
    types = {use.text: source.type(use) for use in uses}
    for old in (pair for pair in source.pairs if types.keys() >= set(pair)) if uses else ():
        visible = source.visible(node)
        for new in (pair for pair in source.pairs if visible.keys() >= set(pair)):
            if source.mixes(types[old[0]], source.type_of(visible[new[0]])):
                names = dict(zip(old, new, strict=True))
                yield _renaming(uses, names).costing(unlikeness(old[0], new[0]))


def _uses(source: Source, node: Node) -> list[Node]:
    """The variables in a statement, a test or a cell. Nothing for any other node."""
    is_whole = entries(node) or is_test(node) or node.kind in ("effect", "jump")
    return [part for part in node.walk() if part in source.uses] if is_whole else []


def _renaming(uses: list[Node], names: dict[str, str]) -> Patch:
    return replace_all((use, names[use.text]) for use in uses if use.text in names)
