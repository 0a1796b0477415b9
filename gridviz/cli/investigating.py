"""All of `debug` and `compare` but their problem: the pipeline, played, exported or printed."""

from gridviz.cli.judging import tell_numbering, warn_of_caveats
from gridviz.cli.playing import can_play, watch_replay
from gridviz.cli.presentation import Presentation
from gridviz.cli.progress import progress_bar
from gridviz.judge.build import Build
from gridviz.pipeline.investigation import Request
from gridviz.pipeline.report import Report
from gridviz.pipeline.rerun import Reruns
from gridviz.player.debug.rerun import replay_of, watch_and_rerun
from gridviz.player.debug.text import to_text


def show_investigation(request: Request, build: Build, shown: Presentation) -> Report:
    """Plays or exports the case that is found, if any, and prints it unless JSON is wanted.

    Returns the last report, which is of a new run if the reader has edited the file.
    """
    tell_numbering(build.solution)
    with Reruns(request, build, progress_bar) as reruns:
        if not reruns.latest.report.trial:
            return reruns.latest.report
        warn_of_caveats(reruns.latest.report.result)
        if not (shown.json or shown.plain or shown.export) and can_play():
            watch_and_rerun(reruns, lambda replay: watch_replay(replay, shown.viewing, ""))
        else:
            reruns.latest.advance()
        last = reruns.latest
        if last.report.trial and not shown.json:
            print(to_text(replay_of(last)), flush=True)
        if last.report.trial and shown.export:
            shown.export.write(lambda: replay_of(last))
        return last.report
