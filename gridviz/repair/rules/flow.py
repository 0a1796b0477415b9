"""The rules for a slip in where the program goes next."""

import re
from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, insert, replace
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    Node,
)
from gridviz.repair.tuning import SURCHARGE

_ENDS_IN_BREAK = re.compile(r"\bbreak\b[;\s}]*\Z")


@rule("jump")
def wrong_jump(source: Source, node: Node) -> Iterator[Patch]:
    yield from (replace(node, way) for way in source.jumps(node))
    yield from (replace(node, way).costing(SURCHARGE.unusual) for way in source.exits(node))


@rule()
def missing_jump(source: Source, node: Node) -> Iterator[Patch]:
    for gap in (gap for gap in source.gaps_in(node) if gap.after is None):
        yield from (insert(gap, way) for way in source.jumps(node))
        yield from (insert(gap, way).costing(SURCHARGE.unusual) for way in source.exits(node))


@rule("jump", "effect")
def extra_statement(source: Source, node: Node) -> Iterator[Patch]:
    is_needed = not source.spelling.end and len(node.above.children) == 1
    may_vanish = node.above.kind in ("block", "case") and not is_needed
    yield replace(node, "" if may_vanish else source.spelling.nothing)


@rule("if")
def if_for_while(source: Source, node: Node) -> Iterator[Patch]:
    """A `while` that ends in `break` is no loop. It would only hide a `break` too many."""
    if (
        node.text.startswith("if")
        and not node["alternative"]
        and not _ENDS_IN_BREAK.search(node.text)
    ):
        yield replace(node, "while" + node.text.removeprefix("if"))
