"""What `compare` makes of uniform, empty, least and large inputs, and of a large sample."""

from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from threading import Event

import pytest

from gridviz.judge.build import Build
from gridviz.judge.growth import Times, slows_far_more
from gridviz.languages import Toolchain, load_solution, prepare
from gridviz.pipeline.investigation import investigate
from gridviz.pipeline.report import Stage
from gridviz.player.state import State
from gridviz.problems.sizes import Size
from gridviz.processes.outcome import Verdict
from gridviz.processes.scratch import scratch_folder
from gridviz.repair.verify import Verifier
from gridviz.view.report import report_view
from gridviz.view.text import diagnosis_text
from tests.support.commands import check, run
from tests.support.investigating import comparing, judged_against
from tests.support.paths import EXAMPLES
from tests.support.screens import screen_text

pytestmark = pytest.mark.usefixtures("one_core", "fewer_cases", "no_edit_search")

READ = "n = int(input())\na = [int(x) for _ in range(n) for x in input().split()]\n"
GREATEST = READ + "print(max(a))\n"
SAMPLE = "4\n6 8 2 6\n3 2 3 4\n6 7 3 9\n7 2 5 3\n"
FILES = "mine.py", "friend.py", "sample.in"
ALLOWS = "counts only if the statement allows it"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gridviz.problems.vary.extremes._LARGE_SIDES", (12, 25))
    monkeypatch.setattr("gridviz.problems.vary._MAKING_SECONDS", 60)
    monkeypatch.setattr("gridviz.judge.timing.Stopwatch.run", timed_by_its_own_word)
    Path("friend.py").write_text(GREATEST)
    Path("sample.in").write_text(SAMPLE)


def timed_by_its_own_word(stopwatch, text):
    """A program that says so takes the square of its cells in microseconds, and others no time."""
    runner = stopwatch._runner
    cells = len(text.split()) * ("quadratic" in runner.program.solution.source)
    return replace(runner.run(text, stopwatch._terms), seconds=0.02 + cells**2 / 1e6)


def compared(source, *options):
    Path("mine.py").write_text(source)
    return run("compare", *FILES, "--cases", 3, "--seed", 1, *options)


def as_json(source):
    Path("mine.py").write_text(source)
    return check(*FILES, "--cases", 3, "--seed", 1, command="compare")


def test_a_wrong_answer_on_a_uniform_board_is_shown_with_its_doubt():
    Path("mine.py").write_text(READ + "print(max([x for x in a if x > min(a)], default=0))\n")
    with comparing("mine.py", "friend.py", ["sample.in"], cases=3) as investigation:
        report = investigation.report
        text = diagnosis_text(report_view(report))
        screen = screen_text(report_view(report), State(), (120, 50))
        again = replace(investigation.request, case=report.trial.case, last_stage=Stage.JUDGED)
        with Build("mine.py", again.job.tools) as build, investigate(again, build) as rerun:
            assert rerun.report.result.caveats == report.result.caveats
    assert ALLOWS in screen
    assert report.verdict == Verdict.WRONG_ANSWER
    assert len(set(report.trial.case.text.split()[1:])) == 1
    assert [each.id for each in report.result.caveats] == ["edge-input"]
    assert f"{ALLOWS}: its board is as full of" in text


def test_no_edge_input_is_left_for_a_fix_to_pass_beside_a_usual_failure():
    Path("mine.py").write_text(READ + "print(max(a) + (a != sorted(a) and a[1] != 8))\n")
    result = judged_against("mine.py", "friend.py", ["sample.in"], cases=5)
    assert result.verdict == Verdict.WRONG_ANSWER
    assert not any(result.job.problem.oddity(trial.case) for trial in result.finding.trials)
    assert not result.caveats


def test_a_difference_below_the_samples_sizes_is_only_a_warning_that_quotes_its_input():
    result = compared(READ + "print(max(a) * (n > 1))\n")
    told = " ".join(result.stderr.split())
    assert result.exit_code == 0
    assert f"{ALLOWS}: it is smaller than any sample" in told
    assert "Yours: 0" in told.replace('"', "")
    assert "\n  1\n" in result.stderr


def test_a_crash_on_a_uniform_board_is_only_a_warning():
    found = as_json(READ + "print(max(x for x in a if x > min(a)))\n")
    assert (found["verdict"], found["warnings"][0]) == ("passed", "differs-on-edge")
    assert len(set(found["warning_inputs"]["differs-on-edge"].split()[1:])) == 1
    assert found["cases"] == 4


def test_a_pass_says_which_sizes_were_tried():
    result = compared(GREATEST)
    assert result.exit_code == 0
    assert result.stderr.startswith("Sizes tried: 4x4 to ")
    assert result.stderr.endswith("down to 1x1. Large inputs: 4, up to 25x25.\n")
    assert as_json(GREATEST)["sizes"]["large"]["greatest"] == {"unit": "board", "extent": [25, 25]}


def test_with_no_cases_only_the_samples_are_tried():
    result = compared(READ + "print(9)\n", "--cases", 0)
    assert (result.exit_code, result.stderr) == (0, "Size tried: 4x4.\n")


def test_a_program_that_slows_far_more_is_told_its_times():
    result = compared(GREATEST + "# quadratic\n")
    assert result.exit_code == 0
    assert "at 25x25, 0.41 s against 0.02 s" in " ".join(result.stderr.split())


def test_a_difference_on_a_large_input_is_only_a_warning():
    found = as_json(GREATEST + "assert n < 20\n")
    assert (found["verdict"], found["warnings"]) == ("passed", ["differs-when-large"])
    assert found["warning_inputs"]["differs-when-large"].startswith("25\n")


@pytest.mark.parametrize(
    ("yours", "theirs", "is_stopped", "is_told"),
    [
        ((0.02, 0.02, 0.04, 0.35), (0.02, 0.02, 0.021, 0.023), False, True),
        ((0.08, 0.09, 0.18, 0.9), (0.08, 0.08, 0.09, 0.08), True, True),
        ((0.02, 0.021, 0.025, 0.1), (0.02, 0.02, 0.021, 0.023), False, False),
        ((0.02, 0.02, 0.04, 0.35), (0.02, 0.02, 0.03, 0.2), False, False),
        ((0.02, 0.03, 0.1, 0.66), (0.001, 0.0012, 0.0026, 0.014), False, False),
        ((0.02, 0.04, 0.1, 0.34), (0.001, 0.001, 0.001, 0.0015), False, False),
    ],
    ids=["steep", "stopped", "still quick", "both steep", "both cubic", "a slower language"],
)
def test_only_a_steeper_growth_is_worth_a_word(yours, theirs, is_stopped, is_told):
    sizes = [Size("board", (side, side)) for side in (6, 12, 25, 50)]
    times = [Times(*each) for each in zip(sizes, yours, theirs, strict=True)]
    times[-1] = times[-1]._replace(is_stopped=is_stopped)
    assert slows_far_more(times) == is_told


@pytest.fixture
def open_maze():
    Path("open.in").write_text("60 60\n" + ("." * 60 + "\n") * 60)
    return EXAMPLES / "maze.py", ["open.in"]


def test_a_large_failing_sample_gives_way_to_a_small_input_of_its_own_cells(open_maze):
    result = judged_against(EXAMPLES / "wrong_maze.py", *open_maze, cases=10)
    assert result.finding.failure.case.text == "10 10\n" + "..........\n" * 10
    assert [each.id for each in result.caveats] == ["fails-large-sample"]


def test_an_open_board_is_varied_with_walls_so_that_every_move_is_needed(open_maze):
    never_left = open_maze[0].read_text().replace("(0, -1)", "(0, 1)")
    Path("mine.py").write_text(never_left)
    result = judged_against("mine.py", *open_maze, cases=60)
    assert result.verdict == Verdict.WRONG_ANSWER
    [caveat] = result.caveats
    assert caveat.message.endswith(f"{ALLOWS}: its board has '#', which no sample has.")


PICTURES = """n, m = map(int, input().split())
ones = [row.count("1") for row in (input().split() for _ in range(n)) if "1" in row]
print(max(ones, default=0))
"""


@pytest.fixture
def pictures():
    Path("ones.py").write_text(PICTURES)
    Path("ones.in").write_text("3 4\n1 1 0 0\n0 1 1 0\n0 0 1 0\n")
    return "ones.py", ["ones.in"]


def test_an_empty_board_is_empty_in_the_corner_that_every_sample_fills(pictures):
    Path("mine.py").write_text(PICTURES.replace(", default=0", ""))
    [warning] = judged_against("mine.py", *pictures, cases=10).caveats
    assert warning.id == "differs-on-edge" and "1" not in warning.case.text.partition("\n")[2]


def test_a_fix_may_not_break_an_edge_input_that_the_program_gets_right(pictures):
    Path("mine.py").write_text(PICTURES + "assert n != 4\n")
    Path("edited.py").write_text(PICTURES.replace("default=0", "default=1"))
    with comparing("mine.py", *pictures, cases=30, effort=0) as found, scratch_folder() as scratch:
        own, edited = (
            prepare(load_solution(name), Toolchain(), Path(mkdtemp(dir=scratch)))
            for name in ("mine.py", "edited.py")
        )
        verifier = Verifier(own, found.report.result, found.report.trial, scratch, Event())
        assert verifier.verify(edited).case.expected.answer == "0"
