"""Which cell a pass of a statement is for, in a loop that goes over many."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from gridviz.core.grid import Cell
from gridviz.languages.facts import Facts, Indexing, VariablePath
from gridviz.trace.grids import is_cell
from gridviz.trace.movers import IndexPair, index_pairs
from gridviz.trace.state import ProgramState, RawValue


class Aim(NamedTuple):
    """The variables that tell which cell a statement is about to change, or to leave alone."""

    stores: Sequence[Indexing]
    """Those whose indices hold the very cell by then."""
    nearby: Sequence[IndexPair]
    """If that is not all of them, the pairs from which the rest will get their indices."""

    def cells(self, state: ProgramState) -> Iterator[tuple[Cell, int]]:
        """Each cell that a pass may be for, with its distance from one that a pair holds."""
        for cell in filter(is_cell, (_held(state, each.row, each.column) for each in self.stores)):
            yield cell, 0
        for row, column in filter(is_cell, (_held(state, *pair) for pair in self.nearby)):
            for down in (-1, 0, 1):
                for across in (-1, 0, 1):
                    yield (row + down, column + across), abs(down) + abs(across)

    def is_off_board(self, state: ProgramState) -> bool:
        """Whether a store would have been out of bounds, so that the test was right to stop it."""
        for each in self.stores:
            cell, line = _held(state, each.row, each.column), state.at(each.grid)
            for index in cell if is_cell(cell) else ():
                if isinstance(items := state.items(line), list | tuple):
                    if not 0 <= index < len(items):
                        return True
                    line = items[index]
        return False


def aim_of_test(facts: Facts, test: int, outcome: bool, variable: int) -> Aim:
    """The aim of a test whose `outcome` leads to a change of a variable."""
    under, sites = _under(facts, test, outcome), facts.sites
    later = {
        v for site in under if sites[site].line != sites[test].line for v in sites[site].writes
    }
    counters = sites[sites[test].parent or 0].writes
    is_header = sites[sites[test].parent or 0].line == sites[test].line
    moving = later.union(counters if is_header else ())
    changing = [site for site in sorted(under) if variable in sites[site].changes]
    stores = [_store(facts, site, variable, moving) for site in changing]
    known = list(filter(None, stores))
    if stores and all(stores):
        return Aim(known, ())
    over = [each for each, _ in sites[test].guards]
    read = {v for site in (*over, test, *under) for v in sites[site].reads}
    nearby = [
        pair
        for pair in index_pairs(facts)
        if (own := {path[0] for path in pair}) <= read
        and (own.isdisjoint(later) or own <= {*sites[test].reads})
    ]
    return Aim(known, nearby if changing else ())


def _store(facts: Facts, site: int, variable: int, moving: Collection[int]) -> Indexing | None:
    """Where a statement changes a grid, if its indices are plain variables that are not moving."""
    found = [e for e in facts.indexings if e.site == site and e.grid[0] == variable]
    store = max(found, key=lambda each: each.is_store, default=None)
    if not (store and store.row and store.column):
        return None
    sums = (probe.text for probe in facts.probes if probe.site == site and probe.kind == "value")
    terms = {term for text in sums for term in re.split(r"[-+\s]+", text)}
    indices = store.row, store.column
    return None if any(i[0] in moving or facts.name_of(i) in terms for i in indices) else store


def _under(facts: Facts, test: int, outcome: bool) -> set[int]:
    """The sites that run only after a test has had an outcome, with the functions they call."""
    sites = facts.sites
    found = [n for n, site in enumerate(sites) if (test, outcome) in map(tuple, site.guards)]
    for number in found:
        guarded = (n for n, site in enumerate(sites) if any(t == number for t, _ in site.guards))
        called = (n for callee in sites[number].calls for n in facts.inside(callee))
        found += [n for n in dict.fromkeys([*guarded, *called]) if n not in found]
    return set(found)


def _held(state: ProgramState, *indices: VariablePath | None) -> RawValue:
    return tuple(path and state.at(path) for path in indices)
