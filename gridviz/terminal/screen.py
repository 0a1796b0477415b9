"""The full screen, borrowed from the shell and always given back."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from math import inf
from typing import Self

from gridviz.core.signals import exiting_on_signals
from gridviz.render.canvas import Size
from gridviz.render.lines import ScreenLine
from gridviz.render.theme import FINE, NARROW, Theme
from gridviz.terminal import capabilities, keys
from gridviz.terminal.painter import Painter

if sys.platform == "win32":
    from gridviz.terminal import windows as system
else:
    from gridviz.terminal import posix as system

# The alternate screen, no cursor, and no wrapping at the last column; then the reverse.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_ANSWER_PATIENCE, _WAKE_POLL = 0.03, 0.2


def available() -> bool:
    """Whether standard output is a terminal that can be drawn on."""
    return sys.stdout.isatty() and not capabilities.in_notebook() and system.enable_escape_codes()


class Screen:
    """A context manager. Inside it, `show` lines of `size` in `theme`, and `read` keys."""

    def __init__(self) -> None:
        glyphs = capabilities.settled_glyphs()
        self.theme = Theme(capabilities.colour_depth(), glyphs or NARROW)
        self.size = Size(0, 0)
        self._ask_width = glyphs is None
        self._painter = Painter()
        self._early_keys: list[str] = []
        self._undo = ExitStack()

    def __enter__(self) -> Self:
        try:
            self._borrow()
            if self._ask_width:
                self._await_width()
        except BaseException:
            self._undo.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def show(self, lines: Sequence[ScreenLine]) -> None:
        if codes := self._painter.paint(lines):
            _write(codes)

    def read(self, timeout: float | None, wake: Callable[[], bool] | None = None) -> list[str]:
        """The keys pressed so far. Returns early, maybe with none, to redraw or to `wake`."""
        pressed, self._early_keys = self._early_keys, []
        for key in self._wait(0 if pressed else timeout, wake):
            match key:
                case "interrupt":
                    raise KeyboardInterrupt
                case keys.SUSPENDED:
                    self._undo.close()
                    system.suspend()
                    self._borrow()
                case keys.RESIZED:
                    self._painter.forget()
                case keys.NARROW_GLYPHS | keys.WIDE_GLYPHS:
                    if self._ask_width and key == keys.NARROW_GLYPHS:
                        self.theme = Theme(self.theme.depth, FINE)
                    self._ask_width = False
                case _:
                    pressed.append(key)
        self._measure()
        return pressed

    def _wait(self, timeout: float | None, wake: Callable[[], bool] | None) -> list[str]:
        if wake is None:
            return self._keyboard.read(timeout)
        size, deadline = self.size, time.monotonic() + (inf if timeout is None else timeout)
        while (left := deadline - time.monotonic()) > _WAKE_POLL:
            pressed = self._keyboard.read(_WAKE_POLL)
            self._measure()
            if pressed or self.size != size or wake():
                return pressed
        return self._keyboard.read(max(0, left))

    def _borrow(self) -> None:
        self._undo.enter_context(exiting_on_signals())
        self._keyboard = self._undo.enter_context(system.keyboard())
        self._undo.callback(_give_back)
        _write(_ENTER)
        self.borrowed_at = time.monotonic()
        self._painter.forget()
        self._measure()

    def _await_width(self) -> None:
        """A nearby terminal answers at once. A slow one gets the safe glyphs until it does."""
        _write(keys.WIDTH_QUESTION)
        deadline = time.monotonic() + _ANSWER_PATIENCE
        while self._ask_width and (left := deadline - time.monotonic()) > 0:
            self._early_keys = self.read(left)

    def _measure(self) -> None:
        columns, lines = os.get_terminal_size(sys.stdout.fileno())
        size = Size(columns or 80, lines or 24)
        if size != self.size:
            self.size = size
            self._painter.forget()


def _write(codes: str) -> None:
    sys.stdout.write(codes)
    sys.stdout.flush()


def _give_back() -> None:
    with suppress(OSError):  # The terminal may have hung up.
        _write(_LEAVE)
