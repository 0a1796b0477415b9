"""From a departure to the lines that may have caused it."""

from collections.abc import Sequence

from gridviz.align.comparison import Comparison, Origin
from gridviz.align.divergence import divergence_of
from gridviz.blame.blame import Blame, ChainLink
from gridviz.blame.bounds import described, harmful_index, index_symptoms
from gridviz.blame.cases import case_of
from gridviz.blame.chain import links
from gridviz.blame.evidence import OTHER_MOMENTS, SHOWN_MOMENTS, RecordedCase
from gridviz.blame.exits import unproven_exits
from gridviz.blame.patterns import bug_patterns
from gridviz.blame.ranking import scores
from gridviz.blame.slices import SliceNode, backward_slice
from gridviz.blame.symptoms import right_axis, symptoms
from gridviz.core.language import say
from gridviz.judge.session import Session
from gridviz.problems.cases import Trial
from gridviz.trace.recorded import alone


def find_blame(session: Session, trial: Trial, comparison: Comparison | None) -> Blame | None:
    """None for a program that is right. Raises `NotRecorded`."""
    if not trial.failed and not (comparison and comparison.divergence):
        return None
    if comparison and comparison.origin == Origin.TRACE:
        return blame_in(_cases(comparison))
    recording = alone(session.runner.program, session.runner.scratch, trial)
    return blame_in([RecordedCase(recording, trial, SHOWN_MOMENTS)])


def _cases(comparison: Comparison) -> list[RecordedCase]:
    alignment = comparison.alignment
    assert alignment
    others = ((run, divergence_of(run, alignment)) for run in comparison.others)
    return [
        case_of(comparison.run, alignment, comparison.divergence, SHOWN_MOMENTS),
        *(case_of(run, alignment, found, OTHER_MOMENTS) for run, found in others),
    ]


def blame_in(cases: Sequence[RecordedCase]) -> Blame | None:
    """The first case is the one that is shown."""
    shown = cases[0]
    bad_indices = {case: harmful_index(case, cases) for case in cases if case is shown or case.kind}
    found = {case: index_symptoms(bad, case) or symptoms(case) for case, bad in bad_indices.items()}
    if not found[shown]:
        return None
    exits = unproven_exits(cases, found[shown][0].execution)
    bad = bad_indices[shown]
    found[shown].sort(key=lambda symptom: not bad and symptom.execution.site not in exits)
    slices = {
        case: list(backward_slice(case.history, each, right_axis(case)))
        for case, each in found.items()
    }
    # A chain starts where the departure shows, so a way from there is better than a shorter one.
    history = shown.history
    nodes = [*backward_slice(history, found[shown][:1], ()), *slices[shown]]
    sites = shown.recording.facts.sites
    remarks = {
        sites[pattern.site].line: pattern for pattern in reversed(list(bug_patterns(cases, nodes)))
    }

    def chain_to(line: int) -> list[ChainLink]:
        _, remark, node = remarks.get(line, (0, "", None))
        if node := node or _node_on(shown, nodes, line):
            return links(shown, _from(nodes[0], node.path()), remark)
        [first] = links(shown, nodes[:1])
        return [
            first,
            ChainLink(line, first.step, "", remark or say("This line was not seen to run.")),
        ]

    score = scores(cases, slices)
    ran = {history.line(execution) for execution in history.executions}
    lines = sorted({site.line for site in sites if site.kind in ("write", "test")})
    ends = {sites[test].line for test in exits}
    lines.sort(key=lambda n: (n in remarks, n in ends, n in ran, score.get(n, 0)), reverse=True)
    gaps = {history.line(symptom.execution) for symptom in found[shown] if symptom.is_gap}
    is_missing = lines[0] in gaps and lines[0] not in remarks
    return Blame(
        chain_to(lines[0]),
        lines,
        chain_to=chain_to,
        is_missing=is_missing,
        out_of_bounds=described(bad, shown) if bad else None,
    )


def _from(start: SliceNode, path: list[SliceNode]) -> list[SliceNode]:
    if path[0].execution is start.execution:
        return path
    return [start, path[0]._replace(before=start), *path[1:]]


def _node_on(case: RecordedCase, nodes: Sequence[SliceNode], line: int) -> SliceNode | None:
    """The shortest, or else the line's last run."""
    history = case.history
    nearest = (node for node in nodes if history.line(node.execution) == line)
    ran = (SliceNode(e, 0) for e in reversed(history.executions) if history.line(e) == line)
    return next(nearest, None) or next(ran, None)
