"""One syntax tree for C, C++ and Java, in which what they share has one name.

It has every piece of the text as the user wrote it, since any of them may have to be edited. The
recorder's tree (`record.compiled.syntax`) is of the expanded text, and keeps only what it does.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from gridviz.languages.parsing import Grammar, parse

if TYPE_CHECKING:
    import tree_sitter

_KINDS = {
    theirs: ours
    for ours, names in {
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
    }.items()
    for theirs in names.split()
}
"""The grammars' names for kinds of node, each with ours. The others keep theirs."""
_ROLES = {"array": "base", "object": "base", "argument": "base", "operand": "base"}
_ATOMS = ("number", "character", "string", "type_identifier", "primitive_type")
"""Their insides are not looked at."""


class SourceSpan(NamedTuple):
    start: int
    end: int


@dataclass(eq=False, slots=True)
class Node:
    kind: str
    role: str
    """What it is to its parent."""
    span: SourceSpan
    line: int
    text: str
    parent: "Node | None" = field(repr=False)
    children: "list[Node]" = field(default_factory=list, repr=False)
    operator: "Node | None" = None

    def __getitem__(self, role: str) -> "Node | None":
        return next((child for child in self.children if child.role == role), None)

    @property
    def sign(self) -> str:
        """The text of its operator, if it has one."""
        return self.operator.text if self.operator else ""

    @property
    def above(self) -> "Node":
        """Its parent. The root is above itself."""
        return self.parent or self

    def around(self) -> Iterator["Node"]:
        node = self
        while node.parent:
            yield (node := node.parent)

    def within(self, *kinds: str) -> "Node | None":
        return next((node for node in self.around() if node.kind in kinds), None)

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def holds(self, span: SourceSpan) -> bool:
        return self.span.start <= span.start and span.end <= self.span.end


def tree(text: str, grammar: Grammar) -> Node:
    """Its places are counted in characters."""
    starts = accumulate((len(character.encode()) for character in text), initial=0)
    places = {byte: place for place, byte in enumerate(starts)}

    def converted(raw: "tree_sitter.Node", role: str, parent: Node | None) -> Node:
        start, end = places[raw.start_byte], places[raw.end_byte]
        kind, line = _KINDS.get(raw.type, raw.type), raw.start_point[0] + 1
        span = SourceSpan(start, end)
        return Node(kind, _ROLES.get(role, role), span, line, text[start:end], parent)

    top = parse(text.encode(), grammar)
    root = converted(top, "", None)
    waiting = [(top, root)]
    while waiting:
        raw, node = waiting.pop()
        for number, part in enumerate(() if node.kind in _ATOMS else raw.children):
            role = raw.field_name_for_child(number) or ""
            if part.type == "subscript_argument_list" and part.named_children:
                part, role = part.named_children[0], "index"
            if role == "operator" or part.type in ("++", "--"):
                node.operator = converted(part, role, node)
            elif (part.is_named or _is_empty_statement(part, role, node)) and not part.is_extra:
                node.children.append(child := converted(part, role, node))
                waiting.append((part, child))
    return root


def _is_empty_statement(raw: "tree_sitter.Node", role: str, parent: Node) -> bool:
    """In Java's grammar it is a mere token."""
    is_statement = parent.kind == "block" or role in ("body", "consequence", "alternative")
    return is_statement and raw.type == ";"


def number(node: Node | None) -> int | None:
    """The value of a whole number that is written out, with its sign."""
    text = node.text.replace(" ", "") if node and node.kind in ("number", "unary") else ""
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else None


def indices(node: Node) -> tuple[Node, list[Node]]:
    """`a[i][j]` is `a` and `[i, j]`."""
    row: list[Node] = []
    while node.kind == "index" and (base := node["base"]) and (index := node["index"]):
        node, row = base, [index, *row]
    return node, row


def indexed(node: Node) -> Node:
    """For the `a` of `a[i][j]`, all of that."""
    while node.role == "base" and node.above.kind == "index":
        node = node.above
    return node


def callee(call: Node) -> tuple[Node | None, Node | None]:
    """The object of a call, if it has one, and the name that is called."""
    function = call["function"]
    if function is None:
        return call["base"], call["name"]
    if function.kind == "field":
        return function["base"], function["field"]
    return None, function["name"] or function


def operand(node: Node) -> str:
    """Its text, fit to stand beside any operator."""
    return f"({node.text})" if node.kind in ("binary", "choice", "assignment") else node.text


def is_test(node: Node) -> bool:
    if node.above.kind == "brackets" and node.above.above.kind in ("if", "loop"):
        return node.above.role == "condition"
    return node.role == "condition" and node.kind != "brackets"
