"""Boards of values."""

import pytest

from gridviz.core.scene import Label, Panel, Scene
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
    assert {"@", "2"} <= set(plain_text(lines))
    assert theme.tone("marked") in [segment.style for line in lines for segment in line]
