"""Boards of values."""

import pytest

from gridviz.core.scene import MARK_GLYPHS, Label, Panel, Scene
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.render.tiles import tile
from gridviz.render.transcript import Transcriber
from tests.support.screens import THEMES


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("height", [1, 2, 3])
def test_a_marked_value_stays_whole(theme, height):
    text = plain_text(tile("floor", False, Label("123"), Size(4, height), theme, marked=True))
    assert "123" in text
    assert "!" in text


@pytest.mark.parametrize("titles", ["a", "ab", "abc"])
def test_any_number_of_boards_is_transcribed(titles):
    scene = Scene([("floor",)], {(1, 1): Label("7")}, (1, 1), "", Panel(()), label_width=1)
    assert Transcriber().draw_titled([scene] * len(titles), titles).count("7") == len(titles)


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme.coloured])
@pytest.mark.parametrize("height", [1, 2, 3])
def test_what_stands_on_a_marked_cell_stays_in_sight(theme, height):
    lines = tile("floor", False, Label("2", "mover"), Size(3, height), theme, marked=True)
    bare = tile("floor", False, Label("2"), Size(3, height), theme, marked=True)
    assert plain_text(lines) == plain_text(bare) and {"!", "2"} <= set(plain_text(lines))
    assert theme.style("dark", "mover", True) in [part.style for line in lines for part in line]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("mark", MARK_GLYPHS)
def test_a_glyph_stands_in_for_colour_only_where_there_is_none(theme, mark):
    text = plain_text(tile("floor", False, Label("2", mark, 2), Size(4, 1), theme))
    assert text.replace(" ", "") == ("2" if theme.coloured else MARK_GLYPHS[mark] + "2*")
