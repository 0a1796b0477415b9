"""The rules for slips that C, C++ and Java allow, and Python does not."""

import re
from collections.abc import Iterator
from itertools import permutations

from gridviz.languages.editing.patches import Patch, replace, replace_all
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    CONNECTIVES,
    Node,
    TextSpan,
    callee,
    is_test,
    next_statement,
    number,
    operand,
)

_LOOKS = re.compile(r"front|back|top|(peek|get)(First|Last)?")
"""The methods that look at an end of a collection."""
_LEAST_SIZE = 10
"""A smaller array is a table or a record, whose size is exact."""


@rule("assignment")
def assignment_for_test(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign == "=" and (is_test(node) or node.above.sign in CONNECTIVES):
        yield replace(node.operators[0], "==")


@rule("assignment")
def undone_step(source: Source, node: Node) -> Iterator[Patch]:
    """`a = a++` stores the old value again."""
    left, right = node.children[0], node.children[-1]
    if node.sign == "=" and right.kind == "update" and right.children[0].text == left.text:
        yield replace(node, right.text)


@rule("update")
def wrong_step_order(source: Source, node: Node) -> Iterator[Patch]:
    if node.above.kind not in ("effect", "loop"):
        name, sign = node.children[0].text, node.sign
        yield replace(node, name + sign if node.text.startswith(sign) else sign + name)


@rule("assignment")
def hidden_field(source: Source, node: Node) -> Iterator[Patch]:
    """A parameter or a local is assigned in place of the field of its name."""
    left = node.children[0]
    fields = (f for f in source.fields if f.name == left.text and f.scope.holds(node.span))
    if left in source.uses and any(field != source.uses[left] for field in fields):
        yield replace(left, source.spelling.word("this->") + left.text)


@rule("binary", "assignment")
def negative_remainder(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign in ("%", "%=") and len(node.children) == 2:
        left, modulus = node.children[0], operand(node.children[1])
        total = left.children[0].text if left.kind == "brackets" else left.text
        store = f"{left.text} = " * (node.sign == "%=")
        yield replace(node, f"{store}({total} + {modulus}) % {modulus}")
        yield replace(node, f"{store}({left.text} % {modulus} + {modulus}) % {modulus}")


@rule("declarator", "declaration", "array_creation_expression")
def small_array(source: Source, node: Node) -> Iterator[Patch]:
    """It lacks room for a border."""
    sizes = [
        part for part in node.walk() if part.role == "size" or part.above.kind == "dimensions_expr"
    ]
    if sizes and all((number(size) or _LEAST_SIZE) >= _LEAST_SIZE for size in sizes):
        larger = (f"{s.text} + 2" if (old := number(s)) is None else str(old + 2) for s in sizes)
        yield replace_all(zip(sizes, larger, strict=True))


@rule()
def missing_empty_guard(source: Source, node: Node) -> Iterator[Patch]:
    """What a test looks into may have run out."""
    for call in (part for part in node.walk() if part.kind == "call") if is_test(node) else ():
        base, name = callee(call)
        if base and name and _LOOKS.fullmatch(name.text):
            test = operand(node) if node.sign == "||" else node.text
            yield replace(node, f"!{base.text}.{source.spelling.word('empty')}() && {test}")


@rule("call")
def skipping_removal(source: Source, node: Node) -> Iterator[Patch]:
    """A loop that removes the item at its index skips the next one."""
    called = callee(node)[1]
    if called and called.text in ("remove", "erase") and (loop := node.within("loop")):
        step, given = loop["update"], node["arguments"]
        if step and given and step.sign == "++":
            for name in given.walk():
                if name.text == step.children[0].text and name in source.uses:
                    yield replace(name, f"{name.text}--")


@rule("loop")
def shifted_loop(source: Source, node: Node) -> Iterator[Patch]:
    """It counts from 0 where it should from 1, or the other way round."""
    start, test = node["initializer"] or node["init"], node["condition"]
    if start and test and (first := list(start.walk())[-1]).kind == "number":
        for old, new in permutations([("0", "<"), ("1", "<=")]):
            if (first.text, test.sign) == old:
                yield replace_all(zip((first, test.operators[0]), new, strict=True))


@rule("if", "loop")
def stray_semicolon(source: Source, node: Node) -> Iterator[Patch]:
    """`if (a);` has an empty body, and the next statement runs anyway."""
    if node.children[-1].text == ";" and (after := next_statement(node)):
        span = TextSpan(node.span.end - 1, after.span.end)
        yield replace(span, source.text[node.span.end : span.end])


@rule("comma_expression")
def comma_for_and(source: Source, node: Node) -> Iterator[Patch]:
    if is_test(node):
        yield replace(node, " && ".join(part.text for part in node.children))
