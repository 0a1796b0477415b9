"""Makes a program tell which statements it runs, how its tests go, and what values it reads.

The probes are chosen in the tree as it was parsed, and put in after the rewriter has done.
"""

from __future__ import annotations

import ast

from . import facts, rewriter, scopes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DECLARATIONS = (ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)
_ADDERS = ("append", "appendleft", "add", "extend")


class ProbeInserter(ast.NodeTransformer):
    """Fills `found.probes`; `visit` then puts them into the tree."""

    def __init__(self, found: facts.TreeFacts, source: str) -> None:
        self.facts = found
        self._lines = source.encode().splitlines()
        self._assigned = {v for site in found.sites for v in site.get("writes", ())}
        self._scopes = {scope.site: scope for scope in found.scope_of.values()}
        self._values: dict[ast.AST, int] = {}
        self._marks: dict[ast.AST, tuple[int, int]] = {}
        """By statement or function, the probes for its start and for how it came out."""
        self._updated: dict[ast.AST, ast.Name] = {}
        """For `x += 1`, a reading of `x`, which the tree lacks."""
        self._updates: dict[ast.AST, ast.AugAssign] = {}
        """For `a[i] += 1`, the statement by its target."""
        for (node, kind), site in found.site_of.items():
            if kind == "function" and not scopes.pauses(node):
                self._marks[node] = self._add("enter", site), self._add("leave", site)
            elif kind in ("write", "test") and not _declares(node):
                assert isinstance(node, ast.stmt)
                self._choose(node, site)

    def _add(self, kind: str, site: int, **details: Any) -> int:
        self.facts.probes.append({"kind": kind, "site": site, **details})
        return len(self.facts.probes) - 1

    def _choose(self, node: ast.stmt, site: int) -> None:
        outcome = "pass" if isinstance(node, ast.For) else "test"
        self._marks[node] = self._add("begin", site), self._add(outcome, site)
        scope = self._scopes[self.facts.sites[site]["scope"]]
        parts = scopes.header(node)
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            read = ast.Name(node.target.id, ast.Load())
            self._updated[node] = ast.copy_location(read, node.target)
            parts.append(self._updated[node])
        elif isinstance(node, ast.AugAssign):
            self._updates[node.target] = node
        first = len(self.facts.probes)
        for part in parts:
            self._expression(part, site, scope, frozenset())
        for name, value in _assignments(node):
            for inner in ast.walk(value):
                if self._values.get(inner, -1) >= first:
                    target = self.facts.variable(scope, name)
                    self.facts.probes[self._values[inner]]["target"] = target

    def _expression(
        self, node: ast.AST, site: int, scope: scopes.Scope, bound: frozenset[str]
    ) -> None:
        """`bound` are the names of a comprehension or a lambda, which are no variables."""

        def probe(part: ast.expr, kind: str = "value", **details: Any) -> int:
            if part not in self._values:
                self._values[part] = self._add(kind, site, text=self._text(part), **details)
            return self._values[part]

        def owner(part: ast.expr) -> int:
            self.facts.probes[probe(part)]["is_owner"] = True
            return probe(part)

        for generator in getattr(node, "generators", ()):
            bound |= {n.id for n in ast.walk(generator.target) if isinstance(n, ast.Name)}
        if isinstance(node, ast.Lambda):
            bound |= {argument.arg for argument in node.args.args}
        is_method = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
        for child in ast.iter_child_nodes(node):
            is_callee = is_method and child is getattr(node, "func", None)
            self._expression(getattr(child, "value") if is_callee else child, site, scope, bound)  # noqa: B009
        is_load = isinstance(getattr(node, "ctx", None), ast.Load)
        if isinstance(node, ast.Name) and is_load and node.id not in bound:
            if (variable := self.facts.variable(scope, node.id)) in self._assigned:
                probe(node, "name", variable=variable)
        elif isinstance(node, ast.Subscript) and rewriter.is_plain(scopes.index_of(node)):
            holder, key = owner(node.value), probe(scopes.index_of(node))
            if is_load:
                probe(node, "item", owner=holder, key=key)
        elif isinstance(node, ast.Attribute):
            holder = owner(node.value)
            if is_load:
                probe(node, "item", owner=holder, field=node.attr)
        elif isinstance(node, ast.Compare):
            operands = [probe(part) for part in (node.left, *node.comparators)]
            for index, right in enumerate(operands[1:]):
                self.facts.probes[right]["against"] = operands[index]
        elif isinstance(node, ast.Call):
            name = facts.called_name(node)
            if any(self.facts.sites[f]["name"] == name for f in self.facts.sites[site]["calls"]):
                probe(node, "call")
            elif name in _ADDERS and isinstance(node.func, ast.Attribute):
                owner(node.func.value)

    def _text(self, node: ast.expr) -> str:
        """Empty for what has no value worth telling, or does not fit on a line."""
        if node.lineno != node.end_lineno or scopes.constant_of(node) is not None:
            return ""
        line = self._lines[node.lineno - 1]
        return line[node.col_offset : node.end_col_offset].decode(errors="replace")

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if node in self._values:
            assert isinstance(node, ast.expr)
            return _told("saw", self._values[node], node, node)
        if isinstance(node, ast.Assign) and node.value in self._updates:
            # The rewriter has spelled `+=` out, and this is its first step.
            return [_mark(self._marks.pop(self._updates[node.value])[0], node), node]
        if node not in self._marks:
            return node
        first, second = self._marks[node]
        if isinstance(node, scopes.FUNCTIONS):
            start = int(ast.get_docstring(node, False) is not None)
            body = ast.Try(node.body[start:] or [ast.Pass()], [], [], [_mark(second, node)])
            node.body[start:] = [_mark(first, node), ast.copy_location(body, node)]
            return node
        if isinstance(node, (ast.If, ast.While)):
            begun = ast.BoolOp(ast.Or(), [_mark(first, node).value, node.test])
            node.test = _told("tested", second, begun, node.test)
            return node
        if isinstance(node, ast.For):
            node.body.insert(0, _mark(second, node, True))
            node.orelse.insert(0, _mark(second, node, False))
        before = [_mark(first, node)]
        if node in self._updated:
            before.append(ast.copy_location(ast.Expr(self.visit(self._updated[node])), node))
        return [*before, node]


def _told(method: str, probe: int, value: ast.expr, place: ast.AST) -> ast.Call:
    call = ast.Call(rewriter.runtime(method), [ast.Constant(probe), value], [])
    return ast.copy_location(call, place)


def _mark(probe: int, place: ast.AST, value: bool | None = None) -> ast.Expr:
    return ast.copy_location(ast.Expr(_told("mark", probe, ast.Constant(value), place)), place)


def _declares(node: ast.AST) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, _DECLARATIONS)


def _assignments(node: ast.stmt) -> list[tuple[str, ast.expr]]:
    """Each name that it assigns, with the part of the statement that makes its value."""
    if not isinstance(node, (ast.Assign, ast.AugAssign)):
        return []
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    pairs = [(target, node.value)]
    if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
        pairs = list(zip(target.elts, node.value.elts))
    return [(name.id, value) for name, value in pairs if isinstance(name, ast.Name)]
