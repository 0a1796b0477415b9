"""What `check` has found, and the fields that `debug` and `compare` share with it."""

from gridviz.judge.job import Result
from gridviz.judge.models import Model
from gridviz.judge.problems import Trial
from gridviz.judge.recognise import GameChoice


def result_json(result: Result) -> dict[str, object]:
    finding = result.finding
    failure = failure_json(finding.failure, finding.model, result.compile_error)
    if result.faults:
        failure |= {"error": result.faults[0].message, "line": result.faults[0].line}
    return {
        "verdict": result.verdict,
        "cases": len(finding.trials),
        **failure,
        "hint": result.hint and result.hint.id,
        "seed": result.plan.seed,
        "rules": dict(sorted(finding.rules.items())),
        "warnings": warning_ids(result),
    }


def warning_ids(result: Result) -> list[str]:
    return list(dict.fromkeys(caveat.id for caveat in result.caveats))


def failure_json(
    trial: Trial | None, model: Model | None, compile_error: str | None
) -> dict[str, object]:
    return {
        "input": trial and trial.problem.text,
        "expected": trial and trial.problem.survey.answer,
        "actual": trial and trial.outcome.answer,
        "differs_on": trial and trial.difference and trial.difference.line,
        "mistakes": [mistake.id for mistake in model.mistakes] if model else [],
        "error": compile_error or (trial and trial.outcome.error) or None,
        "line": trial and trial.outcome.line,
    }


def choice_json(choice: GameChoice) -> dict[str, object]:
    return {"game": choice.source and choice.game.name, "game_from": choice.source}
