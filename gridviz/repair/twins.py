"""The same slip is often made twice: for the row and the column, or in two branches."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from gridviz.languages.editing.patches import Patch, changes, joined
from gridviz.languages.editing.source import Source
from gridviz.languages.editing.syntax import Node
from gridviz.repair.likeness import shape
from gridviz.repair.tuning import TWINS


class Proposal(NamedTuple):
    """A rule's patch for a node. Its cost is without that of its line."""

    rule: str
    cost: float
    patch: Patch
    node: Node


def twins(source: Source, proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    """Each change made at two like places that are near one another, and at all of them.

    Places are alike if they have one shape, as `i < n` and `j < n` do, or else one text.
    """
    groups = defaultdict[object, list[Proposal]](list)
    for each in proposals:
        if each.cost <= TWINS.dearest and not each.patch.inserted:
            change, (code, place) = (each.rule, changes(source, each.patch)), _setting(each.node)
            groups[change, shape(code), place].append(each)
            groups[change, "".join(code.split()), place].append(each)
    for group in groups.values():
        alternate = zip(group, group[2:], strict=False)  # Loops over rows and columns take turns.
        for some in (*pairwise(group), *alternate, *[group] * (2 < len(group) <= TWINS.most)):
            nodes = [each.node for each in some]
            if all(one.span.end <= other.span.start for one, other in pairwise(nodes)):
                cost = max(each.cost for each in some) + _surcharge(source, nodes)
                yield Proposal(some[0].rule, cost, joined(each.patch for each in some), nodes[0])


def _setting(node: Node) -> tuple[str, int]:
    """The smallest piece of code that is more than a word, and the node's place."""
    if node.children:
        return node.text.partition("\n")[0], 0
    before = node.above.text[: node.span.start - node.above.span.start]
    return node.above.text, len(re.findall(r"\w+", before))


def _surcharge(source: Source, nodes: list[Node]) -> float:
    lines = [node.line for node in nodes]
    are_alike = len({shape(source.lines[line - 1]) for line in lines}) == 1
    are_near = max(lines) - min(lines) < len(lines) + 1
    return TWINS.surcharge + TWINS.unlike_lines * (not are_alike) + TWINS.apart * (not are_near)
