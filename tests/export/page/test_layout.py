"""The page fits its screen, and keeps the reader's zoom and pan."""

import pytest

from tests.support.browser import LAPTOP, PHONE, PHONE_ON_ITS_SIDE
from tests.support.large import circling_snake
from tests.support.pages import (
    is_inside,
    is_shown,
)
from tests.support.paths import EXAMPLES, example

SIZES = {"laptop": LAPTOP, "phone": PHONE, "phone-on-its-side": PHONE_ON_ITS_SIDE}
COMMANDS = {
    "game": ("snake", example("s1"), "--at", 20),
    "run": ("run", EXAMPLES / "maze.py", EXAMPLES / "maze.in"),
    "board-only": ("fishing", example("fishing1"), "--board-only"),
}
PAN = "(({scrollLeft, scrollTop}) => [scrollLeft, scrollTop])(player.stage.shown[0].window)"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("command", COMMANDS)
def test_the_board_and_every_control_are_in_view_and_stay_put(command, size, opened):
    page, width, height = (
        opened(*COMMANDS[command], size=SIZES[size]),
        *list(SIZES[size].values())[:2],
    )
    screen = {"left": 0, "top": 0, "right": width, "bottom": height}
    board = page.box(".window canvas")
    assert is_inside(board, page.box("main")) and is_inside(board, page.box(".window"))
    for control in ("#play", "#slider", "#count", "#speed", "#share"):
        assert is_inside(page.box(control), screen)
    assert page.value("ui.main.scrollWidth - ui.main.clientWidth") == 0
    for key in ("0", "3", "7", "End"):
        page.press(key)
        assert page.box(".window canvas") == board


def test_turning_the_phone_fits_the_board_again(opened):
    page = opened(*COMMANDS["game"], size=PHONE)
    page.resize(**PHONE_ON_ITS_SIDE)
    page.value("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert is_inside(page.box(".window canvas"), page.box("main"))


def test_the_numbers_stay_in_view_on_a_zoomed_board(opened):
    page = opened(*COMMANDS["game"], size=PHONE)
    page.press("z", "z", *"ssssdddd")
    (x, y), window = page.value(PAN), page.box(".window")
    rulers = [page.box(f".window canvas:nth-of-type({index})") for index in (2, 3, 4)]
    places = [part for box in rulers for part in (window["x"] - box["x"], window["y"] - box["y"])]
    assert min(x, y) > 0
    assert places == pytest.approx([x, 0, 0, y, 0, 0], abs=1)


@pytest.mark.parametrize("way", ["keys", "drag", "scroll"])
def test_a_pan_is_kept_until_the_reader_follows_the_action_again(way, opened, tmp_path_factory):
    case = tmp_path_factory.getbasetemp() / "wide.txt"
    case.write_text(str(circling_snake(50, 5, 60)))
    page = opened("snake", case)
    page.press("z", "z", "z")
    following = page.value(PAN)
    x, y = page.middle(".window")
    match way:
        case "keys":
            page.press(*"ssssdddd")
        case "drag":
            page.drag((x + 200, y + 200), (x, y), (x - 200, y - 200))
        case "scroll":
            page.value("player.stage.shown[0].window.scrollBy(400, 400)")
    panned = page.value(PAN)
    assert panned[0] > following[0] + 300 and panned[1] > following[1] + 300
    page.press("ArrowRight", "ArrowRight")
    assert page.value(PAN) == panned
    page.click("#follow")
    assert (page.value(PAN), is_shown(page, "#follow")) == (following, False)
