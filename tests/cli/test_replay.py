import json
import os
import subprocess
import sys

import pytest

from gridviz import __version__
from gridviz.core.language import speaking
from tests.support.commands import GRIDVIZ, run, spawn
from tests.support.paths import example
from tests.support.screens import assert_snapshot


@pytest.mark.parametrize(
    ("game", "name", "answer"),
    [("snake", "s1", 37), ("3190", "s2", 4), ("17837", "g1", 6), ("newgame2", "g4", -1)],
)
def test_the_answer_stands_alone(game, name, answer):
    assert run(game, example(name), "--answer").stdout == f"{answer}\n"


def test_snake_json():
    frames = list(map(json.loads, run("snake", example("s2"), "--json").stdout.splitlines()))
    assert [frame["answer"] for frame in frames] == [None, None, None, None, 4]
    assert frames[1] == {
        "step": 1,
        "body": [[1, 2], [1, 1]],
        "heading": "down",
        "apples": [[2, 1], [2, 2]],
        "events": [
            {"type": "moved", "cell": [1, 2], "heading": "right", "vacated": None},
            {"type": "ate", "cell": [1, 2]},
            {"type": "turned", "side": "right", "heading": "down"},
        ],
        "answer": None,
    }


def test_stacks_json():
    text = "2 4  0 1  0 0  1 1 1  1 2 4  2 1 3  2 2 3"
    assert json.loads(run("stacks", "-", "--json", input=text).stdout.splitlines()[1]) == {
        "step": 1,
        "turn": 1,
        "piece": 1,
        "stacks": [
            {"cell": [1, 2], "pieces": [2, 1]},
            {"cell": [2, 1], "pieces": [3]},
            {"cell": [2, 2], "pieces": [4]},
        ],
        "headings": ["right", "down", "up", "up"],
        "events": [
            {"type": "moved", "origin": [1, 1], "cell": [1, 2], "colour": "red"},
            {"type": "joined", "residents": [2], "height": 2},
        ],
        "answer": None,
    }


@pytest.mark.parametrize(("game", "name"), [("snake", "s2"), ("stacks", "g2"), ("stacks", "g3")])
def test_without_a_terminal_the_frames_are_plain_text(game, name, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    text = run(game, example(name)).stdout
    assert text == run(game, example(name), "--plain").stdout
    assert_snapshot(f"plain-{name}", text)


def test_at_chooses_the_first_frame_printed():
    assert run("snake", example("s1"), "--at", 36).stdout.startswith("Step 36 ")
    beyond = run("snake", example("s1"), "--at", 99)
    assert beyond.stdout.startswith("Step 37 ")
    assert "past the end" in beyond.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--speed", "0"], "expected 0.25 to 1000"),
        (["--speed", "nan"], "expected 0.25 to 1000"),
        (["--at", "-1"], "expected a step from 0"),
        (["--json", "--answer"], "choose one of"),
        (["--break", "pear"], "expected apple, turn, revisited"),
        (["--break", "9,1"], "off the board"),
    ],
)
def test_bad_options(options, message):
    result = run("snake", example("s1"), *options)
    assert result.exit_code == 2
    assert message in result.stderr


def test_version():
    assert spawn("--version").stdout.split() == [b"gridviz", __version__.encode()]


@pytest.mark.parametrize("option", ["--plain", "--json"])
def test_a_closed_pipe_ends_quietly(option):
    command = [*GRIDVIZ, "stacks", example("g4"), option]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_answer_does_not_load_rich():
    command = [sys.executable, "-Ximporttime", *GRIDVIZ[1:], "snake", example("s1"), "--answer"]
    imports = subprocess.run(command, capture_output=True, text=True).stderr
    assert " typer" in imports
    assert " rich" not in imports


def test_a_name_that_the_output_cannot_encode_is_no_crash():
    result = spawn("snake", "없는 파일.txt", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 2
    assert b"no such file" in result.stderr


def test_with_no_terminal_a_game_stops_where_it_repeats():
    stopped, whole = (run("stacks", example("g4"), *x) for x in ([], ["--plain", "--at", 3990]))
    assert stopped.stdout.splitlines()[-1].startswith("Answer: -1. Turn 7 repeats turn 3")
    assert (stopped.stdout.count("Step "), whole.stdout.count("Step ")) == (29, 11)
    assert ("--plain" in stopped.stderr, whole.stderr) == (True, "")
    late = run("stacks", example("g4"), "--at", 100).stdout
    assert (late.count("Step "), "Step 100 " in late, "Answer: -1" in late) == (1, True, True)


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("options", [[], ["--plain", "--at", 4000]])
def test_an_endless_game_says_its_answer_once(options, language):
    with speaking(language):
        assert run("stacks", example("g4"), *options).stdout.count("-1") == 1


def test_the_last_line_of_population_says_answer_once():
    last = run("population", example("population1")).stdout.splitlines()[-1]
    assert last.lower().count("answer") == 1
