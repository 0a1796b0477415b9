"""Parses a source with tree-sitter, which is imported only then, for a quick start."""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from tree_sitter import Language, Node

Grammar = Literal["cpp", "java", "javascript", "python"]
"""C is read as C++."""

_LESS_THAN = re.compile(rb"(?<!<)<(?![<=])(?=(?:->|[^;{}>#])*(?:\|\||&&))")
_NEW_POINTERS = re.compile(rb"\bnew\s+[\w:<>, ]+\*[\s*]*\[")


def parse(source: bytes, grammar: Grammar) -> "Node":
    """The root of the syntax tree. Take a node's text from `source`, not from the node.

    Without the types, `x < 0 || y > (n)` looks like a template. So the parser is shown `>` for
    such a `<`, which binds alike. Nor is it shown the stars of `new int*[n]`, which it trips on.
    """
    from tree_sitter import Parser

    if grammar == "cpp":
        source = _LESS_THAN.sub(b">", source)
        source = _NEW_POINTERS.sub(lambda found: found[0].replace(b"*", b" "), source)
    return Parser(_loaded(grammar)).parse(source).root_node


def parts_of(node: "Node | None") -> list["Node"]:
    """What a node is made of, without punctuation and comments."""
    return [part for part in node.named_children if not part.is_extra] if node else []


@cache
def _loaded(grammar: Grammar) -> "Language":
    from tree_sitter import Language

    return Language(import_module(f"tree_sitter_{grammar}").language())
