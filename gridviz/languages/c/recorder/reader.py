"""Reads C and C++ that have been through the preprocessor."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from gridviz.languages.compiled.recorder.reader import Member, SyntaxReader, child
from gridviz.languages.compiled.recorder.syntax import (
    Expression,
    Function,
    Layer,
    Module,
    Statement,
    Struct,
    Symbol,
)
from gridviz.languages.parsing import parse, parts_of

_STRUCTS = ("struct_specifier", "class_specifier")
_PAIR = {"first": "0", "second": "1"}
_WORD = re.compile(r"[^\W\d]\w*")


@dataclass
class _Declarator:
    """What follows the type in a declaration."""

    names: list[Node] = field(default_factory=list)
    layers: tuple[Layer, ...] = ()
    sizes: list[Node] = field(default_factory=list)
    is_reference: bool = False
    parameters: Node | None = None
    value: Node | None = None


class _Type(NamedTuple):
    name: str
    layers: tuple[Layer, ...] = ()


def read_c(source: bytes) -> Module:
    reader = _CReader(source)
    reader.definitions(parse(source, "cpp"), "::")
    return reader.module


def _declarator(node: Node | None) -> _Declarator:
    found = _Declarator()
    while node:
        kind = node.type.removeprefix("abstract_").removesuffix("_declarator")
        found.value = found.value or node.child_by_field_name("value")
        if kind in ("array", "pointer"):
            found.layers = ("array" if kind == "array" else "pointer", *found.layers)
            found.sizes += filter(None, [node.child_by_field_name("size")])
        elif kind == "function":
            found.parameters = child(node, "parameters")
        elif kind == "structured_binding":
            found.names = parts_of(node)
            break
        elif kind not in ("init", "reference", "parenthesized"):
            found.names = [node]
            break
        found.is_reference |= kind == "reference"
        inner = parts_of(node)[-1:] if kind in ("reference", "parenthesized") else []
        node = node.child_by_field_name("declarator") or next(iter(inner), None)
    return found


class _CReader(SyntaxReader):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._types: dict[str, _Type] = {}
        """What each typedef stands for."""
        self._fields: dict[str, list[Symbol]] = {}

    def definitions(self, parent: Node, holder: str) -> None:
        for node in parts_of(parent):
            if node.type == "function_definition":
                self._function(node)
            elif node.type == "namespace_definition":
                name = self.text(node.child_by_field_name("name"))
                self.definitions(child(node, "body"), f"{holder}{name}::" if name else holder)
            elif node.type == "template_declaration" and parts_of(node)[-1].type != "declaration":
                self.definitions(node, holder)
            elif (found := self.own_statement(node)) and found.declared:
                self.module.globals.append(found)
                for symbol in found.declared:
                    symbol.holder, symbol.starts_unset = holder, False

    def _function(self, node: Node, fields: list[Symbol] | None = None) -> None:
        """Operators and destructors are left out: they run in the midst of the library's work."""
        found = _declarator(node.child_by_field_name("declarator"))
        body, before = node.child_by_field_name("body"), self._specifiers(node)
        *owners, name = "".join(map(self.text, found.names)).split("::")
        if not (body and body.type == "compound_statement" and name.isidentifier()):
            return
        if before & {"constexpr", "consteval"}:
            return
        fields = self._fields.get(owners[-1]) if owners else fields
        returned = self.text(node.child_by_field_name("type"))
        function = Function(name, node.start_point[0] + 1)
        function.returns_value = returned != "void" or bool(found.layers)
        function.is_constructor = fields is not None and not returned
        with self.inside(function):
            if fields is not None and not before & {"static", "friend"}:
                function.this = Symbol("this", function, is_alias=True)
            self.names.update({each.name: Member for each in fields or ()})
            self._body(function, found.parameters, body)

    def _body(self, function: Function, parameters: Node | None, body: Node) -> None:
        for node in parts_of(parameters):
            found = _declarator(node.child_by_field_name("declarator"))
            symbols = self._symbols(self._type(node), found)
            for symbol in symbols:
                symbol.is_alias |= bool(symbol.layers)
            if self.text(node) != "void":  # One without a name still takes up its place.
                function.parameters += symbols[:1] or [Symbol("", function)]
        function.body = self.statement(body)

    def _specifiers(self, node: Node) -> set[str]:
        kinds = ("storage_class_specifier", "type_qualifier")
        words = {self.text(part) for part in node.children if part.type in kinds}
        if node.parent and node.parent.type.startswith("friend"):
            words.add("friend")
        return words

    def _type(self, owner: Node) -> _Type:
        node = owner.child_by_field_name("type")
        if node and node.type in _STRUCTS:
            return _Type(self._struct(node))
        return self._types.get(self.text(node), _Type(self.text(node)))

    def _struct(self, node: Node) -> str:
        """Its name. One without is given its place for a name."""
        body, tag = node.child_by_field_name("body"), self.text(node.child_by_field_name("name"))
        name = tag or f"gridviz_struct{node.start_byte}"
        if body is None or body.has_error:
            return name
        fields = self._fields[name] = []
        for member in parts_of(body):
            if member.type == "field_declaration" and "static" not in self._specifiers(member):
                kind = self._type(member)
                with self.scope():
                    for found in map(_declarator, member.children_by_field_name("declarator")):
                        fields += [] if found.parameters else self._symbols(kind, found)
        place = body.start_point[0] + 1, body.start_byte, body.end_byte - 1
        self.module.structs.append(Struct(name, fields, *place, bool(tag), self.function is None))
        for member in parts_of(body):
            if member.type == "function_definition":
                self._function(member, fields)
        return name

    def _symbols(self, kind: _Type, found: _Declarator) -> list[Symbol]:
        layers, sizes = (*found.layers, *kind.layers), self.expressions(found.sizes)
        is_alias = found.is_reference or "pointer" in layers or kind.name == "auto"
        return [
            self.declare(
                self.text(name), type=kind.name, layers=layers, sizes=sizes, is_alias=is_alias
            )
            for name in found.names
            if name.type.endswith("identifier") and name.type != "qualified_identifier"
        ]

    def own_statement(self, node: Node) -> Statement | None:
        if node.type == "declaration" and not node.has_error:
            return self._declaration(node)
        if node.type == "declaration":
            self.hide_declared(node)
        elif node.type in _STRUCTS:
            self._struct(node)
        elif node.type == "type_definition":
            kind = self._type(node)
            for found in map(_declarator, node.children_by_field_name("declarator")):
                for name in found.names:
                    self._types[self.text(name)] = _Type(kind.name, (*found.layers, *kind.layers))
        elif node.type == "for_range_loop":
            return self._range_loop(node)
        elif node.type == "switch_statement":
            return self._switch(node)
        elif node.type == "labeled_statement":
            inner, label = self.statements(parts_of(node)[1:]), self.text(child(node, "label"))
            return self.new_statement("case", node, bodies=inner, label=label)
        return None

    def _declaration(self, node: Node) -> Statement | None:
        kind, before = self._type(node), self._specifiers(node)
        statement = self.new_statement("simple", node)
        for part in node.children_by_field_name("declarator"):
            found = _declarator(part)
            if "extern" in before or (found.parameters and not self._are_values(found.parameters)):
                continue
            if found.value and found.value.type == "lambda_expression":
                self._lambda("".join(map(self.text, found.names)), found.value)
                continue
            value = self.opaque(found.parameters) if found.parameters else None
            if value:
                value.kind = "group"
            elif found.value:
                value = self.expression(found.value)
            symbols = self._symbols(kind, found)
            statement.declared += symbols
            if value and symbols:
                statement.expressions.append(self.initialised(part, symbols, value))
            for symbol in symbols:
                symbol.starts_unset = not (value or "static" in before)
        return statement if statement.declared else None

    def _are_values(self, parameters: Node) -> bool:
        """Without the types, `vector<int> v(n)` looks like a function's declaration."""
        first = _WORD.search(self.text(parameters))
        return bool(first and first[0] in self.names)

    def _lambda(self, name: str, node: Node) -> None:
        outer, function = self.function, Function(name, node.start_point[0] + 1)
        with self.inside(function):
            if not self.text(child(node, "captures")).startswith("[&"):
                # It has only copies of the variables around it, if it has them at all.
                local = [name for name, s in self.names.items() if getattr(s, "function", outer)]
                self.names.update(dict.fromkeys(local))
            parameters = _declarator(node.child_by_field_name("declarator")).parameters
            self._body(function, parameters, child(node, "body"))
        jumps = (each for each in function.body.walk() if each.word == "return")
        function.returns_value = any(jump.expressions for jump in jumps)

    def _range_loop(self, node: Node) -> Statement:
        items = self.expression(child(node, "right"))
        with self.scope():
            declared = self._symbols(self._type(node), _declarator(child(node, "declarator")))
            bodies = [self.statement(child(node, "body"))]
        return self.new_statement(
            "loop", node, word="each", expressions=[items], declared=declared, bodies=bodies
        )

    def _switch(self, node: Node) -> Statement:
        switch = self.new_statement("switch", node)
        with self.scope():
            switch.expressions += filter(None, [self.condition(node)])
            for case in parts_of(child(node, "body")):
                inner = parts_of(case)[bool(case.child_by_field_name("value")) :]
                if case.type == "case_statement" and inner:
                    switch.bodies.append(
                        self.new_statement("case", case, bodies=self.statements(inner))
                    )
        return switch

    def own_expression(self, node: Node) -> Expression | None:
        kind = node.type.removesuffix("_expression")
        operator = self.text(node.child_by_field_name("operator"))
        if kind == "subscript":
            indices = parts_of(child(node, "indices"))
            parts = self.expressions([child(node, "argument"), *indices])
            if len(indices) == 1 and indices[0].type != "initializer_list":
                return self.new_expression("item", node, parts)
            return self.new_expression("call", node, parts, "[]")
        if kind == "field":
            name, owner = self.text(child(node, "field")), self.expression(child(node, "argument"))
            if operator == "->" and owner.word != "this":
                owner = Expression("target", owner.start, owner.end, f"(*{owner.text})", [owner])
            is_own = any(name == each.name for own in self._fields.values() for each in own)
            return self.new_expression(
                "field", node, [owner], name if is_own else _PAIR.get(name, name)
            )
        if kind == "pointer":
            inner = self.expressions([child(node, "argument")])
            return self.new_expression("address" if operator == "&" else "target", node, inner)
        if kind == "call":
            return self._call(node)
        if kind == "binary" and operator in ("<<", ">>"):
            return self._stream(node, operator)
        if kind == "qualified_identifier" and not node.child_by_field_name("scope"):
            found = self.new_expression("name", node, word=self.text(child(node, "name")))
            bound = self.names.maps[-1].get(found.word)
            found.symbol = bound if isinstance(bound, Symbol) else None
            return found
        if kind in ("sizeof", "qualified_identifier"):
            return self.new_expression("constant", node)
        if kind == "compound_literal":
            return self.wrapped(node, child(node, "value"))
        if kind == "comma":
            return self.new_expression("choice", node, self.listed(node))
        if kind == "new":
            arguments = self.expressions(parts_of(node.child_by_field_name("arguments")))
            return self.new_expression("group", node, arguments, self.text(child(node, "type")))
        return None

    def _call(self, node: Node) -> Expression:
        callee, arguments = child(node, "function"), parts_of(child(node, "arguments"))
        if callee.type == "field_expression":
            member = self.expression(callee)
            parts = [*member.parts, *self.expressions(arguments)]
            return self.new_expression("method", node, parts, self.text(child(callee, "field")))
        name = self.text(callee).partition("<")[0].rpartition("::")[2].strip()
        if len(arguments) == 1 and (callee.type == "primitive_type" or name == "static_cast"):
            return self.wrapped(node, arguments[0])
        is_made = name in self._fields or name in self._types
        return self.new_expression(
            "group" if is_made else "call", node, self.expressions(arguments), name
        )

    def _stream(self, node: Node, operator: str) -> Expression:
        """`cin >> a >> b` is a call of `>>` with `a` and `b`."""
        left, right = self.expressions(parts_of(node))
        if left.kind == "call" and left.word == operator:
            return self.new_expression("call", node, [*left.parts, right], operator)
        is_standard = left.text.rpartition("::")[2] in ("cin", "cout", "cerr", "clog")
        if is_standard or (left.symbol and "stream" in left.symbol.type):
            return self.new_expression("call", node, [right], operator)
        return self.new_expression("operation", node, [left, right], operator)
