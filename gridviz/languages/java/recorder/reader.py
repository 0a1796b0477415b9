"""Reads Java."""

from collections.abc import Iterator

from tree_sitter import Node

from gridviz.languages.compiled.recorder.reader import Member, SyntaxReader, child
from gridviz.languages.compiled.recorder.syntax import (
    Expression,
    Function,
    Module,
    Statement,
    Symbol,
)
from gridviz.languages.parsing import parse, parts_of

_TYPES = ("class_declaration", "enum_declaration", "record_declaration")
_CALLED_BY_THE_LIBRARY = ("compare", "compareTo", "equals", "hashCode", "toString")


def read_java(source: bytes) -> Module:
    root, plain = parse(source, "java"), bytearray(source)
    for node in _all(root):
        if node.type.endswith("comment"):  # It would swallow what is put on one line with it.
            plain[node.start_byte : node.end_byte] = b" " * (node.end_byte - node.start_byte)
    reader = _JavaReader(bytes(plain), root)
    for node in parts_of(root):
        if node.type in _TYPES:
            reader.read_type(node)
    return reader.module


def in_a_class(source: bytes, name: str) -> bytes:
    """A compact source file (JEP 512) with its class written out, on the same lines.

    Hooks have to name that class, and to add initialisers to it. Any other file is left as it is.
    """
    members = [
        part for part in parts_of(parse(source, "java")) if part.type != "import_declaration"
    ]
    if not any(member.type == "method_declaration" for member in members):
        return source
    start, head = members[0].start_byte, f"import module java.base; final class {name} {{ "
    return source[:start] + head.encode() + source[start:] + b"\n}"


def _all(node: Node) -> Iterator[Node]:
    waiting = [node]
    for each in waiting:
        waiting += each.named_children
        yield each


def _members(node: Node) -> list[Node]:
    """Of a class, an enum or a record."""
    nested = (
        parts_of(part) if part.type == "enum_body_declarations" else [part]
        for part in parts_of(child(node, "body"))
    )
    return [member for members in nested for member in members]


def _is_static(node: Node) -> bool:
    return any(
        word.type == "static"
        for part in parts_of(node)
        if part.type == "modifiers"
        for word in part.children
    )


class _JavaReader(SyntaxReader):
    def __init__(self, source: bytes, root: Node) -> None:
        super().__init__(source)
        self._statics: dict[str, dict[str, Symbol]] = {}
        """By class. They may be used above their declarations."""
        self._fields: dict[str, list[str]] = {}
        for node in _all(root):
            if node.type in _TYPES:
                self._gather(node)

    def _gather(self, node: Node) -> None:
        holder = self.text(child(node, "name"))
        statics = self._statics[holder] = {}
        components = parts_of(node.child_by_field_name("parameters"))
        fields = self._fields[holder] = [self.text(child(each, "name")) for each in components]
        for member in _members(node):
            declarators = member.children_by_field_name("declarator")
            names = [self.text(child(each, "name")) for each in declarators]
            if _is_static(member):
                statics |= {name: Symbol(name, None, holder) for name in names}
            else:
                fields += names

    def read_type(self, node: Node) -> None:
        holder = self.text(child(node, "name"))
        parent = "".join(map(self.text, parts_of(node.child_by_field_name("superclass"))))
        may_be_static = _is_static(node) or bool(node.parent and node.parent.type == "program")
        with self.scope():
            # The fields of an enclosing object are not those of `this`.
            self.names.update({name: None for name, bound in self.names.items() if bound is Member})
            for each in (parent, holder):
                self.names.update(self._statics.get(each, {}))
                self.names.update(dict.fromkeys(self._fields.get(each, ()), Member))
            for member in _members(node):
                if member.type in _TYPES:
                    self.read_type(member)
                elif member.type in ("method_declaration", "constructor_declaration"):
                    self._method(member)
                elif member.type == "field_declaration" and _is_static(member) and may_be_static:
                    self.module.globals.append(self._declaration(member))

    def _method(self, node: Node) -> None:
        name, body = self.text(child(node, "name")), node.child_by_field_name("body")
        if body is None or name in _CALLED_BY_THE_LIBRARY:
            return
        function = Function(name, child(node, "name").start_point[0] + 1)
        function.is_constructor = node.type == "constructor_declaration"
        function.this = None if _is_static(node) else Symbol("this", function)
        with self.inside(function):
            for parameter in parts_of(child(node, "parameters")):
                is_variadic = parameter.type != "formal_parameter"
                named = parts_of(parameter)[-1] if is_variadic else parameter
                function.parameters.append(self.declare(self.text(child(named, "name"))))
            function.body = self.statement(body)
        for first in parts_of(body)[:1]:
            if first.type == "explicit_constructor_invocation":  # Nothing may come before it.
                function.body.start = first.end_byte - 1
                del function.body.bodies[0]

    def own_statement(self, node: Node) -> Statement | None:
        if node.type == "local_variable_declaration":
            return self._declaration(node)
        if node.type == "enhanced_for_statement":
            loop = self.new_statement("loop", node, word="each")
            loop.expressions = [self.expression(child(node, "value"))]
            with self.scope():
                loop.declared = [self.declare(self.text(child(node, "name")))]
                loop.bodies = [self.statement(child(node, "body"))]
            return loop
        if node.type == "labeled_statement":
            label, inner = parts_of(node)
            found = self.statement(inner)
            if found.kind == "block":
                found = self.new_statement("nest", node, bodies=[found])
            found.start, found.label = node.start_byte, self.text(label)
            return found
        if node.type == "switch_expression":
            return self._switch(node)
        return None

    def _declaration(self, node: Node) -> Statement:
        statement = self.new_statement("simple", node)
        for part in node.children_by_field_name("declarator"):
            name, value = self.text(child(part, "name")), part.child_by_field_name("value")
            # An array's type is of no interest, as it starts as null like any object.
            kind = "" if part.child_by_field_name("dimensions") else self.text(child(node, "type"))
            if self.function:
                self.declare(name, type=kind, starts_unset=not value, end=part.end_byte)
            symbol = self.names[name]
            assert isinstance(symbol, Symbol)
            statement.declared.append(symbol)
            if value:
                assignment = self.initialised(part, [symbol], self.expression(value))
                statement.expressions.append(assignment)
        return statement

    def _switch(self, node: Node) -> Statement:
        switch = self.new_statement(
            "switch", node, expressions=list(filter(None, [self.condition(node)]))
        )
        with self.scope():
            for case in parts_of(child(node, "body")):
                inner = self.statements(p for p in parts_of(case) if p.type != "switch_label")
                if case.type == "switch_rule":
                    switch.bodies += inner
                elif inner:
                    switch.bodies.append(self.new_statement("case", case, bodies=inner))
        return switch

    def own_expression(self, node: Node) -> Expression | None:
        kind = node.type.removesuffix("_expression")
        arguments = parts_of(node.child_by_field_name("arguments"))
        if kind == "array_access":
            return self.new_expression("item", node, self.expressions(parts_of(node)))
        if kind == "field_access":
            owner, name = self.expression(child(node, "object")), self.text(child(node, "field"))
            if not self._is_class(owner):
                return self.new_expression("field", node, [owner], name)
            found = self.new_expression("name", node, word=name)
            found.symbol = self._statics.get(owner.word, {}).get(name)
            return found
        if kind == "method_invocation":
            owners = self.expressions([node.child_by_field_name("object")])
            owners = [owner for owner in owners if not self._is_class(owner)]
            parts, name = [*owners, *self.expressions(arguments)], self.text(child(node, "name"))
            return self.new_expression("method" if owners else "call", node, parts, name)
        if kind == "object_creation" and parts_of(node)[-1].type != "class_body":
            name = self.text(child(node, "type")).partition("<")[0].rpartition(".")[2]
            return self.new_expression("group", node, self.expressions(arguments), name)
        if kind == "array_creation":
            if value := node.child_by_field_name("value"):
                return self.wrapped(node, value)
            dimensions = node.children_by_field_name("dimensions")
            sizes = (size for part in dimensions for size in parts_of(part))
            return self.new_expression("group", node, self.expressions(sizes), "[]")
        return None

    def _is_class(self, owner: Expression) -> bool:
        """Or a package, or a static field of the library's such as `System.out`."""
        return owner.kind == "name" and not owner.symbol and owner.word not in (*self.names, "this")
