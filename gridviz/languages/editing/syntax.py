"""The syntax tree that edits are made on. What the languages share has one name in it.

It has every piece of the text as the user wrote it, since any of them may have to be edited. The
recorder of C and Java has another tree, which is of the expanded text and keeps only what it does.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import tree_sitter

_ROLES = {"array": "base", "object": "base", "argument": "base", "operand": "base"}
_OPERATOR_ROLES = ("operator", "operators")
_UNMARKED_OPERATORS = {("update", "++"), ("update", "--"), ("assignment", "="), ("unary", "not")}
"""A kind of node, and a token that is its operator though no grammar says so."""
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
CONNECTIVES = ("&&", "||")


class TextSpan(NamedTuple):
    """A part of the text, counted in characters."""

    start: int
    end: int


@dataclass(eq=False, slots=True)
class Node:
    """The kinds that the languages share, with the roles of their children:

    name, number, character, string, truth       table          a list of values
    index       base, index                      field          base, field
    call        function, arguments              arguments      a list of values
    unary, binary, update, assignment            choice         condition, and two values
    brackets    one value                        effect         a value used as a statement
    jump        break, continue or return        block          a list of statements
    if          condition, alternative           loop           condition, body
    function    name, body

    Any other has the name that its grammar gives it.
    """

    kind: str
    role: str
    """What it is to its parent."""
    span: TextSpan
    line: int
    text: str
    parent: "Node | None" = field(repr=False)
    children: "list[Node]" = field(default_factory=list, repr=False)
    operators: "list[Node]" = field(default_factory=list, repr=False)
    """The kind of each is its sign as C spells it. Only `a < b < c` has more than one."""

    def __getitem__(self, role: str) -> "Node | None":
        return next((child for child in self.children if child.role == role), None)

    @property
    def sign(self) -> str:
        """Its operator as C spells it, if it has one."""
        return self.operators[0].kind if self.operators else ""

    @property
    def above(self) -> "Node":
        """Its parent. The root is above itself."""
        return self.parent or self

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")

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

    def holds(self, span: TextSpan) -> bool:
        return self.span.start <= span.start and span.end <= self.span.end


class Gap(NamedTuple):
    """A place in a block where a statement could stand."""

    block: Node
    before: Node | None
    after: Node | None

    @property
    def is_body(self) -> bool:
        """Whether its `block` is only an empty statement, which a new one would replace."""
        return is_empty(self.block)

    @property
    def place(self) -> int:
        return self.before.span.end if self.before else self.block.span.start + 1

    @property
    def line(self) -> int:
        return self.before.last_line if self.before else self.block.line

    @property
    def lines_beside(self) -> list[int]:
        """The lines next to it. The end of an inner block is the worse one to point at."""
        if self.after is None:
            return [self.line]
        if self.before is None:
            return [self.after.line]
        lines = [self.line, self.after.line]
        return lines if self.before.line == self.line else lines[::-1]


class Vocabulary:
    """How a grammar's names translate to ours."""

    def __init__(
        self, kinds: Mapping[str, str], roles: Mapping[tuple[str, str], str], atoms: str
    ) -> None:
        self.kinds = {theirs: ours for ours, names in kinds.items() for theirs in names.split()}
        """It is given as each of our kinds and signs, with the grammar's names for it."""
        self.roles = roles
        """By the parent's kind and the grammar's name for the role."""
        self.atoms = atoms.split()
        """The kinds whose insides are not looked at."""


def tree(text: str, parsed: tree_sitter.Node, vocabulary: Vocabulary) -> Node:
    """The root of our tree for a text that tree-sitter has parsed."""
    starts = accumulate((len(character.encode()) for character in text), initial=0)
    places = {byte: place for place, byte in enumerate(starts)}

    def converted(raw: tree_sitter.Node, role: str, parent: Node | None) -> Node:
        span = TextSpan(places[raw.start_byte], places[raw.end_byte])
        kind, line = vocabulary.kinds.get(raw.type, raw.type), raw.start_point[0] + 1
        role = vocabulary.roles.get((parent.kind if parent else "", role), _ROLES.get(role, role))
        return Node(kind, role, span, line, text[span.start : span.end], parent)

    root = converted(parsed, "", None)
    waiting = [(parsed, root)]
    while waiting:
        raw, node = waiting.pop()
        for number, part in enumerate(() if node.kind in vocabulary.atoms else raw.children):
            role = raw.field_name_for_child(number) or ""
            if part.type == "subscript_argument_list" and part.named_children:
                part, role = part.named_children[0], "index"
            if role in _OPERATOR_ROLES or (node.kind, part.type) in _UNMARKED_OPERATORS:
                node.operators.append(operator := converted(part, role, node))
                operator.kind = vocabulary.kinds.get(operator.text, operator.text)
            elif (part.is_named or _is_empty_statement(part, role, node)) and not part.is_extra:
                node.children.append(child := converted(part, role, node))
                waiting.append((part, child))
    return root


def _is_empty_statement(raw: tree_sitter.Node, role: str, parent: Node) -> bool:
    """In Java's grammar it is a mere token. In Python's that token only parts two statements."""
    is_in_braces = parent.kind == "block" and parent.text.startswith("{")
    return raw.type == ";" and (is_in_braces or role in ("body", "consequence", "alternative"))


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


def entries(node: Node) -> list[Node]:
    """The values that stand in a row: in a table, as arguments, or as the indices of one item."""
    if node.kind in ("table", "arguments"):
        return node.children
    return indices(node)[1] if indexed(node) is node else []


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
    """Whether it is the whole condition of an `if`, a loop or a choice."""
    if node.above.kind == "brackets" and node.above.above.kind in ("if", "loop"):
        return node.above.role == "condition"
    return node.role == "condition" and node.kind != "brackets"


def next_statement(statement: Node) -> Node | None:
    """The one that follows it in its block."""
    beside = statement.above.children if statement.above.kind == "block" else [statement]
    return next(iter(beside[beside.index(statement) + 1 :]), None) if statement.parent else None


def is_empty(statement: Node | None) -> bool:
    return statement is not None and statement.text in (";", "pass")
