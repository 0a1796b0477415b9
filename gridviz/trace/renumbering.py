"""How the variables and loops of a program's edited copy stand to its own."""

from collections.abc import Iterable

from gridviz.languages.facts import Facts, VariablePath


class Renumbering:
    """From one version of a program to another, since an edit may shift the numbers."""

    def __init__(self, source: Facts, target: Facts) -> None:
        numbers = {name: number for number, name in enumerate(_variables(target))}
        self._variables = [numbers.get(name, -1) for name in _variables(source)]
        self._loops = dict(zip(_loops(source), _loops(target), strict=False))
        self.is_possible = len(_loops(source)) == len(_loops(target))

    def paths(self, paths: Iterable[VariablePath]) -> tuple[VariablePath, ...]:
        return tuple((self._variables[number], *keys) for number, *keys in paths)

    def loops(self, sites: Iterable[int]) -> frozenset[int]:
        return frozenset(self._loops[site] for site in sites)


def _variables(facts: Facts) -> list[tuple[str, str]]:
    return [(variable.name, facts.sites[variable.scope].name) for variable in facts.variables]


def _loops(facts: Facts) -> list[int]:
    return [number for number, site in enumerate(facts.sites) if site.kind in ("loop", "function")]
