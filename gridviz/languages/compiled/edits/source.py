"""A program's text with its variables, and as much of their types as a guess needs.

A wrong type costs little: the compiler throws out an edit that makes no sense.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

from gridviz.languages.compiled.edits.syntax import Node, SourceSpan, callee, indices, number, tree
from gridviz.languages.parsing import Grammar
from gridviz.repair.likeness import words

_SAME_TYPES = [
    (r"\b(?:std::|(?:const|struct|final|unsigned|signed)\s)", ""),
    (r"\b(?:long long(?: int)?|long|short|size_t|ll|Integer|Long|byte)\b", "int"),
    (r"\b[Bb]oolean\b", "bool"),
    (r"\bCharacter\b", "char"),
    (r"\s", ""),
]
"""Patterns, each with what replaces it, that leave one spelling for types that mix freely."""
_COUNTS = re.compile(r"size|length|count|(?:lastI|i)ndexOf|(?:next|parse)Int|abs|min|max")
_TESTS = re.compile(r"empty|is[A-Z].*|contains.*|equals")
_ELEMENTS = re.compile(r"front|back|top|at|charAt|pop|(?:get|peek|poll|remove)(?:First|Last)?")
"""The library's functions and methods that give a number, a truth, or an item."""
_SCOPES = ("block", "loop", "function", "members", "lambda_expression", "catch_clause")
_LITERALS = {"number": "int", "character": "char", "truth": "bool", "string": "String"}
_RETURNED = {"void": [""], "bool": [" true", " false"], "int": [" 0", " 1", " -1"]}


class Declaration(NamedTuple):
    name: str
    type: str
    declared: Node
    """Its name there."""
    scope: Node
    value: Node | None
    modifiers: frozenset[str] = frozenset()

    @property
    def is_constant(self) -> bool:
        return not self.modifiers.isdisjoint(("const", "constexpr", "final"))


class Signature(NamedTuple):
    type: str
    parameters: list[Declaration]
    node: Node

    @property
    def throws(self) -> bool:
        return any(child.kind == "throws" for child in self.node.children)

    @property
    def types(self) -> list[str]:
        """Of its value, and then of its parameters."""
        return [self.type, *(parameter.type for parameter in self.parameters)]


class CompiledSource:
    def __init__(self, text: str, grammar: Grammar) -> None:
        self.text, self.is_java = text, grammar == "java"
        self.lines = text.split("\n")
        self.root = tree(text, grammar)
        self.nodes = list(self.root.walk())
        self.numbers = dict.fromkeys(v for node in self.nodes if (v := number(node)) is not None)
        self._aliases = _aliases(text)
        self.variables = [found for node in self.nodes for found in self._declared_by(node)]
        self.fields = [each for each in self.variables if each.scope.kind == "members"]
        self.functions = dict(self._function(n) for n in self.nodes if n.kind == "function")
        heads = (n for n in self.nodes if n.kind == "function_declarator")
        self._prototypes = {n.children[0].text for n in heads if n.above.kind == "declaration"}
        self.visible, self.type = cache(self._visible), cache(self._type)
        self.declared = {variable.declared: variable for variable in self.variables}
        names = (n for n in self.nodes if n.kind == "name" and n.role not in ("name", "field"))
        self.uses = {
            name: variable
            for name in names
            if name not in self.declared and (variable := self.visible(name).get(name.text))
        }
        """The variable that each name stands for, outside its declaration."""
        self.reads = Counter(v for name, v in self.uses.items() if not is_stored(name))
        self.stores = defaultdict[Declaration, list[Node]](list)
        for name in filter(is_stored, self.uses):
            self.stores[self.uses[name]].append(name)
        self.pairs = dict.fromkeys(filter(None, map(self._pair, self.nodes)))
        """Numbers that stand side by side, as `x, y` and `[nx][ny]` do."""

    def moduli(self, near: Node) -> list[str]:
        """Four headings, or whatever the program divides by elsewhere."""
        used = [node.children[-1] for node in self.nodes if node.sign in ("%", "%=")]
        known = [n.text for n in used if number(n) or n.text in self.visible(near)]
        return list(dict.fromkeys(["4", *known]))

    def jumps(self, node: Node) -> list[str]:
        """The ways out of where a node stands."""
        found = ["break;"] if node.within("loop", "case") else []
        found += ["continue;"] if node.within("loop") else []
        for function in self.functions.values():
            if function.node.holds(node.span):
                found += [f"return{value};" for value in _RETURNED.get(function.type, ())]
        return found

    def callable_at(self, place: int) -> dict[str, Signature]:
        """The user's functions that a call there would compile with."""
        at = SourceSpan(place, place)
        may_throw = any(f.throws for f in self.functions.values() if f.node.holds(at))
        return {
            name: function
            for name, function in self.functions.items()
            if name.isidentifier() and name != "main" and function.type
            if self.is_java or function.node.span.start < place or name in self._prototypes
            if function.node.above.kind != "members" or function.node.above.holds(at)
            if may_throw or not function.throws
        }

    def field(self, node: Node) -> Declaration | None:
        """The one that `a.b` names, if it is of the user's own class."""
        base, name = node.children[0], node.children[-1].text
        named = [each for each in self.fields if each.name == name]
        if base.text == "this":
            return next((each for each in reversed(named) if each.scope.holds(node.span)), None)
        kind = self.type(base).removesuffix("[]")
        owned = (each for each in named if owner_of(each) == (kind or base.text))
        return next(owned, named[0] if named and not base.text[0].isupper() else None)

    def is_assignable(self, node: Node) -> bool:
        variable = self.uses.get(indices(node)[0])
        if node.kind == "field":
            return self.field(node) is not None or node.children[-1].text in ("first", "second")
        return node.kind in ("name", "index") and variable is not None and not variable.is_constant

    def line_at(self, place: int) -> SourceSpan:
        end = self.text.find("\n", place)
        return SourceSpan(self.text.rfind("\n", 0, place) + 1, len(self.text) if end < 0 else end)

    def _declared_by(self, node: Node) -> list[Declaration]:
        written = node["type"]
        if not written or node.kind not in ("declaration", "parameter", "loop"):
            return []
        scope = node if node.kind == "loop" else node.within(*_SCOPES) or self.root
        if node.kind == "parameter" and scope.kind not in ("function", "lambda_expression"):
            return []  # Of a prototype.
        found: list[Declaration] = []
        modifiers = words(node.text[: written.span.start - node.span.start])
        for part in (child for child in node.children if child.role in ("declarator", "name")):
            value, name, kind = part["value"], part, self._plain(written.text)
            while name.children and name.kind != "structured_binding_declarator":
                kind += "[]" * (name.kind in ("array_declarator", "pointer_declarator"))
                kind += self._dimensions(name)
                if name.kind == "function_declarator" and scope.kind != "block":
                    break
                name = name["declarator"] or name["name"] or name.children[0]
            else:
                kind += self._dimensions(node)
                if name.children:  # As in `auto [x, y]`.
                    found += (Declaration(n.text, "int", n, scope, None) for n in name.children)
                else:
                    found.append(Declaration(name.text, kind, name, scope, value, modifiers))
        return found

    def _dimensions(self, node: Node) -> str:
        """The brackets of Java's `int a[][]`."""
        return "".join(self._plain(c.text) for c in node.children if c.role == "dimensions")

    def _function(self, node: Node) -> tuple[str, Signature]:
        head = next((n for n in node.walk() if n.kind == "function_declarator"), node)
        name, written = head["name"] or head["declarator"] or head, node["type"]
        parameters = [variable for variable in self.variables if variable.scope is node]
        return name.text, Signature(self._plain(written.text) if written else "", parameters, node)

    def _plain(self, written: str) -> str:
        written = re.sub(r"\w+", lambda word: self._aliases.get(word[0], word[0]), written)
        for pattern, plain in _SAME_TYPES:
            written = re.sub(pattern, plain, written)
        return written

    def _visible(self, node: Node, place: int | None = None) -> dict[str, Declaration]:
        """The variables that can be named where a node starts, or at a place inside it."""
        place = node.span.start if place is None else place
        function = node.within("function")
        is_static = function is not None and "static" in words(function.text.partition("(")[0])
        found = [
            each
            for each in self.variables
            if not (is_static and each.scope.kind == "members") or "static" in each.modifiers
            if each.scope.holds(node.span)
            if each.scope.kind == "members" or _end(each) <= place
        ]
        return {each.name: each for each in sorted(found, key=lambda v: v.scope.span.start)}

    def type_of(self, variable: Declaration) -> str:
        if variable.type not in ("auto", "var"):
            return variable.type
        if variable.value:
            return self.type(variable.value)
        whole = variable.scope["right"] or variable.scope["value"]
        if not whole or whole.holds(variable.declared.span):
            return ""
        return element(self.type(whole))

    def _type(self, node: Node | None) -> str:
        """Empty if it is not known."""
        if node is None:
            return ""
        match node.kind:
            case "name":
                return self.type_of(self.uses[node]) if node in self.uses else ""
            case "index":
                return element(self.type(node["base"]))
            case "brackets" | "update" | "choice" if node.children:
                return self.type(node.children[-1])
            case "unary" | "binary":
                if node.sign in ("+", "-", "*", "/", "%", "^", "&", "|"):
                    are_numbers = all(self.type(c) in ("int", "char") for c in node.children)
                    return "int" * are_numbers
                return "bool" * (node.sign not in ("<<", ">>"))
            case "field":
                name = node.children[-1].text
                if name in ("first", "second"):
                    types = _parameters(self.type(node["base"]))
                    return types[name == "second"] if len(types) == 2 else ""
                return found.type if (found := self.field(node)) else "int" * (name == "length")
            case "call":
                base, called = callee(node)
                name = called.text if called else ""
                if name in self.functions:
                    return self.functions[name].type
                if _ELEMENTS.fullmatch(name):
                    return element(self.type(base))
                return "int" if _COUNTS.fullmatch(name) else "bool" * bool(_TESTS.fullmatch(name))
        return _LITERALS.get(node.kind, "")

    def _pair(self, node: Node) -> tuple[str, str] | None:
        row = node.children if node.kind in ("table", "arguments") else indices(node)[1]
        if node.kind == "declaration":
            row = [child["declarator"] or child["name"] or child for child in node.children[1:]]
            is_pair = (
                len(row) == 2
                and node.text.startswith("int ")
                and "[" not in node.text.partition("=")[0]
            )
        else:
            is_pair = len(row) > 1 and all(self.type(part) == "int" for part in row[:2])
        if is_pair and row[0].text != row[1].text and row[0].kind == row[1].kind == "name":
            return row[0].text, row[1].text
        return None


def owner_of(field: Declaration) -> str:
    """The name of its class."""
    name = field.scope.above["name"]
    return name.text if name else ""


def element(kind: str) -> str:
    """The type of what an array or a collection holds."""
    if kind.endswith("[]"):
        return kind.removesuffix("[]")
    if kind.lower() == "string":
        return "char"
    held = [""] if kind.startswith(("pair<", "tuple<")) else _parameters(kind) or [""]
    return held[-1] if "map<" in kind.lower() else held[0]


def is_stored(node: Node) -> bool:
    """Whether it is assigned to, stepped, or read into."""
    above = node.above
    if above.kind == "assignment":
        return node.role == "left"
    is_read_in = above.sign == ">>" and node.role == "right" and "cin" in above.text
    return above.kind == "update" or is_read_in or above.text == f"&{node.text}"


def _parameters(kind: str) -> list[str]:
    """The `int` and the `vector<int>` of `map<int,vector<int>>`."""
    found, depth = [""], 0
    for character in kind.partition("<")[2][:-1]:
        depth += (character == "<") - (character == ">")
        if character == "," and not depth:
            found.append("")
        else:
            found[-1] += character
    return found if found[0] else []


def _end(variable: Declaration) -> int:
    """Where it can first be named."""
    scope = variable.scope
    whole = (scope["right"] or scope["value"]) if scope.kind == "loop" else None
    return (variable.value or whole or variable.declared).span.end


def _aliases(text: str) -> dict[str, str]:
    """Other names for types."""
    found = {new: old for old, new in re.findall(r"\btypedef\s+([^;{]+?)\s*\b(\w+)\s*;", text)}
    found |= dict(re.findall(r"\busing\s+(\w+)\s*=\s*([^;]+);", text))
    return found | dict(re.findall(r"#define\s+(\w+)[ \t]+(\w+<.*>|long long)", text))
