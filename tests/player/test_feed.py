"""The player follows a pipeline that is still at work."""

import time
from contextlib import nullcontext

import pytest

from gridviz.core.progress import no_progress
from gridviz.export.page.content import Content
from gridviz.judge.build import Build
from gridviz.pipeline.investigator import Investigator
from gridviz.player.feed import Feed
from gridviz.player.loop import play
from gridviz.player.rerun import ReportFeed
from gridviz.player.state import State
from gridviz.render.canvas import Size
from gridviz.render.lines import plain_text
from gridviz.view.report import report_view
from tests.support.investigating import debugging
from tests.support.screens import MONO
from tests.support.solutions import edited

pytestmark = pytest.mark.usefixtures("few_cases", "one_core")


class Reader:
    """A screen whose reader waits for each text in turn, and then presses its key."""

    size, theme, borrowed_at = Size(100, 30), MONO, 0

    def __init__(self, *script):
        self.script = list(script)

    def show(self, lines):
        self.text = plain_text(lines)

    def read(self, patience, is_outdated):
        if self.script[0][0] in self.text:
            return [self.script.pop(0)[1]]
        assert patience is not None, self.text
        time.sleep(patience)
        return []


@pytest.fixture
def unsearched(tmp_path):
    path = edited("snake_deque.py", tmp_path, "popleft()", "pop()")
    with debugging("snake", path, effort=0) as investigation:
        yield investigation


def test_the_reason_for_stopping_is_on_the_page(unsearched):
    report = unsearched.advance()
    assert report.stopped_because == "budget"
    cause = Content(report_view(report), board_only=False).constants()["cause"]
    assert cause.endswith("(no fix within the budget)")


def test_a_key_searches_further(unsearched):
    request, quietly = unsearched.request, lambda: nullcontext(no_progress)
    reader = Reader(("(no fix within the budget)", "m"), ("Confirmed cause", "q"))
    with (
        Build(request.job.path, request.job.tools) as build,
        Investigator(request, build, quietly) as investigator,
    ):
        feed = ReportFeed(investigator)
        with feed.working_behind():
            play(feed, State(), reader)
        assert investigator.latest.report.stopped_because == "fixed"


def test_the_screen_stays_on_its_step_when_the_divergence_moves(unsearched):
    first, later = report_view(unsearched.report), report_view(unsearched.report)
    later.opening_step += 1
    feed, views = Feed(first), iter([first, first, later])
    feed.latest = lambda: next(views, later)
    notice = f"they part on step {later.opening_step}. Enter goes there."
    state = play(feed, State(first.opening_step), Reader((notice, "q")))
    assert state.step == first.opening_step
