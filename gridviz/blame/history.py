"""The statements that a program ran, and what each of them depends on."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple

from gridviz.blame.passes import aim_of_test
from gridviz.core.grid import Cell
from gridviz.languages.facts import Probe
from gridviz.trace.grids import is_cell
from gridviz.trace.recording import Events, Recording
from gridviz.trace.state import HeapReference, RawValue, frozen

_RECENT_EDITS = 12


class Read(NamedTuple):
    probe: Probe
    value: RawValue
    writer: "Execution | None"
    key: Any = None
    """Of an item."""
    owner: "Read | None" = None
    """Of an item, the read of its container."""

    @property
    def way(self) -> "list[Read]":
        """The reads that lead to it, as `board`, `board[r]` and `board[r][c]` do."""
        return [*(self.owner.way if self.owner else ()), self]


@dataclass(slots=True, eq=False)
class Execution:
    """One statement, run once."""

    number: int
    site: int
    moment: int
    """The first one after it began."""
    guard: "Execution | None"
    """The test that let it run, or else the call that it is in."""
    outcome: bool | None = None
    reads: list[Read] = field(default_factory=list)
    edits: list[tuple[HeapReference, RawValue]] = field(default_factory=list)
    """The objects that it changed, each with the key if it was just one item."""
    traits: list[Hashable] = field(default_factory=list)
    """What sets it apart from other runs of the statement, such as comparing two equal numbers."""

    def cells_changed(self) -> list[Cell]:
        """The cells of grids that it stored into, or whose contents it changed."""
        owners = (read for read in self.reads if type(read.value) is HeapReference)
        ways = {read.value: [each.key for each in read.way[1:]] for read in owners}
        return [cell for owner, key in self.edits for cell in _cells([*ways.get(owner, ()), key])]


class DependenceKind(Enum):
    """How one execution depends on another."""

    VALUE = auto()
    CONTENTS = auto()
    """It changed a container that was then read as a whole."""
    GUARD = auto()
    SKIP = auto()
    """A test whose other outcome would have led to a write."""


class Dependence(NamedTuple):
    on: Execution
    kind: DependenceKind
    read: Read | None = None
    missed: Cell | None = None
    """For a skip in a pass that is for some other cell, the one that was read."""


class Skip(NamedTuple):
    """A pass of a test that kept a variable unchanged."""

    test: Execution
    is_apt: bool = False
    """Whether it is for a cell that was asked about, and what it stopped was on the board."""
    is_elsewhere: bool = False
    """Whether it is for some other cell. Of some tests, neither can be told."""


class _Pass(NamedTuple):
    """A pass of a test, as it stands to one cell."""

    is_off_board: bool
    distance: int
    test: Execution


@dataclass(slots=True)
class _Call:
    entry: Execution | None
    current: Execution | None = None
    latest: dict[int, Execution] = field(default_factory=dict)
    shadowed: dict[int, Execution] = field(default_factory=dict)
    """The writers of the variables of an outer call of the same function."""


class History:
    def __init__(self, recording: Recording, moments: Sequence[int]) -> None:
        """If `moments` has a gap, a value made in it is put down to an earlier writer, or none."""
        self.recording, self.facts = recording, recording.facts
        self.executions: list[Execution] = []
        self.edits: dict[int, list[Execution]] = defaultdict(list)
        """By object."""
        self.holders: dict[int, set[int]] = defaultdict(set)
        """The variables through which each object was read."""
        self._tests: dict[tuple[int, bool | None], dict[Hashable, list[Execution]]] = {}
        """By site and outcome, and then by how that came about."""
        self._writers: dict[int, Execution] = {}
        self._items: dict[int, dict[Any, Execution]] = defaultdict(dict)
        """By object and key. Under None is the last change to the whole."""
        self._makers: list[Execution | None] = []
        self._made: list[int] = []
        self._calls = [_Call(None)]
        self._returned: Execution | None = None
        self._values: dict[int | None, RawValue] = {}
        self._reads: dict[int | None, Read] = {}
        """Like the values, the latest by probe."""
        self._skippers = cache(self._outcomes_that_skip)
        self._passes = cache(self._passes_by_cell)
        for moment, events in zip(moments, recording.events(moments), strict=True):
            self._tell(moment, events.told)
            self._write(moment, events)

    def line(self, execution: Execution) -> int:
        return self.facts.sites[execution.site].line

    def between(self, first: int, last: int) -> list[Execution]:
        """Those that began after one moment, and by another."""
        start, stop = (
            bisect_left(self.executions, moment + 1, key=attrgetter("moment"))
            for moment in (first, last)
        )
        return self.executions[start:stop]

    def maker(self, number: int) -> Execution | None:
        index = bisect_left(self._made, number)
        return self._makers[index] if index < len(self._made) else None

    def dependences(self, execution: Execution) -> Iterator[Dependence]:
        if execution.guard:
            yield Dependence(execution.guard, DependenceKind.GUARD)
        for read in execution.reads:
            if read.writer:
                yield Dependence(read.writer, DependenceKind.VALUE, read)
            if type(read.value) is HeapReference and not read.probe.is_owner:
                edits = self.edits.get(read.value.number, [])
                end = _index(edits, execution.number)
                for edit in edits[max(0, end - _RECENT_EDITS) : end][::-1]:
                    yield Dependence(edit, DependenceKind.CONTENTS, read)
            if read.probe.variable is not None:
                since = read.writer.number if read.writer else -1
                item, cells = _item_read(execution, read)
                for skip in self.skips([read.probe.variable], since, execution.number, cells):
                    missed = cells[0] if skip.is_elsewhere else None
                    kept = item if skip.is_apt and not item.probe.is_owner else read
                    yield Dependence(skip.test, DependenceKind.SKIP, kept, missed)

    def skips(
        self, variables: Iterable[int], after: int, before: int, cells: Sequence[Cell]
    ) -> list[Skip]:
        """A test of each kind, between two executions, that kept some variable unchanged.

        It is the pass that comes nearest to one of the `cells`, or else the last.
        """
        found: list[tuple[_Pass, bool]] = []
        others: list[Skip] = []
        ways = ((variable, way) for variable in variables for way in self._skippers(variable))
        for variable, (test, outcome) in ways:
            by_kind = self._passes(test, outcome, variable) if cells else {}
            for kind, tests in self._tests.get((test, outcome), {}).items():
                by_cell = by_kind.get(kind, {})
                passes = (
                    (each, index > 0)
                    for index, cell in enumerate(cells)
                    for each in by_cell.get(cell, ())
                    if after < each.test.number < before
                )
                if best := min(passes, key=_aptness, default=None):
                    found.append(best)
                elif (index := _index(tests, before)) and tests[index - 1].number > after:
                    others.append(Skip(tests[index - 1], is_elsewhere=bool(by_cell)))
        found.sort(key=_aptness)
        others.sort(key=lambda skip: skip.is_elsewhere)
        return [*(Skip(each.test, is_apt=not each.is_off_board) for each, _ in found), *others]

    def ways_to(self, targets: Iterable[int]) -> list[tuple[int, bool]]:
        """The outcomes of tests that it takes to reach some sites, the nearest first."""
        sites, waiting = self.facts.sites, list(targets)
        ways: list[tuple[int, bool]] = []
        for number in waiting:
            ways += sites[number].guards
            callers = (n for n, site in enumerate(sites) if sites[number].scope in site.calls)
            nearer = [test for test, _ in sites[number].guards]
            waiting += (n for n in dict.fromkeys([*nearer, *callers]) if n not in waiting)
        return list(dict.fromkeys((test, outcome) for test, outcome in ways))

    def _outcomes_that_skip(self, variable: int) -> list[tuple[int, bool]]:
        writers = (
            number
            for number, site in enumerate(self.facts.sites)
            if site.kind in ("write", "test") and variable in (*site.writes, *site.changes)
        )
        return [(test, not outcome) for test, outcome in self.ways_to(writers)]

    def _passes_by_cell(
        self, site: int, outcome: bool, variable: int
    ) -> dict[Hashable, dict[Cell, list[_Pass]]]:
        """For each kind of a test that kept a grid unchanged, its passes by their cells."""
        found: dict[Hashable, dict[Cell, list[_Pass]]] = defaultdict(lambda: defaultdict(list))
        kinds = self._tests.get((site, outcome), {})
        if kinds and any(aim := aim_of_test(self.facts, site, not outcome, variable)):
            tests = [(test, kind) for kind, tests in kinds.items() for test in tests]
            for test, kind in sorted(tests, key=lambda each: each[0].number):
                state = self.recording.state(max(0, test.moment - 1))
                is_off_board = aim.is_off_board(state)
                for cell, distance in aim.cells(state):
                    found[kind][cell].append(_Pass(is_off_board, distance, test))
        return found

    def _tell(self, moment: int, told: list[Any]) -> None:
        """Takes in what the probes told before a moment: control flow, and the values read."""
        probes, values, call = self.facts.probes, self._values, self._calls[-1]
        entries = iter(told)
        for number, value in zip(entries, entries, strict=True):
            probe, current = probes[number], call.current
            if probe.kind in ("begin", "test", "pass", "enter", "leave"):
                self._step(probe, value, moment)
                call = self._calls[-1]
            elif current:
                values[number] = value
                if probe.kind != "value" or probe.text:
                    current.reads.append(read := self._read(probe, value))
                    self._reads[number] = read
                if probe.against is not None:
                    other = values.get(probe.against)
                    if type(value) is int and type(other) is int:
                        current.traits.append((number, (other > value) - (other < value)))
                    elif type(value) is str and type(other) is str:
                        current.traits.append((number, other == value))

    def _read(self, probe: Probe, value: RawValue) -> Read:
        if probe.variable is not None:
            if type(value) is HeapReference:
                self.holders[value.number].add(probe.variable)
            return Read(probe, value, self._writers.get(probe.variable))
        if probe.kind == "item":
            owner, key = self._values.get(probe.owner), probe.field or self._values.get(probe.key)
            # What cannot change came whole from wherever its owner did.
            source = self._reads.get(probe.owner)
            writer = self._item_writer(owner, key) or (source.writer if source else None)
            return Read(probe, value, writer, frozen(key), source)
        return Read(probe, value, self._returned if probe.kind == "call" else None)

    def _item_writer(self, owner: RawValue, key: RawValue) -> Execution | None:
        if type(owner) is not HeapReference:
            return None
        items = self._items[owner.number]
        return items.get(frozen(key)) or items.get(None) or self.maker(owner.number)

    def _step(self, probe: Probe, outcome: bool | None, moment: int) -> None:
        call, site = self._calls[-1], probe.site
        if probe.kind == "enter":
            own = {v: e for v, e in self._writers.items() if self.facts.variables[v].scope == site}
            self._calls.append(_Call(call.current, shadowed=own))
            if call.current:
                self._writers.update(dict.fromkeys(self.facts.sites[site].writes, call.current))
        elif probe.kind == "leave":
            self._returned = call.current
            self._writers.update(call.shadowed)
            if len(self._calls) > 1:
                self._calls.pop()
        elif probe.kind == "begin":
            tests = (call.latest.get(test) for test, _ in self.facts.sites[site].guards)
            guard = max(filter(None, tests), key=attrgetter("number"), default=call.entry)
            self._begin(site, moment, guard)
        elif test := call.latest.get(site):
            if probe.kind == "pass" and test.outcome is not None:
                reads, test = test.reads, self._begin(site, moment, test.guard)
                test.reads = [r._replace(key=r.key + 1) if _is_listed(r) else r for r in reads]
            elif probe.kind == "pass":
                test.reads = [r._replace(key=0) if _is_listed(r) else r for r in test.reads]
            test.outcome = outcome
            test.traits.append(outcome)
            alike = self._tests.setdefault((site, outcome), {})
            alike.setdefault(tuple(test.traits), []).append(test)
        elif probe.kind == "pass":
            self._begin(site, moment, call.entry).outcome = outcome

    def _begin(self, site: int, moment: int, guard: Execution | None) -> Execution:
        call = self._calls[-1]
        call.current = call.latest[site] = Execution(len(self.executions), site, moment, guard)
        self.executions.append(call.current)
        return call.current

    def _write(self, moment: int, events: Events) -> None:
        """Notes who made, changed or assigned what, up to a moment."""
        call, sites, at = self._calls[-1], self.facts.sites, self.recording.sites[moment]
        if not self._made or events.objects > self._made[-1]:
            self._made.append(events.objects)
            self._makers.append(call.current or call.entry)
        for site, owner, key in events.edits:
            editor = call.latest.get(site) or self._returned
            if type(owner) is not HeapReference or not editor or editor.site != site:
                continue
            if sites[site].role == "update":
                earlier = self._item_writer(owner, key)
                editor.reads.append(Read(Probe("value", site), None, earlier))
            if key is None:
                self._items[owner.number].clear()
            if key is None and sites[site].writes:
                # To take from the wrong end does no harm while there is only one item.
                editor.traits.append(("leaves", bool(self.recording.state(moment).items(owner))))
            self._items[owner.number][frozen(key)] = editor
            self.edits[owner.number].append(editor)
            editor.edits.append((owner, key))
        if sites[at].kind == "write" and (writer := call.latest.get(at)):
            self._writers.update(dict.fromkeys(sites[at].writes, writer))


def _aptness(found: tuple[_Pass, bool]) -> tuple[bool, bool, int, int]:
    """A key for a pass, and whether it is for another than the first of the cells."""
    each, is_for_another = found
    return each.is_off_board, is_for_another, each.distance, -each.test.number


def _item_read(execution: Execution, name: Read) -> tuple[Read, list[Cell]]:
    """The item that a statement reached through a variable, and the cells that its keys make."""
    item = name
    for read in execution.reads if name.probe.is_owner else ():
        item = read if read.owner is item else item
    keys = [read.key for read in item.way[1:]]
    keys += [key for owner, key in execution.edits if item.probe.is_owner and owner == item.value]
    return item, _cells(keys)


def _cells(keys: Sequence[Any]) -> list[Cell]:
    """A key that is a cell, or two in a row that make one."""
    return [(cell[0], cell[1]) for cell in (*keys, *pairwise(keys)) if is_cell(cell)]


def _is_listed(read: Read) -> bool:
    """Whether a loop that reads this takes its items in turn, as from a table."""
    return read.probe.kind == "name" and type(read.value) in (HeapReference, list)


def _index(executions: list[Execution], number: int) -> int:
    return bisect_left(executions, number, key=attrgetter("number"))
