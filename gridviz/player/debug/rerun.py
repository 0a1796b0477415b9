"""Watching a diagnosis, and a new one each time that the reader has edited the file."""

from collections.abc import Callable

from gridviz.core.errors import UserError
from gridviz.core.language import printable
from gridviz.diagnose.diagnosis import Diagnosis, diagnose_again
from gridviz.diagnose.hindsight import settle
from gridviz.judge.job import Job
from gridviz.judge.problems import Problem
from gridviz.player.debug.replay import DebugReplay
from gridviz.player.state import State


def watch_and_rerun(
    diagnosis: Diagnosis,
    at: int | None,
    play: Callable[[DebugReplay, int | None, str], State],
    run: Callable[[Job, Problem | None, int], Diagnosis],
) -> Diagnosis:
    """Returns the last diagnosis. A file that cannot be run leaves the old one, with a notice."""
    notice = ""
    while diagnosis.trial:
        replay = DebugReplay(diagnosis)
        with replay.improving(settle):
            again = play(replay, at, notice).again
        diagnosis = replay.diagnosis
        if not again:
            break
        try:
            fresh = diagnose_again(diagnosis, run)
        except UserError as error:
            notice = str(error)
            continue
        if (message := fresh.result.compile_error) is not None:
            notice = printable(next((m for m in message.splitlines() if "rror" in m), message))
        else:
            diagnosis, at, notice = fresh, None, ""
    return diagnosis
