"""From a file name to text, whichever editor or shell wrote the file."""

import glob
import math
import sys
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say

MAX_FILE_MIB = 4
_MAX_BYTES = MAX_FILE_MIB << 20


def display_name(path: str) -> str:
    return say("standard input") if path == "-" else printable(path)


def read_text(path: str) -> str:
    """The text of a file, or of standard input for `-`."""
    text = decode(read_bytes(path))
    if text is None:
        name = display_name(path)
        raise UserError(
            say("{name}: a binary file; expected text in UTF-8, UTF-16 or cp949", name=name)
        )
    return text


def read_bytes(path: str) -> bytes:
    name = display_name(path)
    try:
        data = _read_some(path)
    except FileNotFoundError:
        raise UserError(say("{name}: no such file", name=name) + _near_miss(path)) from None
    except OSError as error:
        reason = say("it is a folder, not a file") if _is_folder(path) else error.strerror
        raise UserError(say("{name}: cannot be read: {reason}", name=name, reason=reason)) from None
    if len(data) > _MAX_BYTES:
        raise UserError(
            say("{name}: larger than the hard limit of {limit} MiB", name=name, limit=MAX_FILE_MIB)
        )
    return data


def decode(data: bytes) -> str | None:
    """The text in these bytes, or None if they hold none."""
    if data.isascii() and 0 not in data:  # Nearly every file, which is spared a slow import.
        return data.decode()
    from charset_normalizer import from_bytes

    # Code and boards look like noise to it, and `encoding="cp949"` in a program declares nothing.
    match = from_bytes(
        data, cp_isolation=_candidates(data), threshold=math.inf, preemptive_behaviour=False
    ).best()
    return None if match is None or "\0" in str(match) else str(match)


def _candidates(data: bytes) -> list[str]:
    """The encodings to offer the library. Given all, it takes `5.5` in ASCII for UTF-16."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if not (even or odd):
        return ["utf_8", "utf_16", "cp949"]
    return ["utf_16", "utf_16_le" if odd > even else "utf_16_be"]


def _read_some(path: str) -> bytes:
    """The file's bytes up to one past the limit, so that an endless stream is refused too."""
    if path == "-":
        return sys.stdin.buffer.read(_MAX_BYTES + 1) if sys.stdin else b""
    with Path(path).open("rb") as file:
        return file.read(_MAX_BYTES + 1)


def _near_miss(path: str) -> str:
    """A sentence that guesses the file's ending, which Windows hides. Empty for no guess."""
    ended = sorted(glob.glob(glob.escape(path) + ".*"))  # noqa: PTH207 (the name stays as typed)
    return ". " + say("Did you mean {guess}?", guess=printable(ended[0])) if ended else ""


def _is_folder(path: str) -> bool:
    try:
        return Path(path).is_dir()
    except OSError:
        return False
