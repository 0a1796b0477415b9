"""A diagnosis as text to paste into a question."""

from collections.abc import Iterator
from textwrap import indent

from gridviz.core.grid import one_based
from gridviz.core.language import printable, say
from gridviz.diagnose.readings import readings
from gridviz.player.debug import words
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.debug.table import table
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text, shorten
from gridviz.render.listing import listing
from gridviz.render.transcript import PLAIN, Transcriber, heading

_LISTING = Size(100, 7)


def to_text(replay: DebugReplay) -> str:
    """It leaves out the edit, which is a spoiler."""
    return "\n\n".join(filter(None, _paragraphs(replay)))


def _paragraphs(replay: DebugReplay) -> Iterator[str]:
    diagnosis, step = replay.diagnosis, replay.departure_step
    assert diagnosis.trial
    step = diagnosis.trial.problem.survey.steps if step is None else step
    scene = replay.scene(step)
    yield say("Input") + "\n" + indent(replay.input.rstrip(), "  ")
    yield words.outcome(diagnosis)
    yield heading(step, scene)
    if diagnosis.comparison:
        rules, program, filled_in = replay.boards(step, one_based)
        labels = replay.labels(step, _LISTING.width)
        yield Transcriber().draw_pair((rules, program), labels, filled_in)
        values = list(readings(diagnosis.comparison, step, one_based))
        yield plain_text(table(values, len(values) + 1, PLAIN))
        yield words.filled_in() * bool(filled_in)
        if marked := sorted(rules.marked):
            cells = shorten(" ".join(map(one_based, marked)), _LISTING.width)
            yield say("They differ on {cells}.", cells=cells)
    else:
        yield Transcriber().draw(scene)
    yield f"{replay.sentence(step)}\n{words.departure(diagnosis, one_based)}"
    if line := replay.line:
        place = f"{printable(diagnosis.result.solution.path.name)}:{line}"
        yield f"{place}\n{plain_text(listing(replay.source, line, _LISTING, PLAIN))}"
    yield "\n".join(
        shorten(
            say("line {line}", line=link.line) + f"  {words.link(link)}".rstrip(),
            2 * _LISTING.width,
        )
        for link in (diagnosis.cause.chain if diagnosis.cause else ())
    )
    yield words.cause(diagnosis)
    yield "\n".join(words.notes(diagnosis))
