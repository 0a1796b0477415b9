"""Every edit that the rules propose for a program, in the order in which they are tried."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from gridviz.languages.editing.edit import Edit
from gridviz.languages.editing.patches import Patch, edits_of, insert
from gridviz.languages.editing.rules import NodeRule, Rule, StatementRule
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import Gap, is_empty
from gridviz.languages.editing.words import words
from gridviz.repair.gaps import Gaps
from gridviz.repair.likeness import names_same_cell
from gridviz.repair.tuning import COSTS, PLACING, SURCHARGE
from gridviz.repair.twins import Proposal, twins

BY_COST = attrgetter("cost")


class CandidateEdit(NamedTuple):
    cost: float
    rule: str
    patch: Patch
    edits: tuple[Edit, ...]
    """The first is on the line that is at fault."""
    retries: int = 0
    """How often it has run out of ticks."""


def candidates(
    source: Source, rules: Sequence[Rule], suspects: Sequence[int], check_stop: Callable[[], None]
) -> Iterator[CandidateEdit]:
    """The cheapest first, each once. `check_stop` is called often, and may raise."""
    line_cost = _line_costs(source, suspects)
    gaps = Gaps(source, [rule for rule in rules if isinstance(rule, StatementRule)])

    def priced(rule: str, cost: float, patch: Patch) -> CandidateEdit | None:
        """With the cost of its line. None for a patch that is not worth a try."""
        if patch.splices or not patch.inserted:
            if not (edits := edits_of(source, patch)):
                return None
            cost += min(line_cost(edit.line) for edit in edits)
            return CandidateEdit(cost, rule, patch, edits)
        gap, statement = patch.inserted
        is_there = any(side and side.text == statement for side in (gap.before, gap.after))
        if is_there or not gaps.strangers(gap).isdisjoint(words(statement)):
            return None
        cost += PLACING.hollow * (is_empty(gap.before) or not (gap.before or gap.after))
        lines = sorted(gap.lines_beside, key=line_cost)
        akin = (n for n in lines if names_same_cell(statement, source.lines[n - 1].strip()))
        edits = edits_of(source, patch, next(akin, lines[0]))
        cost += min(map(line_cost, [*lines, *(edit.line for edit in edits)]))
        return CandidateEdit(cost, rule, patch, edits) if edits else None

    def of_nodes() -> Iterator[Proposal]:
        by_kind = defaultdict[str, list[NodeRule]](list)
        for rule in (rule for rule in rules if isinstance(rule, NodeRule)):
            for kind in rule.kinds or [""]:
                by_kind[kind].append(rule)
        for node in filter(source.is_editable, source.nodes):
            check_stop()
            for rule in (*by_kind[node.kind], *by_kind[""]):
                for patch in rule.patches(source, node):
                    yield Proposal(rule.name, COSTS[rule.name] + patch.surcharge, patch, node)

    def of_gap(gap: Gap) -> Iterator[CandidateEdit | None]:
        check_stop()
        for cost, statement, rule in gaps.guesses(gap):
            yield priced(rule, cost, insert(gap, statement))

    once = list(of_nodes())
    replacing = (priced(*each[:3]) for each in (*once, *twins(source, once)))
    streams = [sorted(filter(None, replacing), key=BY_COST), *map(of_gap, source.gaps)]
    seen = set[object]()
    for candidate in heapq.merge(*(filter(None, each) for each in streams), key=BY_COST):
        if candidate.edits not in seen and candidate.patch not in seen:
            seen.update((candidate.edits, candidate.patch))
            yield candidate


def _line_costs(source: Source, suspects: Sequence[int]) -> Callable[[int], float]:
    """What it costs to edit a line: the more, the less it is suspected.

    A line that is not ranked takes the place of the one that it is a part of. So a table of several
    lines is suspected by its first, and a `break` by its test.
    """
    ranks = {line: rank for rank, line in reversed(list(enumerate(suspects)))}
    for node in source.nodes:
        outer = node.above.above if node.above.kind == "block" else node.above
        if outer.parent and outer.kind not in ("members", "function") and outer.line in ranks:
            ranks.setdefault(node.line, ranks[outer.line])
    return cache(lambda line: SURCHARGE.line * math.log2(1 + ranks.get(line, 2 * len(suspects))))
