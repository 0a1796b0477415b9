"""The adapter that shows a program in C, C++ or Java to the rules. Types are as declared."""

import re
from collections.abc import Iterator
from functools import cache

from gridviz.languages.editing.source import Function, Source, Variable, element, type_arguments
from gridviz.languages.editing.spelling import Spelling
from gridviz.languages.editing.syntax import Gap, Node, TextSpan, Vocabulary, callee, tree
from gridviz.languages.editing.words import words
from gridviz.languages.parsing import Grammar, parse

_VOCABULARY = Vocabulary(
    kinds={
        "name": "identifier",
        "number": "number_literal decimal_integer_literal",
        "character": "char_literal character_literal",
        "string": "string_literal",
        "truth": "true false",
        "table": "initializer_list array_initializer",
        "index": "subscript_expression array_access",
        "field": "field_expression field_access",
        "call": "call_expression method_invocation",
        "arguments": "argument_list",
        "brackets": "parenthesized_expression condition_clause",
        "unary": "unary_expression",
        "binary": "binary_expression",
        "choice": "conditional_expression ternary_expression",
        "assignment": "assignment_expression",
        "update": "update_expression",
        "effect": "expression_statement",
        "jump": "break_statement continue_statement return_statement",
        "block": "compound_statement block constructor_body",
        "case": "case_statement switch_block_statement_group",
        "if": "if_statement",
        "loop": "for_statement while_statement do_statement for_range_loop enhanced_for_statement",
        "declaration": "declaration local_variable_declaration field_declaration",
        "declarator": "init_declarator variable_declarator",
        "parameter": "parameter_declaration optional_parameter_declaration formal_parameter",
        "function": "function_definition method_declaration constructor_declaration",
        "members": "class_body field_declaration_list",
        **{"&&": "and", "||": "or", "!": "not"},
    },
    roles={},
    atoms="number character string type_identifier primitive_type",
)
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
_SET_UP = re.compile(r"\.tie\(|sync_with_stdio|freopen|setIn\(")
"""Such a statement only sets up the input, and is left alone."""


class CompiledSource(Source):
    is_typed = True

    def __init__(self, text: str, grammar: Grammar, spelling: Spelling) -> None:
        super().__init__(text, tree(text, parse(text.encode(), grammar), _VOCABULARY), spelling)
        self._aliases = _aliases(text)
        self.variables = [found for node in self.nodes for found in self._declared_by(node)]
        self.fields = [each for each in self.variables if each.scope.kind == "members"]
        self.functions = dict(self._function(n) for n in self.nodes if n.kind == "function")
        heads = (n for n in self.nodes if n.kind == "function_declarator")
        self._prototypes = {n.children[0].text for n in heads if n.above.kind == "declaration"}
        self._visible_at = cache(self._variables_at)
        self.declared = {variable.declared: variable for variable in self.variables}
        names = (n for n in self.nodes if n.kind == "name" and n.role not in ("name", "field"))
        self.uses = {
            name: variable
            for name in names
            if name not in self.declared and (variable := self.visible(name).get(name.text))
        }

    def visible(self, node: Node, place: int | None = None) -> dict[str, Variable]:
        return self._visible_at(node, node.span.start if place is None else place)

    def is_stored(self, node: Node) -> bool:
        above = node.above
        if above.kind == "assignment":
            return node.role == "left"
        is_read_in = above.sign == ">>" and node.role == "right" and "cin" in above.text
        return above.kind == "update" or is_read_in or above.text == f"&{node.text}"

    def is_editable(self, node: Node) -> bool:
        """Not an array's size, since each edit of that would take a build of its own."""
        return not any(
            each.role == "size" or (each.kind == "effect" and _SET_UP.search(each.text))
            for each in (node, *node.around())
        )

    def has_room(self, gap: Gap) -> bool:
        is_super = gap.after is not None and gap.after.kind == "explicit_constructor_invocation"
        may_be_first = gap.block.kind == "block" and not is_super
        return gap.block.above.kind != "switch_statement" and (bool(gap.before) or may_be_first)

    def exits(self, node: Node) -> list[str]:
        own = (function for function in self.functions.values() if function.node.holds(node.span))
        return [f"return{value};" for each in own for value in _RETURNED.get(each.type, ())]

    def callable_at(self, place: int) -> dict[str, Function]:
        at = TextSpan(place, place)
        may_throw = any(_throws(f) for f in self.functions.values() if f.node.holds(at))
        return {
            name: function
            for name, function in self.functions.items()
            if name.isidentifier() and name != "main" and function.type
            if self._is_known_at(name, function, at)
            if may_throw or not _throws(function)
        }

    def _is_known_at(self, name: str, function: Function, at: TextSpan) -> bool:
        if function.node.above.kind == "members":
            return function.node.above.holds(at)
        return function.node.span.start < at.start or name in self._prototypes

    def field(self, node: Node) -> Variable | None:
        base, name = node.children[0], node.children[-1].text
        named = [each for each in self.fields if each.name == name]
        if base.text == "this":
            return next((each for each in reversed(named) if each.scope.holds(node.span)), None)
        kind = self.type(base).removesuffix("[]")
        owned = (each for each in named if each.owner == (kind or base.text))
        return next(owned, named[0] if named and not base.text[0].isupper() else None)

    def _declared_by(self, node: Node) -> list[Variable]:
        written = node["type"]
        if not written or node.kind not in ("declaration", "parameter", "loop"):
            return []
        scope = node if node.kind == "loop" else node.within(*_SCOPES) or self.root
        if node.kind == "parameter" and scope.kind not in ("function", "lambda_expression"):
            return []  # Of a prototype.
        found: list[Variable] = []
        named = scope.above["name"] if scope.kind == "members" else None
        owner = named.text if named else ""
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
                    found += (Variable(n.text, "int", n, scope, None) for n in name.children)
                else:
                    found.append(Variable(name.text, kind, name, scope, value, modifiers, owner))
        return found

    def _dimensions(self, node: Node) -> str:
        """The brackets of Java's `int a[][]`."""
        return "".join(self._plain(c.text) for c in node.children if c.role == "dimensions")

    def _function(self, node: Node) -> tuple[str, Function]:
        head = next((n for n in node.walk() if n.kind == "function_declarator"), node)
        name, written = head["name"] or head["declarator"] or head, node["type"]
        parameters = [variable for variable in self.variables if variable.scope is node]
        return name.text, Function(self._plain(written.text) if written else "", parameters, node)

    def _plain(self, written: str) -> str:
        written = re.sub(r"\w+", lambda word: self._aliases.get(word[0], word[0]), written)
        for pattern, plain in _SAME_TYPES:
            written = re.sub(pattern, plain, written)
        return written

    def _variables_at(self, node: Node, place: int) -> dict[str, Variable]:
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

    def type_of(self, variable: Variable) -> str:
        if variable.type not in ("auto", "var"):
            return variable.type
        if variable.value:
            return self.type(variable.value)
        whole = variable.scope["right"] or variable.scope["value"]
        if not whole or whole.holds(variable.declared.span):
            return ""
        return element(self.type(whole))

    def _type(self, node: Node | None) -> str:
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
                    types = type_arguments(self.type(node["base"]))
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

    def _rows(self) -> Iterator[list[Node]]:
        """Also the names of `int x, y;`."""
        yield from super()._rows()
        for node in self.nodes:
            has_two = node.kind == "declaration" and len(node.children) == 3
            if has_two and node.text.startswith("int ") and "[" not in node.text.partition("=")[0]:
                yield [part["declarator"] or part["name"] or part for part in node.children[1:]]


def _throws(function: Function) -> bool:
    return any(child.kind == "throws" for child in function.node.children)


def _end(variable: Variable) -> int:
    """Where it can first be named."""
    scope = variable.scope
    whole = (scope["right"] or scope["value"]) if scope.kind == "loop" else None
    return (variable.value or whole or variable.declared).span.end


def _aliases(text: str) -> dict[str, str]:
    """Other names for types."""
    found = {new: old for old, new in re.findall(r"\btypedef\s+([^;{]+?)\s*\b(\w+)\s*;", text)}
    found |= dict(re.findall(r"\busing\s+(\w+)\s*=\s*([^;]+);", text))
    return found | dict(re.findall(r"#define\s+(\w+)[ \t]+(\w+<.*>|long long)", text))
