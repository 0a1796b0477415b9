"""A program's text with its tree, its variables, and as much of their types as a guess needs.

A type is written as in Java, with one name for those that mix freely: `int`, `bool[][]`,
`deque<int>`. A wrong one costs little, since an edit that makes no sense only fails.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import ClassVar, NamedTuple

from gridviz.languages.editing.spelling import Spelling
from gridviz.languages.editing.syntax import Gap, Node, TextSpan, entries, indices, is_empty, number

SCALARS = ("int", "bool", "char")


class Variable(NamedTuple):
    name: str
    type: str
    """As it is declared. `Source.type_of` also sees through `auto`."""
    declared: Node
    """Its name, where it first stands."""
    scope: Node
    value: Node | None
    """The first that it is given."""
    modifiers: frozenset[str] = frozenset()
    owner: str = ""
    """For a field, the name of its class."""

    @property
    def is_constant(self) -> bool:
        return not self.modifiers.isdisjoint(("const", "constexpr", "final"))


class Function(NamedTuple):
    type: str
    """Of its value. Empty for a constructor."""
    parameters: list[Variable]
    node: Node

    @property
    def types(self) -> list[str]:
        """Of its value, and then of its parameters."""
        return [self.type, *(parameter.type for parameter in self.parameters)]


class Source(ABC):
    """What the rules know about a program. A subclass is the adapter of one language."""

    is_typed: ClassVar[bool]
    """Whether its types are declared, so that an edit at odds with them would not compile."""
    variables: list[Variable]
    fields: list[Variable]
    functions: dict[str, Function]
    uses: dict[Node, Variable]
    """The variable that each name stands for, outside a declaration."""

    def __init__(self, text: str, root: Node, spelling: Spelling) -> None:
        self.text, self.root, self.spelling = text, root, spelling
        self.lines = text.split("\n")
        self.nodes = list(root.walk())
        self.numbers = dict.fromkeys(v for node in self.nodes if (v := number(node)) is not None)
        self.type = cache(self._type)

    @abstractmethod
    def visible(self, node: Node, place: int | None = None) -> dict[str, Variable]:
        """The variables that can be named where a node starts, or at a place inside it."""

    @abstractmethod
    def _type(self, node: Node | None) -> str:
        """The type of a value. Empty if it is not known."""

    @abstractmethod
    def is_stored(self, node: Node) -> bool:
        """Whether a name, an item or a field is assigned to, stepped, or read into."""

    @abstractmethod
    def field(self, node: Node) -> Variable | None:
        """The field that `a.b` names, if it is of the user's own class."""

    @abstractmethod
    def exits(self, node: Node) -> list[str]:
        """The statements that leave the function in which a node stands."""

    @abstractmethod
    def has_room(self, gap: Gap) -> bool:
        """Whether a statement may be put there."""

    def is_editable(self, node: Node) -> bool:
        return True

    def callable_at(self, place: int) -> dict[str, Function]:
        """The user's functions that can be called there."""
        return self.functions

    def type_of(self, variable: Variable) -> str:
        return variable.type

    def mixes(self, kind: str, other: str) -> bool:
        """Whether a value of the one type can stand for a value of the other."""
        return kind == other

    def is_assignable(self, node: Node) -> bool:
        if node.kind == "field":
            return self.field(node) is not None or node.children[-1].text in ("first", "second")
        variable = self.uses.get(indices(node)[0])
        return node.kind in ("name", "index") and variable is not None and not variable.is_constant

    def is_number(self, node: Node) -> bool:
        """Whether it is a value that a sum could stand for, other than a constant."""
        return (
            node.kind in ("name", "index", "field", "call", "binary", "brackets")
            and self.type(node) == "int"
            and node.role not in ("function", "base", "condition")
            and node.above.kind not in ("effect", "brackets")
            and not self.is_stored(node)
        )

    @cached_property
    def reads(self) -> Counter[Variable]:
        return Counter(variable for name, variable in self.uses.items() if not self.is_stored(name))

    @cached_property
    def stores(self) -> dict[Variable, list[Node]]:
        found = defaultdict(list)
        for name in filter(self.is_stored, self.uses):
            found[self.uses[name]].append(name)
        return found

    @cached_property
    def pairs(self) -> dict[tuple[str, str], None]:
        """Names that stand side by side, as `x, y` and `[nx][ny]` do."""
        return dict.fromkeys(
            (row[0].text, row[1].text)
            for row in self._rows()
            if len(row) > 1 and row[0].kind == row[1].kind == "name" and row[0].text != row[1].text
        )

    def _rows(self) -> Iterator[list[Node]]:
        """The rows of values whose first two may be a pair."""
        for row in map(entries, self.nodes):
            if not self.is_typed or all(self.type(entry) == "int" for entry in row[:2]):
                yield row

    def gaps_in(self, block: Node) -> list[Gap]:
        """The places in a block. A body that is only an empty statement is one such place."""
        if block.kind not in ("block", "case"):
            is_listed = block.above.kind in ("block", "case") and block.span != block.above.span
            return [Gap(block, None, None)] if is_empty(block) and not is_listed else []
        inside = [n for n in block.children if n.role != "value" and n.kind != "switch_label"]
        gaps = (Gap(block, *sides) for sides in zip([None, *inside], [*inside, None], strict=True))
        return [g for g in gaps if not (g.before and g.before.kind == "jump") and self.has_room(g)]

    @cached_property
    def gaps(self) -> list[Gap]:
        return [gap for node in self.nodes for gap in self.gaps_in(node)]

    def jumps(self, node: Node) -> list[str]:
        """`break` and `continue`, if they can stand where a node does."""
        words = ["break"] if node.within("loop", "case") else []
        words += ["continue"] if node.within("loop") else []
        return [word + self.spelling.end for word in words]

    def moduli(self, near: Node) -> list[str]:
        """Four headings, or whatever the program divides by elsewhere."""
        known = (n.text for n in self._divisors if number(n) or n.text in self.visible(near))
        return list(dict.fromkeys(["4", *known]))

    @cached_property
    def _divisors(self) -> list[Node]:
        return [node.children[-1] for node in self.nodes if node.sign in ("%", "%=")]

    def line_at(self, place: int) -> TextSpan:
        end = self.text.find("\n", place)
        return TextSpan(self.text.rfind("\n", 0, place) + 1, len(self.text) if end < 0 else end)

    def indent(self, line: int) -> str:
        return self.lines[line - 1].removesuffix(self.lines[line - 1].lstrip())


def element(kind: str) -> str:
    """The type of what an array or a collection holds. Empty for any other type."""
    if kind.endswith("[]"):
        return kind.removesuffix("[]")
    if kind.lower() == "string":
        return "char"
    held = [""] if kind.startswith(("pair<", "tuple<")) else type_arguments(kind) or [""]
    return held[-1] if "map<" in kind.lower() else held[0]


def family(kind: str) -> str:
    """The `deque` of `deque<int>`. Empty for a type that is no collection."""
    return kind.partition("<")[0] if kind.endswith(">") else ""


def type_arguments(kind: str) -> list[str]:
    """The `int` and the `vector<int>` of `map<int,vector<int>>`."""
    found, depth = [""], 0
    for character in kind.partition("<")[2][:-1]:
        depth += (character == "<") - (character == ">")
        if character == "," and not depth:
            found.append("")
        else:
            found[-1] += character
    return found if found[0] else []
