"""What a program does, in the terms that C, C++ and Java share. Places are offsets into its bytes.

What the recorder has no use for, such as brackets, casts and most types, is left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Layer = Literal["array", "pointer"]


@dataclass(eq=False)
class Symbol:
    """What one declaration names."""

    name: str
    function: "Function | None"
    """None for a global or a static field."""
    holder: str = ""
    """The class of a static field, or the namespaces of a global."""
    type: str = ""
    layers: tuple[Layer, ...] = ()
    """In C, what is wrapped round the type, outermost first."""
    sizes: "list[Expression]" = field(default_factory=list)
    """Of the arrays among its layers."""
    is_alias: bool = False
    """Whether it may stand for a part of some other variable."""
    starts_unset: bool = False
    """Whether it holds nothing, or garbage, until it is assigned."""
    end: int = 0
    """Where its declarator ends, which is where a first value can be put in."""

    @property
    def rank(self) -> int:
        """How many indices it takes as a built-in array."""
        return [*self.layers, "pointer"].index("pointer")


@dataclass(eq=False)
class Expression:
    """A `word` is an operator, a field, or what is called. An `assign` has its target first, and a
    `method` its object. A `group` makes one value of its parts, and a `choice` is `?:` or a comma.
    An `address` is `&x`, and a `target` is `*p`. Nothing is known of an `opaque`.
    """

    kind: Literal[
        "name",
        "constant",
        "item",
        "field",
        "call",
        "method",
        "assign",
        "operation",
        "logic",
        "choice",
        "group",
        "address",
        "target",
        "opaque",
    ]
    start: int
    end: int
    text: str
    """With any brackets and casts round it, on one line."""
    parts: "list[Expression]" = field(default_factory=list)
    word: str = ""
    symbol: Symbol | None = None

    def walk(self) -> "Iterator[Expression]":
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(eq=False)
class Statement:
    """A `block` has braces, and a `case` is a run of statements without. `jump`s are told apart
    by their `word`, and so is a `do` loop. A `nest`, such as `try`, only has bodies.
    """

    kind: Literal["simple", "jump", "if", "loop", "switch", "block", "case", "nest"]
    start: int
    end: int
    line: int
    expressions: list[Expression] = field(default_factory=list)
    """What it evaluates first, and once. A declaration's values are assignments."""
    declared: list[Symbol] = field(default_factory=list)
    test: Expression | None = None
    updates: list[Expression] = field(default_factory=list)
    bodies: "list[Statement]" = field(default_factory=list)
    word: str = ""
    label: str = ""
    """Its own, or the one that it jumps to."""

    @property
    def header(self) -> list[Expression]:
        """All that it evaluates outside its bodies."""
        return [*self.expressions, *filter(None, [self.test]), *self.updates]

    def walk(self) -> "Iterator[Statement]":
        yield self
        for body in self.bodies:
            yield from body.walk()


@dataclass(eq=False)
class Function:
    name: str
    line: int
    parameters: list[Symbol] = field(default_factory=list)
    this: Symbol | None = None
    body: Statement = field(init=False)
    returns_value: bool = True
    is_constructor: bool = False


@dataclass(eq=False)
class Struct:
    """A struct or a class."""

    name: str
    fields: list[Symbol]
    line: int
    start: int
    end: int
    """Where its braces are."""
    is_named: bool = True
    is_outermost: bool = True


@dataclass
class Module:
    globals: list[Statement] = field(default_factory=list)
    """Their declarations."""
    functions: list[Function] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
