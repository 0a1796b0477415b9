"""Where a statement of C, C++ or Java may be missing, and which one fits there best."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from gridviz.languages.compiled.edits.source import CompiledSource
from gridviz.languages.compiled.edits.statements import OUTPUT, CompiledStatements
from gridviz.languages.compiled.edits.syntax import Node
from gridviz.repair.guesses import DONE_COST, SET_UP_COST, Guesses, Neighbours
from gridviz.repair.likeness import words

_EMPTY_DISCOUNT = 1.2
"""An empty block or a lone `;` most likely stands for a statement that was never written."""
_READS_INPUT = re.compile(r"\bcin\b|scanf|readLine|\.next(?:Int|Token|Line)?\(")


class CompiledGap(NamedTuple):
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


def gaps(source: CompiledSource) -> Iterator[CompiledGap]:
    for block in source.nodes:
        if is_empty(block) and block.above.kind not in ("block", "case"):
            yield CompiledGap(block, None, None)
        if block.kind not in ("block", "case") or block.above.kind == "switch_statement":
            continue
        inside = [n for n in block.children if n.role != "value" and n.kind != "switch_label"]
        for before, after in zip([None, *inside], [*inside, None], strict=True):
            if before:
                has_room = before.kind != "jump"
            else:  # Nothing may come before `super(...)`.
                is_super = after and after.kind == "explicit_constructor_invocation"
                has_room = block.kind == "block" and not is_super
            if has_room:
                yield CompiledGap(block, before, after)


def moves(source: CompiledSource) -> Iterator[tuple[Node, CompiledGap]]:
    """A statement may be on the wrong side of a brace."""
    found = [gap for gap in gaps(source) if gap.block.kind == "block"]
    ends = {gap.block: gap for gap in found if gap.after is None}
    starts = {gap.block: gap for gap in found if gap.before is None}
    for gap in found:
        # What follows a loop or an `if` may belong at its end, and what precedes it at its start.
        sides = (gap.before, gap.after, ends, -1), (gap.after, gap.before, starts, 0)
        for inner, statement, edges, side in sides:
            if not inner or inner.kind not in ("loop", "if"):
                continue
            for block in inner.walk():
                is_body = block in edges and block.above.kind in ("loop", "if", "else_clause")
                if is_body and all(_is_at_edge(n, inner, side) for n in (block, *block.around())):
                    if statement and _can_move(source, statement, edges[block]):
                        yield statement, edges[block]
                    if block.children and _can_move(source, block.children[side], gap):
                        yield block.children[side], gap


def _is_at_edge(node: Node, outer: Node, side: int) -> bool:
    """Whether no statement of `outer` lies beyond it, at the start (0) or the end (-1)."""
    is_inside = node is not outer and outer.holds(node.span)
    return not (is_inside and node.above.kind == "block") or node.above.children[side] is node


def _can_move(source: CompiledSource, statement: Node, gap: CompiledGap) -> bool:
    visible = source.visible(gap.block, gap.place)
    names = (name for name in statement.walk() if name in source.uses)
    return statement.kind == "effect" and all(name.text in visible for name in names)


def is_empty(node: Node | None) -> bool:
    return node is not None and node.text == ";"


class CompiledGuesser:
    def __init__(self, source: CompiledSource) -> None:
        self._source, self._statements = source, CompiledStatements(source)
        self._neighbours = Neighbours(distance_cost=0.15, stranger_cost=0.6)
        for name in source.uses:
            self._neighbours.uses[name.text].add(name.line)
        for variable in source.variables:
            self._neighbours.uses[variable.name].add(variable.declared.line)
        self._done = {(_region(n), _action(n.text)) for n in source.nodes if n.kind == "effect"}
        for gap in gaps(source):
            for is_above, line, other in _sides(gap):
                if other and other.kind in ("effect", "jump") and "\n" not in other.text:
                    self._neighbours.add(is_above, line, other.text)

    def at(self, gap: CompiledGap) -> list[tuple[float, str]]:
        """The cheapest first."""
        source, region = self._source, _region(gap.block)
        visible = source.visible(gap.block, gap.place)
        foreign = self._neighbours.uses.keys() - visible.keys()
        foreign |= source.functions.keys() - source.callable_at(gap.place).keys() - visible.keys()
        beside = [line for _, line, _ in _sides(gap)]
        is_set_up = bool(region and _READS_INPUT.search(region.text))
        strangeness = self._neighbours.strangeness(gap.line, beside)
        found = [*self._analogies(gap)]
        if gap.after is None:
            found += [(2.4 if "return" in way else 2, way) for way in source.jumps(gap.block)]
            found += self._returns(gap)
        for cost, text in self._statements.among(tuple(visible.values())):
            cost += SET_UP_COST * is_set_up + DONE_COST * ((region, _action(text)) in self._done)
            cost += strangeness(text)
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

    def _returns(self, gap: CompiledGap) -> Guesses:
        """In C and C++ a function may end without the value that it promises."""
        source, is_body = self._source, gap.block.above.kind == "function"
        for name, function in source.functions.items() if is_body and not source.is_java else ():
            if function.node is gap.block.above and name != "main" and function.type != "void":
                for other, variable in source.visible(gap.block, gap.place).items():
                    if source.type_of(variable) == function.type:
                        is_local = function.node.holds(variable.declared.span)
                        yield 0.6 if is_local else 2, f"return {other};"
                yield from ((0.5, way) for way in source.jumps(gap.block))

    def _analogies(self, gap: CompiledGap) -> Guesses:
        for is_above, line, _ in _sides(gap):
            for cost, text, model in self._neighbours.by_analogy(is_above, line):
                if self._statements.is_plausible(text, model, gap.block):
                    yield cost, text


def _sides(gap: CompiledGap) -> Iterator[tuple[bool, str, Node | None]]:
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
    """Which variable is changed and how, as in `("queue", "add")` or `("count", "++")`."""
    name = re.split(r"\W", statement.lstrip("+-"))[0]
    if call := re.match(r"[^=]*?\.(\w+)\(", statement):
        return name, re.sub(r"^(?:push|emplace|offer|add).*", "add", call[1])
    store = re.search(r"\+\+|--|[-+]?= ?(-?\d+;|true|false)?", statement)
    return name, store[0].replace(" ", "") if store else ""
