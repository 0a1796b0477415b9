"""Statements that are suspect in themselves, once they have a part in a divergence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gridviz.blame.evidence import RecordedCase
from gridviz.blame.history import Dependence, DependenceKind, Execution, Read
from gridviz.blame.slices import SliceNode
from gridviz.core.language import printable, say
from gridviz.languages.facts import GLOBAL, Facts
from gridviz.trace.state import HeapReference, Opaque, ProgramState, RawValue

_STEP_COUNTS = (4, 5, 8, 9)
"""Four neighbours or eight, and perhaps an entry for index 0."""


class BugPattern(NamedTuple):
    site: int
    remark: str
    """What is the matter."""
    node: SliceNode | None = None
    """The way to it, if the shortest will not do."""


def bug_patterns(cases: Sequence[RecordedCase], nodes: Sequence[SliceNode]) -> Iterator[BugPattern]:
    """Every pattern that is found. `nodes` are the slice of the first case."""
    case = cases[0]
    facts, state = case.recording.facts, case.recording.state(case.span[1])
    yield from _idle(facts)
    yield from _shared(case, state, nodes)
    yield from _never_equal(case, nodes)
    yield from _too_short(case, state, nodes[0])
    yield from _lopsided(facts, state)
    for each in cases:
        yield from _left_behind(each)
    yield from _too_late(facts)
    yield from _transposed(facts, nodes)


def _idle(facts: Facts) -> Iterator[BugPattern]:
    for number, site in enumerate(facts.sites):
        if site.role == "idle":
            yield BugPattern(number, say("This line has no effect."))


def _shared(
    case: RecordedCase, state: ProgramState, nodes: Sequence[SliceNode]
) -> Iterator[BugPattern]:
    """One list in several places of another, and written to."""
    history = case.history
    for number, box in state.boxes.items():
        if box.kind != "list" or box.is_flat:
            continue
        counts = Counter(item.number for item in box.items if type(item) is HeapReference)
        for shared, count in counts.most_common(1):
            if count == 1:
                continue
            inner = state.items(HeapReference(shared)) or ()
            parts = [shared, *(item.number for item in inner if type(item) is HeapReference)]
            editors = [editor for part in parts for editor in history.edits.get(part, ())]
            maker = history.maker(number)
            if editors and maker and maker is history.maker(shared):
                node = next((node for node in nodes if node.execution in editors), nodes[0])
                text = say("This line puts one and the same list in several places.")
                yield BugPattern(maker.site, text, SliceNode(maker, node.distance + 1, None, node))


def _never_equal(case: RecordedCase, nodes: Sequence[SliceNode]) -> Iterator[BugPattern]:
    """Text never equals a number, nor a tuple a list, whether compared or sought among others."""
    probes = case.recording.facts.probes
    for node in {node.execution.site: node for node in reversed(nodes)}.values():
        reads = {read.probe: read for read in node.execution.reads}
        for right in reads.values():
            left = None if right.probe.against is None else reads.get(probes[right.probe.against])
            if left and (found := _misfit(case, node.execution, left, right)):
                dependence, text = found
                yield BugPattern(
                    dependence.on.site,
                    text,
                    SliceNode(dependence.on, node.distance + 1, dependence, node),
                )


def _misfit(
    case: RecordedCase, test: Execution, left: Read, right: Read
) -> tuple[Dependence, str] | None:
    """The statement that made the side of a comparison that is of the wrong type."""
    if type(left.value) is type(right.value):
        return None
    state = case.recording.state(max(0, test.moment - 1))
    box, sought = state.box(right.value), _type(state, left.value)
    kinds = {_type(state, item) for item in box.items} if box else {_type(state, right.value)}
    if {sought, *kinds} == {"int", "str"} and len(kinds) == 1:
        read = left if sought == "str" else right
        edits = case.history.edits.get(read.value.number) if state.box(read.value) else None
        writer = edits[0] if edits else read.writer
        text = say("This line keeps text, which never equals a number.")
    elif box and {sought, *kinds} == {"list", "tuple"}:
        read, writer = right, _misfit_adder(case, right.value, sought)
        text = say("A tuple never equals a list, and this line keeps the other kind.")
    else:
        return None
    return (Dependence(writer, DependenceKind.VALUE, read), text) if writer else None


def _misfit_adder(case: RecordedCase, container: HeapReference, sought: str) -> Execution | None:
    """The first statement after which a container held something that is not of a type."""
    history = case.history
    firsts: dict[int, Execution] = {}
    for each in filter(None, (history.maker(container.number), *history.edits[container.number])):
        firsts.setdefault(each.site, each)
    for changer in firsts.values():
        state = case.recording.state(case.end_of(changer))
        if any(_type(state, item) != sought for item in state.items(container) or ()):
            return changer
    return None


def _too_short(case: RecordedCase, state: ProgramState, symptom: SliceNode) -> Iterator[BugPattern]:
    """A list of a fixed size, which is a guess at what the cases need, is indexed past its end."""
    reads = symptom.execution.reads
    if case.recording.ending.how != "crash" or len(reads) < 2:
        return
    owner = next((read for read in reversed(reads) if read.probe.is_owner), reads[0])
    box, index = state.box(owner.value), reads[-1].value
    if box and type(index) is int and (maker := case.history.maker(owner.value.number)):
        is_spelled = case.recording.facts.sites[maker.site].choices >= len(box.items)
        editors = case.history.edits[owner.value.number]
        is_grown = any((owner.value, None) in editor.edits for editor in editors)
        if index >= len(box.items) and not (maker.reads or is_spelled or is_grown):
            node = SliceNode(maker, 1, Dependence(maker, DependenceKind.VALUE, owner), symptom)
            text = say("This list is too short for index {index}.", index=index)
            yield BugPattern(maker.site, text, node)


def _lopsided(facts: Facts, state: ProgramState) -> Iterator[BugPattern]:
    """A table of the steps to a cell's neighbours, which should add up to zero, does not."""
    for number, table_site in enumerate(facts.sites):
        for variable in table_site.writes:
            is_changed = any(variable in site.changes for site in facts.sites)
            table = facts.variables[variable].is_literal and state.plain(state.at((variable,)))
            entries = list(table.values()) if isinstance(table, dict) else table
            if is_changed or not isinstance(entries, list) or len(entries) not in _STEP_COUNTS:
                continue
            steps = [
                entry if isinstance(entry, list) else [entry] for entry in entries if entry != []
            ]
            is_steps = all(len(s) <= 2 and all(part in (-1, 0, 1) for part in s) for s in steps)
            if is_steps and any(map(sum, zip(*steps, strict=False))):
                yield BugPattern(number, say("The steps in this table do not cancel out."))


def _left_behind(case: RecordedCase) -> Iterator[BugPattern]:
    """The statement after a loop uses what each pass made anew, and so gets only the last."""
    facts = case.recording.facts
    sites = facts.sites
    for execution in {e.site: e for e in case.history.executions}.values():
        site = sites[execution.site]
        for read in execution.reads if site.kind == "write" else ():
            writer, variable = read.writer, read.probe.variable
            loop = writer and sites[writer.site].parent
            if not (writer and loop and variable is not None and sites[loop].over):
                continue
            inside = facts.inside(loop)
            is_next = execution.site == max(inside) + 1 and site.parent == sites[loop].parent
            is_sought = any(sites[each].role == "break" for each in inside)
            is_carried = variable in sites[site.scope].writes or any(
                variable in sites[each].writes
                and sites[each].kind == "write"
                and (site.parent == sites[each].parent or sites[each].role == "update")
                for each in range(execution.site)
            )
            is_every_pass = all(
                sites[t].line == sites[loop].line for t, _ in sites[writer.site].guards[:1]
            )
            is_counter = variable in sites[loop].writes
            if is_next and not is_sought and (is_counter or (is_every_pass and not is_carried)):
                name = printable(read.probe.text)
                text = say("This line is outside the loop that sets {name}.", name=name)
                yield BugPattern(execution.site, text)


def _too_late(facts: Facts) -> Iterator[BugPattern]:
    """The statement after a loop sets a variable that the loop reads, and nothing after it does."""
    sites = facts.sites
    for loop, site in enumerate(sites):
        if site.kind != "loop" or sites[site.parent or GLOBAL].kind == "loop":
            continue
        inside = facts.inside(loop)
        after = max(inside) + 1
        if after == len(sites) or (sites[after].kind, sites[after].parent) != (
            "write",
            site.parent,
        ):
            continue
        for variable in sites[after].writes:
            readers = {n for n, each in enumerate(sites) if variable in each.reads and n != after}
            is_own = facts.variables[variable].scope == site.scope
            is_done = all(n < after and sites[n].scope == site.scope for n in readers)
            if is_own and is_done and readers.intersection(inside):
                name = printable(facts.name_of((variable,)))
                text = say("This line is outside the loop that reads {name}.", name=name)
                yield BugPattern(after, text)


def _transposed(facts: Facts, nodes: Sequence[SliceNode]) -> Iterator[BugPattern]:
    """Two indices in one order here, and in the other wherever else they are used."""
    led = {node.execution.site for node in nodes}
    places = [each for each in facts.indexings if each.row and each.column]
    orders = Counter((each.row, each.column) for each in places)
    for each in places:
        is_odd = orders[each.row, each.column] == 1 < orders[each.column, each.row]
        if is_odd and each.site in led:
            yield BugPattern(
                each.site, say("Everywhere else these two indices are the other way round.")
            )


def _type(state: ProgramState, value: RawValue) -> str:
    if held := state.box(value) or (type(value) is Opaque and value):
        return held.kind
    return "tuple" if type(value) is list else type(value).__name__
