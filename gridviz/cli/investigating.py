"""All of `debug` and `compare` but their problem: the pipeline, played, exported or printed."""

import logging
import os

from gridviz.cli.judging import tell_numbering, warn_of_caveats
from gridviz.cli.playing import can_play, watch
from gridviz.cli.presentation import Presentation
from gridviz.cli.progress import progress_bar
from gridviz.judge.build import Build
from gridviz.pipeline.investigation import Request
from gridviz.pipeline.investigator import Investigator
from gridviz.pipeline.report import Report
from gridviz.player.rerun import ReportFeed
from gridviz.view.report import report_view
from gridviz.view.text import diagnosis_text


def show_investigation(request: Request, build: Build, shown: Presentation) -> Report:
    """Plays or exports the case that is found, if any, and prints it unless JSON is wanted.

    Returns the last report, which is of a new run if the reader has edited the file.
    """
    _explain_if_asked()
    tell_numbering(build.solution)
    with Investigator(request, build, progress_bar) as investigator:
        if not investigator.latest.report.trial:
            return investigator.latest.report
        warn_of_caveats(investigator.latest.report.result)
        is_wanted = not (shown.json or shown.plain or shown.export) and can_play()
        if is_wanted and _is_worth_playing(investigator.latest.report):
            watch(ReportFeed(investigator), shown.viewing)
        else:
            investigator.latest.advance()
        report = investigator.latest.report
        if report.trial and not shown.json:
            print(diagnosis_text(report_view(report)), flush=True)
        if report.trial and shown.export:
            shown.export.write(lambda: report_view(report))
        return report


def _explain_if_asked() -> None:
    """A developer's switch: the stages tell standard error what they tried, and why each lost."""
    if os.environ.get("GRIDVIZ_EXPLAIN"):
        logging.basicConfig(format="%(name)s: %(message)s")
        logging.getLogger("gridviz").setLevel(logging.DEBUG)


def _is_worth_playing(report: Report) -> bool:
    return bool(report.blame or report_view(report).panes(0).boards)
