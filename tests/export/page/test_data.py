"""What a page holds: all that it shows, no more, and users' text only as text."""

import json

import pytest

from gridviz import games
from gridviz.export.page.content import Content
from gridviz.view.rules import RulesView
from tests.support.commands import run
from tests.support.large import circling_snake
from tests.support.pages import (
    data_of,
)
from tests.support.paths import EXAMPLES, ROOT, example

TRICKS = "</script><script>window.ran=1</script><!-- <img src=x onerror=ran=1> $data &amp;"


@pytest.mark.parametrize("name", ["stacks g1", "dust dust1", "dice dice1", "fishing fishing1"])
def test_the_patches_add_up_to_the_frames(name, opened):
    game, case = games.find(name.split()[0]), example(name.split()[1])
    page = opened(game.name, case)
    replay = RulesView(game, game.parse((ROOT / case).read_text()), "")
    content = Content(replay, board_only=False)
    frames = [content.frame(each) for each in range(replay.timeline.last() + 1)]
    assert page.value("player.frames") == json.loads(json.dumps(frames))


def test_users_text_stays_text(opened, tmp_path):
    program = tmp_path / "<b>&amp;<!--.py"
    source = [f"s = '{TRICKS}'  # a\u2028b", "g = [[0, 0], [0, 0]]", "for i in range(2):"]
    program.write_text("\n".join([*source, "    g[i][i] = 1", "print(s)"]), encoding="utf-8")
    page = opened("run", program, "--at", 1)
    assert page.value("[window.ran, document.scripts.length]") == [None, 2]
    assert page.text("#source div") == f"s = '{TRICKS}'  # a\\u2028b"
    assert (page.text("#file"), page.text("#texts div:last-child pre")) == (program.name, TRICKS)


def test_a_long_replay_stores_only_what_changes(tmp_path):
    case = str(circling_snake(100, 100, 10_000))
    run("snake", "-", "--export", tmp_path / "a.html", "--steps", "500-1000", input=case)
    first, *rest = data_of(tmp_path / "a.html")["patches"]
    assert len(first["boards"][0]["sprites"]) > 50
    assert len(rest) == 500
    assert max(len(each["boards"]["0"]["sprites"]) for each in rest) <= 4
    assert (tmp_path / "a.html").stat().st_size < 100_000


def test_the_board_alone_gives_no_source_away(tmp_path):
    path = tmp_path / "a.html"
    run("run", EXAMPLES / "maze.py", EXAMPLES / "maze.in", "--export", path, "--board-only")
    data = data_of(path)
    assert data["patches"][0]["boards"]
    assert "popleft" not in json.dumps(data)


def test_a_larger_board_allows_fewer_steps(tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.export.request._MOST_CELLS", 8 * 8 * 10)
    command = "snake", example("s1"), "--export", tmp_path / "a.html"
    assert "--steps 0-9" in run(*command).stderr
    assert run(*command, "--steps", "0-9").exit_code == 0
