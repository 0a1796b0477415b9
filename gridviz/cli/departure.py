"""Shows where a program goes wrong, for `debug` and `compare`: played, exported or printed."""

from threading import Event

from gridviz.cli.playing import can_play, watch_replay
from gridviz.cli.presentation import Presentation
from gridviz.diagnose.diagnosis import D
from gridviz.player.debug.report import to_text
from gridviz.player.debug.rerun import Method, watch_and_rerun


def show_departure(shown: Presentation, diagnosis: D, method: Method[D]) -> D:
    """Plays or exports its case, if it has one, and prints that unless JSON is wanted.

    Returns the last diagnosis, which is a new one if the reader had the file run again.
    """
    if diagnosis.trial and not (shown.json or shown.plain or shown.export) and can_play():
        last = watch_and_rerun(diagnosis, method, lambda it: watch_replay(it, shown.viewing, ""))
    else:
        last = method.settle(diagnosis, Event())
    if last.trial and not shown.json:
        print(to_text(method.replay(last)), flush=True)
    if last.trial and shown.export:
        shown.export.write(lambda: method.replay(last))
    return last
