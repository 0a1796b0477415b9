"""Which statements may be missing from each gap of a program, and how well each fits there."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gridviz.languages.editing.rules import StatementRule
from gridviz.languages.editing.scope import Habits, Scope
from gridviz.languages.editing.source import Source, Variable
from gridviz.languages.editing.syntax import Gap, Node
from gridviz.languages.editing.words import words
from gridviz.repair.likeness import cells, names_same_cell
from gridviz.repair.tuning import COSTS, PLACING, SURCHARGE

_ADDS = re.compile(r"^(?:push|emplace|offer|add|append|insert|extend).*")
_QUEUES = re.compile(r"\b(?:push|emplace|offer|add|append|deque)\w*\(")


class Guess(NamedTuple):
    cost: float
    statement: str
    rule: str


class Gaps:
    def __init__(self, source: Source, rules: Sequence[StatementRule]) -> None:
        self._source, self._rules, self._habits = source, rules, Habits(source)
        self._among = cache(self._guesses_among)
        self.strangers = cache(self._strangers)
        self._lines = defaultdict[str, set[int]](set)
        """By variable, the lines that name it."""
        for name in (*source.uses, *(variable.declared for variable in source.variables)):
            self._lines[name.text].add(name.line)
        self._done = {(_region(n), _action(n.text)) for n in source.nodes if n.kind == "effect"}

    def guesses(self, gap: Gap) -> Iterator[Guess]:
        """The cheapest first. Most will never be tried, so they are priced as they are needed."""
        visible, surcharge = self._source.visible(gap.block, gap.place), self._surcharge_in(gap)
        waiting: list[Guess] = []
        for cost, statement, rule in self._among(tuple(visible.values())):
            while waiting and waiting[0].cost <= cost:
                yield heapq.heappop(waiting)
            heapq.heappush(waiting, Guess(cost + surcharge(statement), statement, rule))
        yield from sorted(waiting)

    def _strangers(self, gap: Gap) -> set[str]:
        """The program's variables and functions that cannot be named in a gap."""
        source = self._source
        known = source.visible(gap.block, gap.place).keys() | source.callable_at(gap.place).keys()
        return (self._lines.keys() | source.functions.keys()) - known

    def _guesses_among(self, variables: tuple[Variable, ...]) -> list[Guess]:
        """The statements that can be made of these variables, the cheapest first."""
        source = self._source
        scope, found = Scope(source, self._habits, variables), dict[str, Guess]()
        unread = {each.name for each in variables if not source.reads[each]} - {"_"}
        for rule in self._rules:
            for text, surcharge in rule.statements(scope):
                cost = COSTS[rule.name] + surcharge
                # What a statement starts with is changed by it, and the rest is read.
                cost += SURCHARGE.unread * bool(unread & words(re.sub(r"^\W*\w+", "", text)))
                if text not in found or cost < found[text].cost:
                    found[text] = Guess(cost, text + source.spelling.end, rule.name)
        return sorted(found.values())

    def _surcharge_in(self, gap: Gap) -> Callable[[str], float]:
        """What a statement costs for being out of place in a gap."""
        spelling, region = self._source.spelling, _region(gap.block)
        beside = [line for _, line, _ in sides(gap)]
        is_set_up = region is None or bool(spelling.reading.search(region.text))
        is_in_a_loop, place = bool(gap.block.within("loop")), gap.line + 1 / 2

        @cache
        def distance(name: str) -> float:
            lines = min((abs(use - place) for use in self._lines.get(name, ())), default=0)
            return PLACING.distance * math.log2(min(max(lines, 1), PLACING.farthest))

        def surcharge(statement: str) -> float:
            is_fixed_cell = any(row.isdigit() for row, _ in cells(statement))
            cost = PLACING.set_up * (is_set_up and not is_fixed_cell)
            cost += PLACING.done * ((region, _action(statement)) in self._done)
            cost += PLACING.print_in_a_loop * bool(
                is_in_a_loop and spelling.printing.search(statement)
            )
            if akin := [code for code in beside if names_same_cell(statement, code)]:
                is_mark = "] = " in statement
                return cost + PLACING.queued * (is_mark and any(map(_QUEUES.search, akin)))
            # A plain sum would depend on the set's order, and so would the order of the edits.
            far = math.fsum(map(distance, words(statement)))
            return cost + PLACING.other_cell * bool(cells(statement)) + far

        return surcharge


def sides(gap: Gap) -> Iterator[tuple[bool, str, Node | None]]:
    """The line above a gap (true) and the line below, each with the statement on the other side."""
    above = gap.before or gap.block.above
    for is_above, node, other in ((True, above, gap.after), (False, gap.after, gap.before)):
        if node:
            yield is_above, " ".join(re.split(r"\n| //| #|\{\s", node.text)[0].split()), other


def _region(node: Node) -> Node | None:
    """The outermost loop, or else the function."""
    loops = [each for each in node.around() if each.kind == "loop"]
    return loops[-1] if loops else node.within("function")


@lru_cache(maxsize=1 << 16)
def _action(statement: str) -> tuple[str, str]:
    """Which variable is changed and how, as in `("queue", "add")` or `("count", "++")`."""
    name = re.split(r"\W", statement.lstrip("+-").removeprefix("del "))[0]
    if call := re.match(r"[^=]*?\.(\w+)\(", statement):
        return name, _ADDS.sub("add", call[1])
    store = re.search(r"\+\+|--|[-+]?= ?(-?\d+;?$|[Tt]rue|[Ff]alse|\[\])?", statement)
    return name, store[0].replace(" ", "") if store else ""
