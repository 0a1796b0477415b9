"""Writes a plan as the file of numbers that the recorders for C and Java read.

The first line has the limits and the counts. Then comes a line for each site: its line number, its
first probe, whether it is a step, whether it has moments, whether it may change any variable at
all, its stack variable, and the variables that it does change, with their count first.
"""

from gridviz.record.compiled.instrument import Instrumenter
from gridviz.record.compiled.outline import Outline
from gridviz.record.plan import Plan

_LARGEST = 2**31 - 1


class Planner:
    def __init__(self, outline: Outline, instrumenter: Instrumenter) -> None:
        self.facts, self._marks = instrumenter.facts(), instrumenter.probes.marks
        self._wild = {site for site, effects in outline.effects.items() if effects.is_wild}

    def text(self, plan: Plan) -> str:
        facts = self.facts
        limits = 1000 * plan.stall, plan.moments, plan.items, plan.ticks, plan.after
        counts = map(len, (facts.sites, facts.variables, facts.subscripts))
        first = 1000 * plan.seconds, *limits, plan.is_fine, plan.is_probed, *(plan.gap or (0, 0))
        lines = [[*first, *counts, plan.least]]
        for number, site in enumerate(facts.sites):
            is_step, roots = number in plan.steps, self._roots(number)
            is_ticking = plan.is_fine or is_step or number in plan.starts
            place = site.line, self._marks.get(number, 0)
            stack = -1 if site.stack is None else site.stack
            lines.append(
                [*place, is_step, is_ticking, number in self._wild, stack, len(roots), *roots]
            )
        return "".join(" ".join(str(int(min(n, _LARGEST))) for n in line) + "\n" for line in lines)

    def _roots(self, number: int) -> list[int]:
        """A recursive function has all of its own, so that they can be put back after a call."""
        site = self.facts.sites[number]
        if site.stack is not None:
            variables = enumerate(self.facts.variables)
            return [n for n, each in variables if each.scope == number and n != site.stack]
        return [*site.writes, *site.changes] if site.kind in ("write", "test") else []
