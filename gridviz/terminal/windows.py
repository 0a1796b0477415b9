"""Keys and escape codes on a Windows console."""

import sys

assert sys.platform == "win32"

import ctypes
import msvcrt
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes

from gridviz.terminal.keys import RESIZED, KeyDecoder

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)

_KEY_EVENT, _SIZE_EVENT = 1, 4
_WINDOW_INPUT = 0x0008
_PROCESSED_LINE_ECHO_VT_INPUT = 0x0001 | 0x0002 | 0x0004 | 0x0200
_PROCESSED_VT_OUTPUT = 0x0001 | 0x0004
_VIRTUAL_KEYS = {
    0x21: "pageup",
    0x22: "pagedown",
    0x23: "end",
    0x24: "home",
    0x25: "left",
    0x26: "up",
    0x27: "right",
    0x28: "down",
    0x1B: "escape",
}
# An old console reports no change of its window's height, so the caller gets to look that often.
_LONGEST_WAIT = 0.25


class _InputRecord(ctypes.Structure):
    """INPUT_RECORD, laid out as its key event, which is as large as any other."""

    _fields_ = (
        ("kind", wintypes.WORD),
        ("down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("virtual_key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("char", wintypes.WORD),
        ("modifiers", wintypes.DWORD),
    )


class Keyboard:
    """Reads the console itself, so that standard input is free to carry the case."""

    def __init__(self, handle: wintypes.HANDLE) -> None:
        self._handle = handle
        self._decoder = KeyDecoder()

    def read(self, timeout: float | None) -> list[str]:
        """Every key pressed so far, waiting up to `timeout` seconds for the first."""
        return [key for record in self._records(timeout) for key in self._keys(record)]

    def read_text(self, timeout: float | None) -> str:
        """The characters that have come, as they are. Empty only if none came in time."""
        while (records := self._records(timeout)) or timeout is None:
            pressed = (record for record in records if record.kind == _KEY_EVENT and record.down)
            if text := "".join(chr(record.char) for record in pressed if record.char):
                return text
        return ""

    def _records(self, timeout: float | None) -> list[_InputRecord]:
        wait = _LONGEST_WAIT if timeout is None else min(timeout, _LONGEST_WAIT)
        if _kernel.WaitForSingleObject(self._handle, round(wait * 1000)) != 0:
            return []
        records, count = (_InputRecord * 1024)(), wintypes.DWORD()
        if not _kernel.ReadConsoleInputW(self._handle, records, len(records), ctypes.byref(count)):
            raise ctypes.WinError(ctypes.get_last_error())
        return list(records[: count.value])

    def _keys(self, record: _InputRecord) -> list[str]:
        if record.kind == _SIZE_EVENT:
            return [RESIZED]
        if record.kind != _KEY_EVENT or not record.down:
            return []
        if record.virtual_key in _VIRTUAL_KEYS:
            return [_VIRTUAL_KEYS[record.virtual_key]]
        return self._decoder.feed(chr(record.char)) if record.char else []


@contextmanager
def keyboard() -> Iterator[Keyboard]:
    """The console, reading key by key and without echo, until the block ends."""
    with open("CONIN$", "r+b", buffering=0) as console:  # noqa: PTH123 (a device, not a path)
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(console.fileno()))
        before = _mode(handle) or 0
        _kernel.SetConsoleMode(handle, before & ~_PROCESSED_LINE_ECHO_VT_INPUT | _WINDOW_INPUT)
        try:
            yield Keyboard(handle)
        finally:
            _kernel.FlushConsoleInputBuffer(handle)  # Or the shell would get what is left.
            _kernel.SetConsoleMode(handle, before)


def is_terminal(descriptor: int) -> bool:
    """`isatty` says so of NUL too."""
    return _mode(wintypes.HANDLE(msvcrt.get_osfhandle(descriptor))) is not None


def enable_escape_codes() -> bool:
    """Switch on the console's VT mode, which Rich does not do."""
    handle = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno()))
    mode = _mode(handle)
    return mode is not None and bool(_kernel.SetConsoleMode(handle, mode | _PROCESSED_VT_OUTPUT))


def suspend() -> None:
    """Windows has no job control."""


def _mode(handle: wintypes.HANDLE) -> int | None:
    mode = wintypes.DWORD()
    return mode.value if _kernel.GetConsoleMode(handle, ctypes.byref(mode)) else None
