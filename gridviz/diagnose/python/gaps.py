"""Where a Python statement may be missing, and which one fits there best."""

import ast
import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gridviz.diagnose.likeness import analogies, cells, names_same_cell, shape, words
from gridviz.diagnose.python.source import Source, span
from gridviz.diagnose.python.statements import Guesses, Statements

_VERBS = {"append": "add", "appendleft": "add", "insert": "add", "extend": "add", "popleft": "pop"}
_DISTANCE_COST, _FARTHEST = 0.2, 16
"""For each doubling of the lines to a name's nearest use."""
_STRANGER_COST = 0.7
"""For a statement about a cell that the lines beside it do not name."""
_DONE_COST = 0.5
_SET_UP_COST = 0.4
_SIMPLE = ast.Assign | ast.AugAssign | ast.Expr | ast.Delete | ast.Break | ast.Continue | ast.Return


class Gap(NamedTuple):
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


def gaps(source: Source) -> Iterator[Gap]:
    for node in (source.tree, *source.nodes):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if not isinstance(block, list) or not block:
                continue
            first = block[0]
            head = source.lines[first.lineno - 1]
            if isinstance(first, ast.Pass) and len(block) == 1:
                yield Gap(first, None)
                continue
            if first.col_offset != len(source.indent(first.lineno)) or re.match(r"\s*elif\b", head):
                continue
            for before, after in zip([None, *block], [*block, None], strict=True):
                is_dead = isinstance(before, ast.Return | ast.Break | ast.Continue)
                if not is_dead and not isinstance(after, ast.Import | ast.ImportFrom | ast.Global):
                    yield Gap(before, after)


class Guesser:
    def __init__(self, source: Source) -> None:
        self._source, self._statements = source, Statements(source)
        self._uses = defaultdict[str, set[int]](set)
        self._done = defaultdict[ast.AST, set[tuple[str, str]]](set)
        for node in source.nodes:
            if isinstance(node, ast.Name) and node.id in self._statements.writes:
                self._uses[node.id].add(node.lineno)
            if isinstance(node, _SIMPLE):
                self._done[self._region(node)].add(_action(source.text(node)))
        self._beside = defaultdict[tuple[bool, str], list[tuple[str, str]]](list)
        """By the side and shape of a line: that line, and the statement next to it."""
        for gap in gaps(source):
            for is_above, line, other in self._sides(gap):
                if isinstance(other, _SIMPLE) and span(other):
                    self._beside[is_above, shape(line)].append((line, source.text(other)))

    def at(self, gap: Gap) -> Guesses:
        """The cheapest first. Most will never be tried, so they are priced as needed."""
        source = self._source
        region = self._region(gap.neighbour)
        waiting = sorted([*self._analogies(gap), *self._jumps(gap), *self._depth(gap)])

        is_set_up = region is source.tree or (
            isinstance(region, ast.For) and self._reads_input(region)
        )
        beside = [line for _, line, _ in self._sides(gap)]

        @cache
        def distance(name: str) -> float:
            lines = min((abs(line - gap.line - 0.5) for line in self._uses[name]), default=0)
            return _DISTANCE_COST * math.log2(min(max(lines, 1), _FARTHEST))

        for cost, text in self._statements.within(source.scope(gap.neighbour)):
            while waiting and waiting[0][0] <= cost:
                yield heapq.heappop(waiting)
            cost += _SET_UP_COST * is_set_up
            if not any(names_same_cell(text, line) for line in beside):
                cost += _STRANGER_COST * bool(cells(text)) + sum(map(distance, words(text)))
            cost += _DONE_COST * (_action(text) in self._done[region])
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

    def _sides(self, gap: Gap) -> Iterator[tuple[bool, str, ast.stmt | None]]:
        """The code above and below a gap, each with the statement on the other side."""
        above = gap.before or self._source.parents[gap.neighbour]
        for is_above, node, other in ((True, above, gap.after), (False, gap.after, gap.before)):
            if isinstance(node, ast.stmt):
                line = self._source.lines[node.lineno - 1].partition("#")[0]
                yield is_above, " ".join(line.split()), other

    def _analogies(self, gap: Gap) -> Guesses:
        """Code is often written twice. What stands by a like line elsewhere may belong here."""
        for is_above, line, present in self._sides(gap):
            for model, statement in dict.fromkeys(self._beside[is_above, shape(line)]):
                for cost, text in analogies(model, statement, line):
                    if not present or text != self._source.text(present):
                        yield cost, text

    def _jumps(self, gap: Gap) -> Guesses:
        if gap.after is None:
            if any(isinstance(n, ast.For | ast.While) for n in self._source.around(gap.neighbour)):
                yield from ((2, "break"), (2, "continue"))
            for word in ("return", "return True", "return False", "exit()"):
                yield 2.5, word
            if self._source.scope(gap.neighbour) is not self._source.tree:
                for name in self._source.variables(gap.neighbour):
                    yield 3, f"return {name}"

    def _depth(self, gap: Gap) -> Guesses:
        """A function that calls itself may only need room to."""
        if isinstance(function := gap.after, ast.FunctionDef):
            inside = range(function.lineno + 1, (function.end_lineno or 0) + 1)
            if any(function.name in words(self._source.lines[line - 1]) for line in inside):
                yield 1.2, "import sys; sys.setrecursionlimit(10**6)"


@cache
def _action(statement: str) -> tuple[str, str]:
    """What is done to which variable. A statement is seldom missing if its like is there."""
    name = re.split(r"\W", statement.removeprefix("del "))[0]
    if call := re.match(r"[^=]*?\.(\w+)\(", statement):
        return name, _VERBS.get(call[1], call[1])
    store = re.search(r"[-+]?= ?(-?\d+$|True|False|\[\])?", statement)
    return name, store[0].replace(" ", "") if store else ""
