"""Changes to a statement of C, C++ or Java whose work is lost."""

import re

from gridviz.languages.compiled.edits.source import CompiledSource, Declaration, is_stored
from gridviz.languages.compiled.edits.splices import Changes, put
from gridviz.languages.compiled.edits.syntax import Node, callee

_ALTERS = re.compile(r"push|pop|emplace|insert|erase|clear|resize|assign|swap")
_PLACES = ("index", "field", "call", "name")
_HALF_ASSIGNMENTS = ("==", "+", "-", "*", "/", "%", "^")


def idle(source: CompiledSource, node: Node) -> Changes:
    """A value that is thrown away, or stored where it came from."""
    if node.above.kind != "effect" and node.role != "update":
        return
    if node.kind == "binary" and node.operator and node.sign in _HALF_ASSIGNMENTS:
        yield put(0.5, (node.operator, "=" if node.sign == "==" else f"{node.sign}="))
    if node.kind in ("binary", "choice") and node.sign not in ("<<", ">>"):
        for part in filter(source.is_assignable, node.walk()):
            if source.type(part) == source.type(node):
                yield put(0.7, (node, f"{part.text} = {node.text}"))
    if node.kind == "call" and source.type(node) not in ("", "void", "bool"):
        for name, variable in source.visible(node).items():
            if source.type_of(variable) == source.type(node) and not variable.is_constant:
                is_given = re.search(rf"\b{name}\b", node.text)
                yield put(1.2 if is_given else 2.2, (node, f"{name} = {node.text}"))
    if node.sign == "=" and len(node.children) == 2:
        left, right = node.children
        if right.kind == "update" and right.children[0].text == left.text:
            yield put(0.5, (node, right.text))
        fields = (f for f in source.fields if f.name == left.text and f.scope.holds(node.span))
        if left in source.uses and any(field != source.uses[left] for field in fields):
            this = "this." if source.is_java else "this->"
            yield put(0.5 if left.text == right.text else 1.5, (left, this + left.text))


def copies(source: CompiledSource, node: Node) -> Changes:
    """In C++ a copy that was meant to be a reference, and in Java the other way round."""
    if source.is_java:
        is_value = node.role in ("value", "right") and node.kind in ("name", "index", "field")
        if is_value and node.above.kind in ("declarator", "assignment"):
            kind = source.type(node)
            if kind.count("[]") == 1:
                yield put(1.6, (node, f"{node.text}.clone()"))
            elif kind.startswith(("List<", "ArrayList<")) and kind.endswith(">"):
                yield put(1.6, (node, f"new java.util.ArrayList<>({node.text})"))
        return
    variable = source.declared.get(node)
    if not variable or variable.type.endswith("]") or variable.scope.kind == "members":
        return
    is_copied = variable.scope.kind == "function" or node.above.kind == "loop"
    is_copied |= variable.value is not None and variable.value.kind in _PLACES
    if node.above.kind == "reference_declarator":
        yield put(1.8, (node.above, node.text))
    elif is_copied and _is_altered(source, variable):
        yield put(1.4 if source.type_of(variable) == "int" else 0.6, (node, f"&{node.text}"))


def _is_altered(source: CompiledSource, variable: Declaration) -> bool:
    for use in (name for name, meant in source.uses.items() if meant == variable):
        place = use
        while place.role == "base" and place.above.kind in ("index", "field"):
            place = place.above
        called = callee(place.above)[1] if place.role == "function" else None
        if is_stored(place) or (called and _ALTERS.match(called.text)):
            return True
    return False
