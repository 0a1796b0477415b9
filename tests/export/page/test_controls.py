"""The page handles as a video player does."""

import re

import pytest

from gridviz.core.language import speaking
from gridviz.core.scene import BodyLink, Fruit, Head
from gridviz.render.theme import INKS, LIGHT_INKS
from tests.support.browser import PHONE
from tests.support.pages import (
    cells_in,
    is_shown,
    step,
)
from tests.support.paths import example
from tests.support.screens import replay_of

SNAKE = "snake", example("s1")


def test_keys_buttons_and_the_slider_show_the_scene_of_their_step(opened):
    page, replay = opened(*SNAKE, size=PHONE), replay_of("s1")
    replay.timeline.last()
    marks = replay.timeline.marks
    moves = [
        (page.press, "End", 37),
        (page.press, "ArrowLeft", 36),
        (page.press, "PageUp", 26),
        (page.press, "5", 18),
        (page.click, "#forward", 19),
        (page.press, "Home", 0),
        (page.click, "#next", marks[0]),
        (page.press, "]", marks[1]),
        (lambda keys: page.press(*keys), [":", "2", "9", "Enter"], 29),
        (page.value, "onkeydown({key: 'ㅣ', code: 'KeyL', preventDefault() {}})", 30),
        (page.click, "#slider", None),
    ]
    for act, what, wanted in moves:
        act(what)
        now = step(page)
        assert now == wanted or (wanted is None and now in (18, 19))
        assert page.text("#sentence").endswith(replay.caption(now).sentence)
        sprites = replay.scene(now).sprites
        for kind, inks in ((Fruit, ["fruit"]), (BodyLink, ["body", "tail"])):
            drawn = set().union(*(cells_in(page, INKS[ink].truecolor) for ink in inks))
            assert drawn == {cell for cell in sprites if isinstance(sprites[cell], kind)}
        heads = cells_in(page, INKS["head"].truecolor)
        assert heads == {cell for cell in sprites if isinstance(sprites[cell], Head)}


def test_playing_stops_at_a_breakpoint(opened):
    page = opened("snake", example("s1"), "--speed", 1000, "--break", "3,7", "--light")
    page.press(" ")
    page.wait_until("!player.playing")
    replay = replay_of("s1")
    assert replay.scene(step(page)).focus == (3, 7)
    assert cells_in(page, LIGHT_INKS["head"].truecolor) == {(3, 7)}
    assert page.value("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize("control", ["#speeds button", "#speeds .current", "#slider", "#forward"])
def test_the_keys_are_the_players_again_after_a_click(control, opened):
    page = opened(*SNAKE, "--speed", 0.5)
    if "speeds" in control:
        page.click("#speed")
    page.click(control)
    before, speed = step(page), page.text("#speed")
    assert not is_shown(page, "#speeds")
    assert speed == ("0.25 steps/s" if control == "#speeds button" else "0.5 steps/s")
    page.press("ArrowDown")
    assert (step(page), page.text("#speed")) == (before + 10, speed)
    page.press(" ")
    assert (page.value("player.playing"), is_shown(page, "#speeds")) == (True, False)


def test_a_step_has_a_link(opened):
    page = opened(*SNAKE, fragment="#step=12")
    assert step(page) == 12
    page.press("ArrowRight")
    page.wait_until("location.hash == '#step=13'")
    page.value("location.hash = 'step=30'")
    page.wait_until("ui.step.value == 30")
    page.click("#share")
    page.wait_until("ui.notice.textContent")
    assert "step 30" in page.text("#notice")


def test_a_link_to_a_step_that_the_page_lacks_says_so(opened):
    page = opened(*SNAKE, "--steps", "3-6", fragment="#step=12")
    assert page.text("#notice") == "Step 12 is not on this page, which has steps 3 to 6."


def test_the_track_tells_what_is_under_the_pointer(opened):
    page = opened(*SNAKE, "--steps", "10-20")
    page.hover(page.middle("#slider"))
    assert page.text("#preview") == f"step 15 {replay_of('s1').caption(15).sentence}"
    assert step(page) == 10


def test_the_event_buttons_bear_the_mark_of_the_events_on_the_track(opened):
    page = opened(*SNAKE, "--steps", "10-20")
    colours = page.value("""(() => {
        const {width, height} = ui.marks, pen = ui.marks.getContext("2d");
        const share = (player.data.marks[0] - 10) / 10;
        const [r, g, b] = pen.getImageData(7 + share * (width - 14), height / 2, 1, 1).data;
        const buttons = [...document.querySelectorAll("#previous .event, #next .event")];
        return [`rgb(${r}, ${g}, ${b})`, ...buttons.map((each) => getComputedStyle(each).fill)];
    })()""")
    assert (len(colours), len(set(colours))) == (3, 1)


def test_a_korean_page_has_no_english_word(opened):
    with speaking("ko"):
        page = opened(*SNAKE, "--at", 20)
    page.press("?")
    assert page.text("#title") == "뱀"
    assert page.text("#speed") == "초당 4단계"
    titles = page.value("[...document.querySelectorAll('[title]')].map((each) => each.title)")
    shown = page.texts("header *, main span, main h2, footer button, kbd, #keys td:last-child")
    words = set(re.findall("[A-Za-z]{2,}", " ".join([*shown, *titles])))
    printed_on_keys = {"PgDn", "PgUp", "Home", "End"}
    assert words - set(re.findall("[A-Za-z]+", str(example("s1")))) == printed_on_keys
