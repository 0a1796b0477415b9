"""What `check` and `generate` print and keep."""

import shlex

import pytest

from tests.support.commands import check, run
from tests.support.paths import CASES, PROGRAMS
from tests.support.solutions import edited, planted

RIGHT = PROGRAMS / "snake_deque.py"


def test_a_pass_counts_cases_and_rules_and_claims_no_proof():
    result = run("check", "3190", RIGHT, CASES / "snake", "--cases", 10)
    assert result.exit_code == 0
    assert "All 53 cases" in result.stdout
    assert "not proof" in " ".join(result.stdout.split())
    assert "hits its tail" in result.stdout


def test_a_failure_gives_the_rule_and_a_command_that_replays_its_step(tmp_path):
    result = run("check", "snake", planted("apple-stays", tmp_path), "--cases", 0)
    assert result.exit_code == 1
    assert "An apple is gone once it is eaten." in result.stdout
    [command] = [line for line in result.stdout.splitlines() if " --at " in line]
    replay = run(*shlex.split(command.replace("\\", "/"))[1:]).stdout
    assert "ate the apple" in replay.partition("\n\nStep")[0]


def test_a_seed_reproduces_a_run(tmp_path):
    wrong = edited("snake_deque.py", tmp_path, "print(t)", "print(t if t != 19 else 0)")
    first, second = (check("snake", wrong, "--cases", 200) for _ in range(2))
    assert first == second
    assert first["expected"] == 19


def test_generate_prints_one_valid_case_for_a_seed():
    first, again, other = (run("generate", "stacks", "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    assert run("stacks", "-", "--answer", input=first).stderr == ""


def test_a_stated_answer_that_the_rules_deny_is_pointed_out(tmp_path):
    (tmp_path / "a.in").write_text("예제 입력 1\r\n2 0\r\n1  1 l", encoding="utf-16")
    (tmp_path / "a.out").write_text("7")
    result = run("check", "snake", RIGHT, tmp_path, "--cases", 0)
    assert result.exit_code == 0
    assert 'a.out says "7", but the rules give 2' in result.stderr


def test_a_case_past_the_limits_never_condemns_a_program(tmp_path):
    (tmp_path / "big.txt").write_text("200 0 1 300 D")
    result = run("check", "snake", PROGRAMS / "snake_recursive.py", tmp_path, "--cases", 0)
    assert result.exit_code == 0
    assert "does not count" in result.stderr


def test_save_writes_a_pair_and_overwrites_nothing(tmp_path):
    wrong, folder = planted("turns-swapped", tmp_path), tmp_path / "new" / "cases"
    found = check("snake", wrong, "--cases", 0, "--save", folder)
    [saved] = folder.glob("*.in")
    assert saved.read_text() == found["input"]
    assert saved.with_suffix(".out").read_text() == f"{found['expected']}\n"
    saved.write_text("edited")
    check("snake", wrong, "--cases", 0, "--save", folder)
    assert (saved.read_text(), len(list(folder.iterdir()))) == ("edited", 4)


def test_what_a_program_prints_stays_text(tmp_path):
    wrong = edited("snake_deque.py", tmp_path, "print(t)", r"print('[/red] :snake: \x1b[2J')")
    assert r'"[/red] :snake: \x1b[2J"' in run("check", "snake", wrong, "--cases", 0).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess", RIGHT], 'no game is called "chess"'),
        (["snake", "nowhere.py"], "nowhere.py: no such file"),
        (["snake", CASES], "it is a folder"),
        (["snake", CASES / "snake" / "revisits-eaten-apple.in"], "--command"),
        (["snake", RIGHT, CASES], "no .in or .txt files"),
        (["snake", RIGHT, CASES / "stacks"], "a case of stacks"),
        (["snake", RIGHT, "--timeout", "nan"], "--timeout is nan"),
        (["snake", RIGHT, "--cases", "-1"], "--cases is -1"),
        (["snake", RIGHT, "--python", "nowhere"], "--python nowhere: not found"),
        (["snake", RIGHT, "--command", "nowhere {}"], 'no program called "nowhere"'),
        (["snake", RIGHT, "--command", '"'], "--command cannot be read"),
        (["snake", RIGHT, "--save", RIGHT], "cannot be made a folder"),
    ],
)
def test_bad_usage_is_explained(arguments, message):
    result = run("check", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
