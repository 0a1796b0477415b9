"""Python programs of many styles, followed as they are."""

from itertools import islice

import pytest

from gridviz import games
from gridviz.blame import suspects
from gridviz.core.fields import Field, Number, Series
from gridviz.core.grid import one_based, zero_based
from gridviz.view.sides.game_words import describe
from tests.support.diagnosing import LONG_SNAKE, checked, follow, tried
from tests.support.faulty import cases_of
from tests.support.paths import EXAMPLES, PROGRAMS
from tests.support.solutions import SNAKE, STACKS, edited, game_of, planted, slipped

pytestmark = pytest.mark.usefixtures("one_core")


def compared(path, game, case=None, **options):
    """On a small failure, or on a given case. Nothing shields a right program here."""
    with tried(game, path, must_fail=not case, **options) as (job, session, trial):
        if case:
            [trial] = session.attempt([job.problem.case_of(case)])
        return follow(session, trial)


@pytest.mark.parametrize("path", sorted(PROGRAMS.glob("*.py")), ids=lambda path: path.stem)
def test_every_step_of_a_right_program_is_recovered(path):
    name = path.stem.partition("_")[0]
    example = {"snake": "s1", "stacks": "g1"}.get(name, f"{name}1")
    found = compared(path, name, (EXAMPLES / f"{example}.txt").read_text())
    program = found.comparison
    rules, states = program.theirs, {step: program.state(step) for step in program.steps}
    seen = {channel.field.name for state in islice(states.values(), 3) for channel in state}
    drawn = [each for each in rules.game.fields if type(each) not in (Field, Number, Series)]
    missing = [each.name for each in drawn if each.name not in seen]
    assert (found.divergence, missing) == (None, [])
    assert max(states) >= rules.last - 1
    for step, state in states.items():
        if 0 < step < rules.last:
            assert state and state == {channel: rules.at(channel, step) for channel in state}


KINDS = {
    "carries-on": "start-not-body tail-leaves-first no-self-collision "
    "checks-after-turn exactly-four",
    "stops-early": "stops-after-last-turn",
    "wrong-number": "fatal-second-not-counted",
}
TURN_LIMITS = {"runs-turn-1001": "carries-on", "skips-turn-1000": "stops-early"}
ALIKE = "blue-then-edge-keeps-heading edge-then-blue-keeps-heading red-reverses-all turns-early"
"""Left out, since each diverges in the same way as one of the others."""


def first_difference(game, case, rules):
    pairs = zip(game.frames(case), rules.frames(case), strict=False)
    return next((a.step for a, b in pairs if game.state_json(a) != game.state_json(b)), None)


@pytest.mark.parametrize(
    "mistake", [each for each in SNAKE | STACKS if each not in (*TURN_LIMITS, *ALIKE.split())]
)
def test_each_mistake_diverges_where_its_model_does(mistake, tmp_path):
    found = compared(planted(mistake, tmp_path), game_of(mistake))
    kind = next((kind for kind, ids in KINDS.items() if mistake in ids.split()), "state")
    assert found.divergence.kind == kind
    if kind == "state":
        game, case = found.traces.theirs.game, found.traces.theirs.trial.case.parsed
        [known] = [
            each for each in games.find(game.name).problem.known_mistakes() if each.id == mistake
        ]
        first_differences = [first_difference(game, case, rules) for rules in known.variants]
        if mistake in ("apple-stays", "apples-shifted"):  # Their boards look right for a while.
            assert found.divergence.step >= min(first_differences)
        else:
            assert found.divergence.step in first_differences


@pytest.mark.parametrize(("mistake", "kind"), TURN_LIMITS.items())
def test_a_wrong_turn_limit_diverges_at_the_end_and_is_found_outside_the_loop_of_a_step(
    mistake, kind, tmp_path
):
    path = planted(mistake, tmp_path)
    with tried("stacks", path, must_fail=False) as (_, session, _):
        long = [case for case in cases_of("stacks", 1) if case.expected.answer in (1000, -1)]
        long.sort(key=lambda problem: (problem.expected.steps < 4000, problem.weight))
        trial = next(trial for trial in session.attempt(long) if trial.failed)
        found = follow(session, trial)
        line = suspects.blame(*found).line
    assert found.divergence.kind == kind
    assert "# fault" in path.read_text().split("\n")[line - 1]


@pytest.mark.usefixtures("short_cases")
def test_a_missing_write_that_spoils_passed_games_too_does_not_hide_the_body():
    with checked("snake", EXAMPLES / "wrong_snake.py") as (_, session, trial):
        found = follow(session, trial)
        blame = suspects.blame(*found)
    links = {link.theirs.name: link for link in found.alignment.links}
    assert links["apples"].lost & {
        each.case.text for each in found.traces.trials if not each.failed
    }
    assert (found.channel, "body" in links) == ("apples", True)
    assert (blame.line, blame.is_missing) == (18, True)  # It is sought where the variable is read.


@pytest.mark.parametrize(
    ("program", "old", "new", "channel"),
    [
        ("snake_legs.py", "vx, vy = vy, -vx", "vx, vy = -vx, -vy", "heading"),
        ("snake_deque.py", "if t in turns:", "if str(t) in turns:", "heading"),
        ("stacks_grid.py", "group.reverse()", "group.sort()", "stacks"),
        ("stacks_records.py", "there.append(here.pop())", "there.insert(0, here.pop())", "stacks"),
        ("stacks_strings.py", "for digit in load:", "for digit in load[:1]:", "positions"),
        ("stacks_grid.py", "horses[i][2] = d", "pass", "headings"),
        ("stacks_objects.py", "lifted = lifted[::-1]", "lifted = lifted[:]", "stacks"),
        ("dust.py", "// 5", "// 4", "dust"),
    ],
)
def test_a_fault_is_seen_in_any_style(program, old, new, channel, tmp_path):
    found = compared(edited(program, tmp_path, old, new), program[:-3].partition("_")[0])
    assert found.channel == channel


@pytest.mark.usefixtures("short_cases")
def test_a_fault_is_seen_in_a_field_of_an_object(tmp_path):
    path = edited("snake_objects.py", tmp_path, "fruit.remove(point)", "fruit.append(point)")
    with checked("snake", path) as (_, session, trial):
        assert follow(session, trial).channel == "apples"


def test_a_board_that_is_never_right_is_passed_over_for_the_head(tmp_path):
    found = compared(edited("snake_marks.py", tmp_path, 'grid[ti][tj] = "."', "pass"), "snake")
    assert found.divergence.kind == "stops-early"


def test_a_move_is_told_in_the_game_s_terms_as_the_reader_counts(tmp_path):
    case = "4 4  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  1 1 1  1 3 1  2 2 4  4 4 2"
    found = compared(slipped("g_dxdy", tmp_path), "stacks", case).divergence
    assert describe(found, one_based) == "In your program piece 3 moved up, not down."
    assert "piece 2 moved" in describe(found, zero_based)


def test_a_late_divergence_in_a_long_game_is_found(tmp_path):
    late = "    if t == 700:\n        q.appendleft(q[0])\n    if t in turns:"
    path = edited("snake_deque.py", tmp_path, "    if t in turns:", late)
    found = compared(path, "snake", LONG_SNAKE)
    assert found.divergence.step == 700


def test_a_crash_and_an_endless_loop_are_divergences(tmp_path, monkeypatch):
    monkeypatch.setattr("gridviz.trace.tuning.RECORD.stall_seconds_of_a_hang", 0.5)
    crash = edited("snake_objects.py", tmp_path, "self.quarters % 4", "self.quarters")
    assert compared(crash, "snake").divergence.kind == "crashes"
    hang = edited(
        "snake_deque.py", tmp_path, "    t += 1\n", "    t += 1\n    while t > 25: pass\n"
    )
    assert compared(hang, "snake", timeout=0.5).divergence.kind == "never-ends"


def test_a_crash_while_setting_up_is_no_wrong_state(tmp_path):
    late = "assert int(second) < 10_000; turns[int(second)]"
    found = compared(edited("snake_deque.py", tmp_path, "turns[int(second)]", late), "snake")
    assert (found.divergence.kind, found.divergence.step) == ("crashes", 0)


def test_a_program_with_no_state_is_not_guessed_at(tmp_path):
    (tmp_path / "guess.py").write_text("t = 0\nfor i in range(int(input())):\n    t += 1\nprint(t)")
    assert compared(tmp_path / "guess.py", "snake").alignment is None


def test_a_fraction_in_a_grid_of_counts_is_seen(tmp_path):
    found = compared(edited("population.py", tmp_path, " // ", " / "), "population").divergence
    actual = found.differences[0].contrast.actual
    assert found.step == 1 and any(type(value) is float for value in actual.values())


CLEANS_NEXT_PASS = """\
n, m = map(int, input().split())
r, c, d = map(int, input().split())
room = [list(map(int, input().split())) for _ in range(n)]
dr, dc, count = [-1, 0, 1, 0], [0, 1, 0, -1], 0
while True:
    if room[r][c] == 0:
        room[r][c] = 2
        count += 1
    for _ in range(4):
        d = (d + 3) % 4
        if room[r + dr[d]][c + dc[d]] == 0:
            r, c = r + dr[d], c + dc[d]
            break
    else:
        if room[r - dr[d]][c - dc[d]] != 0:
            break
        r, c = r - dr[d], c - dc[d]
print(count)
"""


def test_a_board_that_is_updated_late_is_still_shown_where_the_program_stops(tmp_path):
    (path := tmp_path / "late.py").write_text(CLEANS_NEXT_PASS)
    with tried("robot", path) as (_, session, trial):
        found = follow(session, trial)
    program = found.comparison
    step = program.seen_on(found.divergence.step)
    known, shown = program.state(step), program.state_to_show(step)
    assert {channel.name for channel in shown.keys() - known.keys()} == {"room", "cleaned"}
