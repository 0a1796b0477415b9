"""The rules for slips that only C and C++ allow."""

import re
from collections.abc import Iterator

from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.editing.patches import Patch, insert, replace
from gridviz.languages.editing.rules import rule
from gridviz.languages.editing.source import SCALARS, Source, Variable
from gridviz.languages.editing.syntax import Node, TextSpan, callee

_ALTERS = re.compile(r"push|pop|emplace|insert|erase|clear|resize|assign|swap")
_PLACES = ("index", "field", "call", "name")
_IN_A_MACRO = {" < ": " <= ", " <= ": " < ", " > ": " >= ", " >= ": " > ", "&&": "||", "||": "&&"}


@rule("preproc_arg")
def wrong_macro(source: Source, node: Node) -> Iterator[Patch]:
    """A number or a comparison in it. The parser takes its body for a mere text."""
    for token in re.finditer(r"\b\d+\b| [<>]=? |&&|\|\|", node.text.partition("//")[0]):
        at, old = TextSpan(*(node.span.start + end for end in token.span())), token[0]
        for new in [int(old) + 1, int(old) - 1] if old.isdecimal() else [_IN_A_MACRO[old]]:
            yield replace(at, str(new))


@rule("name")
def missing_reference(source: CompiledSource, node: Node) -> Iterator[Patch]:
    """A copy is altered in place of what it was copied from."""
    variable = source.declared.get(node)
    if not variable or variable.type.endswith("]") or node.above.kind == "reference_declarator":
        return
    is_copied = variable.scope.kind == "function" or node.above.kind == "loop"
    # People write a number back where it came from. Hardly anyone takes a reference to one.
    is_number = source.type_of(variable) in SCALARS
    is_copied |= not is_number and variable.value is not None and variable.value.kind in _PLACES
    if is_copied and variable.scope.kind != "members" and _is_altered(source, variable):
        yield replace(node, f"&{node.text}")


def _is_altered(source: Source, variable: Variable) -> bool:
    for place in (name for name, meant in source.uses.items() if meant == variable):
        while place.role == "base" and place.above.kind in ("index", "field"):
            place = place.above
        called = callee(place.above)[1] if place.role == "function" else None
        if source.is_stored(place) or (called and _ALTERS.match(called.text)):
            return True
    return False


@rule("block")
def missing_return(source: Source, node: Node) -> Iterator[Patch]:
    """A function may end without the value that it promises."""
    for name, function in source.functions.items():
        if function.node is node.above and name != "main" and function.type != "void":
            for gap in (gap for gap in source.gaps_in(node) if gap.after is None):
                yield from (insert(gap, way) for way in source.exits(node))
                for variable in source.visible(node, gap.place).values():
                    if source.type_of(variable) == function.type:
                        yield insert(gap, f"return {variable.name};")
