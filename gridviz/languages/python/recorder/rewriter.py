"""Rewrites a syntax tree so that the program logs its writes.

Nothing is evaluated twice or out of order: an object or a key that the log needs is kept by `:=`
at the place where the program evaluates it. Logging uses `+=` and item assignment rather than
calls, which would count against the recursion limit.
"""

from __future__ import annotations

import ast
from collections.abc import Container
from types import CodeType

from . import facts, hazards, heap, scopes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RECORDER = "<the recorder of gridviz>"
"""A constant that `bind` replaces. A name could be seen, and would be gone at shutdown."""

_ENDS = {
    ("append", None): heap.APPEND,
    ("appendleft", None): heap.APPEND_LEFT,
    ("insert", 0): heap.APPEND_LEFT,
    ("pop", None): heap.POP,
    ("pop", -1): heap.POP,
    ("popleft", None): heap.POP_LEFT,
    ("pop", 0): heap.POP_LEFT,
}
_BY_KEY = ("add", "discard", "remove", "pop", "setdefault")
_PIECEMEAL = ("extend", "extendleft", "update", "sort")
"""These may fail when they are half done."""
_NONE = ast.Constant(None)


def bind(code: CodeType, recorder: object) -> CodeType:
    def bound(constant: object) -> object:
        if isinstance(constant, CodeType):
            return bind(constant, recorder)
        return recorder if type(constant) is str and constant == _RECORDER else constant

    return code.replace(co_consts=tuple(map(bound, code.co_consts)))


def located(tree: ast.Module) -> ast.Module:
    """Gives each node without a place that of the one above, as `fix_missing_locations` does.

    That takes three times as long, which is much of a small recording.
    """
    first = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}
    waiting: list[tuple[Any, dict[str, Any]]] = [(node, first) for node in tree.body]
    for node, above in waiting:
        own = vars(node)
        for value in own.values():
            for part in value if type(value) is list else (value,):
                if isinstance(part, ast.AST) and part._fields + part._attributes:
                    waiting.append((part, own if node._attributes else above))
        if node._attributes and own.get("end_lineno") is None:
            for name in first:
                if own.get(name) is None:
                    own[name] = above[name]
    return tree


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def runtime(field: str, store: bool = False) -> ast.Attribute:
    """An attribute of the `Runtime`."""
    return ast.Attribute(ast.Constant(_RECORDER), field, ast.Store() if store else ast.Load())


def _tuple(*parts: ast.expr) -> ast.Tuple:
    return ast.Tuple(list(parts), ast.Load())


def _item(owner: ast.expr, key: ast.expr, context: ast.expr_context) -> ast.Subscript:
    return ast.Subscript(owner, _wrapped(key), context)


def _wrapped(index: ast.expr) -> ast.expr:
    return ast.Index(index) if scopes.WRAPS_INDEX else index  # type: ignore[attr-defined,no-any-return,unused-ignore]


def _call(function: ast.expr, *arguments: ast.expr) -> ast.Call:
    return ast.Call(function, list(arguments), [])


def _is_int(value: ast.expr, test: ast.cmpop) -> ast.Compare:
    return ast.Compare(ast.Attribute(value, "__class__", ast.Load()), [test], [runtime("int")])


class Rewriter:
    """`ticking` holds the sites at which the recorder is called. `edits` lists, for each number
    that the program logs with an edit, its site and its kind.

    Without `logs`, those calls are all that is added. Without `may_nest`, no `try` is.
    """

    def __init__(
        self, found: facts.TreeFacts, ticking: Container[int], logs: bool, may_nest: bool
    ) -> None:
        self.facts = found
        self.ticking = ticking
        self.logs = logs
        self.may_nest = may_nest
        self.edits: list[tuple[int, int]] = []
        self.logged: set[ast.AST] = set()
        """The targets, and the names of called functions, whose edits are logged."""
        self.reentered = set(found.recursive)
        """The functions of which several calls may be under way."""
        self._temporaries, self._has_walrus = 0, True

    def module(self, tree: ast.Module, nodes: list[ast.AST]) -> ast.Module:
        """`nodes` are all of the tree's. What is added lacks a place until it is `located`."""
        self._has_walrus = ast.NamedExpr in map(type, nodes)
        tree.body = self._block(tree.body, self.facts.scope_of[tree], [])
        return tree

    def edit(self, site: int, kind: int, owner: ast.expr, key: ast.expr = _NONE) -> ast.Tuple:
        self.edits.append((site, kind))
        return _tuple(ast.Constant(len(self.edits) - 1), owner, key)

    def kept(self, value: ast.expr) -> tuple[ast.expr, ast.expr]:
        """An expression to stand in its place, and one that gives its value afterwards."""
        if isinstance(value, ast.Constant):
            return value, value
        name = self._temporary()
        keeping = ast.NamedExpr(ast.Name(name, ast.Store()), value)
        return ast.copy_location(keeping, value), _load(name)

    def is_negative(self, value: ast.expr) -> ast.expr:
        """A comparison counts against the recursion limit, but a shift does not."""
        if self.facts.recursive:
            return ast.BinOp(value, ast.RShift(), ast.Constant(64))
        return ast.Compare(value, [ast.Lt()], [ast.Constant(0)])

    def _temporary(self) -> str:
        self._temporaries += 1
        return f"__gridviz_{self._temporaries}__"

    def _unless(self, error: str, statement: ast.stmt) -> ast.stmt:
        handler = ast.ExceptHandler(runtime(error), None, [ast.Pass()])
        return ast.Try([statement], [handler], [], []) if self.may_nest else statement

    def _block(
        self, block: list[ast.stmt], scope: scopes.Scope, loops: list[int]
    ) -> list[ast.stmt]:
        rewritten = []
        for node in block:
            for statement in self._statement(node, scope, loops):
                rewritten.append(statement if statement is node else _at(node, statement))
        return rewritten

    def _statement(self, node: ast.stmt, scope: scopes.Scope, loops: list[int]) -> list[ast.stmt]:
        if isinstance(node, scopes.FUNCTIONS):
            self._function(node)
            return [node]
        if isinstance(node, ast.ClassDef):  # Its own statements would leave our names in the class.
            inside = (*scopes.FUNCTIONS, ast.ClassDef)
            self._block([s for s in node.body if isinstance(s, inside)], scope, [])
            return [node]
        site_of = self.facts.site_of
        is_write = (node, "write") in site_of
        site = site_of[node, "write" if is_write else "test"]
        loop = site_of.get((node, "loop"))
        instead, after, walrus_names = [node], [], []
        may_half_fail = self.logs and isinstance(node, ast.Try) and self._may_half_fail(node)
        if self.logs:
            walrus_names = self._walrus_names(node, scope) if self._has_walrus else []
            _Expressions(self, site).rewrite(node)
            after = self._logged_targets(node, scope, site) + walrus_names
            if isinstance(node, ast.AugAssign):
                instead = self._in_place(node, site)
        after += self._tick(site) if is_write else []
        for block in scopes.blocks(node):
            is_looped = loop is not None and block is getattr(node, "body", None)
            block[:] = self._block(block, scope, [*loops, loop] if loop and is_looped else loops)
        if walrus_names and isinstance(node, (ast.If, ast.While, ast.For)):
            node.orelse[:0] = [_at(node, statement) for statement in walrus_names]
        for case in getattr(node, "cases", ()) if self.logs else ():
            names = [name for part in ast.walk(case.pattern) for name in scopes.captured(part)]
            case.body[:0] = [_at(node, self._name(scope, name)) for name in names]
        for handler in getattr(node, "handlers", ()) if may_half_fail else ():
            marking = ast.Assign([runtime("is_stale", True)], ast.Constant(True))
            handler.body.insert(0, _at(node, marking))
        body = getattr(node, "body", None)
        if body is not None:
            body[:0] = [_at(node, statement) for statement in after]
            if loop is None:
                return [node]
            body += [_at(node, statement) for statement in self._tick(loop)]
            return [*self._tick(site_of[node, "start"]), node]
        if isinstance(node, (ast.Break, ast.Continue, ast.Return)):  # These end a pass early.
            ended = loops[::-1] if isinstance(node, ast.Return) else loops[-1:]
            return [*(tick for each in ended for tick in self._tick(each)), node]
        return [*instead, *after]

    def _may_half_fail(self, node: ast.Try) -> bool:
        """Whether an exception could come between a write and its log, as in a failed swap."""
        for part in (part for statement in node.body for part in ast.walk(statement)):
            site = self.facts.site_of.get((part, "write"), self.facts.site_of.get((part, "test")))
            if site and self.facts.sites[site]["calls"]:
                return True
            if isinstance(part, ast.stmt) and len(scopes.targets(part)) > 1:
                return True
            if isinstance(part, ast.Call) and facts.called_name(part) in _PIECEMEAL:
                return True
        return False

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        scope, site = self.facts.scope_of[node], self.facts.site_of[node, "function"]
        names = scopes.parameters(node)
        pauses = scopes.pauses(node)
        if pauses:
            self.reentered.add(site)
        docstring = node.body[: ast.get_docstring(node, False) is not None]
        entry = [*(self._name(scope, name) for name in names if self.logs), *self._tick(site)]
        body = [_at(node, s) for s in entry] + self._block(node.body[len(docstring) :], scope, [])
        if site in self.facts.recursive and not pauses and self.may_nest:
            body = [_at(node, statement) for statement in self._stacked(site, names, body)]
        node.body = docstring + body or [_at(node, ast.Pass())]

    def _stacked(self, site: int, names: list[str], body: list[ast.stmt]) -> list[ast.stmt]:
        """Keeps a list of the arguments of the calls that are under way."""

        def stack(context: ast.expr_context) -> ast.Subscript:
            return _item(runtime("stacks"), ast.Constant(site), context)

        arguments = _tuple(_tuple(*map(_load, names)))
        leave = [
            ast.AugAssign(runtime("room", True), ast.Add(), ast.Constant(1)),
            ast.Delete([_item(stack(ast.Load()), ast.Constant(-1), ast.Del())]),
            _logged(self.edit(site, heap.POP, stack(ast.Load()))),
        ]
        return [
            ast.AugAssign(runtime("room", True), ast.Sub(), ast.Constant(1)),
            ast.AugAssign(stack(ast.Store()), ast.Add(), arguments),
            _logged(self.edit(site, heap.APPEND, stack(ast.Load()))),
            ast.Try(body or [ast.Pass()], [], [], leave),
        ]

    def _tick(self, site: int) -> list[ast.stmt]:
        if site not in self.ticking:
            return []
        tick: ast.stmt = ast.Expr(_call(runtime("tick"), ast.Constant(site)))
        if not self.facts.recursive:
            return [tick]
        # Near the recursion limit the recorder stands aside, so that the program can reach it.
        has_room = ast.UnaryOp(ast.Not(), self.is_negative(runtime("room")))
        return [ast.If(has_room, [self._unless("too_deep", tick)], [])]

    def _name(self, scope: scopes.Scope, name: str, value: ast.expr | None = None) -> ast.stmt:
        number = ast.Constant(self.facts.variable(scope, name))
        return ast.Assign([_item(runtime("names"), number, ast.Store())], value or _load(name))

    def _walrus_names(self, node: ast.stmt, scope: scopes.Scope) -> list[ast.stmt]:
        """The part of the statement that assigns one may not have run."""
        parts = (part for each in scopes.header(node) for part in (each, *scopes.own_nodes(each)))
        names = [part.target.id for part in parts if isinstance(part, ast.NamedExpr)]
        return [self._unless("unbound", self._name(scope, name)) for name in names]

    def _logged_targets(self, node: ast.stmt, scope: scopes.Scope, site: int) -> list[ast.stmt]:
        deletes = isinstance(node, ast.Delete)
        logs: list[ast.stmt] = []
        for target in scopes.targets(node):
            if isinstance(target, ast.Name):
                logs.append(self._name(scope, target.id, _NONE if deletes else None))
            elif isinstance(target, (ast.Attribute, ast.Subscript)):
                self.logged.add(target)
                target.value, owner = self.kept(target.value)
                if isinstance(target, ast.Subscript) and is_plain(scopes.index_of(target)):
                    index, key = self.kept(scopes.index_of(target))
                    target.slice = _wrapped(index)
                    kind = heap.MEMBER if deletes else heap.ITEM
                    logs.append(_logged(self.edit(site, kind, owner, key)))
                else:
                    logs.append(_logged(self.edit(site, heap.ANYWHERE, owner)))
        return logs

    def _in_place(self, node: ast.AugAssign, site: int) -> list[ast.stmt]:
        """`+=` may change the item itself, so it is spelled out in the steps that Python takes."""
        target = node.target
        is_sum = type(scopes.constant_of(node.value)) is int and not isinstance(node.op, ast.Mult)
        if is_sum or (isinstance(target, ast.Subscript) and not is_plain(scopes.index_of(target))):
            return [node]
        name = target.id if isinstance(target, ast.Name) else self._temporary()
        edit = _logged(self.edit(site, heap.ANYWHERE, _load(name)))
        logging = ast.If(_is_int(_load(name), ast.IsNot()), [edit], [])
        if isinstance(target, ast.Name):
            return [node, logging]
        again: ast.expr
        if isinstance(target, ast.Subscript):
            again = _item(_again(target.value), _again(scopes.index_of(target)), ast.Store())
        else:
            again = ast.Attribute(_again(target.value), target.attr, ast.Store())
        target.ctx, node.target = ast.Load(), ast.Name(name, ast.Store())
        return [ast.Assign([node.target], target), node, logging, ast.Assign([again], _load(name))]


def _again(kept: ast.expr) -> ast.expr:
    return _load(kept.target.id) if isinstance(kept, ast.NamedExpr) else kept


def _logged(edit: ast.Tuple) -> ast.stmt:
    return ast.AugAssign(runtime("edits", True), ast.Add(), edit)


def _at(place: ast.stmt, statement: ast.stmt) -> ast.stmt:
    return ast.copy_location(statement, place)


def is_plain(index: ast.expr) -> bool:
    """Whether an index is an expression that can stand alone."""
    parts = index.elts if isinstance(index, ast.Tuple) else [index]
    return not any(type(part).__name__ in ("Slice", "ExtSlice", "Starred") for part in parts)


class _Expressions(ast.NodeTransformer):
    """Logs the calls that change a container, and the negative indices of a grid."""

    def __init__(self, rewriter: Rewriter, site: int) -> None:
        self.rewriter = rewriter
        self.site = site
        self.may_keep = True

    def rewrite(self, statement: ast.stmt) -> None:
        own = scopes.header(statement)
        for field, value in ast.iter_fields(statement):
            if isinstance(value, list):
                value[:] = [self.visit(part) if part in own else part for part in value]
            elif value in own:
                setattr(statement, field, self.visit(value))

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        before, self.may_keep = self.may_keep, False  # Python allows no := in what is iterated.
        node.iter = self.visit(node.iter)
        self.may_keep = before
        node.ifs = [self.visit(test) for test in node.ifs]
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        name, arguments = facts.called_name(node), node.args
        has_first = bool(arguments) and not isinstance(arguments[0], ast.Starred)
        kind, key = heap.ANYWHERE, None
        # A name is enough to find the owner again, unless an argument could rebind it.
        parts = (part for argument in arguments for part in ast.walk(argument))
        may_rebind = self.may_keep and any(isinstance(p, (ast.Call, ast.NamedExpr)) for p in parts)
        keep = self.rewriter.kept if may_rebind else self._kept
        if name in facts.MUTATING_FUNCTIONS and has_first and self._can_keep(arguments[0]):
            arguments[0], owner = keep(arguments[0])
        elif name in facts.MUTATORS and isinstance(node.func, ast.Attribute):
            if not self._can_keep(node.func.value) or hazards.is_base(node.func.value):
                return node
            node.func.value, owner = keep(node.func.value)
            place = None
            if arguments and name in ("pop", "insert"):
                place = scopes.constant_of(arguments[0])
                place = "elsewhere" if place is None else place
            kind = _ENDS.get((name, place), heap.ANYWHERE)  # type: ignore[arg-type]
            if kind == heap.ANYWHERE and name in _BY_KEY and has_first and self.may_keep:
                kind, (arguments[0], key) = heap.MEMBER, self.rewriter.kept(arguments[0])
        else:
            return node
        call: ast.expr = node
        if kind == heap.POP and self.may_keep:
            call, key = self.rewriter.kept(node)  # Only the result tells which member left a set.
        elif kind == heap.POP:
            kind = heap.ANYWHERE
        self.rewriter.logged.add(node.func)
        edit = self.rewriter.edit(self.site, kind, owner, key or _NONE)
        both = _tuple(call, _call(runtime("log_edit"), edit))
        return ast.copy_location(_item(both, ast.Constant(0), ast.Load()), node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        number = self.rewriter.facts.indexing_of.get(node)
        if number is not None and isinstance(node.value, ast.Subscript):
            for axis, part in enumerate((node.value, node)):
                index = scopes.index_of(part)
                may_be_negative = isinstance(index, (ast.Name, ast.BinOp, ast.Subscript))
                if may_be_negative and self._can_keep(index):
                    part.slice = _wrapped(self._watched(index, number, axis))
        return node

    def _watched(self, index: ast.expr, indexing: int, axis: int) -> ast.expr:
        keeping, value = self._kept(index)
        is_negative = self.rewriter.is_negative(value)
        test = ast.BoolOp(ast.And(), [_is_int(keeping, ast.Is()), is_negative])
        place = _tuple(ast.Constant(indexing), ast.Constant(axis), value)
        noted = _call(runtime("log_wrap"), place, value)
        return ast.copy_location(ast.IfExp(test, noted, value), index)

    def _can_keep(self, value: ast.expr) -> bool:
        return self.may_keep or isinstance(value, ast.Name)

    def _kept(self, value: ast.expr) -> tuple[ast.expr, ast.expr]:
        if isinstance(value, ast.Name):
            return value, _load(value.id)
        return self.rewriter.kept(value)
