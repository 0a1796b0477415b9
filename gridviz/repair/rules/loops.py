"""The rules for a slip in the head of a loop that counts."""

from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, replace, replace_all
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import Node, next_statement, operand
from gridviz.languages.editing.words import words
from gridviz.repair.rules.constants import PLENTY
from gridviz.repair.tuning import SURCHARGE


@rule("loop")
def wrong_end_of_loop(source: Source, node: Node) -> Iterator[Patch]:
    """It was meant to go as far as another loop does, or twice as far."""
    if end := _end(node):
        visible = source.visible(node).keys()
        others = (_end(each) for each in source.nodes if each.kind == "loop")
        for text in dict.fromkeys(other.text for other in others if other):
            if visible >= {word for word in words(text) if not word.isdecimal()} - {"len"}:
                yield replace(end, text)
        yield replace(end, f"{operand(end)} * 2")


@rule("loop")
def computed_limit(source: Source, node: Node) -> Iterator[Patch]:
    """A last step that is worked out from the input was meant to be more than any case needs."""
    if (end := _end(node)) and source.is_number(end):
        yield replace(end, str(PLENTY)).costing(SURCHARGE.unusual * (end.kind == "name"))


@rule("loop")
def swapped_ends(source: Source, node: Node) -> Iterator[Patch]:
    """The loop over the rows counts the columns, and the one inside it the rows."""
    if (inner := _inner(node)) and (own := _end(node)) and (other := _end(inner)):
        if words(other.text).isdisjoint(source.visible(inner).keys() - source.visible(node)):
            yield replace_all([(own, other.text), (other, own.text)])
        sizes = [part for end in (own, other) for part in end.walk() if part in source.uses]
        if len(sizes) == 2 and not node.holds(source.uses[sizes[1]].declared.span):
            yield replace_all(zip(sizes, (size.text for size in sizes[::-1]), strict=True))


@rule("loop")
def swapped_loops(source: Source, node: Node) -> Iterator[Patch]:
    """The columns were meant to be the outer loop, or the rows."""
    if (inner := _inner(node)) and not next_statement(inner):
        own, other = _head(source, node), _head(source, inner)
        if own.startswith("for") and other.startswith("for"):
            between = source.text[node.span.start + len(own) : inner.span.start]
            rest = source.text[inner.span.start + len(other) : node.span.end]
            yield replace(node, other + between + own + rest)


def _inner(loop: Node) -> Node | None:
    """The loop that its body starts with."""
    body = loop["body"]
    first = body.children[0] if body and body.kind == "block" and body.children else body
    return first if first and first.kind == "loop" else None


def _end(loop: Node) -> Node | None:
    """The `n` of `i < n`, of `range(n)` or of `range(1, n)`."""
    if not loop.text.startswith("for"):
        return None
    if test := loop["condition"]:
        return test.children[-1] if test.sign in ("<", "<=") else None
    items = loop["right"]
    given = items["arguments"] if items and items.text.startswith("range(") else None
    return given.children[-1] if given and len(given.children) in (1, 2) else None


def _head(source: Source, loop: Node) -> str:
    body = loop["body"] or loop
    return source.text[loop.span.start : body.span.start].partition("\n")[0].rstrip()
