"""The statements at which a departure shows, from which its cause is sought."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import Any

from gridviz.diagnose.departure import Kind
from gridviz.diagnose.evidence import Case, Symptom
from gridviz.diagnose.exits import ending_tests, endless, missed_exits
from gridviz.diagnose.history import Execution
from gridviz.diagnose.matches import Match
from gridviz.judge.outcome import Verdict
from gridviz.record.state import Reference, State, Value

_MOST_DECODED = 40
_DEEPEST = 4


def symptoms(case: Case) -> list[Symptom]:
    """The first is the one to show."""
    executions, sites = case.history.executions, case.recording.facts.sites
    kind = case.departure.kind if case.departure else _kind_of(case.run.trial.verdict)
    found: list[Symptom] = []
    ending = case.recording.ending
    if ending.how == "crash" and case.span[1] == len(case.recording) - 1:
        kind = Kind.CRASHES  # What it had done of that step is bound to differ.
    if case.match and kind == Kind.STATE:
        found = _wrong_state(case, case.match)
    elif kind == Kind.CRASHES:
        line = ending.line or case.run.trial.outcome.line or 0
        begun = max((site.line for site in sites if site.line <= line), default=0)
        found = _last([e for e in executions if sites[e.site].line == begun])
    elif kind == Kind.NEVER_ENDS:
        found = endless(case)
    elif kind == Kind.CARRIES_ON:
        found = missed_exits(case)
    elif kind == Kind.STOPS_EARLY:
        found = ending_tests(case)
    else:
        found = _wrong_output(case)
    return found or _last(executions)


def right_axis(case: Case) -> set[int]:
    """If a cell is wrong in its row alone, the variables that hold columns; and the other way."""
    found, match = case.departure, case.match
    if not (found and match and found.expected and found.actual):
        return set()
    pairs = [(found.expected.get(slot), found.actual.get(slot)) for slot in found.slots]
    if match.aspect.kind == "path":
        pairs = [(ours[0], theirs[0]) for ours, theirs in pairs if ours and theirs]
    elif match.aspect.kind not in ("position", "places"):
        ours, theirs = found.expected, found.actual
        grown = [
            [s for s in found.slots if _holds_more(a, b, s)]
            for a, b in ((ours, theirs), (theirs, ours))
        ]
        pairs = [(grown[0][0], grown[1][0])] if all(len(each) == 1 for each in grown) else []
    cells = [pair for pair in pairs if all(type(c) is not int and c and len(c) == 2 for c in pair)]
    wrong = {axis for ours, theirs in cells for axis in (0, 1) if ours[axis] != theirs[axis]}  # type: ignore[index]
    axes = getattr(match.decoder, "axes", None)
    if len(wrong) != 1 or not axes:
        return set()
    indexings = case.recording.facts.indexings
    rows = {each.row[0] for each in indexings if each.row and each.column}
    columns = {each.column[0] for each in indexings if each.row and each.column}
    return columns - rows if wrong.pop() == axes.swapped else rows - columns


def _holds_more(one: dict[Any, Any], other: dict[Any, Any], slot: Any) -> bool:
    first, second = (side.get(slot) for side in (one, other))
    if isinstance(first, tuple) and isinstance(second, tuple):
        return len(first) > len(second)
    return bool(first) and not second


def _kind_of(verdict: Verdict) -> Kind:
    if verdict == Verdict.RUNTIME_ERROR:
        return Kind.CRASHES
    return Kind.WRONG_NUMBER if verdict == Verdict.WRONG_ANSWER else Kind.NEVER_ENDS


def _last(executions: Sequence[Execution]) -> list[Symptom]:
    return [Symptom(execution) for execution in executions[-1:]]


def _wrong_output(case: Case) -> list[Symptom]:
    """The last print, and if the program printed too little, the tests that kept it from more."""
    history, sites, trial = case.history, case.recording.facts.sites, case.run.trial
    prints = [number for number, site in enumerate(sites) if site.role == "print"]
    printed = _last([e for e in history.executions if e.site in prints])
    answers = trial.outcome.answer, trial.problem.survey.answer
    given, wanted = ([] if each is None else str(each).split() for each in answers)
    if len(given) >= len(wanted):
        return printed
    skips = {(test, not way) for test, way in history.ways_to(prints)}
    latest = {e.site: e for e in history.executions if (e.site, e.outcome) in skips}
    tests = sorted(latest.values(), key=lambda e: (case.is_header(e), -e.number))
    return [*(Symptom(e, 2 * case.is_header(e)) for e in tests), *printed]


def _wrong_state(case: Case, match: Match) -> list[Symptom]:
    """If several parts of the state went wrong, the later ones may only follow from the first."""
    assert case.departure and case.alignment
    run, clock, step = case.run, case.alignment.clock, case.departure.step
    each = [_wrong_writes(case, match, case.departure.slots)]
    for other in case.alignment.matches:
        actual = other.read(run, clock, step // run.step_of(clock, 1))
        expected = run.expected(other.aspect, step)
        if other is not match and actual is not None and actual != expected:
            slots = replace(case.departure, expected=expected, actual=actual).slots
            each.append(_wrong_writes(case, other, slots))

    def began(found: list[Symptom]) -> float:
        writes = (s.execution for s in found if s.distance < 1 and s.execution.outcome is None)
        return min((write.number for write in writes), default=inf)

    first = min(each, key=began)
    return [s._replace(distance=s.distance + (found is not first)) for found in each for s in found]


def _wrong_writes(case: Case, match: Match, slots: Sequence[object]) -> list[Symptom]:
    history, sites, (first, last) = case.history, case.recording.facts.sites, case.span
    state, paths = case.recording.state(last), match.decoder.paths
    objects = {n for path in paths for n in _objects(state, state.variables.get(path[0]), _DEEPEST)}
    named = {path[0] for path in paths}
    editors = {e for number in objects for e in history.edits.get(number, ())}
    editors.update(filter(None, map(history.maker, objects)))
    writes = [e for e in case.recent if e in editors or named.intersection(sites[e.site].writes)]

    def held(moment: int) -> object:
        decoded = case.run.decoded(match.decoder, moment) if moment >= 0 else None
        return decoded and [decoded.get(slot) for slot in slots[:1]]

    def done(write: Execution) -> int:
        return min(last, case.end_of(write))

    if len(writes) <= _MOST_DECODED:
        changers = [e for e in writes if held(done(e)) != held(done(e) - 1)]
    elif held(first) != held(last):
        writes.sort(key=done)
        index = bisect_left(writes, True, key=lambda e: held(done(e)) == held(last))
        changers = writes[index : index + 1]
    else:
        changers = []
    variables = named.union(*(history.holders.get(number, ()) for number in objects))
    begun = case.recent[0].number - 1 if case.recent else len(history.executions)
    skips = [t for v in sorted(variables) for t in history.skips(v, begun, len(history.executions))]
    found = [Symptom(e) for e in reversed(changers)]
    found += (Symptom(test, 2 * bool(changers) + 2 * case.is_header(test)) for test in skips)
    found += (Symptom(e, 1 + bool(changers)) for e in {e.site: e for e in writes}.values())
    if not found:  # A write that is missing most likely belongs where the variable is consulted.
        readers = (e for e in case.recent if variables.intersection(sites[e.site].reads))
        found = [Symptom(e, is_gap=True) for e in readers]
    return sorted(found, key=lambda symptom: symptom.distance)


def _objects(state: State, value: Value, depth: int) -> list[int]:
    box, items = state.box(value), state.items(value)
    found = [value.number] if type(value) is Reference else []
    if items and depth and type(value) is not str and not (box and box.is_flat):
        for item in items.values() if isinstance(items, dict) else items:
            found += _objects(state, item, depth - 1)
    return found
