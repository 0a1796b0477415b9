"""Lets `finally` and `with` do their work when the process is told to stop."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn

_FATAL = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, n)]


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    with ExitStack() as undo:
        for number in _FATAL:
            undo.callback(signal.signal, number, signal.signal(number, _exit))
        yield


def _exit(number: int, _: object) -> NoReturn:
    raise SystemExit(128 + number)
