"""All that a symptom depends on, each by the shortest way."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from heapq import heapify, heappop, heappush
from itertools import count
from typing import NamedTuple

from gridviz.blame.evidence import Symptom
from gridviz.blame.history import Dependence, Execution, History
from gridviz.blame.tuning import SLICE
from gridviz.core.grid import Cell


class SliceNode(NamedTuple):
    """An execution in a slice, with the way to it from a symptom."""

    execution: Execution
    distance: float
    dependence: Dependence | None = None
    """How the node before depends on it."""
    before: "SliceNode | None" = None
    missed: Cell | None = None
    """The cell that matters, if this pass of the statement is for some other."""

    def path(self) -> list["SliceNode"]:
        return [*(self.before.path() if self.before else ()), self]


def backward_slice(
    history: History, symptoms: Sequence[Symptom], right: Container[int | None]
) -> Iterator[SliceNode]:
    """The slice, nearest first. An execution comes again for each further item read from it."""
    order = count()
    starts = (SliceNode(s.execution, s.distance, missed=s.missed) for s in symptoms)
    waiting = [(node.distance, next(order), node) for node in starts]
    heapify(waiting)
    seen, followed, runs = set[object](), set[Execution](), Counter[int]()
    while waiting:
        node = heappop(waiting)[2]
        execution, read = node.execution, node.dependence and node.dependence.read
        if (way := (execution, read and read.key)) in seen:
            continue
        seen.add(way)
        yield node
        if execution in followed or runs[execution.site] >= SLICE.runs_a_site:
            continue
        followed.add(execution)
        runs[execution.site] += 1
        for dependence in history.dependences(execution):
            distance = node.distance + SLICE.lengths[dependence.kind]
            if probe := dependence.read and dependence.read.probe:
                distance += SLICE.detour * (probe.variable in right or probe.target in right)
                distance += probe.is_owner  # Its item is the likelier to be wrong.
            further = SliceNode(dependence.on, distance, dependence, node, dependence.missed)
            heappush(waiting, (distance, next(order), further))
