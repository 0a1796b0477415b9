"""Keys and signals on Linux and macOS."""

import sys

assert sys.platform != "win32"

import codecs
import os
import select
import signal
import termios
import time
import tty
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from gridviz.terminal.keys import RESIZED, SUSPENDED, KeyDecoder

_ESCAPE_PATIENCE = 0.5
_SIGNAL_KEYS = {signal.SIGWINCH: RESIZED, signal.SIGTSTP: SUSPENDED}


class Keyboard:
    """Reads the terminal itself, so that standard input is free to carry the case."""

    def __init__(self, descriptor: int, signals: int) -> None:
        self._descriptor = descriptor
        self._signals = signals
        self._text = codecs.getincrementaldecoder(sys.stdout.encoding)(errors="ignore")
        self._decoder = KeyDecoder()
        self._heard_at = 0.0

    def read(self, timeout: float | None) -> list[str]:
        """Every key pressed so far, waiting up to `timeout` seconds for the first."""
        if self._decoder.waiting and timeout is None:
            timeout = _ESCAPE_PATIENCE
        ready, _, _ = select.select([self._descriptor, self._signals], [], [], timeout)
        is_stalled = not ready and time.monotonic() - self._heard_at >= _ESCAPE_PATIENCE
        keys = self._decoder.give_up() if self._decoder.waiting and is_stalled else []
        if self._descriptor in ready:
            self._heard_at = time.monotonic()
            keys += self._decoder.feed(self._take())
        if self._signals in ready:
            keys += [_SIGNAL_KEYS[signal.Signals(n)] for n in os.read(self._signals, 1 << 10)]
        return keys

    def read_text(self, timeout: float | None) -> str:
        """The characters that have come, as they are. Empty only if none came in time."""
        while select.select([self._descriptor], [], [], timeout)[0]:
            if text := self._take():
                return text
        return ""

    def _take(self) -> str:
        data = os.read(self._descriptor, 1 << 16)
        if not data:
            raise SystemExit(128 + signal.SIGHUP)
        return self._text.decode(data)


@contextmanager
def keyboard() -> Iterator[Keyboard]:
    """The terminal, reading key by key and without echo, until the block ends."""
    with ExitStack() as undo:
        descriptor = _open_terminal()
        signals, wake = os.pipe()
        for opened in (descriptor, signals, wake):
            undo.callback(os.close, opened)
        for number in _SIGNAL_KEYS:
            before = signal.signal(number, lambda caught, _: os.write(wake, bytes([caught])))
            undo.callback(signal.signal, number, before)
        undo.callback(_restore, descriptor, termios.tcgetattr(descriptor))
        tty.setcbreak(descriptor, termios.TCSANOW)
        yield Keyboard(descriptor, signals)


def is_terminal(descriptor: int) -> bool:
    return os.isatty(descriptor)


def enable_escape_codes() -> bool:
    return os.environ.get("TERM") != "dumb"


def suspend() -> None:
    """Stop, as Ctrl+Z does, until the shell continues us."""
    signal.raise_signal(signal.SIGTSTP)


def _open_terminal() -> int:
    try:
        return os.open("/dev/tty", os.O_RDONLY)
    except OSError:  # There is no controlling terminal, but a stream may be on one all the same.
        stream = sys.stdout if sys.stdout.isatty() else sys.stdin
        return os.open(os.ttyname(stream.fileno()), os.O_RDONLY | os.O_NOCTTY)


def _restore(descriptor: int, mode: list[int | list[bytes | int]]) -> None:
    with suppress(termios.error):  # The terminal may have hung up.
        termios.tcsetattr(descriptor, termios.TCSAFLUSH, mode)
