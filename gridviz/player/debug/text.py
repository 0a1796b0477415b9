"""A diagnosis as text to paste into a question."""

from collections.abc import Iterator, Sequence

from gridviz.core.grid import one_based
from gridviz.core.language import printable, say
from gridviz.core.scene import Scene
from gridviz.player.debug import words
from gridviz.player.debug.pair import PairReplay
from gridviz.player.debug.table import table
from gridviz.player.replay import Replay
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text, shorten, typeset
from gridviz.render.listing import listing
from gridviz.render.transcript import PLAIN, Transcriber, heading

_LISTING = Size(100, 7)
_MOST_OUTPUT_LINES = 30
"""Of a longer output, only the line that differs is told."""


def to_text(replay: PairReplay) -> str:
    """It leaves out the edit, which is a spoiler."""
    return "\n\n".join(filter(None, _paragraphs(replay)))


def _paragraphs(replay: PairReplay) -> Iterator[str]:
    report, step = replay.report, replay.reported_step
    yield _quoted(say("Input"), replay.input)
    yield replay.warning
    if 1 < max(len(lines) for _, lines in replay.outputs()) <= _MOST_OUTPUT_LINES:
        for title, lines in replay.outputs():
            yield _quoted(title, [shorten(line, 4 * _LISTING.width) for line in lines])
    yield replay.outcome()
    boards = list(_boards(replay, step))
    yield from boards
    yield f"{replay.sentence(step) if boards else ''}\n{replay.divergence(one_based)}".strip()
    yield shorten(replay.counterpart(), 2 * _LISTING.width)
    if line := replay.line:
        place = f"{printable(report.result.solution.path.name)}:{line}"
        if not report.cause:
            place = say("It shows at {place}", place=place)
        yield f"{place}\n{plain_text(listing(replay.source, line, _LISTING, PLAIN))}"
    yield "\n".join(
        shorten(
            say("line {line}", line=link.line) + f"  {words.link(link)}".rstrip(),
            2 * _LISTING.width,
        )
        for link in report.chain
    )
    suspects = (f"  {shorten(each, _LISTING.width)}" for each in words.quoted_suspects(report))
    yield "\n".join([words.cause(report) + words.no_edit(report), *suspects])
    yield "\n".join(words.notes(report))


def _boards(replay: PairReplay, step: int) -> Iterator[str]:
    scene, panes = replay.scene(step), replay.panes(step, one_based)
    if panes:
        yield heading(step, scene)
        labels, own = replay.labels(step, _LISTING.width), panes[-1]
        yield Transcriber().draw_pair([pane.scene for pane in panes], labels, own.filled_in)
        yield "\n".join(
            f"{label}  {plain_text([typeset(pane.legend, _LISTING.width, PLAIN)])}"
            for label, pane in zip(labels, panes, strict=True)
            if pane.legend
        )
        values = replay.value_rows(step, one_based)
        yield plain_text(table(values, len(values) + 1, PLAIN))
        yield words.filled_in() * bool(own.filled_in)
        yield _marked(own.scene)
    elif isinstance(replay, Replay):
        yield heading(step, scene)
        yield Transcriber().draw(scene)


def _marked(scene: Scene) -> str:
    top, left = scene.origin or (1, 1)
    cells = (one_based((row + top - 1, column + left - 1)) for row, column in sorted(scene.marked))
    text = shorten(" ".join(cells), _LISTING.width)
    return say("They differ on {cells}.", cells=text) * bool(text)


def _quoted(title: str, lines: Sequence[str]) -> str:
    return "\n".join([title, *(f"  {line}".rstrip() for line in lines)])
