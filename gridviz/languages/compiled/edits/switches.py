"""Where in a program an edit can be switched on as it runs."""

import re
from functools import cache

from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.editing.patches import Patch
from gridviz.languages.editing.syntax import Node, TextSpan, is_test
from gridviz.languages.editing.words import words
from gridviz.languages.text import spliced

STATEMENTS = ("effect", "jump", "if", "loop", ";")
_CONSTANT_KINDS = ("template_argument_list", "switch_label", "enumerator", "parameter")
_CONSTANT = re.compile(r"\b(?:const|final)\b")

Spot = Node | int
"""A statement, a value, or the place of a gap between statements."""


class Switches:
    def __init__(self, source: CompiledSource, has_constant_statics: bool) -> None:
        self._source, self._has_constant_statics = source, has_constant_statics
        """Whether the first value of a `static` local must be a constant, as in C."""
        self._smallest = cache(self._smallest_around)
        self._fixed_names = self._needed_by_the_compiler()

    def branches(self, patch: Patch) -> dict[Spot, str] | None:
        """What stands at each spot once the edit is made. None if it takes a build of its own."""
        gaps: dict[Spot, str] = {}
        if patch.inserted:
            gap, statement = patch.inserted
            gaps[gap.block if gap.is_body else gap.place] = statement
        parts = patch.splices
        spots = {self._spot(TextSpan(start, end), text) for start, end, text in parts}
        found = [spot for spot in spots if spot]
        if len(found) < len(spots):
            return None
        outermost = [spot for spot in found if not any(outer in spots for outer in spot.around())]
        return gaps | {
            spot: spliced(
                self._source.text,
                (p for p in parts if spot.holds(TextSpan(p.start, p.end))),
                *spot.span,
            )
            for spot in outermost
        }

    def _spot(self, at: TextSpan, text: str) -> Node | None:
        """The smallest that takes in the change, since Java limits the size of a method."""
        node = self._smallest(at)
        if self._is_fixed(node):
            return None
        rebinds = "&&" in text or "||" in text  # The operators around it may then bind otherwise.
        for each in (node, *node.around()):
            if each.kind in STATEMENTS:
                # What stands in the head of a loop and is no value cannot be had by itself.
                return each if each is node or each.kind != "loop" else None
            if each.kind in ("declaration", "function", "block"):
                return None
            if self._is_value(each) or (each.above.sign in ("&&", "||") and not rebinds):
                return each
        return None

    def _is_value(self, node: Node) -> bool:
        """Whether a choice between values can stand in its place."""
        above = node.above
        if node.kind == "preproc_arg":
            return not re.search(r"[;{}/\\]|\b(?:for|while|if)\b", node.text)
        if node.kind in ("table", "arguments", "declaration") or node.text.startswith('"'):
            return False
        if above.kind == "arguments":
            return above.above.kind == "declarator"
        if above.kind == "loop":
            return node.role in ("init", "initializer", "update") or is_test(node)
        return (
            above.kind in ("table", "dimensions_expr")
            or node.role == "index"
            or (above.kind == "declarator" and node.role == "value")
            or is_test(node)
        )

    def _is_fixed(self, node: Node) -> bool:
        """Whether the compiler must know its value, so that no switch can change it."""
        for each in (node, *node.around()):
            if _must_be_constant(each):
                return True
            if each.kind in ("declarator", "preproc_def"):
                name, head = each["declarator"] or each["name"], _head(each)
                is_needed = name is not None and name.text in self._fixed_names
                if is_needed and (each.kind == "preproc_def" or _CONSTANT.search(head)):
                    return True
                is_static_local = "static" in head and each.within("block")
                if "constexpr" in head or (self._has_constant_statics and is_static_local):
                    return True
        return False

    def _needed_by_the_compiler(self) -> set[str]:
        """The names in sizes, in labels and in other constants."""
        return {
            word
            for node in self._source.nodes
            if _must_be_constant(node)
            or node.kind == "preproc_arg"
            or (node.role == "value" and _CONSTANT.search(_head(node.above)))
            for word in words(node.text)
        }

    def _smallest_around(self, at: TextSpan) -> Node:
        node = self._source.root
        while inner := next((child for child in node.children if child.holds(at)), None):
            if node.span == inner.span and node.kind in STATEMENTS:
                break
            node = inner
        return node


def _must_be_constant(node: Node) -> bool:
    is_label = node.role == "value" and node.above.kind == "case"
    return is_label or node.role == "size" or node.kind in _CONSTANT_KINDS


def _head(declarator: Node) -> str:
    """The modifiers and the type before it."""
    declaration = declarator.above
    written = declaration["type"] if declarator.kind == "declarator" else None
    return declaration.text[: written.span.end - declaration.span.start] if written else ""
