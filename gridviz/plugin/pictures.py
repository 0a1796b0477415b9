"""Checks that the screen shows a game's scene, however its step was reached."""

import sys
from collections.abc import Iterator, Sequence
from random import Random

from rich.cells import cell_len
from rich.style import Style

from gridviz.core.grid import Cell
from gridviz.core.scene import Scene
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.player.update import press
from gridviz.render.board import board, is_covered
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import ASCII, FINE, NARROW, Theme
from gridviz.render.tiles import tile
from gridviz.render.viewport import Viewport, gutter
from gridviz.view.rules import RulesView

Characters = list[list[tuple[str, Style | None]]]

THEMES = (Theme("truecolor", FINE), Theme("256", NARROW), Theme("16", ASCII), Theme("none", ASCII))
SIZES = (Size(80, 24), Size(120, 30), Size(120, 14), Size(44, 16), Size(160, 50))
KEYS = (*["right"] * 6, *["left"] * 3, *"0258zx", "end", "pagedown")
_KEYS_A_WALK = 12


def misdrawn(view: RulesView, fresh: RulesView, rng: Random) -> Iterator[str]:
    """Walks through `replay` with random keys. `fresh` is a second replay of the same case."""
    view.timeline.last()
    fresh.timeline.last()
    for theme in THEMES:
        size = rng.choice(SIZES)
        state = State(view.timeline.clamp(rng.randrange(20)), viewport=Viewport(overview=False))
        for key in rng.choices(KEYS, k=_KEYS_A_WALK):
            state, lines = draw(press(state, view, key), view, size, theme)
            scene = fresh.scene(state.step)
            for cell, shown in tiles_on(lines, scene, state.viewport, theme).items():
                if shown != _drawn_anew(scene, cell, state.viewport, theme):
                    yield f"step {state.step} shows something else than its scene has on {cell}"
        _forget_drawings()
        if draw(state, fresh, size, theme)[1] != lines:
            yield f"step {state.step} looks different when it is the first to be drawn"


def tiles_on(
    lines: Sequence[ScreenLine], scene: Scene, viewport: Viewport, theme: Theme
) -> dict[Cell, Characters]:
    """Finds the board on a screen by its column numbers, and cuts it into its tiles."""
    screen, [numbers] = characters(lines), characters(board(scene, viewport, 1, theme)[:1])
    top, left = next(
        (y + 1 + viewport.tile.height * bool(scene.shore), x + gutter(scene))
        for y, line in enumerate(screen)
        for x in range(len(line))
        if line[x] == numbers[0] and line[x : x + len(numbers)] == numbers
    )
    width, height = viewport.tile
    return {
        (row, column): [
            line[left + x * width : left + (x + 1) * width]
            for line in screen[top + y * height : top + (y + 1) * height]
        ]
        for y, row in enumerate(viewport.rows)
        for x, column in enumerate(viewport.columns)
    }


def characters(lines: Sequence[ScreenLine]) -> Characters:
    return [[(char, style) for text, style, _ in line for char in _columns(text)] for line in lines]


def _columns(text: str) -> str:
    """One character for each column, so a wide one comes twice."""
    return text if text.isascii() else "".join(char * cell_len(char) for char in text)


def _drawn_anew(scene: Scene, cell: Cell, viewport: Viewport, theme: Theme) -> Characters:
    ground, shaded = scene.ground[cell[0] - 1][cell[1] - 1], sum(cell) % 2 == 1
    sprite = scene.on(cell)
    covered = sprite is not None and is_covered(scene, cell)
    draw_tile = tile if sprite is None else tile.__wrapped__
    lines = draw_tile(ground, shaded, sprite, viewport.tile, theme, cell in scene.marked, covered)
    return characters(lines)


def _forget_drawings() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("gridviz.render."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
