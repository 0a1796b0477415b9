import base64
import gzip
import json
import re

import pytest

from gridviz import games
from gridviz.core.language import speaking
from gridviz.core.scene import BodyLink, Fruit, Head
from gridviz.export.page.content import Content
from gridviz.render.theme import INKS, LIGHT_INKS
from gridviz.view.rules import RulesView
from tests.support.browser import CHROMIUM, Browser
from tests.support.commands import run
from tests.support.large import circling_snake
from tests.support.paths import ROOT, example
from tests.support.screens import replay_of

EXAMPLES = ROOT / "examples"
PHONE = {"width": 390, "height": 780, "scale": 2}
TRICKS = "</script><script>window.ran=1</script><!-- <img src=x onerror=ran=1> $data &amp;"

_COLOURS = """{
    const {pen, tile, wall} = player.boards[%d];
    const {ground} = player.frames[player.step - player.data.first].boards[0];
    const hex = (x, y) => "#" + [...pen.getImageData(x, y, 1, 1).data].slice(0, 3)
        .map((part) => part.toString(16).padStart(2, "0")).join("");
    ground.map((row, r) => row.map((_, c) => hex(wall + (c + %f) * tile, wall + (r + %f) * tile)));
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("needs chromium")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def opened(browser, tmp_path):
    """Exports and opens a page, which must load nothing and give no error."""

    def open_page(*args, **size):
        path = tmp_path / "a.html"
        run(*args, "--export", path)
        browser.open(path, **size)
        return browser

    yield open_page
    assert browser.seen("Runtime.exceptionThrown") == []
    assert [e for e in browser.seen("Log.entryAdded") if e["entry"]["level"] == "error"] == []
    requests = browser.seen("Network.requestWillBeSent")
    assert [each["type"] for each in requests] == ["Document"]


def step(page):
    return int(page.value("ui.step.value"))


def cells_in(page, colour, board=0, x=0.3, y=0.5):
    rows = page.value(_COLOURS % (board, x, y))
    return {
        (r, c) for r, row in enumerate(rows, 1) for c, seen in enumerate(row, 1) if seen == colour
    }


def data_of(path):
    [packed] = re.findall(r'id="data">([^<]*)<', path.read_text(encoding="utf-8"))
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def test_keys_buttons_and_the_slider_show_the_scene_of_their_step(opened):
    page, replay = opened("snake", example("s1"), **PHONE), replay_of("s1")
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
        (lambda key: page.press(key, code="KeyL"), "ㅣ", 30),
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


def test_the_numbers_stay_in_view_on_a_zoomed_board(opened):
    page = opened("snake", example("s1"), "--at", 20, **PHONE)
    page.press("z", "z", *"ssssdddd")
    scrolled, (top, left, corner) = page.value("""{
        const {window, rulers} = player.boards[0], {x, y} = window.getBoundingClientRect();
        const boxes = rulers.map((ruler) => ruler.getBoundingClientRect());
        [[window.scrollLeft, window.scrollTop], boxes.map((box) => [box.x - x, box.y - y])];
    }""")
    assert min(scrolled) > 0
    assert (top, left, corner) == ([-scrolled[0], 0], [0, -scrolled[1]], [0, 0])


def test_playing_stops_at_a_breakpoint(opened):
    page = opened("snake", example("s1"), "--speed", 1000, "--break", "3,7", "--light")
    page.press(" ")
    page.value("new Promise(function f(done) { player.playing ? setTimeout(f, 5, done) : done() })")
    replay = replay_of("s1")
    assert replay.scene(step(page)).focus == (3, 7)
    assert cells_in(page, LIGHT_INKS["head"].truecolor) == {(3, 7)}
    assert page.value("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize("name", ["stacks g1", "dust dust1", "dice dice1", "fishing fishing1"])
def test_the_patches_add_up_to_the_frames(name, opened):
    game, case = games.find(name.split()[0]), example(name.split()[1])
    page = opened(game.name, case, **PHONE)
    replay = RulesView(game, game.parse((ROOT / case).read_text()), "")
    content = Content(replay, board_only=False)
    frames = [content.frame(each) for each in range(replay.timeline.last() + 1)]
    assert page.value("player.frames") == json.loads(json.dumps(frames))
    assert page.value("document.querySelector('main').scrollWidth") <= PHONE["width"]


@pytest.mark.usefixtures("fewer_cases", "no_edit_search")
def test_debug_opens_on_the_departure_with_both_boards(opened, tmp_path):
    (case := tmp_path / "case.txt").write_text("2\n2\n1 2\n2 1\n4\n1 D\n2 D\n3 D\n4 D\n")
    page = opened("debug", "snake", EXAMPLES / "wrong_snake.py", case)
    assert (step(page), "no apple on (1,2)" in page.text("#verdict")) == (1, True)
    apples = [cells_in(page, INKS["fruit"].truecolor, board, x=0.5) for board in (0, 1)]
    assert apples == [{(2, 1)}, {(1, 2), (2, 1)}]
    assert cells_in(page, INKS["marked"].truecolor, 1, x=0.02) == {(1, 2)}
    assert page.text("#source .current").strip() == "if (r, c) not in apples:"
    page.press("ArrowRight")
    assert page.text("#verdict") == "They parted on step 1."
    page.click("#departure")
    assert step(page) == 1


@pytest.mark.usefixtures("no_edit_search")
def test_compare_walks_the_chain_in_korean(opened, tmp_path):
    (tmp_path / "in.txt").write_text("4\n")
    source = "n = int(input())\nk = {}\ng = [[0] * n for _ in range(n)]\n"
    source += "for i in range(n):\n    g[i][i] = i * k\nprint(sum(map(sum, g)))\n"
    for name, factor in (("mine.py", 3), ("theirs.py", 2)):
        (tmp_path / name).write_text(source.format(factor))
    with speaking("ko"):
        page = opened("compare", *(tmp_path / n for n in ("mine.py", "theirs.py", "in.txt")))
    assert page.value("document.documentElement.lang") == "ko"
    assert page.value("ui.boards.children.length") == 2
    chain = [link["line"] for link in data_of(tmp_path / "a.html")["chain"]]
    assert chain[0] == 5 != chain[-1]
    for line in chain:
        assert page.text("#source .current") == source.format(3).split("\n")[line - 1]
        assert str(line) in page.text("#chain .current .accent")
        page.press(">")
    assert re.search("[가-힣]", page.text("#trail h2"))


def test_users_text_stays_text(opened, tmp_path):
    program = tmp_path / "<b>&amp;<!--.py"
    source = [f"s = '{TRICKS}'  # a\u2028b", "g = [[0, 0], [0, 0]]", "for i in range(2):"]
    program.write_text("\n".join([*source, "    g[i][i] = 1", "print(s)"]), encoding="utf-8")
    page = opened("run", program, "--at", 1)
    assert page.value("[window.ran, document.scripts.length]") == [None, 2]
    assert page.text("#source div") == f"s = '{TRICKS}'  # a\\u2028b"
    assert (page.text("#file"), page.text("#texts div:last-child pre")) == (program.name, TRICKS)
    assert page.text("#source .current") == "for i in range(2):"


def test_a_long_replay_stores_only_what_changes(tmp_path):
    case = str(circling_snake(100, 100, 10_000))
    run("snake", "-", "--export", tmp_path / "a.html", "--steps", "500-1000", input=case)
    first, *rest = data_of(tmp_path / "a.html")["patches"]
    assert len(first["boards"][0]["sprites"]) > 50
    assert len(rest) == 500
    assert max(len(each["boards"]["0"]["sprites"]) for each in rest) <= 4
    assert (tmp_path / "a.html").stat().st_size < 70_000


def test_the_board_alone_gives_no_source_away(tmp_path):
    path = tmp_path / "a.html"
    run("run", EXAMPLES / "maze.py", EXAMPLES / "maze.in", "--export", path, "--board-only")
    data = data_of(path)
    assert len(data["patches"][0]["boards"]) == 2
    assert "popleft" not in json.dumps(data)


def test_a_larger_board_allows_fewer_steps(tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.export.request._MOST_CELLS", 8 * 8 * 10)
    command = "snake", example("s1"), "--export", tmp_path / "a.html"
    assert "--steps 0-9" in run(*command).stderr
    assert run(*command, "--steps", "0-9").exit_code == 0
