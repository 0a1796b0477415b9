"""The middle of the screen in `debug`: two boards, what parts them, and the program's source."""

from dataclasses import replace

from rich.cells import cell_len

from gridviz.core.grid import one_based
from gridviz.core.language import printable, say
from gridviz.core.scene import Scene, Span, Tone
from gridviz.diagnose.readings import readings
from gridviz.player.debug import words
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.debug.table import table
from gridviz.player.layout import under
from gridviz.player.single import single
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import Line, fitted, line_width, padded, paragraph, shorten, typeset, wrap
from gridviz.render.listing import listing
from gridviz.render.stage import picture, side_by_side, titled
from gridviz.render.theme import Theme
from gridviz.render.viewport import Viewport, least_size

_FEWEST_COLUMNS = 12
"""With room for fewer on each, the boards are shown one at a time."""
_GAP = 3
_LEAST_BOARD_HEIGHT = 7
_LOW, _TALL = 14, 22
_NARROWEST_SOURCE, _WIDEST_SOURCE, _WIDEST_BOARDS = 36, 72, 64
_WIDEST_INPUT = 30
_LONGEST_VERDICT = 3


def middle(
    state: State, replay: DebugReplay, scene: Scene, caption: list[Line], room: Size, theme: Theme
) -> tuple[State, list[Line]]:
    """Exactly `room` in size; and the state with its viewport moved to where it shows."""
    room = Size(room.width, room.height - len(caption))
    aside = _source_width(replay, scene, room, theme)
    below = _verdict(state, replay, room, theme)
    if not aside:
        # The source gets what the boards can spare while their tiles stay two lines high.
        left_over = room.height - len(below) - (2 * scene.rows + 3)
        spare = room.height - _LEAST_BOARD_HEIGHT - len(below)
        height = min(spare, max(5, min(left_over, room.height // 4 + 3, 11)))
        below += _source(state, replay, Size(room.width, height), theme)
    below = below[: max(1, room.height - _LEAST_BOARD_HEIGHT)]
    stage = Size(room.width - aside, room.height - len(below))
    if replay.diagnosis.comparison:
        state, lines = _boards(state, replay, scene, stage, theme)
    else:
        layout = under(stage)
        state = replace(state, view=state.view.fit(scene, layout.board))
        lines = single(state, replay, scene, layout, stage.width, theme)
    if aside:
        source = _source(state, replay, Size(aside, stage.height), theme)
        lines = side_by_side([lines, padded(source, aside, stage.height)], 0, room.width)
    return state, lines + caption + below


def _source_width(replay: DebugReplay, scene: Scene, room: Size, theme: Theme) -> int:
    """On a low screen, the source stands beside the boards."""
    if replay.line is None or room.height >= _LOW or room.width < 2 * _NARROWEST_SOURCE:
        return 0
    boards = min(2 * (least_size(scene, 2).width + 2 * _GAP), _WIDEST_BOARDS)
    if comparison := replay.diagnosis.comparison:
        values = list(readings(comparison, replay.opening_step, one_based))
        if any(value.differs for value in values):
            boards += line_width(table(values, room.height, theme)[0]) + 3 * _GAP
    return max(_NARROWEST_SOURCE, min(room.width - boards, _WIDEST_SOURCE))


def _verdict(state: State, replay: DebugReplay, room: Size, theme: Theme) -> list[Line]:
    """Its height does not depend on the step."""
    diagnosis, step = replay.diagnosis, replay.departure_step
    tone: Tone = "plain" if step is None else "bad" if step == state.step else "dim"
    sentences = [words.departure(diagnosis, state.cell_name), words.outcome(diagnosis)]
    most = _LONGEST_VERDICT - (room.height < _LOW)
    height = max(len(fitted("", room.width)), min(most, len(wrap(" ".join(sentences), room.width))))
    if step is not None and state.step < step:
        sentences = [say("The same so far. They part on step {step}.", step=step)]
    elif step is not None and state.step > step:
        sentences = [say("They parted on step {step}.", step=step)]
    texts = [text for sentence in sentences for text in wrap(sentence, room.width)]
    if len(texts) > height:
        texts = list(wrap(" ".join(sentences), room.width))
        texts[height - 1 :] = [" ".join(texts[height - 1 :])]
    lines = [_line(text, tone, room.width, theme) for text in texts]
    if replay.fills_in(state.step):
        lines.append(_line(words.filled_in(), "dim", room.width, theme))
    lines = padded(lines, room.width, height + replay.fills_in(replay.opening_step))
    if room.height > _TALL or diagnosis.line is None:
        for note in words.notes(diagnosis):
            lines += paragraph(note, "plain", room.width, theme)
    return lines


def _source(state: State, replay: DebugReplay, room: Size, theme: Theme) -> list[Line]:
    """The line of the chain that the reader is on, with its values; and last, the cause."""
    diagnosis, cause = replay.diagnosis, replay.diagnosis.cause
    line, under_it = replay.line, []
    if cause:
        index = min(state.link, len(cause.chain) - 1)
        line, place = cause.chain[index].line, f"{index + 1}/{len(cause.chain)}"
        under_it.append(
            _line(f"{place}  {words.link(cause.chain[index])}", "accent", room.width, theme)
        )
    if cause and cause.edit and state.shows_edit:
        # A missing statement makes two lines of one.
        edit = "  /  ".join(printable(part.strip()) for part in cause.edit.text.splitlines())
        text = say("Line {line} could be: {text}", line=cause.line, text=edit)
        under_it.append(_line(text, "strong", room.width, theme))
    elif text := words.cause(diagnosis):
        waiting = say(" (trying edits...)") * replay.is_busy
        text = shorten(text, room.width - cell_len(waiting)) + waiting
        under_it.append(_line(text, "strong", room.width, theme))
    height = max(1, room.height - len(under_it))
    return (
        listing(replay.source, line, Size(room.width, height), theme) if line else []
    ) + under_it


def _line(text: str, tone: Tone, width: int, theme: Theme) -> Line:
    return typeset((Span(shorten(text, width), tone),), width, theme)


def _boards(
    state: State, replay: DebugReplay, scene: Scene, room: Size, theme: Theme
) -> tuple[State, list[Line]]:
    """With the other values beside them, and then the case's input, if that costs them no cell."""
    comparison = replay.diagnosis.comparison
    assert comparison
    rules, program, filled_in = replay.boards(state.step, state.cell_name)
    sides = [(rules, None), (program, filled_in)]
    values = table(readings(comparison, state.step, state.cell_name), room.height, theme)
    texts = replay.input.splitlines()
    width = min(_WIDEST_INPUT, max(6, *map(len, texts)))
    least = 2 * least_size(scene).width + _GAP
    boards = room.width - (line_width(values[0]) + _GAP if values else 0)
    if boards < least:
        values, boards = [], room.width
    has_input = least + _GAP + width <= boards
    each = Size((boards - _GAP - (width + _GAP) * has_input) // 2, room.height - 1)
    titles = dict(enumerate(replay.labels(state.step, each.width)))
    if len(Viewport().fit(rules, each).columns) < min(scene.columns, _FEWEST_COLUMNS):
        each, side = Size(room.width, each.height), int(not state.rules_side)
        titles = {side: replay.labels(state.step, each.width)[side] + " (Tab)"}
    view = state.view.fit(rules, each)
    columns = []
    for side, title in titles.items():
        shown, unsure = sides[side]
        lines = picture(shown, view, state.base, each, theme, unsure)
        columns.append(titled(shorten(title, each.width), lines, theme))
    columns += [values] * bool(values)
    if has_input:
        texts = texts if len(texts) < room.height else [*texts[: room.height - 2], "..."]
        lines = [_line(text, "dim", width, theme) for text in texts]
        columns.insert(0, [_line(say("Input"), "strong", width, theme), *lines])
    lines = side_by_side(columns, _GAP, room.width)
    above = (room.height - len(lines)) // 2
    return replace(state, view=view), padded(lines, room.width, room.height, above)
