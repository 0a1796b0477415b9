import unicodedata
from itertools import product

import pytest
from rich.color import Color

from gridviz import Heading
from gridviz.core.scene import BodyLink, Crash, Fruit, Head, Pile, Span
from gridviz.games import snake, stacks
from gridviz.player.screen.whole import draw
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.render.theme import ASCII, INKS, NARROW, Theme
from gridviz.render.tiles import tile
from gridviz.view.rules import RulesView
from tests.support.large import circling_snake, endless_stacks
from tests.support.screens import (
    COLOUR,
    MONO,
    THEMES,
    after,
    assert_snapshot,
    replay_of,
    screen_text,
)

SNAPSHOTS = {
    "snake-coiled": ("s1", "end", (80, 24), MONO),
    "snake-wall": ("s3", "end", (80, 24), COLOUR),
    "stacks-carrying": ("g1", ": 1 5 enter", (80, 24), COLOUR),
    "stacks-repeats": ("g4", ": 2 8 enter", (120, 40), MONO),
    "help": ("s1", "?", (80, 24), MONO),
    "narrow": ("g1", "end", (40, 14), MONO),
    "too-small": ("g1", "", (20, 6), MONO),
}


@pytest.mark.parametrize("title", SNAPSHOTS)
def test_snapshot(title):
    name, keys, size, theme = SNAPSHOTS[title]
    replay = replay_of(name)
    assert_snapshot(title, screen_text(replay, after(replay, keys), size, theme))


@pytest.fixture(scope="module")
def replays():
    return [
        replay_of("s1"),
        replay_of("g1"),
        RulesView(snake.GAME, circling_snake(100, 100, 500), "한글 이름이 아주 긴 파일" * 9),
        RulesView(stacks.GAME, endless_stacks(12, 10), "large"),
    ]


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.depth)
def test_every_screen_is_exactly_filled(replays, theme):
    sizes = [(1, 1), (36, 11), (59, 20), (60, 12), (80, 24), (121, 41), (240, 110)]
    for replay, size, keys in product(replays, sizes, ["", "5 z", "end", "3 o", "?"]):
        _, lines = draw(after(replay, keys), replay, Size(*size), theme)
        assert [sum(s.cell_length for s in line) for line in lines] == [size[0]] * size[1]


@pytest.mark.parametrize("keys", ["", "5", "end", "3 o", "?", ":"])
def test_safe_themes_use_only_safe_glyphs(replays, keys):
    for replay in replays[:2] + replays[3:]:
        state = after(replay, keys)
        assert screen_text(replay, state, theme=Theme("256", ASCII)).isascii()
        text = screen_text(replay, state, theme=Theme("256", NARROW))
        assert {unicodedata.east_asian_width(char) for char in text} <= {"N", "Na"}


def test_every_official_stacks_board_is_whole_at_80x24():
    for size in range(5, 13):
        replay = RulesView(stacks.GAME, endless_stacks(size, 10), "")
        state = after(replay, "")
        assert state.viewport.shows_all(replay.scene(0))
        assert "10>" in screen_text(replay, state)


def test_tiles_grow_and_stay_square():
    tiles = [after(replay_of("s1"), "", size=size).viewport.tile for size in [(80, 24), (200, 60)]]
    assert tiles == [(4, 2), (12, 6)]


def test_no_sentence_is_cut_at_80_columns():
    for replay in map(replay_of, ["s1", "s2", "g1", "g2", "g3"]):
        for step in range(replay.timeline.last() + 1):
            assert replay.caption(step).sentence in " ".join(
                screen_text(replay, State(step)).split()
            )


@pytest.mark.parametrize("scale", range(1, 9))
def test_without_colour_everything_still_looks_different(scale):
    right = Heading.RIGHT
    things = [None, Fruit(), Crash(), BodyLink(right, None), BodyLink(right, Heading.LEFT)]
    things += [Head(heading) for heading in Heading]
    looks = [("floor", thing) for thing in things] + [(c, None) for c in ("red", "blue")]
    size = Size(2 * scale, scale)
    assert len({plain_text(tile(g, False, t, size, MONO)) for g, t in looks}) == len(looks)


def test_a_pile_is_drawn_bottom_to_top():
    pile = Pile(tuple(Span(n, "piece", Heading.UP) for n in ("10", "2", "7")))
    assert plain_text(tile("white", False, pile, Size(8, 4), COLOUR)).split() == ["7▴", "2▴", "10▴"]


@pytest.mark.parametrize("inks", [("white", "red"), ("red", "blue"), ("body", "fruit")])
def test_colours_differ_in_lightness_too(inks):
    def luminance(ink):
        red, green, blue = (c**2.2 for c in Color.parse(INKS[ink].truecolor).triplet.normalized)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    assert luminance(inks[0]) / luminance(inks[1]) > 1.5


def test_turns_are_listed_as_the_input_has_them():
    text = screen_text(replay_of("s1"), State(20))
    assert "> 21 s  L  next" in text and "23 s  D" in text
