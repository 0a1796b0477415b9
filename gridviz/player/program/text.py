"""A program's steps as JSON and as plain text, for where there is no player."""

from collections.abc import Iterator
from itertools import islice

from gridviz.core.language import printable, say
from gridviz.player.program.replay import ProgramReplay
from gridviz.player.program.view import MOST_SHEETS
from gridviz.render.lines import plain_text, shorten, typeset
from gridviz.render.transcript import PLAIN, Transcriber
from gridviz.view.program import words
from gridviz.view.program.show import Show

_WIDTH, _MOST_LINES = 100, 20
_STEPS_OF_AN_ENDLESS_RUN = 200


def frame_json(show: Show, step: int) -> dict[str, object]:
    snapshot, is_last = show.snapshot(step), step == show.level.last
    grids = {board.name: grid for board in show.boards if (grid := board.grid(snapshot))}
    name = show.facts.name_of
    return {
        "step": step,
        "line": show.line(step),
        "grids": {title: grid.rows_from_zero() for title, grid in grids.items()},
        "movers": {f"{name(m.row)}, {name(m.column)}": m.cell(snapshot.state) for m in show.movers},
        "notes": [
            {"id": note.id, "line": note.line}
            for note in show.notes
            if note.step == step or (is_last and note.step is None)
        ],
        "output": show.session.exit.output if is_last else None,
    }


def frames_text(replay: ProgramReplay, first: int) -> Iterator[str]:
    show, transcriber = replay.show, Transcriber()
    sheets = range(min(len(show.sheets), MOST_SHEETS))
    steps = range(first, show.level.last + 1)
    skipped = steps[_STEPS_OF_AN_ENDLESS_RUN:-1] if show.session.exit.was_stopped else range(0)
    for step in steps:
        if step in skipped:
            if step == skipped.start:
                yield say("... --at {step} goes on from here.", step=step) + "\n"
            continue
        line = show.line(step)
        scenes = [replay.sheet_scene(step, sheet) for sheet in sheets]
        rows = [*words.legend(show, step), *islice(words.variables(show, step), 12)]
        facts = "; ".join(" ".join(plain_text([typeset(row, 60, PLAIN)]).split()) for row in rows)
        source = shorten(printable(replay.source[line - 1].strip()), _WIDTH)
        parts = [
            say("Step {step} (line {line}: {source})", step=step, line=line, source=source),
            transcriber.draw_pair(scenes, (show.sheets[sheet].title for sheet in sheets)),
            facts,
            replay.sentence(step),
        ]
        yield "\n".join(filter(None, parts)) + "\n"


def ending_text(show: Show) -> str:
    """What stays in the scrollback: the output, and the notes."""
    output = show.session.exit.output.rstrip().split("\n")
    lines = [f"  {shorten(printable(line), 4 * _WIDTH)}" for line in output[:_MOST_LINES]]
    if len(output) > _MOST_LINES:
        lines.append("  " + say("... and {count} more", count=len(output) - _MOST_LINES))
    printed = [say("Output:"), *lines] if any(output) else [say("The program printed nothing.")]
    return "\n".join([*printed, *(words.note_text(show, note) for note in show.notes)])
