"""The rules for a value that is worked out and thrown away."""

from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, replace
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    Node,
    callee,
)
from gridviz.repair.tuning import SURCHARGE


@rule("binary")
def half_assignment(source: Source, node: Node) -> Iterator[Patch]:
    """`a == b` for `a = b`, or `a + 1` for `a += 1`."""
    if _is_dropped(node) and node.sign in ("==", "+", "-", "*", "/", "%", "^"):
        operator = node.operators[0]
        yield replace(operator, "=" if node.sign == "==" else f"{operator.text}=")
        if node.sign == "-":  # The key next to it.
            yield replace(operator, "=")


@rule("binary", "choice", "index", "unary", "comprehension")
def unstored_value(source: Source, node: Node) -> Iterator[Patch]:
    if _is_dropped(node) and node.sign not in ("<<", ">>"):
        yield from _stored_back(source, node)


@rule("call")
def unstored_result(source: Source, node: Node) -> Iterator[Patch]:
    (base, called), kind = callee(node), source.type(node)
    if not _is_dropped(node) or kind in ("", "void", "bool") or not called:
        return
    # Where types are not declared, a method is taken to do its work in place.
    if source.is_typed or not (base or source.spelling.printing.match(called.text)):
        yield from _stored_back(source, node)
        for name, variable in source.visible(node).items():
            if source.mixes(source.type_of(variable), kind) and not variable.is_constant:
                yield replace(node, f"{name} = {node.text}").costing(SURCHARGE.far_fetched)


def _is_dropped(value: Node) -> bool:
    is_alone = value.above.kind == "effect" and value.span.start == value.above.span.start
    return is_alone or value.role == "update"


def _stored_back(source: Source, value: Node) -> Iterator[Patch]:
    """Into any of the things that it was worked out from."""
    for part in filter(source.is_assignable, value.walk()):
        if source.type(part) == source.type(value) or not source.is_typed:
            yield replace(value, f"{part.text} = {value.text}")
