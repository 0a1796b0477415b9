"""Which lines of a source are shown, and how they are marked."""

import pytest

from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.render.listing import listing
from tests.support.screens import MONO

SOURCE = [f"line{number}" for number in range(1, 41)]


def gutter(height, line, wrote, scroll=0):
    lines = listing(SOURCE, line, Size(30, height), MONO, scroll, "accent", wrote)
    return " ".join(plain_text([each]).split("line")[0].replace(" ", "") for each in lines)


@pytest.mark.parametrize(
    ("height", "line", "wrote", "shown"),
    [
        (3, 20, (), "19 >20 21"),
        (5, 20, (24,), ">20 21 22 23 *24"),
        (3, 20, (20,), "19 >*20 21"),
        (7, 35, (5, 20), "4 *5 : 19 *20 : >35"),
        (3, 35, (5, 20), "*5 *20 >35"),
        (2, 35, (5, 20, 30), "*5 *20"),
    ],
)
def test_the_lines_that_wrote_are_kept_in_view(height, line, wrote, shown):
    assert gutter(height, line, wrote) == shown


def test_scrolling_shows_the_lines_in_between():
    assert gutter(3, 35, (5, 20), scroll=2) == "7 8 9"
