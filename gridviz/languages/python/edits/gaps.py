"""Where a Python statement may be missing, and which one fits there best."""

import ast
import heapq
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gridviz.languages.python.edits.source import PythonSource, span
from gridviz.languages.python.edits.statements import PythonStatements
from gridviz.repair.guesses import DONE_COST, SET_UP_COST, Guesses, Neighbours
from gridviz.repair.likeness import words

_VERBS = {"append": "add", "appendleft": "add", "insert": "add", "extend": "add", "popleft": "pop"}
_SIMPLE = ast.Assign | ast.AugAssign | ast.Expr | ast.Delete | ast.Break | ast.Continue | ast.Return


class PythonGap(NamedTuple):
    """A place in a block where a statement could stand."""

    before: ast.stmt | None
    after: ast.stmt | None

    @property
    def neighbour(self) -> ast.stmt:
        found = self.before or self.after
        assert found
        return found

    @property
    def line(self) -> int:
        return (self.before.end_lineno or 0) if self.before else self.neighbour.lineno


def gaps(source: PythonSource) -> Iterator[PythonGap]:
    for node in (source.tree, *source.nodes):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if not isinstance(block, list) or not block:
                continue
            first = block[0]
            head = source.lines[first.lineno - 1]
            if isinstance(first, ast.Pass) and len(block) == 1:
                yield PythonGap(first, None)
                continue
            if first.col_offset != len(source.indent(first.lineno)) or re.match(r"\s*elif\b", head):
                continue
            for before, after in zip([None, *block], [*block, None], strict=True):
                is_dead = isinstance(before, ast.Return | ast.Break | ast.Continue)
                if not is_dead and not isinstance(after, ast.Import | ast.ImportFrom | ast.Global):
                    yield PythonGap(before, after)


class PythonGuesser:
    def __init__(self, source: PythonSource) -> None:
        self._source, self._statements = source, PythonStatements(source)
        self._neighbours = Neighbours(distance_cost=0.2, stranger_cost=0.7)
        self._done = defaultdict[ast.AST, set[tuple[str, str]]](set)
        """By region, the actions of its statements."""
        for node in source.nodes:
            if isinstance(node, ast.Name) and node.id in self._statements.writes:
                self._neighbours.uses[node.id].add(node.lineno)
            if isinstance(node, _SIMPLE):
                self._done[self._region(node)].add(_action(source.text(node)))
        for gap in gaps(source):
            for is_above, line, other in self._sides(gap):
                if isinstance(other, _SIMPLE) and span(other):
                    self._neighbours.add(is_above, line, source.text(other))

    def at(self, gap: PythonGap) -> Guesses:
        """The cheapest first. Most will never be tried, so they are priced as needed."""
        source = self._source
        region = self._region(gap.neighbour)
        waiting = sorted([*self._analogies(gap), *self._jumps(gap), *self._recursion_limit(gap)])
        is_set_up = region is source.tree or (
            isinstance(region, ast.For) and self._reads_input(region)
        )
        beside = [line for _, line, _ in self._sides(gap)]
        strangeness = self._neighbours.strangeness(gap.line, beside)
        for cost, text in self._statements.within(source.scope(gap.neighbour)):
            while waiting and waiting[0][0] <= cost:
                yield heapq.heappop(waiting)
            cost += SET_UP_COST * is_set_up
            cost += strangeness(text)
            cost += DONE_COST * (_action(text) in self._done[region])
            heapq.heappush(waiting, (cost, text))
        yield from sorted(waiting)

    def _region(self, node: ast.AST) -> ast.AST:
        """The outermost loop or function."""
        kinds = ast.For | ast.While | ast.FunctionDef
        around = [n for n in self._source.around(node) if isinstance(n, kinds)]
        return around[-1] if around else self._source.tree

    def _reads_input(self, loop: ast.For) -> bool:
        lines = self._source.lines[loop.lineno - 1 : loop.end_lineno]
        return any("input" in line or "stdin" in line for line in lines)

    def _sides(self, gap: PythonGap) -> Iterator[tuple[bool, str, ast.stmt | None]]:
        """The code above and below a gap, each with the statement on the other side."""
        above = gap.before or self._source.parents[gap.neighbour]
        for is_above, node, other in ((True, above, gap.after), (False, gap.after, gap.before)):
            if isinstance(node, ast.stmt):
                line = self._source.lines[node.lineno - 1].partition("#")[0]
                yield is_above, " ".join(line.split()), other

    def _analogies(self, gap: PythonGap) -> Guesses:
        for is_above, line, present in self._sides(gap):
            for cost, text, _ in self._neighbours.by_analogy(is_above, line):
                if not present or text != self._source.text(present):
                    yield cost, text

    def _jumps(self, gap: PythonGap) -> Guesses:
        if gap.after is None:
            if any(isinstance(n, ast.For | ast.While) for n in self._source.around(gap.neighbour)):
                yield from ((2, "break"), (2, "continue"))
            for word in ("return", "return True", "return False", "exit()"):
                yield 2.5, word
            if self._source.scope(gap.neighbour) is not self._source.tree:
                for name in self._source.variables(gap.neighbour):
                    yield 3, f"return {name}"

    def _recursion_limit(self, gap: PythonGap) -> Guesses:
        """A function that calls itself may only need room to."""
        if isinstance(function := gap.after, ast.FunctionDef):
            inside = range(function.lineno + 1, (function.end_lineno or 0) + 1)
            if any(function.name in words(self._source.lines[line - 1]) for line in inside):
                yield 1.2, "import sys; sys.setrecursionlimit(10**6)"


@cache
def _action(statement: str) -> tuple[str, str]:
    """Which variable is changed and how, as in `("queue", "add")` or `("count", "+=1")`."""
    name = re.split(r"\W", statement.removeprefix("del "))[0]
    if call := re.match(r"[^=]*?\.(\w+)\(", statement):
        return name, _VERBS.get(call[1], call[1])
    store = re.search(r"[-+]?= ?(-?\d+$|True|False|\[\])?", statement)
    return name, store[0].replace(" ", "") if store else ""
