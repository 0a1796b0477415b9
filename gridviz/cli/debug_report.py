"""What `debug` has found, as text to paste into a question and as JSON."""

from collections.abc import Iterator
from textwrap import indent

from gridviz.cli import report
from gridviz.cli.inquiry import Inquiry, replay_of
from gridviz.core.game import as_json
from gridviz.core.grid import one_based
from gridviz.core.language import printable, say
from gridviz.judge.outcome import Verdict
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text, shorten
from gridviz.render.listing import listing
from gridviz.render.transcript import PLAIN, Transcriber

_LISTING = Size(100, 7)


def to_json(inquiry: Inquiry) -> dict[str, object]:
    result, found, account = inquiry.result, inquiry.departure, inquiry.account
    verdict = inquiry.trial.verdict if inquiry.trial else result.verdict
    return report.failure_json(inquiry.trial, inquiry.model, result.compile_error) | {
        "verdict": Verdict.WRONG_ANSWER if found and verdict == Verdict.PASSED else verdict,
        "traced": inquiry.traced,
        "origin": account and account.origin,
        "departure": found
        and {
            "kind": found.kind,
            "step": found.step,
            "line": found.line,
            "variable": found.variable,
            "aspect": found.aspect and found.aspect.name,
            "expected": as_json(found.expected),
            "actual": as_json(found.actual),
        },
    }


def to_text(inquiry: Inquiry) -> str:
    return "\n\n".join(_paragraphs(inquiry))


def _paragraphs(inquiry: Inquiry) -> Iterator[str]:
    replay = replay_of(inquiry)
    rival, trial = replay.rival, inquiry.trial
    assert rival and trial
    step = trial.problem.survey.steps if rival.step is None else rival.step
    scene = replay.scene(step)
    yield say("Input") + "\n" + indent(trial.problem.text.rstrip(), "  ")
    yield rival.outcome
    yield say("Step {step} ({status})", step=step, status=scene.status)
    if rival.beside:
        scenes = rival.beside(step, scene)
        yield Transcriber().draw_pair(scenes, rival.labels(step))
        if marked := scenes[0].marked:
            yield say("They differ on {cells}.", cells=" ".join(map(one_based, sorted(marked))))
    else:
        yield Transcriber().draw(scene)
    yield f"{replay.sentence(step)}\n{rival.sentence(one_based)}"
    if rival.line:
        place = f"{printable(inquiry.result.solution.path.name)}:{rival.line}"
        yield f"{place}\n{plain_text(listing(rival.source, rival.line, _LISTING, PLAIN))}"
    if variable := rival.variable_at(step):
        yield shorten(printable(variable), 4 * _LISTING.width)
    if rival.notes:
        yield "\n".join(rival.notes)
