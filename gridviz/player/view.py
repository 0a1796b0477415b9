"""The player's whole screen. It only reads the state."""

from collections.abc import Iterator
from dataclasses import replace

from rich.cells import cell_len, set_cell_size

from gridviz.core.grid import LEFT, RIGHT, one_based, zero_based
from gridviz.core.language import say
from gridviz.core.scene import Row, Scene, Span
from gridviz.player import duel
from gridviz.player.bindings import Binding, bindings
from gridviz.player.replay import Replay
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import (
    Line,
    blank,
    fitted,
    padded,
    paragraph,
    row_width,
    shorten,
    spread,
    typeset,
)
from gridviz.render.scrubber import Progress, scrubber
from gridviz.render.stage import board_room, stage
from gridviz.render.theme import Theme

SMALLEST = Size(36, 11)


def draw(state: State, replay: Replay, size: Size, theme: Theme) -> tuple[State, list[Line]]:
    """Lines that fill the screen, and the state with its viewport moved to where they show."""
    if size.width < SMALLEST.width or size.height < SMALLEST.height:
        return state, _too_small(size, theme)
    width = size.width - 2
    name = one_based if state.base else zero_based
    scene = replay.scene(state.step, name)
    caption = _caption(state, replay, replay.sentence(state.step, name), width, theme)
    room = Size(width, size.height - len(caption) - 3)
    if replay.rival:
        verdict = duel.verdict(state, replay.rival, name, scene.rows, room, theme)
        caption, room = caption + verdict, Size(width, room.height - len(verdict))
    if state.helping:
        middle = _help(bindings(replay.rival is not None), Size(width, size.height - 3), theme)
    elif replay.rival and replay.rival.beside:
        state, middle = duel.boards(state, replay, scene, room, theme)
        middle += caption
    else:
        state = replace(state, view=state.view.fit(scene, board_room(room)))
        log = replay.log(state.step, name) if state.with_log else ()
        middle = stage(scene, log, state.view, state.base, room, theme) + caption
    lines = [
        _title(state, replay, scene, width, theme),
        *middle,
        _transport(state, replay, width, theme),
        _footer(state, replay, scene, width, theme),
    ]
    margin = blank(1)
    return state, [margin + line + margin for line in lines]


def _too_small(size: Size, theme: Theme) -> list[Line]:
    text = say(
        "Too small. Make the window at least {width}x{height}, or press q.",
        width=SMALLEST.width,
        height=SMALLEST.height,
    )
    return padded(paragraph(text, "strong", size.width, theme), size.width, size.height)


def _title(state: State, replay: Replay, scene: Scene, width: int, theme: Theme) -> Line:
    separator = f" {theme.glyphs.separator} "
    modes = [
        *([say("break {hits}", hits=" ".join(hits))] if (hits := replay.hits(state.step)) else []),
        *([say("0-based")] if state.base == 0 else []),
    ]
    right = (*(Span(mode + separator, "accent") for mode in modes), Span(scene.status, "strong"))
    game = (Span(replay.game.name, "accent"), Span(separator, "dim"))
    room = width - row_width(game + right, theme) - 2
    name = replay.name
    if cell_len(name) > room:  # The end of a path says more than its beginning.
        name = shorten(name[::-1], room)[::-1]
    return spread((*game, Span(name)), right, width, theme)


def _caption(state: State, replay: Replay, sentence: str, width: int, theme: Theme) -> list[Line]:
    """The sentence, led on the last frame by the answer."""
    answer = replay.timeline[state.step].answer
    lead: Row = ()
    if answer is not None:
        lead = (Span(say(" Answer: {answer} ", answer=answer), "good"), Span(" "))
    indent = row_width(lead, theme)
    first, *rest = fitted("#" * (indent - 1) + " " + sentence, width)
    rows = [(*lead, Span(first[indent:])), *((Span(line),) for line in rest)]
    return [typeset(row, width, theme) for row in rows]


def _transport(state: State, replay: Replay, width: int, theme: Theme) -> Line:
    timeline = replay.timeline
    total = "..." if timeline.length is None else str(timeline.length)
    if state.playing:
        mode = say("looping") if state.loop else say("playing")
    else:
        mode = say("ended") if state.step == timeline.length else say("paused")
    speed = f"{state.speed:g}"
    pace = say("{speed} steps/s", speed=speed) if width >= 60 else f"{speed}/s"
    readout = (
        Span(f" {state.step:>{len(total)}}/{total} ", "strong"),
        Span(f" {set_cell_size(mode, 8)}", "accent" if state.playing else "plain"),
        Span(f" {pace}", "dim"),
    )
    bar_width = max(2, width - row_width(readout, theme) - 1)
    bar = scrubber(Progress(state.step, timeline.length, timeline.marks), bar_width, theme)
    return bar + blank(1) + typeset(readout, width - bar_width - 1, theme)


def _footer(state: State, replay: Replay, scene: Scene, width: int, theme: Theme) -> Line:
    if state.prompt is not None:
        hint = Span(say("  Enter goes, Esc cancels"), "dim")
        row: Row = (Span(say("Go to step: "), "accent"), Span(state.prompt + "_", "strong"), hint)
    elif state.helping:
        row = (Span(say("Any key closes this help."), "dim"),)
    elif state.notice:
        keys = sum(list(_hints(state, replay, scene, theme))[-2:], ())
        notice = Span(shorten(state.notice, width - row_width(keys, theme) - 1), "bad")
        return spread((notice,), keys, width, theme)
    else:
        hints = list(_hints(state, replay, scene, theme))
        while row_width(row := sum(hints, ()), theme) > width + 2 and len(hints) > 2:
            del hints[-3]
    return typeset(row, width, theme)


def _hints(state: State, replay: Replay, scene: Scene, theme: Theme) -> Iterator[Row]:
    """The main keys. The last two always stay; the others give way from the right."""
    hints = {
        "space": say("pause") if state.playing else say("play"),
        theme.arrow(LEFT) + theme.arrow(RIGHT): say("step"),
        **({"enter": say("departure"), "r": say("run again")} if replay.rival else {}),
        "[]": say("event"),
        "+-": say("speed"),
    }
    if not state.view.following:
        hints["f"] = say("follow")
    if state.view.overview or not state.view.shows_all(scene):
        hints["o"] = say("board") if state.view.overview else say("overview")
    for key, meaning in (hints | {"?": say("help"), "q": say("quit")}).items():
        yield (Span(key, "strong"), Span(f" {meaning}  ", "dim"))


def _help(table: list[Binding], room: Size, theme: Theme) -> list[Line]:
    """One key a line or, on a low screen, all of them run together."""
    if room.height < len(table):
        text = "; ".join(f"{binding.label}: {binding.meaning}" for binding in table)
        return padded(paragraph(text, "plain", room.width, theme), room.width, room.height)
    column = max(len(binding.label) for binding in table)
    indent = " " * max(0, (room.width - column - 40) // 2)
    lines = [
        typeset(
            (Span(f"{indent}{binding.label:>{column}}   ", "accent"), Span(binding.meaning)),
            room.width,
            theme,
        )
        for binding in table
    ]
    return padded(lines, room.width, room.height, above=(room.height - len(lines)) // 2)
