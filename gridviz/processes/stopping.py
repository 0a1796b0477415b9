"""Breaking off compiles and recordings that nobody is waiting for any more."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_stops: dict[Path, threading.Event] = {}


class Cancelled(Exception):
    """The work was broken off, and its processes have ended."""


@contextmanager
def stopped_by(stop: threading.Event, scratch: Path) -> Iterator[None]:
    """Once `stop` is set, whatever is being recorded in `scratch` raises `Cancelled`.

    It goes by the folder, so that the many callers in between need not pass the event on.
    """
    _stops[scratch] = stop
    try:
        yield
    finally:
        del _stops[scratch]


def stop_test(scratch: Path) -> Callable[[], bool] | None:
    """Tells whether the work in a folder is to stop. None if it never is."""
    return _stops[scratch].is_set if scratch in _stops else None
