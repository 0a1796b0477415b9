"""The rules for an operator that was meant to be another."""

from collections.abc import Iterator

from gridviz.languages.editing.patches import Patch, replace, replace_all
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import (
    COMPARISONS,
    CONNECTIVES,
    Node,
)
from gridviz.repair.tuning import SURCHARGE

_CONFUSED = {
    "<": "<= > >= == !=",
    "<=": "< >= > ==",
    ">": ">= < <= == !=",
    ">=": "> <= < ==",
    "==": "!= >= <= > <",
    "!=": "== < > <= >=",
    "&&": "||",
    "||": "&&",
    "+": "- *",
    "-": "+",
    "*": "+ /",
    "/": "/ % *",  # The first is for a language in which whole numbers have a sign of their own.
    "%": "/",
    "^": "| &",
    "|": "^ &",
    "&": "| % ^",
    "++": "--",
    "--": "++",
    "+=": "-= =",
    "-=": "+= =",
    "*=": "+= =",
    "/=": "/= %= *= =",
    "%=": "/= =",
    "^=": "|= =",
    "|=": "^= =",
}
"""What may have been meant by each, the likeliest first, as C spells them."""
_FOR_ANY_TYPE = ("==", "!=", "&&", "||", "=", "++", "--")


@rule("binary", "assignment", "update")
def wrong_operator(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign == "+" and not source.type(node) and '"' in node.text:
        return
    for old in node.operators:
        for rank, new in enumerate(_CONFUSED.get(old.kind, "").split()):
            fits = new in _FOR_ANY_TYPE or old.kind[0] in "<>" or _are_numbers(source, node)
            if fits and (new != "*" or source.type(node) == "int"):
                yield replace(old, source.spelling.word(new)).costing(SURCHARGE.rank * rank)


@rule("binary")
def shifted_range(source: Source, node: Node) -> Iterator[Patch]:
    """Both ends of `0 <= x < n` are for counting from 0 where it is from 1, or the reverse."""
    signs = [sign for part in (node, *node.children) for sign in part.operators]
    ends = [sign for sign in signs if sign.kind[0] in "<>" and sign.kind in COMPARISONS]
    if len(ends) == 2:
        yield replace_all((sign, _CONFUSED[sign.kind].split()[0]) for sign in ends)


@rule("assignment")
def overwritten_total(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign == "=" and source.is_assignable(node.children[0]) and _are_numbers(source, node):
        yield from (replace(node.operators[0], new) for new in ("+=", "-="))


@rule("assignment")
def overwritten_best(source: Source, node: Node) -> Iterator[Patch]:
    """The latest value is kept, in place of the greatest or the least."""
    target, value = node.children[0], node.children[-1]
    if node.sign == "=" and source.is_assignable(target) and source.is_number(value):
        for best in map(source.spelling.word, ("max", "min")) if node.within("loop", "if") else ():
            yield replace(value, f"{best}({target.text}, {value.text})")


def _are_numbers(source: Source, node: Node) -> bool:
    types = {source.type(part) for part in node.children}
    return not source.is_typed or (types <= {"int", "char", "double", ""} and types != {""})


@rule("binary")
def wrong_connectives(source: Source, node: Node) -> Iterator[Patch]:
    if node.sign in CONNECTIVES:
        new = source.spelling.word(_CONFUSED[node.sign])
        yield replace_all(
            (sign, new) for sign in _operators_of_test(node) if sign.kind == node.sign
        )


def _operators_of_test(node: Node) -> list[Node]:
    """All those in a test of several parts. None for a part of a longer one."""
    is_whole = node.above.sign != node.sign
    return [sign for part in node.walk() for sign in part.operators] if is_whole else []
