"""Finds where a Python program moves something by a table of directions: `r + dr[d]`."""

from __future__ import annotations

import ast

from . import scopes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable


class Strides:
    """Gathers each `Stride` of `gridviz.languages.facts`, as a list of its fields."""

    def __init__(self) -> None:
        self.found: list[list[Any]] = []
        self._named: dict[str, list[Any]] = {}
        """The look-ups that have been given a name, as in `dr, dc = steps[d]`."""

    def gather(self, site: int, parts: list[ast.AST], path: Callable[[ast.expr], Any]) -> None:
        for node in parts:
            if isinstance(node, ast.Assign):
                self._name(node.targets[0], node.value, path)
            elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add):
                self._add(site, node.target, node.value, path)
            elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
                self._add(site, node.left, node.right, path)
                self._add(site, node.right, node.left, path)

    def _name(self, target: ast.expr, value: ast.expr, path: Callable[[ast.expr], Any]) -> None:
        if isinstance(target, ast.Name):
            self._named[target.id] = self._look_up(value, path)
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for name, part in zip(target.elts, value.elts):
                self._name(name, part, path)
        elif isinstance(target, ast.Tuple):
            whole = self._look_up(value, path)
            for index, name in enumerate(target.elts):
                self._named[_last_name(name)] = whole and [*whole[:-1], index]

    def _add(
        self, site: int, moved: ast.expr, step: ast.expr, path: Callable[[ast.expr], Any]
    ) -> None:
        if _last_name(moved) and (found := self._look_up(step, path)):
            self.found.append([site, _last_name(moved), *found])

    def _look_up(self, node: ast.expr, path: Callable[[ast.expr], Any]) -> list[Any]:
        """The table, key, shift and part; or nothing."""
        if isinstance(node, ast.Name):
            return self._named.get(node.id, [])
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            return self._look_up(node.left, path) or self._look_up(node.right, path)
        if not isinstance(node, ast.Subscript):
            return []
        key, shift = scopes.index_of(node), 0
        if type(part := scopes.constant_of(key)) is int:
            whole = self._look_up(node.value, path)
            return whole and [*whole[:-1], part]
        is_shifted = isinstance(key, ast.BinOp) and isinstance(key.op, ast.Sub)
        if is_shifted and isinstance(key, ast.BinOp) and scopes.constant_of(key.right) == 1:
            key, shift = key.left, 1
        table = path(node.value)
        return [table, _last_name(key), shift, None] if table and _last_name(key) else []


def _last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Subscript):
        key = scopes.constant_of(scopes.index_of(node))
        return str(key) if isinstance(key, (int, str)) else ""
    return getattr(node, "id", "") or getattr(node, "attr", "")
