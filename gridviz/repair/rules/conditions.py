"""The rules for a test that asks too much, too little, or the opposite."""

from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, replace
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    COMPARISONS,
    CONNECTIVES,
    Node,
    is_test,
    number,
    operand,
)
from gridviz.repair.rules.guards import counts, joined_to
from gridviz.repair.tuning import SURCHARGE

_OPPOSITES = {"in": "not in", "not in": "in", "is": "is not", "is not": "is"}


@rule()
def missing_negation(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign in _OPPOSITES:
        yield replace(node.operators[0], _OPPOSITES[node.sign])
    elif (is_test(node) or node.above.sign in CONNECTIVES) and node.sign not in ("!", "==", "!="):
        negated = source.spelling.word("!") + operand(node)
        yield replace(node, negated).costing(SURCHARGE.unusual * (node.kind == "binary"))


@rule("unary")
def extra_negation(source: Source, node: Node) -> Iterator[Patch]:
    yield from (replace(node, part.text) for part in node.children)


@rule("binary")
def narrow_negation(source: Source, node: Node) -> Iterator[Patch]:
    """`not a and b` was meant to be `not (a and b)`."""
    negation = source.spelling.word("!")
    if node.sign in CONNECTIVES and is_test(node) and node.text.startswith(negation):
        yield replace(node, f"{negation}({node.text.removeprefix(negation)})")


@rule("binary")
def extra_condition(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign in CONNECTIVES:
        yield from (replace(node, part.text) for part in node.children)


@rule("binary")
def missing_lower_bound(source: Source, node: Node) -> Iterator[Patch]:
    if len(node.operators) != 1 or number(value := node.children[0]) is not None or counts(node):
        return
    if node.sign in ("<", "<="):
        for is_strict in (False, True):
            yield replace(node, source.spelling.bounded(value.text, node.text, is_strict))
    elif node.sign in (">", ">="):
        either = source.spelling.word("||")
        yield from (replace(node, f"({value.text} < {n} {either} {node.text})") for n in (0, 1))


@rule()
def missing_condition(source: Source, node: Node) -> Iterator[Patch]:
    """A comparison from elsewhere in the function belongs in the test too."""
    for other in _other_tests(source, node):
        yield from joined_to(source, node, other.text)


def _other_tests(source: Source, node: Node) -> Iterator[Node]:
    """The comparisons that could stand where a test does."""
    if not is_test(node) or counts(node):
        return
    visible, function = source.visible(node), node.within("function")
    for other in (function or source.root).walk():
        if other.sign in (*COMPARISONS, *_OPPOSITES) and not counts(other):
            names = (source.uses[name] for name in other.walk() if name in source.uses)
            if other.within("function") is function and all(
                visible.get(v.name) == v for v in names
            ):
                yield other
