"""Parses C, C++ and Java with tree-sitter, which is an extra and is imported only when needed."""

import re
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from tree_sitter import Node

Grammar = Literal["cpp", "java"]
"""C is read as C++."""

_PACKAGES = ("tree_sitter", "tree_sitter_cpp", "tree_sitter_java")
_LESS_THAN = re.compile(rb"(?<!<)<(?![<=])(?=(?:->|[^;{}>#])*(?:\|\||&&))")
_NEW_POINTERS = re.compile(rb"\bnew\s+[\w:<>, ]+\*[\s*]*\[")


def is_installed() -> bool:
    return all(map(find_spec, _PACKAGES))


def parse(source: bytes, grammar: Grammar) -> "Node":
    """Take a node's text from `source`, not from the node.

    Without the types, `x < 0 || y > (n)` looks like a template. So the parser is shown `>` for
    such a `<`, which binds alike. Nor is it shown the stars of `new int*[n]`, which it trips on.
    """
    import tree_sitter
    import tree_sitter_cpp
    import tree_sitter_java

    language = tree_sitter_cpp if grammar == "cpp" else tree_sitter_java
    if grammar == "cpp":
        source = _LESS_THAN.sub(b">", source)
        source = _NEW_POINTERS.sub(lambda found: found[0].replace(b"*", b" "), source)
    return tree_sitter.Parser(tree_sitter.Language(language.language())).parse(source).root_node
