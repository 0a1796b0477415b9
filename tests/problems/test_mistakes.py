"""Real programs with planted faults, through the whole of `check`."""

import pytest

from gridviz import games
from tests.support.commands import check
from tests.support.solutions import SNAKE, STACKS, edited, game_of, planted


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize("mistake", SNAKE | STACKS)
def test_each_mistake_is_caught_by_the_built_in_set_and_named(mistake, tmp_path, request):
    if "turn-100" not in mistake:
        request.getfixturevalue("short_cases")
    game = games.find(game_of(mistake))
    found = check(game.name, planted(mistake, tmp_path), "--cases", 0)
    assert (found["verdict"], found["mistakes"]) == ("wrong-answer", [mistake])
    assert game.problem.is_valid(found["input"])
    assert game.solve(game.parse(found["input"])) == found["expected"] != found["actual"]


@pytest.mark.usefixtures("short_cases")
@pytest.mark.parametrize(
    "pair", [("apples-transposed", "turns-late"), ("exactly-four", "red-goes-under")]
)
def test_a_pair_is_named(pair, tmp_path):
    found = check(game_of(pair[0]), planted(pair[0], tmp_path, pair[1]), "--cases", 10)
    assert found["mistakes"] == list(pair)
    assert games.find(game_of(pair[0])).problem.is_valid(found["input"])


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize(
    ("program", "old", "new"),
    [
        ("snake_deque.py", "print(t)", "print(t - 1 if c < 0 else t)"),
        ("snake_deque.py", "print(t)", "print(t + 1)"),
        ("snake_deque.py", '== "D"', '== "R"'),
        ("stacks_grid.py", "colour[nr][nc] == 1:", "colour[nr][nc] == 1 and d != 2:"),
        ("stacks_grid.py", "range(1, 1001)", "range(1, 999)"),
        ("stacks_grid.py", "range(1, 1001)", "range(1, 1003)"),
    ],
)
def test_a_near_miss_of_a_known_mistake_is_not_named(program, old, new, tmp_path):
    found = check(program.split("_")[0], edited(program, tmp_path, old, new), "--cases", 0)
    assert (found["verdict"], found["mistakes"]) == ("wrong-answer", [])


@pytest.mark.usefixtures("short_cases")
@pytest.mark.parametrize(
    ("new", "smallest"),
    [
        ("print(t if t < 9 else 0)", 9),
        ("print(t if len(q) < 6 else 0)", 6),
        ("print(t if n < 23 else 0)", 2),
    ],
)
def test_an_unknown_fault_shrinks_to_the_fewest_steps(new, smallest, tmp_path):
    found = check("snake", edited("snake_deque.py", tmp_path, "print(t)", new), "--cases", 30)
    assert found["expected"] == smallest


@pytest.mark.usefixtures("short_cases")
def test_the_board_shrinks_to_the_exact_minimum(tmp_path):
    wrong = edited("snake_deque.py", tmp_path, "print(t)", "print(t if n < 23 else 0)")
    assert check("snake", wrong, "--cases", 0)["input"] == "23\n0\n1\n1 L\n"
