"""A Python program's text beside its syntax tree, so that an edit changes nothing but its part."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from gridviz.languages.python.build import syntax_tree
from gridviz.processes.program import Solution

Syntax = ast.expr | ast.stmt


class LineSpan(NamedTuple):
    """Part of a line, in bytes, as the parser counts."""

    line: int
    start: int
    end: int


class LineChange(NamedTuple):
    cost: float
    parts: tuple[tuple[LineSpan | None, str], ...]
    """Each with what replaces it. None stands for a part that runs over several lines."""


def span(node: Syntax) -> LineSpan | None:
    if node.lineno != node.end_lineno:
        return None
    return LineSpan(node.lineno, node.col_offset, node.end_col_offset or 0)


def put(cost: float, *parts: tuple[Syntax | LineSpan | None, str]) -> LineChange:
    spans = ((span(at) if isinstance(at, Syntax) else at, text) for at, text in parts)
    return LineChange(cost, tuple(spans))


def number(node: ast.AST) -> int | None:
    """The value of a whole number that is written out, with its sign."""
    match node:
        case ast.Constant(value) if type(value) is int:
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(value)) if type(value) is int:
            return -value
    return None


def indices(node: ast.expr) -> tuple[ast.expr, list[ast.expr]]:
    """`a[i][j]` is `a` and `[i, j]`."""
    if not isinstance(node, ast.Subscript):
        return node, []
    base, outer = indices(node.value)
    return base, [*outer, node.slice]


def _names_read(scope: ast.AST) -> set[str]:
    names = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


class PythonSource:
    def __init__(self, solution: Solution) -> None:
        self.tree = syntax_tree(solution)
        self.lines = solution.source.split("\n")
        self._encoded = [line.encode() for line in self.lines]
        self.parents = {c: n for n in ast.walk(self.tree) for c in ast.iter_child_nodes(n)}
        quoted = {
            part
            for node in self.parents
            if isinstance(node, ast.JoinedStr)
            for part in ast.walk(node)
        }  # Before 3.12 the parts of an f-string have no true positions.
        self.nodes = [n for n in self.parents if isinstance(n, Syntax) and n not in quoted]
        self.numbers = dict.fromkeys(v for node in self.nodes if (v := number(node)) is not None)
        self.strings = [
            node
            for node in self.nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str)
            if len(node.value) < 8
        ]
        self.functions = {n.name: n for n in self.nodes if isinstance(n, ast.FunctionDef)}
        self.defined = {n.name for n in self.nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        self.defined |= {n.asname or n.name for n in self.parents if isinstance(n, ast.alias)}
        self.depths = Counter[str]()
        """How many times over each variable is indexed, at most."""
        self.pairs: dict[tuple[str, str], None] = {}
        """Names that stand side by side, as `x, y` and `[nx][ny]` do."""
        self._variables = defaultdict[ast.AST, dict[str, None]](dict)
        """By scope, in the order that they are met."""
        for each in self.parents:
            self._note(each)
        self._read_in = cache(_names_read)

    def _note(self, node: ast.AST) -> None:
        row: list[ast.expr] = []
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                self._variables[self.scope(node)][name] = None
            case ast.Subscript():
                base, row = indices(node)
                self.depths[self.text(base)] = max(self.depths[self.text(base)], len(row))
            case ast.Attribute(ast.Name(name)) | ast.For(iter=ast.Name(name)):
                self.depths[name] = max(self.depths[name], 1)
            case ast.Tuple(row) | ast.List(row) | ast.Call(args=row):
                pass
        match row:
            case [ast.Name(first), ast.Name(second), *_] if first != second:
                self.pairs[first, second] = None

    @cached_property
    def moduli(self) -> list[str]:
        """Four headings, or whatever the program divides by elsewhere."""
        used = [n.right for n in self.nodes if isinstance(n, ast.BinOp) and type(n.op) is ast.Mod]
        return list(dict.fromkeys(["4", *map(self.operand, used)]))

    @property
    def starts(self) -> list[int]:
        """The lines at which the text can be cut into whole statements."""
        ends = ((node.end_lineno or 0, after.lineno) for node, after in pairwise(self.tree.body))
        return sorted({1, *(end + 1 for end, start in ends if start != end)})

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope(self, node: ast.AST) -> ast.AST:
        return next((n for n in self.around(node) if isinstance(n, ast.FunctionDef)), self.tree)

    def statement(self, node: Syntax) -> ast.stmt:
        return next(n for n in (node, *self.around(node)) if isinstance(n, ast.stmt))

    def variables(self, node: ast.AST) -> list[str]:
        """Those in scope there."""
        return list({name: None for n in self.around(node) for name in self._variables.get(n, ())})

    def is_unread(self, name: str, near: ast.AST) -> bool:
        """Whether a variable in scope there is never read, which hints that it was meant to be."""
        scope = next((n for n in self.around(near) if name in self._variables.get(n, ())), None)
        return name != "_" and scope is not None and name not in self._read_in(scope)

    def text(self, node: Syntax) -> str:
        at = span(node)
        return self.read(at) if at else ast.unparse(node)

    def operand(self, node: ast.expr) -> str:
        """Its text, fit to stand beside any operator."""
        loose = ast.BinOp | ast.BoolOp | ast.Compare | ast.IfExp | ast.UnaryOp
        return f"({self.text(node)})" if isinstance(node, loose) else self.text(node)

    def read(self, at: LineSpan) -> str:
        return self._encoded[at.line - 1][at.start : at.end].decode()

    def indent(self, line: int) -> str:
        return self.lines[line - 1].removesuffix(self.lines[line - 1].lstrip())

    def between(self, left: Syntax, right: Syntax) -> LineSpan | None:
        """The operator between two operands."""
        start = left.end_col_offset or 0
        if left.end_lineno != right.lineno:
            return None
        gap = self._encoded[right.lineno - 1][start : right.col_offset]
        start += len(gap) - len(gap.lstrip(b" \t)"))
        return LineSpan(right.lineno, start, start + len(gap.strip(b" \t()")))

    def applied(self, change: LineChange) -> tuple[int, str] | None:
        """The line and its new text, unless the change is to more than one."""
        parts = sorted(((at, text) for at, text in change.parts if at), reverse=True)
        if len(parts) < len(change.parts) or len({at.line for at, _ in parts}) != 1:
            return None
        line = parts[0][0].line
        edited = self._encoded[line - 1]
        for at, text in parts:
            edited = edited[: at.start] + text.encode() + edited[at.end :]
        return line, edited.decode(errors="replace")
