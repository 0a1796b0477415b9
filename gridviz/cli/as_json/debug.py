"""What `debug` has found."""

from gridviz.cli.as_json.check import failure_json, outside_json
from gridviz.core.fields import Stack
from gridviz.core.frames import as_json
from gridviz.pipeline.report import Report
from gridviz.trace.aspects import Aspect
from gridviz.trace.decoders import Slots


def debug_json(report: Report) -> dict[str, object]:
    comparison = report.comparison
    failure = failure_json(report.trial, report.mistaken, report.result.compile_error)
    return (
        failure
        | outside_json(report.result, report.trial)
        | {
            "verdict": report.verdict,
            "traced": report.traced,
            "origin": comparison and comparison.origin,
            "departure": _departure(report),
            **cause_json(report),
        }
    )


def cause_json(report: Report) -> dict[str, object]:
    """The fields `cause`, `suspects` and `stopped_because`."""
    edit = report.edit
    cause = report.cause and {
        "line": report.cause,
        "chain": [link.line for link in report.chain],
        "confirmed": edit is not None,
        "edit": edit and edit.text,
        "edits": [edit._asdict()] if edit else [],
    }
    return {"cause": cause, "suspects": report.suspects, "stopped_because": report.stopped_because}


def _departure(report: Report) -> dict[str, object] | None:
    found, trial = report.divergence, report.trial
    if not (found and trial and report.comparison):
        return None
    bad = report.blame and report.blame.out_of_bounds
    values: list[object] = [trial.case.expected.answer, trial.outcome.answer]
    if found.aspect:
        values = [_value(found.aspect, slots or {}) for slots in (found.expected, found.actual)]
    return {
        "kind": found.kind,
        "step": found.step,
        "line": report.line,
        "variable": report.comparison.variable,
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
