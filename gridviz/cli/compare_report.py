"""What `compare` has found, as JSON; and for a person, when there is no input to show."""

import re

from gridviz.cli import debug_report, output, report
from gridviz.compare.diagnosis import CompareDiagnosis, SideValue
from gridviz.compare.request import CompareRequest
from gridviz.core.language import printable, say
from gridviz.diagnose.departure import Kind
from gridviz.player.compare.words import files


def to_json(diagnosis: CompareDiagnosis) -> dict[str, object]:
    result = diagnosis.result
    failure = report.failure_json(diagnosis.trial, None, result.compile_error)
    del failure["mistakes"]
    expected, actual = _answers(failure["expected"], failure["actual"])
    return failure | {
        "verdict": diagnosis.verdict,
        "expected": expected,
        "actual": actual,
        "varied": diagnosis.is_varied,
        "traced": diagnosis.traced,
        "departure": _departure(diagnosis, expected, actual),
        "cause": debug_report.cause_json(diagnosis.cause),
        "cases": len(result.finding.trials),
        "seed": result.plan.seed,
        "warnings": report.warning_ids(result),
    }


def show(diagnosis: CompareDiagnosis, request: CompareRequest) -> None:
    result = diagnosis.result
    if not result.passed:
        report.show(result)
        return
    trials, (yours, theirs) = result.finding.trials, files(diagnosis)
    given = sum(trial.problem.path is not None for trial in trials)
    made, seed = len(trials) - given, result.plan.seed
    others = say("{count:,} varied", count=made)
    if request.generator is not None:
        others = say("{count:,} from your generator", count=made)
    print(say("No difference was found between {yours} and {theirs}.", yours=yours, theirs=theirs))
    print(
        say(
            "Inputs: {given:,} given, {others} (--seed {seed}).",
            given=given,
            others=others,
            seed=seed,
        )
    )
    print(say("That is no proof: they may differ on an input unlike these."))


def tell_saved(path: str) -> None:
    output.inform(say("Saved the input as {name}.", name=printable(path)))


def _answers(expected: object, actual: object) -> tuple[object, object]:
    """Whole outputs are compared. Where the right one is a number, they are given as `check`'s."""

    def number(text: object) -> object:
        is_number = isinstance(text, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text.strip())
        return int(str(text)) if is_number else text

    if not isinstance(number(expected), int):
        return expected, actual
    return number(expected), None if actual == "" else number(actual)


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
