import json
import os
import unicodedata
from pathlib import Path

import pyte
import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat
from rich.segment import Segment

from gridviz.core.language import speaking
from gridviz.export import fonts, glyphs, pictures
from gridviz.export.film import Film
from gridviz.export.raster import letters, picture
from gridviz.games import robot, snake
from gridviz.render.lines import plain_text
from gridviz.view.rules import RulesView
from tests.support.commands import run
from tests.support.large import circling_snake, endless_stacks
from tests.support.paths import CASES, example
from tests.support.screens import replay_of
from tests.support.solutions import planted


def durations(path):
    with Image.open(path) as gif:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


def test_each_picture_of_a_gif_is_the_screen_of_its_step(tmp_path):
    film = Film(replay_of("g1"), range(12), 4)
    with (tmp_path / "a.gif").open("wb") as file:
        pictures.write_gif(film, film.shots(), file)
    with Image.open(tmp_path / "a.gif") as gif:
        for frame, shot in zip(ImageSequence.Iterator(gif), film.shots(), strict=True):
            whole = picture(shot.lines, film.size, pictures.GIF_CELL)
            difference = ImageChops.difference(frame.convert("RGB"), whole)
            assert max(high for _, high in ImageStat.Stat(difference).extrema) < 40


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--steps", "3-5", "--speed", 2], [500, 500, 2500]),
        (["--at", 34, "--speed", 30], [30, 40, 30, 2500]),
        (["--steps", "-9", "--speed", 200], [20, 20, 20, 2500]),
    ],
)
def test_a_gif_keeps_the_speed_over_a_range(options, expected, tmp_path):
    assert run("snake", example("s1"), "--export", tmp_path / "a.gif", *options).exit_code == 0
    assert durations(tmp_path / "a.gif") == expected


@pytest.mark.usefixtures("slow")
@pytest.mark.parametrize(
    ("game", "case"),
    [("snake", circling_snake(100, 100, 10_000)), ("stacks", endless_stacks(12, 10))],
)
def test_a_hundred_steps_of_the_largest_case_are_under_a_megabyte(game, case, tmp_path):
    path = tmp_path / "a.gif"
    refused = run(game, "-", "--export", path, input=str(case))
    assert (refused.exit_code, "--steps 0-100" in refused.stderr) == (2, True)
    run(game, "-", "--export", path, "--steps", "100-200", input=str(case))
    assert len(durations(path)) == 101
    assert path.stat().st_size < 1_000_000


def test_a_png_is_of_the_step_asked_for(tmp_path):
    run("stacks", example("g1"), "--export", tmp_path / "a.png", "--at", 7)
    replay = replay_of("g1")
    replay.name = example("g1")
    film = Film(replay, range(7, 8), 4)
    with Image.open(tmp_path / "a.png") as png:
        expected = picture(next(film.shots()).lines, film.size, pictures.PNG_CELL)
        assert ImageChops.difference(png, expected).getbbox() is None


@pytest.mark.usefixtures("fewer_cases", "no_edit_search")
def test_a_cast_plays_to_the_departure_with_markers(tmp_path):
    path = tmp_path / "a.cast"
    result = run("debug", "stacks", planted("riders-turn", tmp_path), "--export", path)
    assert result.exit_code == 1
    header, *events = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    assert header["version"] == 2
    assert [time for time, _, _ in events] == sorted(time for time, _, _ in events)
    assert [label[:2] for _, kind, label in events if kind == "m"] == ["1:", "2:", "3:"]
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(text for _, kind, text in events if kind == "o"))
    assert screen.display[0].startswith(" stacks")
    assert "should face up" in "\n".join(screen.display)


def test_without_a_hangul_font_captions_are_english_and_names_are_spelled(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "hangul", lambda size: None)
    glyphs.mask.cache_clear()
    drawn = []
    monkeypatch.setattr(pictures, "picture", lambda *a: drawn.append(a[0]) or picture(*a))
    (tmp_path / "뱀.txt").write_text("2 0 1 1 L")
    with speaking("ko"):
        result = run("snake", tmp_path / "뱀.txt", "--export", tmp_path / "a.png")
    assert "The snake starts" in plain_text(drawn[0])
    assert "영어로" in result.stderr
    assert "(뱀)" in result.stderr
    first, second = (glyphs.mask(char, pictures.PNG_CELL, False) for char in "뱀말")
    assert first.getbbox() and ImageChops.difference(first, second).getbbox()
    glyphs.mask.cache_clear()


def test_an_interrupted_export_leaves_the_old_file_alone(tmp_path, monkeypatch):
    def interrupted(film, shots, file):
        file.write(b"half")
        raise KeyboardInterrupt

    run("snake", example("s3"), "--export", tmp_path / "a.gif")
    old = (tmp_path / "a.gif").read_bytes()
    monkeypatch.setattr(pictures, "write_gif", interrupted)
    assert run("snake", example("s2"), "--export", tmp_path / "a.gif").exit_code == 130
    assert (os.listdir(tmp_path), (tmp_path / "a.gif").read_bytes()) == (["a.gif"], old)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--export", "a.mp4"], "ending in .html, .gif, .png or .cast"),
        (["--export", "nowhere/a.gif"], "cannot be written"),
        (["--export", "a.gif", "--steps", "9-3"], "a range such as"),
        (["--export", "a.png", "--steps", "1-3"], "--at"),
        (["--export", "a.gif", "--json"], "choose one"),
        (["--steps", "1-3"], "goes with --export"),
        (["--light"], "--light goes with --export"),
        (["--export", "a.cast", "--light"], "background"),
    ],
)
def test_bad_requests_are_explained(options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("snake", example("s2"), *options)
    assert (result.exit_code, message in result.stderr, os.listdir(tmp_path)) == (2, True, [])


def test_without_pillow_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("gridviz.export.request.find_spec", lambda name: None)
    assert "pip install pillow" in run("snake", example("s2"), "--export", "a.gif").stderr


@pytest.mark.parametrize("steps", [range(300, 301), range(290, 300)], ids=["picture", "film"])
def test_a_large_board_is_whole_and_never_paused(steps):
    case = snake.parse((CASES / "pictures" / "large-snake.txt").read_text())
    film = Film(RulesView(snake.GAME, case, ""), steps, 4)
    lines = list(film.shots())[-1].lines
    text, frame = plain_text(lines), film.view.timeline[steps[-1]]
    assert "paused" not in text
    if len(steps) == 1:
        assert text.count("◉") == len(frame.apples) + 1  # And one in the legend.
    else:
        fruit = film.theme.style(on="fruit").bgcolor
        styles = [
            part.style for line in lines for part in line for char in part.text if char == "▄"
        ]
        assert sum((s.color == fruit) + (s.bgcolor == fruit) for s in styles) == len(frame.apples)


def test_decomposed_hangul_is_drawn_in_whole_syllables():
    line = (Segment(unicodedata.normalize("NFD", "뱀 예제")),)
    assert "".join(letter.char for _, letter in letters(line)) == "뱀 예제"


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_the_board_alone_on_white(suffix, tmp_path):
    path = tmp_path / f"a{suffix}"
    run("snake", example("s1"), "--export", path, "--at", 36, "--board-only", "--light")
    film = Film(replay_of("s1"), range(36, 37), 4, board_only=True)
    assert not any(map(str.isalpha, plain_text(next(film.shots()).lines)))
    with Image.open(path) as image:
        pixels = image.convert("RGB")
    assert pixels.getpixel((0, 0)) == (255, 255, 255)
    _, commonest = max(pixels.getcolors(1 << 16))
    assert min(commonest) > 220
    assert pixels.width / pixels.height == pytest.approx(1, abs=0.1)


def test_a_program_with_no_grid_has_no_board_to_export(tmp_path):
    (program := tmp_path / "a.py").write_text("print(1)")
    result = run("run", program, "--export", tmp_path / "a.png", "--board-only")
    assert (result.exit_code, "nothing to show" in result.stderr) == (2, True)


def test_nothing_is_written_in_white_on_a_light_floor():
    replay = RulesView(robot.GAME, robot.GAME.parse(Path(example("robot1")).read_text()), "")
    [shot] = Film(replay, range(12, 13), 4, board_only=True, light=True).shots()
    every = (letter for line in shot.lines for _, letter in letters(line, True))
    written = [letter for letter in every if letter.char not in " ▄"]
    assert min(abs(sum(each.ink) - sum(each.paper)) for each in written) > 150
