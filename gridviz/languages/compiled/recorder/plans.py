"""Writes a plan as the file of numbers that the recorders for C and Java read.

The first line has the limits and the counts. Then comes a line for each site, as in `_site`.
"""

from gridviz.languages.compiled.recorder.instrument import Instrumenter
from gridviz.languages.compiled.recorder.outline import Outline
from gridviz.languages.plan import RecordingPlan

_LARGEST = 2**31 - 1
_EXITS = ("break", "return", "exit")


class Planner:
    def __init__(self, outline: Outline, instrumenter: Instrumenter) -> None:
        self.facts, self._marks = instrumenter.facts(), instrumenter.probes.marks
        self._effects = outline.effects

    def text(self, plan: RecordingPlan) -> str:
        facts = self.facts
        limits = 1000 * plan.seconds, 1000 * plan.stall, plan.moments, plan.items, plan.ticks
        counts = map(len, (facts.sites, facts.variables, facts.subscripts))
        what = plan.after, plan.is_fine, plan.is_probed, *(plan.gap or (0, 0))
        sites = (self._site(number, plan) for number in range(len(facts.sites)))
        lines = [[*limits, *what, *counts, plan.min_side], *sites]
        return "".join(" ".join(str(int(min(n, _LARGEST))) for n in line) + "\n" for line in lines)

    def _site(self, number: int, plan: RecordingPlan) -> list[float]:
        site, roots = self.facts.sites[number], self._roots(number)
        is_step = number in plan.steps
        return [
            site.line,
            self._marks.get(number, 0),
            is_step,
            plan.is_fine or is_step or number in plan.starts,
            number in self._effects and self._effects[number].may_change_anything,
            -1 if site.stack is None else site.stack,
            self._sweep_end(number) if plan.is_probed and not is_step else 0,
            len(roots),
            *roots,
        ]

    def _roots(self, number: int) -> list[int]:
        """The variables through which it changes something. A recursive function has all of its
        own, so that they can be put back after a call.
        """
        site = self.facts.sites[number]
        if site.stack is not None:
            variables = enumerate(self.facts.variables)
            return [n for n, each in variables if each.scope == number and n != site.stack]
        return [*site.writes, *site.changes] if site.kind in ("write", "test") else []

    def _sweep_end(self, number: int) -> int:
        """The last site in it if it is a sweep, or else 0.

        A sweep is a loop over all of an array that may be far larger than the board. Only its
        first passes get moments, or it alone could fill a recording.
        """
        facts, loop = self.facts, self.facts.sites[number]
        if loop.over != "table":
            return 0
        inside, counters = facts.inside(number), {(each,) for each in loop.writes}
        body = [facts.sites[each] for each in inside[3:]]  # After the loop's own three.
        is_straight = all(site.kind == "write" for site in body)
        goes_along = any(e.site in inside and counters & {e.row, e.column} for e in facts.indexings)
        does_more = any(s.calls or s.input or s.over == "test" or s.role in _EXITS for s in body)
        return max(inside) if (is_straight or goes_along) and not does_more else 0
