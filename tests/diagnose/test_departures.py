"""Python programs of many styles, followed as they are."""

import sys
from itertools import islice

import pytest

from gridviz import games
from gridviz.core.fields import Field, Number, Series
from gridviz.core.grid import one_based, zero_based
from gridviz.diagnose.follow import follow
from gridviz.diagnose.words import describe
from gridviz.judge.check import Plan, check
from gridviz.judge.job import Job, open_session
from gridviz.judge.languages import Toolchain, load_solution
from gridviz.judge.problems import generated, pose
from tests.support.paths import CASES, EXAMPLES, PROGRAMS
from tests.support.solutions import SNAKE, STACKS, edited, game_of, planted, slipped


def compared(path, game, case=None):
    """On the smallest failure, or on a given case. Nothing shields a right program here."""
    job = Job(games.find(game), str(path), Toolchain(sys.executable), 1)
    with open_session(job, load_solution(job.path), lambda *_: None) as session:
        if case:
            list(session.attempt(islice(generated(job.game, 1), 40)))
            [trial] = session.attempt([pose(job.game, job.game.parse(case))])
        else:
            trial = check(session, Plan((), 1, 60)).failure
        return follow(session, trial, None)


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("*.py")), ids=lambda path: path.stem)
def test_every_step_of_a_right_program_is_recovered(path):
    name = path.stem.partition("_")[0]
    example = {"snake": "s1", "stacks": "g1"}.get(name, f"{name}1")
    found = compared(path, name, (EXAMPLES / f"{example}.txt").read_text())
    seen = {aspect.field.name for state in islice(found.states.values(), 3) for aspect in state}
    drawn = [each for each in found.game.fields if type(each) not in (Field, Number, Series)]
    missing = [each.name for each in drawn if each.name not in seen]
    assert (found.departure, missing) == (None, [])
    assert max(found.states) >= found.run.last - 1
    for step, state in found.states.items():
        if 0 < step < found.run.last:
            assert state and state == {aspect: found.run.expected(aspect, step) for aspect in state}


KINDS = {
    "carries-on": "start-not-body tail-leaves-first no-self-collision runs-turn-1001 "
    "checks-after-turn exactly-four",
    "stops-early": "stops-after-last-turn skips-turn-1000",
    "wrong-number": "fatal-second-not-counted",
}


def parting(game, case, rules):
    pairs = zip(game.frames(case), rules.frames(case), strict=False)
    return next((a.step for a, b in pairs if game.state_json(a) != game.state_json(b)), None)


@pytest.mark.parametrize("mistake", SNAKE | STACKS)
def test_each_mistake_departs_where_its_model_does(mistake, tmp_path):
    found = compared(planted(mistake, tmp_path), game_of(mistake))
    kind = next((kind for kind, ids in KINDS.items() if mistake in ids.split()), "state")
    assert found.departure.kind == kind
    if kind == "state":
        game, case = found.game, found.run.trial.problem.case
        [known] = [each for each in game.exam.catalogue.mistakes() if each.id == mistake]
        partings = [parting(game, case, rules) for rules in known.variants]
        if mistake in ("apple-stays", "apples-shifted"):  # Their boards look right for a while.
            assert found.departure.step >= min(partings)
        else:
            assert found.departure.step in partings


@pytest.mark.parametrize(
    ("program", "old", "new", "aspect"),
    [
        ("snake_legs.py", "vx, vy = vy, -vx", "vx, vy = -vx, -vy", "heading"),
        ("snake_objects.py", "self.fruit.remove(point)", "self.fruit.append(point)", "apples"),
        ("snake_deque.py", "if t in turns:", "if str(t) in turns:", "heading"),
        ("stacks_grid.py", "group.reverse()", "group.sort()", "stacks"),
        ("stacks_records.py", "there.append(here.pop())", "there.insert(0, here.pop())", "stacks"),
        ("stacks_strings.py", "for digit in load:", "for digit in load[:1]:", "positions"),
        ("stacks_grid.py", "horses[i][2] = d", "pass", "headings"),
        ("stacks_objects.py", "lifted = lifted[::-1]", "lifted = lifted[:]", "stacks"),
        ("dust.py", "// 5", "// 4", "dust"),
    ],
)
def test_a_fault_is_seen_in_any_style(program, old, new, aspect, tmp_path):
    found = compared(edited(program, tmp_path, old, new), program[:-3].partition("_")[0])
    assert found.departure.aspect.name == aspect


def test_a_board_that_is_never_right_is_passed_over_for_the_head(tmp_path):
    found = compared(edited("snake_marks.py", tmp_path, 'grid[ti][tj] = "."', "pass"), "snake")
    assert found.departure.kind == "stops-early"


def test_a_move_is_told_in_the_game_s_terms_as_the_reader_counts(tmp_path):
    case = "4 4  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  1 1 1  1 3 1  2 2 4  4 4 2"
    found = compared(slipped("g_dxdy", tmp_path), "stacks", case).departure
    assert describe(found, one_based) == "In your program piece 3 moved up, not down."
    assert "piece 2 moved" in describe(found, zero_based)


def test_a_late_departure_in_a_long_game_is_found(tmp_path):
    late = "    if t == 3000:\n        q.appendleft(q[0])\n    if t in turns:"
    path = edited("snake_deque.py", tmp_path, "    if t in turns:", late)
    found = compared(path, "snake", (CASES / "snake" / "lasts-10000-seconds.in").read_text())
    assert found.departure.step == 3000


def test_a_crash_and_an_endless_loop_are_departures(tmp_path):
    crash = edited("snake_objects.py", tmp_path, "self.quarters % 4", "self.quarters")
    assert compared(crash, "snake").departure.kind == "crashes"
    hang = edited("stacks_records.py", tmp_path, "at += 1", "at += turn < 2")
    assert compared(hang, "stacks").departure.kind == "never-ends"


def test_a_crash_while_setting_up_is_no_wrong_state(tmp_path):
    late = "assert int(second) < 10_000; turns[int(second)]"
    found = compared(edited("snake_deque.py", tmp_path, "turns[int(second)]", late), "snake")
    assert (found.departure.kind, found.departure.step) == ("crashes", 0)


def test_a_program_with_no_state_is_not_guessed_at(tmp_path):
    (tmp_path / "guess.py").write_text("t = 0\nfor i in range(int(input())):\n    t += 1\nprint(t)")
    assert compared(tmp_path / "guess.py", "snake") is None


def test_a_fraction_in_a_grid_of_counts_is_seen(tmp_path):
    found = compared(edited("population.py", tmp_path, " // ", " / "), "population").departure
    assert found.step == 1 and any(type(value) is float for value in found.actual.values())
