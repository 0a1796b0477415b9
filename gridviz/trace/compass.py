"""Reads what a program's direction numbers mean from its own tables, such as `dr` and `dc`."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import product

from gridviz.core.grid import Heading, heading_between
from gridviz.languages.facts import Facts, Stride
from gridviz.trace.state import SCALARS, ProgramState, RawValue


@dataclass(frozen=True, eq=False)
class Compass:
    headings: Mapping[RawValue, Heading | None]
    """By direction. A diagonal has none."""

    def heading(self, direction: RawValue) -> Heading | None:
        return self.headings.get(direction) if type(direction) in SCALARS else None


def compasses(
    facts: Facts, state: ProgramState, rows: Set[str], columns: Set[str]
) -> dict[str, Compass]:
    """By the name of a direction, for something whose row and column go by these names."""
    found: dict[str, list[dict[RawValue, Heading | None]]] = {}
    strides = [stride for stride in facts.strides if not _tries_each(facts, stride)]
    for down, across in product(strides, repeat=2):
        if down.moved in rows and across.moved in columns and down.key == across.key:
            downs, acrosses = _steps(state, down), _steps(state, across)
            headings = {
                direction: heading_between((0, 0), (step, acrosses[direction]))
                for direction, step in downs.items()
                if direction in acrosses
            }
            if len(set(headings.values()) - {None}) > 1:
                for name in _copies(facts, down.key):
                    found.setdefault(name, []).append(headings)
    return {
        name: Compass(tables[0])
        for name, tables in found.items()
        if all(table == tables[0] for table in tables)
    }


def _tries_each(facts: Facts, stride: Stride) -> bool:
    """Whether its key is the counter of a loop round it, which goes through the directions."""
    site = facts.sites[stride.site]
    while site.parent is not None:
        site = facts.sites[site.parent]
        names = [facts.variables[counter].name for counter in site.writes]
        if site.over in ("range", "table") and names == [stride.key]:
            return True
    return False


def _steps(state: ProgramState, stride: Stride) -> dict[RawValue, int]:
    table = state.items(state.at(stride.table)) or ()
    steps = table.items() if isinstance(table, Mapping) else enumerate(table)
    if stride.part is not None:
        steps = {key: state.item(pair, stride.part) for key, pair in steps}.items()
    return {
        key + stride.shift if type(key) is int else key: step
        for key, step in steps
        if type(step) is int
    }


def _copies(facts: Facts, name: str) -> set[str]:
    """The name, and those that are given its value as it is: `d = nd`."""
    flows = (flow for flow in facts.flows if not flow.is_offset)
    return {name, *(facts.last_name(f.target) for f in flows if facts.last_name(f.source) == name)}
