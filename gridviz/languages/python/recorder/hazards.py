"""Finds the programs for which a log of writes would be untrue, or would be noticed."""

from __future__ import annotations

import ast
from collections.abc import Container

from . import facts, scopes

_TRUSTED = frozenset(
    "sys os io re math copy time heapq bisect string random typing pprint operator itertools "
    "functools collections dataclasses threading enum decimal fractions json __future__".split()
)
"""Modules that change a program's containers only in the ways that are logged."""
_INDIRECT = frozenset(
    "getattr delattr vars methodcaller delitem iadd ior readinto __dict__ __iadd__ __ior__ "
    "__delitem__ __setattr__".split()
)
_BASES = frozenset(("list", "dict", "set", "deque", "super"))
_NAMESPACES = frozenset(("globals", "locals", "vars", "dir"))
_OBSERVERS = frozenset(("__del__", "__getattribute__", "weakref", "getrefcount", "exec"))


def would_notice_a_log(nodes: list[ast.AST]) -> bool:
    """Whether it could see the log's temporary names, or that the log keeps objects alive."""
    for node in nodes:
        if isinstance(node, ast.Call) and not node.args and _name(node.func) in _NAMESPACES:
            if isinstance(node.func, ast.Name):
                return True
        elif _name(node) in _OBSERVERS or _cleans_up_when_dropped(node):
            return True
    return False


def has_hidden_edits(nodes: list[ast.AST], logged: Container[ast.AST]) -> bool:
    """Whether it may change a container by a way that is not logged: NumPy, `push = q.append`."""
    return any(_hides_edits(node) for node in nodes if node not in logged)


def is_base(owner: ast.expr) -> bool:
    """In `list.append(a, x)` and `super().append(x)`, it is not what is changed."""
    return _name(owner.func if isinstance(owner, ast.Call) else owner) in _BASES


def _hides_edits(node: ast.AST) -> bool:
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        modules = [getattr(node, "module", None) or alias.name for alias in node.names]
        return not _TRUSTED.issuperset(module.partition(".")[0] for module in modules)
    if isinstance(node, ast.alias):
        return bool(node.asname) and node.name in facts.MUTATING_FUNCTIONS
    if isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
        return True
    if isinstance(node, ast.Attribute) and node.attr in facts.MUTATORS:
        return True
    is_use = isinstance(node, (ast.Name, ast.Attribute))
    return is_use and (_name(node) in facts.MUTATING_FUNCTIONS or _name(node) in _INDIRECT)


def _cleans_up_when_dropped(node: ast.AST) -> bool:
    """A generator that pauses inside `try` or `with`."""
    return isinstance(node, (ast.Try, ast.With)) and scopes.pauses(node)


def _name(node: ast.AST) -> object:
    fields = vars(node)
    return fields.get("id") or fields.get("attr") or fields.get("name") or fields.get("module")
