"""What the grammars of C++ and Java have in common: turns their trees into `syntax`."""

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from tree_sitter import Node

from gridviz.languages.compiled.recorder.syntax import (
    Expression,
    Function,
    Module,
    Statement,
    Symbol,
)
from gridviz.languages.parsing import parts_of

_JUMPS = ("break", "continue", "return", "throw", "goto")
_CONSTANTS = ("true", "false", "null", "concatenated_string")


class Member:
    """What a name is bound to if it is a field of `this`."""


def child(node: Node, name: str) -> Node:
    found = node.child_by_field_name(name)
    assert found, (node.type, name)
    return found


class SyntaxReader(ABC):
    """A subclass reads the file into `module`, and whatever only its own language has."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.module = Module()
        self.names: ChainMap[str, Symbol | type[Member] | None] = ChainMap()
        """None stands for a variable that is not followed."""
        self.function: Function | None = None

    def text(self, node: Node | None) -> str:
        text = self.source[node.start_byte : node.end_byte] if node else b""
        return " ".join(line.strip() for line in text.decode().split("\n"))

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.names = self.names.new_child()
        try:
            yield
        finally:
            self.names = self.names.parents

    @contextmanager
    def inside(self, function: Function) -> Iterator[None]:
        outer, self.function = self.function, function
        self.module.functions.append(function)
        with self.scope():
            yield
        self.function = outer

    def declare(self, name: str, **details: Any) -> Symbol:
        symbol = self.names[name] = Symbol(name, self.function, **details)
        return symbol

    def new_statement(self, kind: Any, node: Node, **details: Any) -> Statement:
        return Statement(kind, node.start_byte, node.end_byte, node.start_point[0] + 1, **details)

    def statements(self, nodes: Iterable[Node]) -> list[Statement]:
        return [self.statement(node) for node in nodes]

    def statement(self, node: Node) -> Statement:
        """One that is not understood is a nest of nothing, and so is left as it is."""
        kind = node.type.removesuffix("_statement")
        if kind in ("compound", "block", "constructor_body"):
            with self.scope():
                return self.new_statement("block", node, bodies=self.statements(parts_of(node)))
        if any(part.is_error or part.is_missing for part in node.children):
            return self.new_statement("nest", node)
        if kind == "expression" and (parts := parts_of(node)):
            return self.new_statement("simple", node, expressions=self.listed(parts[0]))
        if kind in _JUMPS:
            return self._jump(node, kind)
        if kind in ("if", "while", "do", "for"):
            with self.scope():
                return self._if(node) if kind == "if" else self._loop(node, kind)
        if kind in ("try", "try_with_resources", "synchronized", "catch_clause", "finally_clause"):
            return self._try(node)
        return self.own_statement(node) or self.new_statement("nest", node)

    def _jump(self, node: Node, word: str) -> Statement:
        parts = parts_of(node)
        if word in ("return", "throw"):
            return self.new_statement("jump", node, word=word, expressions=self.expressions(parts))
        return self.new_statement("jump", node, word=word, label="".join(map(self.text, parts)))

    def _if(self, node: Node) -> Statement:
        test, other = self.condition(node), node.child_by_field_name("alternative")
        other = parts_of(other)[0] if other and other.type == "else_clause" else other
        bodies = self.statements(filter(None, (child(node, "consequence"), other)))
        return self.new_statement("if" if test else "nest", node, test=test, bodies=bodies)

    def _loop(self, node: Node, word: str) -> Statement:
        loop = self.new_statement("loop", node, word=word)
        for part in (*node.children_by_field_name("init"), node.child_by_field_name("initializer")):
            if part and part.type.endswith("declaration"):
                first = self.statement(part)
                loop.expressions, loop.declared = first.expressions, first.declared
            elif part:
                loop.expressions += self.listed(part)
        loop.test = self.condition(node)
        if loop.test and loop.test.text.strip("() ") in ("true", "1"):
            loop.test = None
        for part in node.children_by_field_name("update"):
            loop.updates += self.listed(part)
        loop.bodies = [self.statement(child(node, "body"))]
        return loop

    def _try(self, node: Node) -> Statement:
        bodies = []
        with self.scope():
            for part in parts_of(node):
                if part.type in ("compound_statement", "block"):
                    bodies.append(self.statement(part))
                elif part.type.endswith("_clause"):
                    bodies += self.statement(part).bodies
                else:
                    self.hide_declared(part)
        return self.new_statement("nest", node, bodies=bodies)

    def condition(self, node: Node) -> Expression | None:
        """None if there is none, or if it declares something."""
        test = node.child_by_field_name("condition")
        if test and test.type in ("condition_clause", "parenthesized_expression"):
            first, *others = parts_of(test)
            if others or first.type == "declaration" or test.has_error:
                self.hide_declared(test)
                return None
            test = first
        return self.expression(test) if test else None

    def hide_declared(self, node: Node) -> None:
        """Keeps the variables that it declares from being taken for others of their names."""
        for index, part in enumerate(node.children):
            role = node.field_name_for_child(index)
            if part.type == "identifier" and role in ("name", "declarator"):
                self.names[self.text(part)] = None
            elif part.type != "method_invocation":
                self.hide_declared(part)

    def listed(self, node: Node) -> list[Expression]:
        """The expressions between its commas."""
        if node.type == "comma_expression":
            return [each for part in parts_of(node) for each in self.listed(part)]
        return [self.expression(node)]

    def new_expression(
        self, kind: Any, node: Node, parts: Iterable[Expression] = (), word: str = ""
    ) -> Expression:
        return Expression(kind, node.start_byte, node.end_byte, self.text(node), list(parts), word)

    def expressions(self, nodes: Iterable[Node | None]) -> list[Expression]:
        return [self.expression(node) for node in nodes if node]

    def expression(self, node: Node) -> Expression:
        kind, parts = node.type.removesuffix("_expression"), parts_of(node)
        operator = self.text(node.child_by_field_name("operator"))
        if node.has_error:
            return self.opaque(node)
        if found := self.own_expression(node):
            return found
        if kind in ("identifier", "this"):
            return self.named(node, self.text(node))
        if kind in _CONSTANTS or kind.endswith("_literal"):
            is_long = node.start_point[0] != node.end_point[0]
            return self.new_expression("opaque" if is_long else "constant", node)
        if kind in ("parenthesized", "cast"):
            return self.wrapped(node, parts[-1])
        if kind in ("assignment", "update"):
            word = operator or "".join(self.text(p) for p in node.children if not p.is_named)
            return self.new_expression("assign", node, self.expressions(parts), word)
        if kind in ("binary", "unary"):
            is_logic = operator in ("&&", "||", "and", "or")
            operands = self.expressions(parts)
            return self.new_expression(
                "logic" if is_logic else "operation", node, operands, operator
            )
        if kind in ("conditional", "ternary"):
            return self.new_expression("choice", node, self.expressions(parts))
        if kind in ("initializer_list", "array_initializer", "argument_list"):
            return self.new_expression("group", node, self.expressions(parts))
        return self.opaque(node)

    def wrapped(self, node: Node, inner: Node) -> Expression:
        """Brackets and casts are looked through."""
        found = self.expression(inner)
        found.start, found.end, found.text = node.start_byte, node.end_byte, self.text(node)
        return found

    def named(self, node: Node, name: str) -> Expression:
        this = self.function and self.function.this
        bound = this if name == "this" else self.names.get(name)
        if bound is Member and this:
            owner = Expression("name", node.start_byte, node.start_byte, "this", [], "this", this)
            return self.new_expression("field", node, [owner], name)
        found = self.new_expression("name", node, word=name)
        found.symbol = bound if isinstance(bound, Symbol) else None
        return found

    def opaque(self, node: Node) -> Expression:
        """Its parts are the variables that it seems to name."""
        names, waiting = [], [node]
        for part in waiting:
            waiting += part.named_children
            if part.type in ("identifier", "type_identifier"):
                names.append(self.named(part, self.text(part)))
        return self.new_expression(
            "opaque", node, (name for name in names if name.symbol or name.parts)
        )

    def initialised(self, node: Node, symbols: list[Symbol], value: Expression) -> Expression:
        """A declaration, as an assignment."""
        start = node.start_byte
        names = [Expression("name", start, start, s.name, [], s.name, s) for s in symbols]
        target = names[0] if len(names) == 1 else Expression("group", start, start, "", names)
        return self.new_expression("assign", node, [target, value], "=")

    @abstractmethod
    def own_statement(self, node: Node) -> Statement | None: ...

    @abstractmethod
    def own_expression(self, node: Node) -> Expression | None: ...
