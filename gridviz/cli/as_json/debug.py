"""What `debug` has found."""

from gridviz.cli.as_json.check import failure_json
from gridviz.core.fields import Stack
from gridviz.core.frames import as_json
from gridviz.diagnose.aspects import Aspect
from gridviz.diagnose.decoders import Slots
from gridviz.diagnose.diagnosis import Diagnosis


def diagnosis_json(diagnosis: Diagnosis) -> dict[str, object]:
    comparison = diagnosis.comparison
    failure = failure_json(diagnosis.trial, diagnosis.model, diagnosis.result.compile_error)
    return failure | {
        "verdict": diagnosis.verdict,
        "traced": diagnosis.traced,
        "origin": comparison and comparison.origin,
        "departure": _departure(diagnosis),
        **cause_json(diagnosis),
    }


def cause_json(diagnosis: Diagnosis) -> dict[str, object]:
    """The fields `cause` and `suspects`."""
    edit = diagnosis.edit
    cause = diagnosis.cause and {
        "line": diagnosis.cause,
        "chain": [link.line for link in diagnosis.chain],
        "confirmed": edit is not None,
        "edit": edit and edit.text,
        "edits": [edit._asdict()] if edit else [],
    }
    return {"cause": cause, "suspects": diagnosis.suspects}


def _departure(diagnosis: Diagnosis) -> dict[str, object] | None:
    found, trial = diagnosis.departure, diagnosis.trial
    if not (found and trial and diagnosis.comparison):
        return None
    bad = diagnosis.blame and diagnosis.blame.out_of_bounds
    values: list[object] = [trial.problem.survey.answer, trial.outcome.answer]
    if found.aspect:
        values = [_value(found.aspect, slots or {}) for slots in (found.expected, found.actual)]
    return {
        "kind": found.kind,
        "step": found.step,
        "line": diagnosis.line,
        "variable": diagnosis.comparison.variable,
        "aspect": found.aspect and found.aspect.name,
        "expected": values[0],
        "actual": values[1],
        "out_of_bounds": bad and {"variable": bad.container, "index": bad.value},
    }


def _value(aspect: Aspect, slots: Slots) -> object:
    ordered = sorted(slots.items())
    match aspect.kind:
        case "cells":
            return sorted(slots)
        case "piles":
            return [as_json(Stack(*pile)) for pile in ordered]
        case "heading" | "headings" | "places":
            return [value for _, value in ordered]
        case "grid" | "occupants":
            return [{"cell": cell, "value": value} for cell, value in ordered]
    return slots[()]
