"""What `compare` has found."""

from gridviz.cli.as_json.check import failure_json, outside_json
from gridviz.cli.as_json.debug import cause_json
from gridviz.compare.diagnosis import CompareDiagnosis, SideValue
from gridviz.diagnose.departure import Kind
from gridviz.judge.outputs import number_or_text


def comparison_json(diagnosis: CompareDiagnosis) -> dict[str, object]:
    result = diagnosis.result
    failure = failure_json(diagnosis.trial, None, result.compile_error)
    failure |= outside_json(result, diagnosis.trial)
    del failure["mistakes"]
    expected, actual = _answers(failure["expected"], failure["actual"])
    return failure | {
        "verdict": diagnosis.verdict,
        "expected": expected,
        "actual": actual,
        "varied": diagnosis.is_varied,
        "traced": diagnosis.traced,
        "departure": _departure(diagnosis, expected, actual),
        **cause_json(diagnosis),
        "cases": len(result.finding.trials),
        "seed": result.plan.seed,
    }


def _answers(expected: object, actual: object) -> tuple[object, object]:
    """Whole outputs are compared. Where the right one is a number, they are given as `check`'s."""
    if isinstance(expected, str) and isinstance(number := number_or_text(expected), int):
        given = number_or_text(actual) if isinstance(actual, str) else actual
        return number, given if isinstance(given, int) else actual or None
    return expected, actual


def _departure(
    diagnosis: CompareDiagnosis, expected: object, actual: object
) -> dict[str, object] | None:
    if diagnosis.departure is None:
        return None
    found = diagnosis.departure
    kind, yours, theirs = found.kind, found.yours, found.theirs
    if kind == Kind.STATE:
        expected, actual = theirs.value, yours.value
    return {
        "kind": kind,
        **_place(yours._replace(line=yours.line or diagnosis.line)),
        "expected": expected,
        "actual": actual,
        "reference": _place(theirs),
    }


def _place(place: SideValue) -> dict[str, object]:
    return {"step": place.step, "line": place.line, "variable": place.variable, "cell": place.cell}
