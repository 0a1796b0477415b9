"""Where in the program each moment of a fine recording is, through all the calls under way."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gridviz.languages.facts import GLOBAL, Facts

Path = tuple[int, ...]
"""The sites that lead to a moment, from the outermost. A loop is followed by its header, which
stands for one pass, and a statement that calls by the function."""


class Place(NamedTuple):
    path: Path
    kept: int
    """How many sites of the path have gone on since the moment before."""


def places(facts: Facts, passed: Sequence[int]) -> list[Place]:
    """The place of each moment, given its site.

    A recording tells when a function is entered, but not from where, nor when it is left. So a
    call is put down to the next statement that can make it. A recursion counts as a loop.
    """
    move, found, place = cache(_Walk(facts).move), [], Place((), 0)
    last = GLOBAL
    for site in passed:
        place, last = move(place.path, last, site), site
        found.append(place)
    return found


def is_header(facts: Facts, site: int) -> bool:
    """Whether it is the site of a loop's first line, which follows those of its pass and start."""
    return site > 0 and facts.sites[site - 1].kind == "start"


class _Walk:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._sites = facts, facts.sites

    def move(self, path: Path, last: int, site: int) -> Place:
        """The place of a moment at `site`, after one at `last` that had `path`."""
        kind, scope = self._sites[site].kind, self._sites[site].scope
        if scope == GLOBAL:
            call: Path = ()
        elif scope in path and (kind != "function" or self._sites[site].stack is not None):
            call = path[: path.index(scope) + 1]
        else:
            call = self._call(path, last, scope)
        new = (*call, *self._nest(site))
        shared = min(len(path), len(new))
        kept = next((depth for depth in range(shared) if path[depth] != new[depth]), shared)
        if kind in ("start", "function"):
            kept = min(kept, len(new) - 1)
        if self._sites[last].kind == "loop":
            kept = min(kept, len(path) - 1)
        return Place(new, kept)

    def _nest(self, site: int) -> Path:
        """The path from its function, which is left out."""
        own = self._sites[site]
        kind, parent, within = own.kind, own.parent, own.within
        if parent is None:
            return ()
        if kind == "start":
            return self._nest(parent)[:-1]
        if is_header(self._facts, site):
            return self._nest(parent)
        outer = self._nest(parent if within is None else within)
        return (*outer, site, site + 2) if kind == "loop" else (*outer, site)

    def _call(self, path: Path, last: int, function: int) -> Path:
        """The path of a call, from the innermost function under way that can still make it."""
        ends = [n for n, site in enumerate(path) if self._sites[site].kind == "function"]
        frames = list(zip([0, *(end + 1 for end in ends)], [*ends, len(path)], strict=True))[::-1]
        for must_follow in (True, False):
            for start, end in frames:
                scope = path[start - 1] if start else GLOBAL
                callers = [
                    number
                    for number, site in enumerate(self._sites)
                    if site.scope == scope and function in site.calls
                ]
                if must_follow:
                    callers = self._ahead(
                        callers, path[start:end], last, path[end : end + 1] == (function,)
                    )
                if callers:
                    return (*path[:start], *self._nest(callers[0]), function)
        # It is called by a library, as a key or an operator is.
        return (*path[: path.index(function) if function in path else None], function)

    def _ahead(self, callers: list[int], at: Path, last: int, has_called: bool) -> list[int]:
        """Those of the callers that can run next from a place in their function, nearest first."""
        if not at:
            return callers
        here, sites = at[-1], self._sites
        if sites[last].kind == "loop" and here == last + 2:
            # A pass is over. If another had begun, a `for` would have assigned its counter.
            end = max(self._facts.inside(last))
            return [n for n in callers if n > end or (n >= here and sites[here].kind != "write")]
        is_done = here == last or has_called
        return [n for n in callers if n > here or (n == here and not is_done)]
