"""Cuts a step into its phases: its blocks and calls that did something, or a loop's passes."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from gridviz.trace.headings import branch_line, comment_on, comment_over, first_line
from gridviz.trace.level import Level, Phase
from gridviz.trace.loops import Loops
from gridviz.trace.places import is_header, places
from gridviz.trace.recording import Recording
from gridviz.trace.tuning import STEPS


class _Piece(NamedTuple):
    """The moments of one statement, call or pass."""

    moments: range
    site: int | None
    """None for what belongs to the block round it, such as the counter of a loop."""


class _Part(NamedTuple):
    last: int
    """Its last moment."""
    phase: Phase | None


class Phases:
    """`drawn` has the variables that are on the boards. Assigning one of those is an event."""

    def __init__(
        self, recording: Recording, loops: Loops, source: Sequence[str], drawn: Container[int]
    ) -> None:
        facts = self._facts = recording.facts
        self._passed, self._source = recording.sites, source
        self._places = places(facts, recording.sites)
        self._kept = [place.kept for place in self._places]
        self._comment = cache(partial(comment_on, source))
        self._is_rows = cache(loops.is_rows)
        writes = [site.kind == "write" for site in facts.sites]
        works = [is_write and not is_header(facts, n) for n, is_write in enumerate(writes)]
        shows = [
            does_work and (site.mutates or any(each in drawn for each in site.writes))
            for site, does_work in zip(facts.sites, works, strict=True)
        ]
        self._writes, self._works, self._shows = (
            list(accumulate((kinds[site] for site in recording.sites), initial=0))
            for kinds in (writes, works, shows)
        )

    def first(self, level: Level, step: int) -> Phase | None:
        """A step's first part. None if nothing comes between it and its single writes."""
        return next((part.phase for part in self._parts(level.span(step))), None)

    def finer(self, level: Level) -> Level:
        """The level with each of its steps cut into its parts, where it has any."""
        parts = [_Part(level.moments[0], None)]
        for step in range(1, level.last + 1):
            *earlier, last = self._parts(level.span(step)) or [_Part(0, level.phase(step))]
            parts += *earlier, last._replace(last=level.moments[step])
        moments, phases = zip(*parts, strict=True)
        return Level(level.recording, level.loops, moments, phases)

    def _parts(self, moments: range) -> list[_Part]:
        """Two or more, or none. A block that is all there is gives way to what is in it."""
        while len(moments) > 1:
            depth = min(self._kept[moments.start + 1 : moments.stop])
            pieces = self._pieces(moments, depth)
            if self._are_passes(pieces):
                if _count(self._writes, moments) <= STEPS.writes_at_a_glance:
                    busy = [each for each in pieces if _count(self._works, each.moments)]
                    if len(busy) > 1:
                        return []
                else:
                    busy = list(self._passes(pieces))
                parts = [_Part(each.moments[-1], self._pass(each)) for each in busy]
            else:
                groups = self._apart(list(self._groups(pieces)))
                parts = self._named(groups, depth)
                busy = [self._chief(group) for group in groups]
            if len(parts) != 1:
                return parts
            moments = busy[0].moments
        return []

    def _pieces(self, moments: range, depth: int) -> list[_Piece]:
        cuts = [moment for moment in moments[1:] if self._kept[moment] == depth]
        return [
            _Piece(range(start, stop), next(iter(self._places[start].path[depth:]), None))
            for start, stop in pairwise([moments.start, *cuts, moments.stop])
        ]

    def _are_passes(self, pieces: Sequence[_Piece]) -> bool:
        """Whether they are the passes of a loop, or the calls of a recursion."""
        return any(
            is_header(self._facts, site) or self._facts.sites[site].stack is not None
            for _, site in pieces
            if site is not None
        )

    def _passes(self, pieces: Sequence[_Piece]) -> Iterator[_Piece]:
        """Those that changed something. A sweep goes by cells, not by rows."""
        for piece in pieces:
            if piece.site is None or not _count(self._shows, piece.moments):
                continue
            loop = self._facts.sites[piece.site].parent
            if loop is None or not self._is_rows(loop):
                yield piece
                continue
            depth = self._places[piece.moments.start].path.index(piece.site) + 1
            for inner in self._pieces(piece.moments, depth):
                if inner.site is not None and self._facts.sites[inner.site].kind == "loop":
                    yield from self._passes(self._pieces(inner.moments, depth + 1))
                elif _count(self._shows, inner.moments):
                    yield piece._replace(moments=inner.moments)

    def _groups(self, pieces: Sequence[_Piece]) -> Iterator[list[_Piece]]:
        """Each block, and each run of simple statements that stands by itself.

        A run does if it changes what is drawn, or if a comment is about it alone. Any other only
        prepares for what follows it.
        """
        run: list[_Piece] = []
        for piece in filter(None, map(self._busy, pieces)):
            is_block, is_headed = self._is_block(piece), self._is_headed([piece])
            if is_headed or (is_block and not self._introduces(run, piece)):
                if self._stands(run):
                    yield run
                run = []
            run.append(piece)
            if is_block:
                yield run
                run = []
        if self._stands(run):
            yield run

    def _apart(self, groups: list[list[_Piece]]) -> list[list[_Piece]]:
        """A lone block is parted from the statements before it, if they change an object."""
        if len(groups) != 1 or not self._is_block(groups[0][-1]):
            return groups
        *run, block = groups[0]
        stores = (self._facts.sites[site].mutates for _, site in run if site is not None)
        return [run, [block]] if any(stores) else groups

    def _busy(self, piece: _Piece) -> _Piece | None:
        """The piece, if it did something. A test's call, or the use of a result, must show."""
        if piece.site is not None and self._facts.sites[piece.site].kind != "function":
            return piece if _count(self._works, piece.moments) else None
        site = self._passed[piece.moments[-1]] if piece.site is None else piece.site
        return piece._replace(site=site) if _count(self._shows, piece.moments) else None

    def _stands(self, run: Sequence[_Piece]) -> bool:
        return self._is_headed(run) or any(_count(self._shows, each.moments) for each in run)

    def _is_headed(self, run: Sequence[_Piece]) -> bool:
        return bool(run and run[0].site and self._comment(self._facts.sites[run[0].site].line))

    def _introduces(self, run: Sequence[_Piece], block: _Piece) -> bool:
        """Whether the comment over a run is about a block too: they are one paragraph."""
        if not run or run[0].site is None or block.site is None:
            return False
        first, last = (self._facts.sites[site].line for site in (run[0].site, block.site))
        is_unbroken = all(map(str.strip, self._source[first:last]))
        return is_unbroken and bool(comment_over(self._source, first))

    def _is_block(self, piece: _Piece) -> bool:
        """Whether work was done inside it: in its body, or in a function that it calls."""
        own = self._passed[piece.moments[-1]] == piece.site
        return _count(self._works, piece.moments) > own

    def _chief(self, group: Sequence[_Piece]) -> _Piece:
        """The piece that a group is about: its block, or its first change to what is drawn."""
        if self._is_block(group[-1]):
            return group[-1]
        return next((each for each in group if _count(self._shows, each.moments)), group[0])

    def _named(self, groups: Sequence[Sequence[_Piece]], depth: int) -> list[_Part]:
        """Calls of one function are told apart by their lines, which have the arguments."""
        phases = [self._phase(group, depth) for group in groups]
        uses = Counter(phase.name for phase in phases)
        return [
            _Part(group[-1].moments[-1], phase if uses[phase.name] == 1 else self._on(phase.line))
            for group, phase in zip(groups, phases, strict=True)
        ]

    def _phase(self, group: Sequence[_Piece], depth: int) -> Phase:
        chief, sites = self._chief(group), self._facts.sites
        assert group[0].site is not None and chief.site is not None
        site, line = sites[chief.site], sites[group[0].site].line
        if site.kind == "function":
            return Phase(f"{site.name}()", site.line)
        if comment := self._comment(line):
            return Phase(comment, line)
        if callee := self._callee(chief, depth):
            return Phase(callee, site.line)
        if site.kind == "loop":
            return self._on(site.line)
        inner = (sites[each] for each in self._places[chief.moments[-1]].path[depth:])
        last = max((each.line for each in inner if each.scope == site.scope), default=site.line)
        line = branch_line(self._source, site.line, last)
        if line != site.line and (comment := self._comment(line)):
            return Phase(comment, line)
        phase = self._on(line)
        return Phase(f"else ({self._on(site.line).name})", line) if phase.name == "else" else phase

    def _on(self, line: int) -> Phase:
        return Phase(first_line(self._source, line), line)

    def _callee(self, piece: _Piece, depth: int) -> str:
        """The name of the function that did all the work inside a statement, if one call did."""
        sites, calls = self._facts.sites, []
        for inner in self._pieces(piece.moments, depth + 1):
            if inner.site is not None and _count(self._works, inner.moments):
                calls.append(sites[inner.site].name)
        return f"{calls[0]}()" if len(set(calls)) == 1 and calls[0] else ""

    def _pass(self, piece: _Piece) -> Phase:
        assert piece.site is not None
        site = self._facts.sites[piece.site]
        name = f"{site.name}()" if site.name else self._on(site.line).name
        return Phase(name, site.line, piece.site if site.name else site.parent)


def _count(totals: Sequence[int], moments: range) -> int:
    return totals[moments.stop] - totals[moments.start]
