"""The rules for slips that only Java allows."""

from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, replace
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source, family
from gridviz.languages.editing.syntax import Node, operand


@rule("binary")
def compared_references(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign in ("==", "!=") and "String" in map(source.type, node.children):
        left, right = node.children
        yield replace(node, f"{'!' * (node.sign == '!=')}{operand(left)}.equals({right.text})")


@rule("name", "index", "field")
def missing_copy(source: Source, node: Node) -> Iterator[Patch]:
    if node.role in ("value", "right") and node.above.kind in ("declarator", "assignment"):
        kind = source.type(node)
        if kind.count("[]") == 1:
            yield replace(node, f"{node.text}.clone()")
        elif family(kind) in ("List", "ArrayList"):
            yield replace(node, f"new java.util.ArrayList<>({node.text})")
