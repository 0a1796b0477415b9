"""The rules for a term that is missing from a sum, or is one too many."""

from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, replace, replace_all
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    Node,
    entries,
    number,
    operand,
)
from gridviz.repair.tuning import SURCHARGE


@rule("binary")
def extra_one(source: Source, node: Node) -> Iterator[Patch]:
    if source.type(node) == "int" and number(node.children[-1]) == 1:
        yield replace(node, node.children[0].text)


@rule("binary")
def extra_term(source: Source, node: Node) -> Iterator[Patch]:
    if source.type(node) == "int" or (node.sign == "+" and not source.is_typed):
        yield replace(node, node.children[0].text)
        yield replace(node, node.children[-1].text).costing(SURCHARGE.unusual)


@rule("binary")
def missing_brackets(source: Source, node: Node) -> Iterator[Patch]:
    """As in `d + 1 % 4`."""
    if source.type(node) == "int" and (right := node.children[-1]).kind == "binary":
        first = node.text.removesuffix(right.text) + right.children[0].text
        yield replace(node, f"({first}){node.text.removeprefix(first)}")


@rule()
def missing_one(source: Source, node: Node) -> Iterator[Patch]:
    for sign in "-+" if source.is_number(node) else ():
        text = f"{node.text} {sign} 1"
        yield (
            replace(node, f"({text})").costing(SURCHARGE.unusual)
            if _is_term(node)
            else replace(node, text)
        )


@rule("table", "arguments", "index")
def cell_off_by_one(source: Source, node: Node) -> Iterator[Patch]:
    """Both the row and the column are counted from 1 in place of 0, or the reverse."""
    whole = entries(node)
    for row in (whole[:2], whole[-2:], whole) if len(whole) > 1 else ():
        if all(part.kind in ("name", "call") and source.is_number(part) for part in row):
            yield from (replace_all((p, f"{p.text} {sign} 1") for p in row) for sign in "-+")
        if all(part.kind == "binary" and source.is_number(part) for part in row):
            yield replace_all((part, part.children[0].text) for part in row)


@rule("index", "name")
def missing_factor(source: Source, node: Node) -> Iterator[Patch]:
    """A step in a loop was meant to grow with the loop's counter, as in `x + dx * k`."""
    if node.above.sign in ("+", "-") and node.role == "right" and source.is_number(node):
        for name, variable in source.visible(node).items():
            loop = variable.declared.within("loop")
            is_counter = loop and loop.line == variable.declared.line and loop.holds(node.span)
            if is_counter and source.type_of(variable) == "int" and not source.reads[variable]:
                yield replace(node, f"{node.text} * {name}")


@rule()
def missing_minus(source: Source, node: Node) -> Iterator[Patch]:
    if source.is_number(node) and not _is_term(node):
        yield replace(node, f"-{operand(node)}")


@rule("binary")
def missing_abs(source: Source, node: Node) -> Iterator[Patch]:
    """A difference was meant to be a distance, whichever side is the greater."""
    if node.sign == "-" and all(number(side) is None for side in node.children):
        yield replace(node, f"{source.spelling.word('abs')}({node.text})")


@rule()
def missing_modulo(source: Source, node: Node) -> Iterator[Patch]:
    for modulus in source.moduli(node) if source.is_number(node) and not _is_term(node) else ():
        surcharge = SURCHARGE.far_fetched * (node.kind != "binary")
        yield replace(node, f"{operand(node)} % {modulus}").costing(surcharge)


@rule("assignment", "update")
def unwrapped_step(source: Source, node: Node) -> Iterator[Patch]:
    """A heading that is turned has to wrap round."""
    if node.above.kind == "effect" and node.sign in ("+=", "-=", "++", "--"):
        target, sign = node.children[0].text, node.sign[0]
        step = "1" if node.kind == "update" else operand(node.children[-1])
        must_lift = sign == "-" and source.spelling.has_negative_remainders
        for modulus in source.moduli(node):
            total = f"{target} {sign} {step}" + f" + {modulus}" * must_lift
            yield replace(node, f"{target} = ({total}) % {modulus}")


def _is_term(node: Node) -> bool:
    return node.above.kind == "unary" or node.above.sign in ("*", "/", "%", "+", "-")
