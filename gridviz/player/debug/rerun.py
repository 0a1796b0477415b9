"""Watching a diagnosis, and a new one each time that the reader has edited the file."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from gridviz.core.errors import UserError
from gridviz.core.language import printable
from gridviz.player.debug.pair import D, PairReplay
from gridviz.player.state import State


@dataclass(frozen=True)
class Method(Generic[D]):
    """What `debug` and `compare` each do with a diagnosis in their own way."""

    replay: Callable[[D], PairReplay[D]]
    settle: Callable[[D, threading.Event], D]
    again: Callable[[D], D]


def watch_and_rerun(
    diagnosis: D,
    method: Method[D],
    at: int | None,
    play: Callable[[PairReplay[D], int | None, str], State],
) -> D:
    """Returns the last diagnosis. A file that cannot be run leaves the old one, with a notice."""
    notice = ""
    while diagnosis.trial:
        replay = method.replay(diagnosis)
        if not replay.is_worth_playing:
            return method.settle(diagnosis, threading.Event())
        with replay.improving(method.settle):
            again = play(replay, at, notice).again
        diagnosis = replay.diagnosis
        if not again:
            break
        try:
            fresh = method.again(diagnosis)
        except UserError as error:
            notice = str(error)
            continue
        if (message := fresh.result.compile_error) is not None:
            notice = printable(next((m for m in message.splitlines() if "rror" in m), message))
        else:
            diagnosis, at, notice = fresh, None, ""
    return diagnosis
