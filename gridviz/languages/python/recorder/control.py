"""Adds to the facts which tests guard each statement, and what it changes or leaves."""

from __future__ import annotations

import ast

from . import facts, scopes

_JUMPS = {ast.Break: "break", ast.Continue: "continue", ast.Return: "return", ast.Raise: "exit"}
_CHOICES = (ast.Constant, ast.operator, ast.cmpop, ast.Attribute)
_EXITS = ("exit", "quit", "_exit")
_PURE = frozenset(
    "reversed sorted list tuple set deque abs min max sum len int str copy deepcopy replace strip "
    "split index count".split()
)


def describe(found: facts.TreeFacts) -> None:
    for node, scope in found.scope_of.items():
        _block(found, getattr(node, "body"), scope, [])  # noqa: B009


def _block(
    found: facts.TreeFacts,
    block: list[ast.stmt],
    scope: scopes.Scope,
    guards: list[tuple[int, bool]],
) -> list[tuple[str, tuple[int, bool] | None]]:
    """Returns the jumps out of it, each with the outcome of a test that leads to it."""
    jumps: list[tuple[str, tuple[int, bool] | None]] = []
    for node in block:
        number = found.site_of.get((node, "write"), found.site_of.get((node, "test")))
        if number is None:
            continue
        passed = [(guard[0], not guard[1]) for _, guard in jumps if guard]
        own = list(dict.fromkeys([*guards, *passed]))
        site = found.sites[number]
        site.update(guards=own, changes=_changed(found, node, scope), role=_role(node))
        parts = (part for each in scopes.header(node) for part in ast.walk(each))
        site["choices"] = (site["role"] == "update") + sum(isinstance(p, _CHOICES) for p in parts)
        if site["role"] in _JUMPS.values():
            jumps.append((site["role"], None))
        is_loop = isinstance(node, (ast.For, ast.While))
        for inner in scopes.blocks(node):
            is_body = inner is getattr(node, "body", None)
            guard = (number, is_body) if is_loop or isinstance(node, ast.If) else None
            for jump, cause in _block(found, inner, scope, [guard] if guard else own):
                if not (is_loop and is_body and jump in ("break", "continue")):
                    jumps.append((jump, cause or guard))
    return jumps


def _role(node: ast.stmt) -> str:
    if isinstance(node, ast.AugAssign):
        return "update"
    if not isinstance(node, ast.Expr):
        return _JUMPS.get(type(node), "")
    parts = list(ast.walk(node.value))
    if isinstance(node.value, ast.Compare):
        return "idle"  # Whatever it calls, `==` was meant to be `=`.
    calls = {facts.called_name(part) for part in parts if isinstance(part, ast.Call)}
    if calls & {"print", "write"}:
        return "print"
    if calls.intersection(_EXITS):
        return "exit"
    acts = any(isinstance(p, (ast.Yield, ast.YieldFrom, ast.Await, ast.NamedExpr)) for p in parts)
    return "" if acts or calls - _PURE or isinstance(node.value, ast.Constant) else "idle"


def _changed(found: facts.TreeFacts, node: ast.stmt, scope: scopes.Scope) -> list[int]:
    owners = [target for target in scopes.targets(node) if not isinstance(target, ast.Name)]
    for part in (part for each in scopes.header(node) for part in ast.walk(each)):
        if isinstance(part, ast.Call) and facts.called_name(part) in facts.MUTATORS:
            owners.append(part.func)
        elif isinstance(part, ast.Call) and facts.called_name(part) in facts.MUTATING_FUNCTIONS:
            owners += part.args[:1]
    changed = []
    for owner in owners:
        while isinstance(owner, (ast.Subscript, ast.Attribute)):
            owner = owner.value
        if isinstance(owner, ast.Name):
            changed.append(found.variable(scope, owner.id))
    return changed
