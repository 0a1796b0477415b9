"""What `check` has found, and the fields that `debug` and `compare` share with it."""

from gridviz.judge.job import Result
from gridviz.judge.recognise import GameChoice
from gridviz.problems.cases import Trial
from gridviz.problems.caveats import Rejection
from gridviz.problems.mistakes import MistakenRules


def result_json(result: Result) -> dict[str, object]:
    finding = result.finding
    failure = failure_json(finding.failure, finding.mistaken, result.compile_error)
    return {
        "verdict": result.verdict,
        "cases": len(finding.trials),
        **failure,
        **outside_json(result, finding.failure),
        "seed": result.plan.seed,
        "rules": dict(sorted(finding.rules.items())),
    }


def outside_json(result: Result, shown: Trial | None) -> dict[str, object]:
    """What lies outside the rules: the hint and the warnings, over the fields of `failure_json`.

    Where no case is `shown`, a failure that was not traced is given here.
    """
    trial, hint = shown or result.finding.failure, result.hint
    fields = {} if shown or not trial else failure_json(trial, None, None)
    fields.pop("mistakes", None)
    if not (trial and trial.outcome.error):
        fields |= _line_at_fault(result)
    return fields | {
        "hint": hint and hint.id,
        "warnings": list(dict.fromkeys(caveat.id for caveat in result.caveats)),
        "warning_details": [
            {"id": caveat.id, "lines": caveat.lines, "rejects": caveat.rejection == Rejection.YES}
            for caveat in result.caveats
        ],
    }


def _line_at_fault(result: Result) -> dict[str, object]:
    """The hint's line, or else the gravest warning's. Only a compiler's check has an `error`."""
    if result.hint and result.hint.line:
        return {"line": result.hint.line}
    objections = [fault for fault in result.faults if fault.rejection]
    if not objections:
        return {}
    gravest = max(objections, key=lambda fault: (fault.rejection, fault.is_undefined_behaviour))
    error = gravest.message if gravest.is_undefined_behaviour else None
    return {"line": gravest.line, "error": error}


def failure_json(
    trial: Trial | None, mistaken: MistakenRules | None, compile_error: str | None
) -> dict[str, object]:
    return {
        "input": trial and trial.case.text,
        "expected": trial and trial.case.expected.answer,
        "actual": trial and trial.outcome.answer,
        "differs_on": trial and trial.difference and trial.difference.line,
        "mistakes": [mistake.id for mistake in mistaken.mistakes] if mistaken else [],
        "error": compile_error or (trial and trial.outcome.error) or None,
        "line": trial and trial.outcome.line,
    }


def choice_json(choice: GameChoice) -> dict[str, object]:
    return {"game": choice.source and choice.game.name, "game_from": choice.source}
