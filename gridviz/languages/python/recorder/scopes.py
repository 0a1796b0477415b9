"""Which variable each name in a Python program stands for."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
WRAPS_INDEX = sys.version_info < (3, 9)


class Scope:
    """The module or a function, known by the number of its site."""

    def __init__(self, node: ast.AST, site: int, outer: Scope | None) -> None:
        self.site = site
        self.outer = outer
        self.globals: set[str] = set()
        self.names = set(parameters(node))
        inherited: set[str] = set()
        for part in own_nodes(node):
            if isinstance(part, ast.Global):
                self.globals.update(part.names)
            elif isinstance(part, ast.Nonlocal):
                inherited.update(part.names)
            elif isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load):
                self.names.add(part.id)
            else:
                self.names.update(captured(part))
        if outer:
            self.names -= self.globals | inherited

    def owner(self, name: str) -> Scope:
        scope = self
        while scope.outer and (name not in scope.names or name in self.globals):
            scope = scope.outer
        return scope


def parameters(node: ast.AST) -> list[str]:
    if not isinstance(node, FUNCTIONS):
        return []
    found = node.args
    every = [*found.posonlyargs, *found.args, found.vararg, *found.kwonlyargs, found.kwarg]
    return [each.arg for each in every if each]


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is inside, but for what has names of its own."""
    waiting = list(ast.iter_child_nodes(node))
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, ast.comprehension):
            waiting += [part.iter, *part.ifs]
        elif not isinstance(part, (*FUNCTIONS, ast.ClassDef, ast.Lambda)):
            waiting += ast.iter_child_nodes(part)


def pauses(node: ast.AST) -> bool:
    return any(isinstance(n, (ast.Yield, ast.YieldFrom, ast.Await)) for n in own_nodes(node))


def captured(node: ast.AST) -> list[str]:
    """The name that a part of a `case` pattern assigns, if any."""
    if type(node).__name__ not in ("MatchAs", "MatchStar", "MatchMapping"):
        return []
    name = getattr(node, "name", None) or getattr(node, "rest", None)
    return [name] if name else []


def targets(statement: ast.stmt) -> list[ast.expr]:
    """What a statement assigns to or deletes, with tuples taken apart."""
    found: list[ast.expr] = []
    if isinstance(statement, (ast.Assign, ast.Delete)):
        found = statement.targets
    elif isinstance(statement, (ast.AugAssign, ast.For, ast.AsyncFor)) or (
        isinstance(statement, ast.AnnAssign) and statement.value
    ):
        found = [statement.target]
    elif isinstance(statement, (ast.With, ast.AsyncWith)):
        found = [item.optional_vars for item in statement.items if item.optional_vars]
    return [leaf for target in found for leaf in _leaves(target)]


def _leaves(target: ast.expr) -> list[ast.expr]:
    if isinstance(target, ast.Starred):
        return _leaves(target.value)
    if isinstance(target, (ast.Tuple, ast.List)):
        return [leaf for part in target.elts for leaf in _leaves(part)]
    return [target]


def blocks(statement: ast.stmt) -> Iterator[list[ast.stmt]]:
    """The lists of statements directly inside one."""
    clauses = [*getattr(statement, "handlers", ()), *getattr(statement, "cases", ())]
    for part in (statement, *clauses):
        for field in ("body", "orelse", "finalbody"):
            if getattr(part, field, None):
                yield getattr(part, field)


def header(statement: ast.stmt) -> list[ast.expr]:
    """The expressions that a statement evaluates itself, outside its blocks."""
    if isinstance(statement, (ast.With, ast.AsyncWith)):
        return [item.context_expr for item in statement.items]
    skipped = getattr(statement, "annotation", None)
    parts = ast.iter_child_nodes(statement)
    return [part for part in parts if isinstance(part, ast.expr) and part is not skipped]


def index_of(node: ast.Subscript) -> ast.expr:
    """Python 3.8 wraps an index in a node of its own."""
    index: ast.expr = node.slice
    return getattr(index, "value") if type(index).__name__ == "Index" else index  # noqa: B009


def constant_of(node: ast.expr) -> object:
    """A literal's value, or None."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        value = constant_of(node.operand)
        return -value if isinstance(value, int) else None
    return node.value if isinstance(node, ast.Constant) else None
