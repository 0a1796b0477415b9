"""The likely line, with no edit search, and the chain that leads to it."""

import pytest

from gridviz.blame import suspects
from tests.support.diagnosing import Stages, follow, tried
from tests.support.paths import CASES, PROGRAMS
from tests.support.solutions import slipped

pytestmark = pytest.mark.usefixtures("one_core")


def blame_of(path, game, is_followed=True, **options):
    with tried(game, path, **options) as (_, session, failure):
        trial = failure or session.trials[0]
        found = follow(session, trial)
        return suspects.blame(*(found if is_followed else Stages(found.traces)))


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").splitlines()
    [number] = [number for number, line in enumerate(lines, 1) if text in line]
    return number


def snake_with(folder, old, new):
    source = (CASES / "debug" / "snake.py").read_text(encoding="utf-8")
    path = folder / "snake.py"
    path.write_text(source.replace(old, new), encoding="utf-8")
    return path, line_of(path, new)


@pytest.mark.parametrize(
    ("name", "text"), [("s_strkey", "turns[t] ="), ("g_alias", "chess ="), ("g_dxdy", "dx = [")]
)
def test_the_faulty_line_comes_first(name, text, tmp_path):
    path = slipped(name, tmp_path)
    blame = blame_of(path, "snake" if name[0] == "s" else "stacks")
    assert blame.line == blame.suspects[0] == line_of(path, text)
    assert all(link.reason for link in blame.chain[1:])
    assert all(blame.chain_to(other)[-1].line == other for other in blame.suspects)


def test_a_wrong_end_of_a_queue_comes_first(tmp_path):
    path = slipped("s_pop", tmp_path)
    blame = blame_of(path, "snake")
    assert (blame.line, blame.is_missing) == (line_of(path, "q.pop()"), False)


def test_a_wrong_entry_is_reached_through_the_value_made_from_it(tmp_path):
    path = slipped("s_dxdy", tmp_path)
    blame = blame_of(path, "snake")
    lines = [line_of(path, "x + dx[d]"), line_of(path, "dx =")]
    assert [link.line for link in blame.chain[-2:]] == lines
    assert "d = 3, dx[d] = 1" in blame.chain[-2].values
    assert blame.chain[-1].reason == "The steps in this table do not cancel out."


@pytest.mark.parametrize(
    ("right", "wrong", "remark"),
    [
        ("d = (d + 1) % 4", "(d + 1) % 4", "This line has no effect."),
        ("board[nx][ny] = 2", "board[ny][nx] = 2", "Everywhere else these two indices"),
    ],
)
def test_a_slip_is_named(right, wrong, remark, tmp_path):
    path, line = snake_with(tmp_path, right, wrong)
    blame = blame_of(path, "snake")
    assert blame.line == line
    assert blame.chain[-1].reason.startswith(remark)


def test_a_list_that_is_too_short_is_named(tmp_path):
    path, line = snake_with(tmp_path, "turns = {}", "turns = [0] * 50")
    path.write_text(path.read_text("utf-8").replace("time in turns", "turns[time]"), "utf-8")
    blame = blame_of(path, "snake", is_followed=False)
    assert blame.line == line
    assert blame.chain[-1].reason.startswith("This list is too short for index")


def test_a_tuple_among_lists_is_named(tmp_path):
    path, _ = snake_with(tmp_path, "board[nx][ny] == 2", "[nx, ny] in q")
    path.write_text(path.read_text("utf-8").replace("((nx, ny))", "([nx, ny])"), "utf-8")
    blame = blame_of(path, "snake")
    assert blame.line == line_of(path, "q = deque")
    assert blame.chain[-1].reason.startswith("A tuple never equals a list")


def test_a_missed_exit_shows_the_values_of_the_last_step(tmp_path):
    path, line = snake_with(tmp_path, "board[nx][ny] == 2", "board[nx][ny] == time * 9 + 9")
    blame = blame_of(path, "snake")
    assert f"time = {blame.chain[0].step}" in blame.chain_to(line)[-1].values
    assert all(link.values for other in blame.suspects[:9] for link in blame.chain_to(other))


def test_a_crash_is_traced_without_a_comparison(tmp_path):
    path, line = snake_with(tmp_path, "time = 0, 0, 0, 0", "time = 0, 0, 4, 0")
    chain = blame_of(path, "snake", is_followed=False).chain_to(line)
    assert [link.line for link in chain] == [line_of(path, "x + dx[d]"), line]
    assert "d = 4" in chain[0].values


def test_an_endless_loop_shows_at_its_header(tmp_path):
    path, line = snake_with(tmp_path, "time += 1", "while time == 0: x += 0")
    assert blame_of(path, "snake", is_followed=False, timeout=0.5).chain[0].line == line


def test_a_right_program_has_no_cause():
    assert blame_of(PROGRAMS / "snake_deque.py", "snake", must_fail=False) is None
