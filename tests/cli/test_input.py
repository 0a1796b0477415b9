import pytest

from tests.support.commands import run
from tests.support.paths import example

CLEAN = "5\n2\n1 3\n3 4\n2\n3 D\n6 D\n"
MESSY = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "cp949": f"예제 입력 1\n{CLEAN}".replace(" ", "\u3000").encode("cp949"),
    "blank lines": CLEAN.replace("\n", "\n \n\n").encode(),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "zero-width spaces": CLEAN.replace("\n", "\u200b\n").encode(),
    "one line": CLEAN.replace("\n", " ").encode(),
    "lower case": CLEAN.lower().encode(),
    "R for D": CLEAN.replace("D", "R").encode(),
    "titles": f"3190 뱀\n예제 입력 1 복사\n\n{CLEAN}".encode(),
    "fences": f"Sample Input 2\n```text\n{CLEAN}```\n".encode(),
    "fences on one line": f"```{' '.join(CLEAN.split())}```".encode(),
}


@pytest.mark.parametrize("data", MESSY.values(), ids=MESSY)
def test_messy_input_gives_the_clean_result(data):
    messy = run("snake", "-", "--json", input=data)
    assert (messy.exit_code, messy.stderr) == (0, "")
    assert messy.stdout == run("snake", "-", "--json", input=CLEAN).stdout


@pytest.mark.parametrize(
    ("game", "text", "answer", "warning"),
    [
        ("snake", "101 0 1 500 D", 101, "N is 101; the official limit is 2 to 100"),
        ("snake", "3 0 0", 3, "L is 0; the official limit is 1 to 100"),
        ("snake", "3 1 1 1 1 9 D", 3, "start cell"),
        ("snake", "3 2 1 2 1 2 1 9 D", 3, "share a cell"),
        ("snake", "3 0 2 2 L 1 D", 4, "out of order"),
        ("snake", "3 0 1 10001 D", 3, "the official limit is 1 to 10,000"),
        ("stacks", "1 1 0 1 1 1", -1, "K is 1; the official limit is 4 to 10"),
        ("stacks", "2 4 0 0 0 0 1 1 1 1 1 1 1 2 1 1 2 1", 1, "cells are distinct"),
    ],
)
def test_a_case_past_the_official_limits_plays_with_a_warning(game, text, answer, warning):
    result = run(game, "-", "--answer", input=text)
    assert (result.exit_code, result.stdout) == (0, f"{answer}\n")
    assert warning in result.stderr


@pytest.mark.parametrize(
    ("game", "text", "number", "expected"),
    [
        ("snake", "5\n2\n1 3\n", 3, "the row of apple 2 of 2, but the input ends"),
        ("snake", CLEAN + "9\n", 8, 'the end of the case, but found "9"'),
        ("snake", "5\n1\n1 6\n0\n", 3, "the column of apple 1 of 1, from 1 to 5"),
        ("snake", "5\n0\n1\n3 X\n", 4, "L (left) or D (right)"),
        ("snake", "5\n0\n2\n3 D\n3 L\n", 5, "3 has a turn already"),
        ("snake", "5\n-1\n", 2, "the number of apples K"),
        ("snake", "5001\n", 1, "hard limit of 5,000"),
        ("snake", "5\n0\n1\n999999 D\n", 4, "hard limit of 250,000"),
        ("stacks", "2 1\n0 0\n0 3\n1 1 1\n", 3, "0 white, 1 red, 2 blue"),
        ("stacks", "2 1\n0 0\n0 0\n1 1 5\n", 4, "1 right, 2 left, 3 up, 4 down"),
        ("stacks", "4 99999999999999999999999\n", 1, "hard limit of 200"),
    ],
)
def test_a_fault_names_the_file_the_line_and_what_was_expected(
    tmp_path, game, text, number, expected
):
    path = tmp_path / "[bold]case.txt"
    path.write_text(text)
    result = run(game, path)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{path}, line {number}: " in result.stderr
    assert expected in result.stderr
    assert f"{number} | {text.splitlines()[number - 1]}" in result.stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "no such file"),
        (b"", "the input ends here"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "binary file"),
        (b"1 " * (3 << 20), "hard limit of 4 MiB"),
    ],
    ids=["missing", "empty", "binary", "huge"],
)
def test_a_file_that_holds_no_case(tmp_path, data, message):
    if data is not None:
        (tmp_path / "case").write_bytes(data)
    result = run("snake", tmp_path / "case")
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_folder(tmp_path):
    assert "it is a folder" in run("snake", tmp_path).stderr


def test_a_case_of_the_other_game_says_so():
    assert "This is a case of stacks" in run("snake", example("g1")).stderr
    assert "This is a case of snake" in run("stacks", example("s1")).stderr


def test_escape_codes_in_the_input_are_spelled_out():
    message = run("snake", "-", input="5\n\x1b[31m0\n").stderr
    assert "\x1b" not in message
    assert r"\x1b[31m0" in message


def test_a_long_line_is_quoted_around_its_fault():
    message = run("snake", "-", input="9 80 " + "1 2 " * 40 + "1 77 " + "1 2 " * 39).stderr
    assert " 1 77 " in message.splitlines()[1]
    assert len(message.splitlines()[1]) < 90
