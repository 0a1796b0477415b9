"""Each game's first example, and the legend that goes with its picture."""

import re

import pytest

from gridviz import games
from gridviz.core.language import speaking
from gridviz.core.scene import MARK_GLYPHS, Label, layers_of
from gridviz.plugin.pictures import SIZES, characters
from gridviz.render.legend import legend
from gridviz.render.lines import plain_text
from tests.support.screens import COLOUR, showpiece
from tests.support.tiles import colours_of, every_step, text_of

pytestmark = pytest.mark.parametrize("name", games.__all__)

BACKDROPS = {"floor", "water", "white", "kind1", "reef"}
"""Grounds that only set off what is on them."""
EXCLUDED = {
    # The other endings, and the corner cases of a rule that does come up.
    "snake": {"hit-wall", "hit-tail", "near-miss", "revisited"},
    "stacks": {"past-four", "never-ends", "last-turn"},
    "shark": {"cut-off", "no-fish", "outgrew-9"},
    "population": {"still"},
    "dust": {"between", "lowest", "too-thin"},
    "fishing": {"biggest-first", "biggest-last"},
    "dice": {"no-output"},
}


def look_of(sprite):
    return type(sprite), getattr(sprite, "ink", "")


def test_it_takes_20_to_60_steps_and_brings_up_every_rule(name):
    replay = showpiece(name)
    problem = replay.game.problem
    assert 20 <= replay.timeline.last() <= 60
    missing = problem.rule_words().keys() - problem.posed(replay.case).expected.rules
    assert missing <= EXCLUDED.get(name, set())


def test_the_legend_is_what_is_drawn(name):
    replay = showpiece(name)
    for step in range(replay.timeline.last() + 1):
        scene = replay.scene(step)
        swatches = [swatch for key in scene.legend for swatch in key.swatches]
        sprites = [layer for sprite in scene.sprites.values() for layer in layers_of(sprite)]
        drawn = {look_of(sprite) for sprite in sprites if not isinstance(sprite, Label)}
        listed = {look_of(swatch.sprite) for swatch in swatches if swatch.sprite is not None}
        assert listed == drawn or (name, step) == ("stacks", 0)  # No piece has moved yet.
        grounds = {ground for row in scene.ground for ground in row}
        assert {s.ground for s in swatches if s.sprite is None} == grounds - BACKDROPS


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("size", SIZES[:2], ids=str)
def test_the_legend_is_on_the_screen_whole(name, size, language):
    with speaking(language):
        replay = showpiece(name)
        for frame, _, lines in every_step(replay, size, COLOUR):
            for key in replay.scene(frame.step).legend:
                assert key.meaning in plain_text(lines), plain_text(lines)
                # A light page has other colours.
                assert not re.search("white|black|grey|\\bred|yellow|green|blue", key.meaning)


def test_a_swatch_is_in_the_ink_of_its_sprite(name):
    replay = showpiece(name)
    for step in range(replay.timeline.last() + 1):
        for key in replay.scene(step).legend:
            ground, sprite = key.swatches[0]
            ink = getattr(sprite, "ink", None) or (ground if sprite is None else None)
            colours = colours_of(characters(legend([key], 40, COLOUR)))
            assert ink is None or COLOUR.style(ink).color in colours


def test_no_glyph_stands_in_for_a_colour_that_is_there(name):
    for _, tiles, _ in every_step(showpiece(name), SIZES[0], COLOUR):
        glyphs = set("".join(map(text_of, tiles.values())))
        assert not glyphs & {*"RB#*~", *MARK_GLYPHS.values()}
