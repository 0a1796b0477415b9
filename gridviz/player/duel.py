"""The middle of the screen in `debug`: two boards, what parts them, and the program's source."""

from dataclasses import replace

from gridviz.core.grid import CellNamer
from gridviz.core.language import printable, say
from gridviz.core.scene import Scene, Span, Tone
from gridviz.player.replay import Replay
from gridviz.player.rival import Rival
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import Line, blank, fitted, padded, paragraph, shorten, typeset, wrap
from gridviz.render.listing import listing
from gridviz.render.stage import picture, side_by_side, titled
from gridviz.render.theme import Theme
from gridviz.render.viewport import Viewport

_FEWEST_COLUMNS = 12
"""With room for fewer on each, the boards are shown one at a time."""
_GAP = 4
_LEAST_BOARD_HEIGHT = 7


def verdict(
    state: State, rival: Rival, name: CellNamer, rows: int, room: Size, theme: Theme
) -> list[Line]:
    """All that stands below the rules' sentence. Its height does not depend on the step."""
    width, spare = room.width, room.height - _LEAST_BOARD_HEIGHT
    sentences, tone = _standing(state, rival, name)
    texts = fitted(" ".join(sentences), width)
    if all(len(wrap(sentence, width)) == 1 for sentence in sentences):
        texts = [*sentences, "", ""][: len(texts)]
    lines = [typeset((Span(text, tone),), width, theme) for text in texts]
    if room.height > 22 or rival.line is None:
        for note in rival.notes:
            lines += paragraph(note, "plain", width, theme)
    # The source gets what the boards can spare while their tiles stay two lines high.
    left_over = room.height - len(lines) - (2 * rows + 4) - (room.height > 22)
    height = min(spare - len(lines) - 1, max(3, min(left_over, room.height // 4 + 1, 9)))
    if rival.line and height > 0:
        lines += [blank(width)] * (room.height > 22)
        lines += listing(rival.source, rival.line, Size(width, height), theme)
    if variable := rival.variable_at(state.step):
        lines.append(typeset((Span(shorten(printable(variable), width), "accent"),), width, theme))
    return lines[: max(1, spare)]


def _standing(state: State, rival: Rival, name: CellNamer) -> tuple[list[str], Tone]:
    if rival.step is None or rival.step == state.step:
        return [rival.sentence(name), rival.outcome], "plain" if rival.step is None else "bad"
    if state.step < rival.step:
        return [say("The same so far. They part on step {step}.", step=rival.step)], "dim"
    return [say("They parted on step {step}.", step=rival.step)], "dim"


def boards(
    state: State, replay: Replay, scene: Scene, room: Size, theme: Theme
) -> tuple[State, list[Line]]:
    """Exactly `room` in size; and the state with its viewport moved to where they show."""
    rival = replay.rival
    assert rival and rival.beside
    scenes = rival.beside(state.step, scene)
    sides = list(zip(rival.labels(state.step), scenes, strict=True))
    each = Size((room.width - _GAP) // 2, room.height - 1)
    if len(Viewport().fit(scene, each).columns) < min(scene.columns, _FEWEST_COLUMNS):
        label, shown = sides[not state.rules_side]
        each, sides = Size(room.width, each.height), [(f"{label} (Tab)", shown)]
    view = state.view.fit(scene, each)
    columns = [
        titled(shorten(label, each.width), picture(shown, view, state.base, each, theme), theme)
        for label, shown in sides
    ]
    lines = side_by_side(columns, _GAP, room.width)
    above = (room.height - len(lines)) // 2
    return replace(state, view=view), padded(lines, room.width, room.height, above)
