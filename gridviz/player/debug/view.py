"""The middle of the screen for a pair: two boards, what parts them, and the program's source."""

from dataclasses import replace

from rich.cells import cell_len

from gridviz.core.grid import one_based
from gridviz.core.language import say
from gridviz.core.scene import Scene, Tone
from gridviz.player.debug import texts, words
from gridviz.player.debug.pair import PairReplay
from gridviz.player.debug.stage import GAP, stage
from gridviz.player.debug.table import table
from gridviz.player.debug.texts import line_of
from gridviz.player.layout import under
from gridviz.player.replay import Replay
from gridviz.player.single import single
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine, fitted, line_width, padded, paragraph, shorten, wrap
from gridviz.render.listing import listing
from gridviz.render.stage import side_by_side
from gridviz.render.theme import Theme
from gridviz.render.viewport import least_size

_LEAST_BOARD_HEIGHT = 7
_LOW, _TALL = 14, 22
_NARROWEST_SOURCE, _WIDEST_SOURCE, _WIDEST_BOARDS = 36, 72, 64
_LONGEST_VERDICT = 3


def middle(
    state: State,
    replay: PairReplay,
    scene: Scene,
    caption: list[ScreenLine],
    room: Size,
    theme: Theme,
) -> tuple[State, list[ScreenLine]]:
    """Exactly `room` in size; and the state with its viewport moved to where it shows."""
    warning = paragraph(replay.warning, "accent", room.width, theme)
    room = Size(room.width, room.height - len(warning))
    if state.shows_texts:
        state, lines = texts.page(state, replay, room, theme)
        return state, warning + lines
    if not replay.has_narration:
        caption = [line_of(replay.sentence(state.step), "plain", room.width, theme)]
        caption *= room.height > _LOW
    room = Size(room.width, room.height - len(caption))
    aside = _source_width(replay, scene, room, theme)
    below = _verdict(state, replay, room, theme)
    if not aside:
        # The source gets what the boards can spare while their tiles stay high enough.
        left_over = room.height - len(below) - (replay.wanted_scale * scene.rows + 3)
        left_over -= any(pane.legend for pane in replay.panes(state.step, state.cell_name))
        spare = room.height - _LEAST_BOARD_HEIGHT - len(below)
        height = min(spare, max(5, min(left_over, room.height // 4 + 3, 11)))
        below += _source(state, replay, Size(room.width, height), theme)
    below = below[: max(1, room.height - _LEAST_BOARD_HEIGHT)]
    top = Size(room.width - aside - bool(aside), room.height - len(below))
    state, lines = _top(state, replay, scene, top, theme)
    if aside:
        source = _source(state, replay, Size(aside, top.height), theme)
        lines = side_by_side([lines, padded(source, aside, top.height)], 1, room.width)
    return state, warning + lines + caption + below


def _top(
    state: State, replay: PairReplay, scene: Scene, room: Size, theme: Theme
) -> tuple[State, list[ScreenLine]]:
    if panes := replay.panes(state.step, state.cell_name):
        return stage(state, replay, panes, room, theme)
    if not isinstance(replay, Replay):
        return texts.page(state, replay, room, theme)
    layout = under(room)
    state = replace(state, view=state.view.fit(scene, layout.board))
    return state, single(state, replay, scene, layout, room.width, theme)


def _source_width(replay: PairReplay, scene: Scene, room: Size, theme: Theme) -> int:
    """On a low screen, the source stands beside the boards."""
    if replay.line is None or room.height >= _LOW or room.width < 2 * _NARROWEST_SOURCE:
        return 0
    boards = min(2 * (least_size(scene, 2).width + 2 * GAP), _WIDEST_BOARDS)
    values = replay.value_rows(replay.opening_step, one_based)
    if any(value.differs for value in values):
        boards += line_width(table(values, room.height, theme)[0]) + 3 * GAP
    return max(_NARROWEST_SOURCE, min(room.width - boards, _WIDEST_SOURCE))


def _fills_in(replay: PairReplay, step: int) -> bool:
    """Whether the program's board needs the rules' help."""
    return replay.report.traced and any(p.filled_in for p in replay.panes(step, one_based))


def _verdict(state: State, replay: PairReplay, room: Size, theme: Theme) -> list[ScreenLine]:
    """Its height does not depend on the step."""
    report, step = replay.report, replay.divergence_step
    tone: Tone = "plain" if step is None else "bad" if step == state.step else "dim"
    sentences = [replay.divergence(state.cell_name), replay.outcome()]
    most = _LONGEST_VERDICT - (room.height < _LOW)
    height = max(len(fitted("", room.width)), min(most, len(wrap(" ".join(sentences), room.width))))
    sentences = replay.verdict(state.step, state.cell_name)
    parts = [text for sentence in sentences for text in wrap(sentence, room.width)]
    if len(parts) > height:
        parts = list(wrap(" ".join(sentences), room.width))
        parts[height - 1 :] = [" ".join(parts[height - 1 :])]
    lines = [line_of(text, tone, room.width, theme) for text in parts]
    if _fills_in(replay, state.step):
        lines.append(line_of(words.filled_in(), "dim", room.width, theme))
    lines = padded(lines, room.width, height + _fills_in(replay, replay.opening_step))
    if room.height > _TALL or report.line is None:
        for note in words.notes(report):
            lines += paragraph(note, "plain", room.width, theme)
    return lines


def _source(state: State, replay: PairReplay, room: Size, theme: Theme) -> list[ScreenLine]:
    """The line of the chain that the reader is on, with its values; and last, the cause."""
    report, chain = replay.report, replay.report.chain
    line, under_it = replay.line, []
    if chain:
        index = min(state.link, len(chain) - 1)
        line, place = chain[index].line, f"{index + 1}/{len(chain)}"
        under_it.append(
            line_of(f"{place}  {words.link(chain[index])}", "accent", room.width, theme)
        )
    if report.edit and state.shows_edit:
        under_it.append(line_of(words.edit(report), "strong", room.width, theme))
    elif text := words.cause(report):
        waiting = say(" (trying edits...)") if replay.is_busy else words.no_edit(report)
        text = shorten(text, room.width - cell_len(waiting)) + waiting
        under_it.append(line_of(text, "strong", room.width, theme))
    above = [line_of(text, "dim", room.width, theme) for text in [replay.counterpart()] if text]
    height = max(1, room.height - len(above + under_it))
    own = listing(replay.source, line, Size(room.width, height), theme) if line else []
    return above[: room.height - len(own + under_it)] + own + under_it
