"""The tests that end a program's game, and which of them ended it too soon or failed to."""

from collections.abc import Iterator, Sequence

from gridviz.align.divergence import Kind
from gridviz.blame.evidence import RecordedCase, Symptom
from gridviz.blame.history import Execution

Branch = tuple[int, bool | None]
"""A test and its outcome."""


def ending_tests(case: RecordedCase) -> list[Symptom]:
    """The last test of the last step, and those after it that may have ended the game."""
    loops = list(_main_loops(case)) or [set()]
    tests = [e for e in case.history.executions if e.outcome is not None]
    last = max((index for index, e in enumerate(tests) if e.site in loops[0]), default=len(tests))
    after = [e for e in tests[last + 1 :] if e.site not in loops[-1] or _may_leave(case, e, loops)]
    latest = {e.site: e for e in (*tests[last : last + 1], *after)}
    return [Symptom(e) for e in reversed(latest.values())]


def missed_exits(case: RecordedCase) -> list[Symptom]:
    """The exits that a program which plays on passed, in the last step or atop the next."""
    recent, first = case.recent, case.span[0]
    last_step = case.own_step_of(recent[0]) if recent else 0
    timely = [
        e
        for e in recent
        if case.own_step_of(e) == last_step
        and any(r.writer and r.writer.moment > first for r in e.reads)
    ]
    found = (s for loop in _main_loops(case) for s in _not_taken(case, loop, [*recent, *timely]))
    return sorted(found, key=lambda symptom: not symptom.execution.reads)


def endless(case: RecordedCase) -> list[Symptom]:
    """The header of the outermost loop that was still going round, and its untaken exits."""
    facts, executions = case.recording.facts, case.history.executions
    late = executions[-len(executions) // 4 :]
    headers = {e.site: e for e in late if e.outcome and case.is_header(e)}
    ended = {e.site for e in late if e.outcome is False}

    def loop_of(header: Execution) -> int:
        return facts.sites[header.site].parent or 0

    header = min(
        headers.values(),
        key=lambda e: (e.site in ended, facts.sites[loop_of(e)].over != "test", e.number),
        default=None,
    )
    if header is None:
        return []
    return [Symptom(header), *_not_taken(case, set(facts.inside(loop_of(header))), late)]


def unproven_exits(cases: Sequence[RecordedCase], symptom: Execution) -> set[int]:
    """For a program that plays on: the tests of the exits that no passed run took.

    Only if the failed games end in a way that no passed one does. The exits that were taken are
    then for other endings, so one of the rest must be meant for this one.
    """
    shown, passed = cases[0], [case for case in cases if not case.trial.failed]
    loops = list(_main_loops(shown))
    kind, facts = shown.kind, shown.recording.facts
    is_main = facts.sites[symptom.site].parent in {min(loop) for loop in loops}
    plays_on = kind == Kind.CARRIES_ON or (kind == Kind.NEVER_ENDS and is_main)
    if not (plays_on and passed):
        return set()
    if {case.ending for case in passed} & {case.ending for case in cases if case.trial.failed}:
        return set()
    taken = {(e.site, e.outcome) for case in passed for e in case.history.executions}
    # A `while True` reads nothing, and was never meant to end anything.
    told = {probe.site for probe in facts.probes if probe.text}
    return {
        test
        for loop in loops
        for test, stays in _stays(shown, loop)
        if (test, not stays) not in taken
        and (test in told or facts.sites[facts.sites[test].parent or 0].over != "test")
    }


def _main_loops(case: RecordedCase) -> Iterator[set[int]]:
    """The sites in the loop that makes a step, and then in each loop or function around it."""
    facts = case.recording.facts
    steps = set(case.loops)
    seen = set[int]()
    while steps:
        yield {site for each in steps for site in facts.inside(each)}
        seen |= steps
        callers = (site for site in facts.sites if steps.intersection(site.calls))
        inner = (facts.sites[each] for each in steps)
        steps = {site.parent for site in (*inner, *callers) if site.parent} - seen


def _exits(case: RecordedCase, inside: set[int]) -> list[int]:
    sites = case.recording.facts.sites
    return [
        number
        for number, site in enumerate(sites)
        if site.role == "exit"
        or (site.role == "return" and number in inside)
        or (
            site.role == "break"
            and number in inside
            and sites[site.parent or 0].parent not in inside
        )
    ]


def _stays(case: RecordedCase, inside: set[int]) -> set[Branch]:
    """The outcomes that keep a program in a loop, of its header and of the test over each exit."""
    facts = case.recording.facts
    sites = facts.sites
    outer = [site for site in inside if sites[site].parent not in inside and sites[site].over]
    return {
        *((facts.children[loop][1], True) for loop in outer),
        *((test, not way) for each in _exits(case, inside) for test, way in sites[each].guards[:1]),
    }


def _may_leave(case: RecordedCase, test: Execution, loops: Sequence[set[int]]) -> bool:
    return any((test.site, not test.outcome) in _stays(case, loop) for loop in loops)


def _not_taken(
    case: RecordedCase, inside: set[int], executions: Sequence[Execution]
) -> list[Symptom]:
    """The tests that could have left a loop, each as it comes last in `executions`."""
    nearest = _stays(case, inside)
    further = {(test, not way) for test, way in case.history.ways_to(_exits(case, inside))}
    latest = {(e.site, e.outcome): e for e in executions}
    ways = [way for way in latest if way in nearest | further]
    # The one to show is right over an exit. A test that reads nothing was never meant to be one.
    ways.sort(key=lambda w: (not latest[w].reads, w not in nearest, case.is_header(latest[w])))
    return [Symptom(latest[way]) for way in ways]
