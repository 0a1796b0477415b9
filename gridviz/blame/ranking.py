"""How likely each line is to be at fault.

In each run that goes wrong, a line scores for its best trait: one that is near the symptom, and
seldom seen in the steps that go right. Its score is the geometric mean of those, times a prior.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from math import prod

from gridviz.blame.evidence import RecordedCase
from gridviz.blame.history import Execution, Read
from gridviz.blame.slices import SliceNode
from gridviz.blame.tuning import RANK
from gridviz.languages.facts import Site

Trait = tuple[int, Hashable]
"""A site, and something that it did: just running, an outcome, or supplying an entry of a table."""

_SUPPLIES = "supplies"


def scores(
    cases: Sequence[RecordedCase], slices: Mapping[RecordedCase, Sequence[SliceNode]]
) -> dict[int, float]:
    """Each line's score. `slices` has the cases that go wrong, and first the one that is shown."""
    right = Counter(trait for case in cases for trait in _right_traits(case))
    distances = [_distances(case, nodes) for case, nodes in slices.items()]
    return _combined(cases[0].recording.facts.sites, right, distances)


def _combined(
    sites: Sequence[Site], right: Counter[Trait], distances: Sequence[Mapping[Trait, float]]
) -> dict[int, float]:
    wrong = Counter(trait for each in distances for trait in each)
    runs: list[dict[int, float]] = []
    for each in distances:
        best: dict[int, float] = {}
        for trait, distance in each.items():
            score = wrong[trait] / (wrong[trait] + right[trait]) * RANK.fading**distance
            best[sites[trait[0]].line] = max(score, best.get(sites[trait[0]].line, 0))
        runs.append(best)
    runs += runs[:1] * (RANK.shown_weight - 1)
    # A line with more constants and operators has more to get wrong.
    choices = {s.line: s.choices for s in sorted(sites, key=lambda site: site.choices)}
    return {
        line: prod(run.get(line, 0) + RANK.least for run in runs) ** (1 / len(runs))
        * (1 + min(count, RANK.most_choices)) ** RANK.prior_power
        for line, count in choices.items()
    }


def _distances(case: RecordedCase, nodes: Sequence[SliceNode]) -> dict[Trait, float]:
    distances: dict[Trait, float] = {
        (execution.site, None): RANK.bystander
        for execution in case.recent
        if not _is_set_up(case, execution)
    }
    for node in nodes:
        for trait in _node_traits(case, node):
            distances[trait] = min(node.distance, distances.get(trait, node.distance))
    return distances


def _traits(execution: Execution) -> list[Trait]:
    return [(execution.site, trait) for trait in (None, *execution.traits)]


def _is_set_up(case: RecordedCase, execution: Execution) -> bool:
    return bool(case.moments) and execution.moment <= case.moments[0] <= case.span[0]


def _node_traits(case: RecordedCase, node: SliceNode) -> list[Trait]:
    sites, site = case.recording.facts.sites, node.execution.site
    read = node.dependence and node.dependence.read
    if _is_set_up(case, node.execution):  # Every step builds on it, or on one of its entries.
        return [(read and _entry(case, read)) or (site, _SUPPLIES)]
    if node.before and sites[node.before.execution.site].scope in sites[site].calls:
        return [(site, None)]  # How a call turned out is no cause of what happened inside it.
    return _traits(node.execution)


def _entry(case: RecordedCase, read: Read) -> Trait | None:
    """The trait of supplying what was read, if that is an entry of a table in the source."""
    if read.key is None or read.writer is None:
        return None
    facts = case.recording.facts
    is_table = any(facts.variables[v].is_literal for v in facts.sites[read.writer.site].writes)
    return (read.writer.site, ("entry", read.key)) if is_table else None


def _right_traits(case: RecordedCase) -> Iterator[Trait]:
    """Each trait, once for every step that had it and went right."""
    set_up: set[int] = set()
    for step, group in groupby(case.history.between(-1, case.span[0]), case.own_step_of):
        executions = list(group)
        traits = {trait for execution in executions for trait in _traits(execution)}
        items = (read for each in executions for read in each.reads if read.key is not None)
        traits.update(filter(None, (_entry(case, read) for read in items)))
        if step == 0:
            set_up = {execution.site for execution in executions}
        else:
            traits.update((site, _SUPPLIES) for site in set_up)
        yield from traits
