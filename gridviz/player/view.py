"""The player's whole screen."""

from dataclasses import replace

from gridviz.core.language import say
from gridviz.core.scene import Scene, Span
from gridviz.player import bars
from gridviz.player.actions import Binding
from gridviz.player.bindings import bindings
from gridviz.player.layout import Beside, roomiest
from gridviz.player.playable import Playable
from gridviz.player.replay import Replay
from gridviz.player.single import Surround, single
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import (
    ScreenLine,
    blank,
    padded,
    paragraph,
    plain_text,
    typeset,
)
from gridviz.render.theme import Theme

SMALLEST = Size(36, 11)
_TALLEST_CAPTION = 5


def draw(
    state: State, replay: Playable, size: Size, theme: Theme
) -> tuple[State, list[ScreenLine]]:
    """Lines that fill the screen, and the state scrolled to what they show.

    Only the layout knows how much fits, and the next key must pan or scroll on from there.
    """
    if size.width < SMALLEST.width or size.height < SMALLEST.height:
        return state, _too_small(size, theme)
    replay = state.inner or replay
    scene = replay.scene(state.step, state.cell_name)
    state, lines = _screen(state, replay, scene, Size(size.width - 2, size.height), theme)
    margin = blank(1)
    return state, [margin + line + margin for line in lines]


def _screen(
    state: State, replay: Playable, scene: Scene, size: Size, theme: Theme
) -> tuple[State, list[ScreenLine]]:
    caption = bars.caption(state, replay, size.width, theme)
    room = Size(size.width, size.height - 2 - (state.output == "terminal"))
    if state.helping:
        middle = _help(bindings(state.mode(replay)), room, theme)
    elif replay.mode == "program":
        from gridviz.player.program import view as program  # A game's replay starts without it.
        from gridviz.player.program.replay import ProgramReplay

        assert isinstance(replay, ProgramReplay)
        state, middle = program.middle(state, replay, caption, room, theme)
    elif replay.mode in ("debug", "compare"):
        from gridviz.player.debug import view as debug
        from gridviz.player.debug.pair import PairReplay

        assert isinstance(replay, PairReplay)
        state, middle = debug.middle(state, replay, scene, caption, room, theme)
    else:
        assert isinstance(replay, Replay)
        layout = roomiest(scene, size, size.height - room.height, len(caption))
        state = replace(state, view=state.view.fit(scene, layout.board))

        def surround(width: int) -> Surround:
            if layout.beside == Beside.PANEL:
                return [], []
            aside = bars.caption(state, replay, width, theme, _TALLEST_CAPTION)
            if layout.beside == Beside.CAPTION:
                return [], aside
            top, bottom = _bars(state, replay, scene, width, theme)
            return top, [line for line in aside if plain_text([line])] + bottom

        middle = single(state, replay, scene, layout, size.width, theme, surround)
        if layout.beside == Beside.BARS:
            return state, middle
        middle += caption * (layout.beside == Beside.PANEL)
    top, bottom = _bars(state, replay, scene, size.width, theme)
    return state, top + middle + bottom


def _bars(state: State, replay: Playable, scene: Scene, width: int, theme: Theme) -> Surround:
    bottom = [bars.transport(state, replay, width, theme)]
    if state.output == "terminal":
        bottom.append(bars.footer(state, replay, scene, width, theme))
    return [bars.title(state, replay, scene, width, theme)], bottom


def _too_small(size: Size, theme: Theme) -> list[ScreenLine]:
    text = say(
        "Too small. Make the window at least {width}x{height}, or press q.",
        width=SMALLEST.width,
        height=SMALLEST.height,
    )
    return padded(paragraph(text, "strong", size.width, theme), size.width, size.height)


def _help(table: list[Binding], room: Size, theme: Theme) -> list[ScreenLine]:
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
