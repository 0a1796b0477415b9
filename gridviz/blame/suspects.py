"""The blame stage: from a divergence to the lines that may have caused it."""

import logging
from collections.abc import Sequence

from gridviz.align.alignment import Alignment
from gridviz.align.diverge import compare
from gridviz.align.divergence import Divergence
from gridviz.blame.blame import Blame, ChainLink
from gridviz.blame.bounds import described, harmful_index, index_symptoms
from gridviz.blame.cases import case_of
from gridviz.blame.chain import links
from gridviz.blame.evidence import RecordedCase
from gridviz.blame.exits import unproven_exits
from gridviz.blame.patterns import bug_patterns
from gridviz.blame.ranking import scores
from gridviz.blame.slices import SliceNode, backward_slice
from gridviz.blame.symptoms import right_axis, symptoms
from gridviz.blame.tuning import HISTORY
from gridviz.core.language import say
from gridviz.languages import language_of
from gridviz.trace.tracing import Traces

log = logging.getLogger("gridviz.blame")


def blame(traces: Traces, alignment: Alignment | None, found: Divergence | None) -> Blame | None:
    """The suspects. None if the program is right, or has no recorder. Raises `NotRecorded`."""
    trial = traces.trials[-1]
    if not ((trial.failed or found) and language_of(traces.tracer.program).has_recorder):
        return None
    if not (alignment and traces.yours and traces.yours.recording):
        return _ranked([RecordedCase(traces.tracer.alone(trial), trial, HISTORY.moments_shown)])
    *examples, shown = (compare(pair, alignment) for pair in traces.pairs)
    cases = [case_of(shown, found, HISTORY.moments_shown)]
    for each in examples if alignment.links else ():
        cases.append(case_of(each, each.divergence(), HISTORY.moments_of_an_example))
    return _ranked(cases)


def _ranked(cases: Sequence[RecordedCase]) -> Blame | None:
    """The lines of the first case, which is the one shown, ranked by what all the cases say."""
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
    # A chain starts where the divergence shows, so a way from there is better than a shorter one.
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
    for line in lines if log.isEnabledFor(logging.DEBUG) else ():
        remark = remarks[line].remark if line in remarks else "an exit never taken" * (line in ends)
        remark = remark or "not seen to run" * (line not in ran)
        log.debug("line %d scores %.3f %s", line, score.get(line, 0), remark)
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
    """The nearest node on a line, or else the line's last run."""
    history = case.history
    nearest = (node for node in nodes if history.line(node.execution) == line)
    ran = (SliceNode(e, 0) for e in reversed(history.executions) if history.line(e) == line)
    return next(nearest, None) or next(ran, None)
