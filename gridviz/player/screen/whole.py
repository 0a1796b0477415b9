"""The player's whole screen."""

from dataclasses import replace

from gridviz.core.language import say
from gridviz.core.scene import Span
from gridviz.player.actions import Binding
from gridviz.player.bindings import bindings
from gridviz.player.screen import bars
from gridviz.player.screen.layout import Beside, roomiest
from gridviz.player.screen.one_board import Surround, one_board
from gridviz.player.screen.with_diagnosis import with_diagnosis
from gridviz.player.screen.with_source import with_source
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
from gridviz.view.view import (
    View,
)

SMALLEST = Size(36, 11)
_TALLEST_CAPTION = 5


def draw(state: State, view: View, size: Size, theme: Theme) -> tuple[State, list[ScreenLine]]:
    """Lines that fill the screen, and the state scrolled to what they show.

    Only the layout knows how much fits, and the next key must pan or scroll on from there.
    """
    if size.width < SMALLEST.width or size.height < SMALLEST.height:
        return state, _too_small(size, theme)
    view = state.inner or view
    state, lines = _screen(state, view, Size(size.width - 2, size.height), theme)
    margin = blank(1)
    return state, [margin + line + margin for line in lines]


def _screen(state: State, view: View, size: Size, theme: Theme) -> tuple[State, list[ScreenLine]]:
    panes, said = view.panes(state.step, state.looking), view.caption(state.step, state.cell_name)
    caption = bars.caption(said, size.width, theme)
    room = Size(size.width, size.height - 2 - (state.output == "terminal"))

    def both_bars(width: int) -> Surround:
        bottom = [bars.transport(state, view, width, theme)]
        if state.output == "terminal":
            bottom.append(bars.footer(state, view, panes.scene, width, theme))
        return [bars.title(state, view, panes.status, said.hits, width, theme)], bottom

    if state.helping:
        middle = _help(bindings(state, view), room, theme)
    elif view.diagnosis:
        state, middle = with_diagnosis(state, view, panes, said, room, theme)
    elif view.source:
        state, middle = with_source(state, view, panes, caption, room, theme)
    else:
        layout = roomiest(panes.scene, size, size.height - room.height, len(caption))
        state = replace(state, viewport=state.viewport.fit(panes.scene, layout.board))

        def surround(width: int) -> Surround:
            if layout.beside == Beside.PANEL:
                return [], []
            aside = bars.caption(said, width, theme, _TALLEST_CAPTION)
            if layout.beside == Beside.CAPTION:
                return [], aside
            top, bottom = both_bars(width)
            return top, [line for line in aside if plain_text([line])] + bottom

        middle = one_board(state, view, panes.scene, layout, size.width, theme, surround)
        if layout.beside == Beside.BARS:
            return state, middle
        middle += caption * (layout.beside == Beside.PANEL)
    top, bottom = both_bars(size.width)
    return state, top + middle + bottom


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
