"""What `compare` has found."""

from collections.abc import Sequence

from gridviz.align.divergence import Kind
from gridviz.cli.as_json.check import failure_json, outside_json
from gridviz.cli.as_json.debug import cause_json
from gridviz.pipeline.report import Report
from gridviz.problems.friend import FriendProblem
from gridviz.problems.sizes import Size
from gridviz.processes.outputs import number_or_text
from gridviz.view.sides.program_places import SideValue, places_of


def compare_json(report: Report, problem: FriendProblem) -> dict[str, object]:
    result, sizes = report.result, report.result.finding.sizes
    failure = failure_json(report.trial, None, result.compile_error)
    failure |= outside_json(result, report.trial)
    del failure["mistakes"]
    expected, actual = _answers(failure["expected"], failure["actual"])
    return failure | {
        "verdict": report.verdict,
        "expected": expected,
        "actual": actual,
        "varied": bool(
            report.trial and report.trial.case.path is None and not problem.has_generator
        ),
        "traced": report.traced,
        "departure": _divergence(report, expected, actual),
        **cause_json(report),
        "cases": len(result.finding.trials),
        "sizes": sizes and {kind: _span(each) for kind, each in sizes._asdict().items()},
        "warning_inputs": {each.id: each.case.text for each in result.caveats if each.case},
        "seed": result.plan.seed,
    }


def _span(sizes: Sequence[Size]) -> dict[str, object] | None:
    if not sizes:
        return None
    return {"count": len(sizes), "least": sizes[0]._asdict(), "greatest": sizes[-1]._asdict()}


def _answers(expected: object, actual: object) -> tuple[object, object]:
    """Whole outputs are compared. Where the right one is a number, they are given as `check`'s."""
    if isinstance(expected, str) and isinstance(number := number_or_text(expected), int):
        given = number_or_text(actual) if isinstance(actual, str) else actual
        return number, given if isinstance(given, int) else actual or None
    return expected, actual


def _divergence(report: Report, expected: object, actual: object) -> dict[str, object] | None:
    found = report.divergence
    if not (found and report.comparison):
        return None
    yours, theirs, _ = places_of(report.comparison.pair, found)
    if found.kind == Kind.STATE:
        expected, actual = theirs.value, yours.value
    return {
        "kind": found.kind,
        **_place(yours._replace(line=yours.line or report.line)),
        "expected": expected,
        "actual": actual,
        "reference": _place(theirs),
    }


def _place(place: SideValue) -> dict[str, object]:
    return {"step": place.step, "line": place.line, "variable": place.variable, "cell": place.cell}
