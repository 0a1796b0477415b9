"""Lets `finally` and `with` do their work when the process is told to stop."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_FATAL = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """Turns a signal into an exit. Later ones are ignored, so none cuts the clean-up short."""
    is_main = threading.current_thread() is threading.main_thread()  # No other gets signals.
    heeded = [number for number in _FATAL if is_main and signal.getsignal(number) != signal.SIG_IGN]

    def stop(number: int, _: object) -> NoReturn:
        for each in heeded:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)

    before = {number: signal.signal(number, stop) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            if signal.getsignal(number) is stop:
                signal.signal(number, handler)
