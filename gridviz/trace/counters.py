"""Tells which variables are left over from loops that have ended."""

from collections import defaultdict
from collections.abc import Set
from functools import cache

from gridviz.languages.facts import GLOBAL, Facts


class Counters:
    """The variables that `for` loops count with, and those that are an inner loop's own."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        loops: defaultdict[int, set[int]] = defaultdict(set)
        for number, site in enumerate(facts.sites):
            for variable in site.writes if site.kind == "loop" and site.over != "test" else ():
                loops[variable].add(number)
        self._loops, self._assigned = dict(loops), set[int]()
        for site in facts.sites:
            is_declared = site.kind == "write" and site.parent == site.scope
            if not is_declared or site.reads or site.input:
                for variable in loops.keys() & site.writes:
                    if all(facts.sites[loop].line != site.line for loop in loops[variable]):
                        self._assigned.add(variable)
        self._locals = {
            number: _assigned_only_in(facts, _run_only_by(facts, number))
            for number, site in enumerate(facts.sites)
            if site.kind == "loop"
        }
        self.spent = cache(self._spent)

    def _spent(self, site: int) -> Set[int]:
        """The counters that no loop is counting with, when the program is at this site.

        One that statements assign too is spent only before a loop that has yet to assign it.
        """
        running, in_use = self._around(site), self._assigned
        if (here := self._facts.sites[site]).kind == "start" and here.parent:
            running.discard(here.parent)
            inside = (self._facts.sites[each] for each in self._facts.inside(here.parent))
            in_use = in_use - {v for each in inside for v in each.writes if v not in each.reads}
        idle = {variable for variable, loops in self._loops.items() if running.isdisjoint(loops)}
        return (idle - in_use) | self._scratch(site)

    def _scratch(self, site: int) -> Set[int]:
        """The variables that only one loop assigns, if it runs within a pass but is not running."""
        facts, running = self._facts, self._around(site)
        loops = {n for n in running if facts.sites[n].kind == "loop" or facts.sites[n].stack}
        found = set[int]()
        for loop, variables in self._locals.items():
            if loop not in running and not loops.isdisjoint(self._around(loop)):
                found |= variables
        return found

    def _around(self, first: int) -> set[int]:
        """A site, the loops that it is in, and those that may have called it."""
        sites, found = self._facts.sites, [first]
        for number in found:
            callers = [caller for caller, site in enumerate(sites) if number in site.calls]
            found += {sites[number].parent or GLOBAL, *callers}.difference(found)
        return set(found)


def _run_only_by(facts: Facts, loop: int) -> set[int]:
    """The sites in a loop, and in the functions that nothing else calls."""
    sites = facts.inside(loop)
    for callee in (callee for number in sites for callee in facts.sites[number].calls):
        callers = {number for number, site in enumerate(facts.sites) if callee in site.calls}
        if callee not in sites and callers <= {*sites, *facts.inside(callee)}:
            sites += facts.inside(callee)
    return set(sites)


def _assigned_only_in(facts: Facts, sites: Set[int]) -> set[int]:
    inside, outside = set[int](), set[int]()
    for number, site in enumerate(facts.sites):
        (inside if number in sites else outside).update(site.writes)
    return inside - outside
