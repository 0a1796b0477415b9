"""Where a statement of C, C++ or Java may be missing, and which one fits there best."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gridviz.diagnose.compiled.slips import jumps
from gridviz.diagnose.compiled.source import Source
from gridviz.diagnose.compiled.statements import OUTPUT, Guesses, Statements
from gridviz.diagnose.compiled.syntax import Node
from gridviz.diagnose.likeness import analogies, cells, names_same_cell, shape, words

_DISTANCE_COST, _FARTHEST = 0.15, 16
"""For each doubling of the lines to a name's nearest use."""
_STRANGER_COST = 0.6
"""For a statement about a cell that the lines beside it do not name."""
_DONE_COST = 0.5
_SET_UP_COST = 0.4
_EMPTY_DISCOUNT = 1.2
_READS_INPUT = re.compile(r"\bcin\b|scanf|readLine|\.next(?:Int|Token|Line)?\(")


class Gap(NamedTuple):
    """A place in a block where a statement could stand."""

    block: Node
    before: Node | None
    after: Node | None

    @property
    def place(self) -> int:
        return self.before.span.end if self.before else self.block.span.start + 1

    @property
    def line(self) -> int:
        return self.before.line + self.before.text.count("\n") if self.before else self.block.line


def gaps(source: Source) -> Iterator[Gap]:
    for block in source.nodes:
        if is_empty(block) and block.above.kind not in ("block", "case"):
            yield Gap(block, None, None)
        if block.kind not in ("block", "case") or block.above.kind == "switch_statement":
            continue
        inside = [n for n in block.children if n.role != "value" and n.kind != "switch_label"]
        for before, after in zip([None, *inside], [*inside, None], strict=True):
            is_first = after and after.kind == "explicit_constructor_invocation"
            if before.kind != "jump" if before else block.kind == "block" and not is_first:
                yield Gap(block, before, after)


def moves(source: Source) -> Iterator[tuple[Node, Gap]]:
    """A statement may be on the wrong side of a brace."""
    found = [gap for gap in gaps(source) if gap.block.kind == "block"]
    ends = {gap.block: gap for gap in found if gap.after is None}
    starts = {gap.block: gap for gap in found if gap.before is None}
    for gap in found:
        for inner, statement, edge in (
            (gap.before, gap.after, ends),
            (gap.after, gap.before, starts),
        ):
            if not inner or inner.kind not in ("loop", "if"):
                continue
            blocks = (
                n
                for n in inner.walk()
                if n in edge and n.above.kind in ("loop", "if", "else_clause")
            )
            for block in blocks:
                side = -1 if edge is ends else 0
                if not all(_is_at_edge(n, inner, side) for n in (block, *block.around())):
                    continue
                if statement and _can_move(source, statement, edge[block]):
                    yield statement, edge[block]
                if block.children and _can_move(source, block.children[side], gap):
                    yield block.children[side], gap


def _is_at_edge(node: Node, outer: Node, side: int) -> bool:
    """Whether no statement of `outer` lies beyond it, at the start (0) or the end (-1)."""
    is_inside = node is not outer and outer.holds(node.span)
    return not (is_inside and node.above.kind == "block") or node.above.children[side] is node


def _can_move(source: Source, statement: Node, gap: Gap) -> bool:
    visible = source.visible(gap.block, gap.place)
    names = (name for name in statement.walk() if name in source.uses)
    return statement.kind == "effect" and all(name.text in visible for name in names)


def is_empty(node: Node | None) -> bool:
    return node is not None and node.text == ";"


class Guesser:
    def __init__(self, source: Source) -> None:
        self._source, self._statements = source, Statements(source)
        self._uses = defaultdict[str, set[int]](set)
        for name in source.uses:
            self._uses[name.text].add(name.line)
        for variable in source.variables:
            self._uses[variable.name].add(variable.declared.line)
        self._done = {(_region(n), _action(n.text)) for n in source.nodes if n.kind == "effect"}
        self._beside = defaultdict[tuple[bool, str], dict[tuple[str, str], None]](dict)
        """By the side and shape of a line: that line, and the statement next to it."""
        for gap in gaps(source):
            for is_above, line, other in _sides(gap):
                if other and other.kind in ("effect", "jump") and "\n" not in other.text:
                    self._beside[is_above, shape(line)][line, other.text] = None

    def at(self, gap: Gap) -> list[tuple[float, str]]:
        """The cheapest first."""
        source, region = self._source, _region(gap.block)
        visible = source.visible(gap.block, gap.place)
        foreign = self._uses.keys() - visible.keys()
        foreign |= source.functions.keys() - source.callable_at(gap.place).keys() - visible.keys()
        beside = [line for _, line, _ in _sides(gap)]
        is_set_up = bool(region and _READS_INPUT.search(region.text))

        @cache
        def distance(name: str) -> float:
            lines = min(
                (abs(line - gap.line - 0.5) for line in self._uses.get(name, ())), default=0
            )
            return _DISTANCE_COST * math.log2(min(max(lines, 1), _FARTHEST))

        found = [*self._analogies(gap)]
        if gap.after is None:
            found += [(2.4 if "return" in way else 2, way) for way in jumps(source, gap.block)]
            found += self._returns(gap)
        for cost, text in self._statements.among(tuple(visible.values())):
            cost += _SET_UP_COST * is_set_up + _DONE_COST * ((region, _action(text)) in self._done)
            if not any(names_same_cell(text, line) for line in beside):
                cost += _STRANGER_COST * bool(cells(text)) + sum(map(distance, words(text)))
            # Only the last line is judged, so a print in a loop would pass as well.
            found.append((cost + bool(OUTPUT.search(text) and gap.block.within("loop")), text))
        is_hollow = is_empty(gap.before) or not (gap.before or gap.after)
        present = {node.text for node in (gap.before, gap.after) if node}
        return sorted(
            (cost - _EMPTY_DISCOUNT * is_hollow, text)
            for cost, text in found
            if text not in present and foreign.isdisjoint(words(text))
            if not text.startswith(("break", "continue", "return")) or gap.after is None
        )

    def _returns(self, gap: Gap) -> Guesses:
        """In C and C++ a function may end without the value that it promises."""
        source, is_body = self._source, gap.block.above.kind == "function"
        for name, function in source.functions.items() if is_body and not source.is_java else ():
            if function.node is gap.block.above and name != "main" and function.type != "void":
                for other, variable in source.visible(gap.block, gap.place).items():
                    if source.type_of(variable) == function.type:
                        yield (
                            0.6 if function.node.holds(variable.declared.span) else 2,
                            f"return {other};",
                        )
                yield from ((0.5, way) for way in jumps(source, gap.block))

    def _analogies(self, gap: Gap) -> Guesses:
        """Code is often written twice. What stands by a like line elsewhere may belong here."""
        for is_above, line, _ in _sides(gap):
            for model, statement in self._beside[is_above, shape(line)]:
                for cost, text in analogies(model, statement, line):
                    if self._statements.is_plausible(text, statement, gap.block):
                        yield cost, text


def _sides(gap: Gap) -> Iterator[tuple[bool, str, Node | None]]:
    """The code above and below a gap, each with the statement on the other side."""
    above = gap.before or gap.block.above
    for is_above, node, other in ((True, above, gap.after), (False, gap.after, gap.before)):
        if node:
            yield is_above, " ".join(re.split(r"\n|//|\{\s", node.text)[0].split()), other


def _region(node: Node) -> Node | None:
    """The outermost loop, or else the function."""
    loops = [each for each in node.around() if each.kind == "loop"]
    return loops[-1] if loops else node.within("function")


@cache
def _action(statement: str) -> tuple[str, str]:
    """What is done to which variable. A statement is seldom missing if its like is there."""
    name = re.split(r"\W", statement.lstrip("+-"))[0]
    if call := re.match(r"[^=]*?\.(\w+)\(", statement):
        return name, re.sub(r"^(?:push|emplace|offer|add).*", "add", call[1])
    store = re.search(r"\+\+|--|[-+]?= ?(-?\d+;|true|false)?", statement)
    return name, store[0].replace(" ", "") if store else ""
