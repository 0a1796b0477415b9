"""Reads tiles back from a screen, by glyphs and colours alone."""

import re
from random import Random

from gridviz import Heading
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.player.update import press
from gridviz.plugin.pictures import KEYS, tiles_on


def walk(replay, size, theme, rng: Random):
    """Frames with their screens, reached by starting there, stepping either way and seeking."""
    state = State(rng.randint(0, min(40, replay.timeline.last())))
    for key in ["", *rng.choices(KEYS, k=9)]:
        state, lines = draw(press(state, replay, key), replay, size, theme)
        tiles = tiles_on(lines, replay.scene(state.step), state.viewport, theme)
        yield replay.timeline[state.step], tiles, lines


def every_step(replay, size, theme):
    """Each frame in turn, with its tiles and its screen."""
    state = State()
    for step in range(replay.timeline.last() + 1):
        state, lines = draw(State(step, viewport=state.viewport), replay, size, theme)
        yield (
            replay.timeline[step],
            tiles_on(lines, replay.scene(step), state.viewport, theme),
            lines,
        )


def text_of(tile):
    return "\n".join("".join(char for char, _ in line) for line in tile)


def numbers_in(tile):
    return list(map(int, re.findall(r"\d+", text_of(tile))))


def headings_in(text, theme):
    return {heading for heading in Heading if theme.arrow(heading) in text}


def colours_of(tile):
    """Those that show: every background, and the ink of whatever is not blank."""
    styled = [(char, style) for line in tile for char, style in line if style]
    return {s.bgcolor for _, s in styled} | {s.color for char, s in styled if char != " "}


def has_ink(tile, ink, theme):
    return theme.style(ink).color in colours_of(tile)
