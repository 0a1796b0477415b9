"""A game goes by its Korean title wherever it is named."""

import unicodedata

import pytest

from tests.support.commands import check, run, spawn
from tests.support.paths import EXAMPLES, example

TITLES = {
    "뱀": ("snake", "s1"),
    "새로운 게임 2": ("stacks", "g1"),
    "로봇 청소기": ("robot", "robot1"),
    "아기 상어": ("shark", "shark1"),
    "인구 이동": ("population", "population1"),
    "미세먼지 안녕!": ("dust", "dust1"),
    "낚시왕": ("fishing", "fishing1"),
    "주사위 굴리기": ("dice", "dice1"),
}


@pytest.mark.parametrize("title", TITLES)
def test_a_title_opens_its_game_however_it_is_spaced_or_stored(title):
    game, case = TITLES[title]
    expected = run(game, example(case), "--json").stdout
    joined = title.replace(" ", "").rstrip("!")
    for words in ([title], title.split(), [joined], [unicodedata.normalize("NFD", title)]):
        assert run(*words, example(case), "--json").stdout == expected != ""


@pytest.mark.parametrize("options", [[], ["--lang", "ko"]])
def test_the_real_command_takes_a_title_before_standard_input(options):
    assert spawn(*options, "뱀", "-", "--answer", input=b"2 0 1 1 L").stdout.split() == [b"2"]


@pytest.mark.parametrize("command", [["generate", "--seed", 1], ["manual"]])
def test_generate_and_manual_take_a_title(command):
    expected = run(*command, "shark").stdout
    assert run(*command, "아기상어").stdout == expected != ""
    assert run(command[0], "아기", "상어", *command[1:]).stdout == expected


@pytest.mark.usefixtures("few_cases", "fewer_cases")
@pytest.mark.parametrize("order", [1, -1])
def test_check_takes_a_title_before_or_after_the_solution(order):
    assert check(*["뱀", EXAMPLES / "wrong_snake.py"][::order])["game"] == "snake"


def test_other_korean_words_are_no_games():
    result = run("상어", example("shark1"))
    assert (result.exit_code, "상어" in result.stderr) == (2, True)
