"""What `debug` has found."""

from gridviz.cli.as_json.check import failure_json, outside_json
from gridviz.pipeline.report import Report
from gridviz.trace.channels import Declared


def debug_json(report: Report) -> dict[str, object]:
    comparison = report.comparison
    failure = failure_json(report.trial, report.mistaken, report.result.compile_error)
    return (
        failure
        | outside_json(report.result, report.trial)
        | {
            "verdict": report.verdict,
            "traced": report.traced,
            "origin": comparison and comparison.yours.origin,
            "departure": _divergence(report),
            **cause_json(report),
        }
    )


def cause_json(report: Report) -> dict[str, object]:
    """The fields `cause`, `suspects` and `stopped_because`."""
    fix = report.fix
    is_whole = bool(fix and fix.is_whole)
    cause = report.cause and {
        "line": report.cause,
        "chain": [link.line for link in report.chain],
        "confirmed": is_whole,
        "edit": fix.edits[0].text if fix and is_whole else None,
        "edits": [edit._asdict() for edit in fix.edits] if fix else [],
        "more_remain": bool(fix) and not is_whole,
    }
    return {"cause": cause, "suspects": report.suspects, "stopped_because": report.stopped_because}


def _divergence(report: Report) -> dict[str, object] | None:
    found, trial, comparison = report.divergence, report.trial, report.comparison
    if not (found and trial and comparison):
        return None
    bad = report.blame and report.blame.out_of_bounds
    told: dict[str, object] = {
        "kind": found.kind,
        "step": found.step,
        "line": report.line,
        "variable": None,
        "aspect": None,
        "expected": trial.case.expected.answer,
        "actual": trial.outcome.answer,
        "out_of_bounds": bad and {"variable": bad.container, "index": bad.value},
    }
    for link, _, contrast in found.differences[:1]:
        assert isinstance(link.theirs, Declared)
        recording = comparison.yours.recording
        told |= {
            "variable": recording.facts.name_of(link.yours.paths[0]) if recording else None,
            "aspect": link.theirs.name,
            "expected": link.shape.as_json(contrast.expected),
            "actual": link.shape.as_json(contrast.actual),
        }
    return told
