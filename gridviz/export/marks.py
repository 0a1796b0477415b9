"""What tells an export of ours from the user's other files, which are never replaced."""

import re
from pathlib import Path

from gridviz.core.errors import UserError
from gridviz.core.language import printable, say

SOFTWARE = "gridviz"
"""What a picture names as its maker."""

_HEAD_BYTES = 8192
_GIF_LOOP = rb"!\xff\x0bNETSCAPE2\.0\x03\x01\0\0\0"
_FIRST_PALETTES = (
    rb"(?:\x10\x13\x1a\x1a\x20\x30\x21\x2a\x3d|\xff\xff\xff\xf4\xf6\xfa\xe9\xed\xf4)"
    rb"\xf1\xee\xe6\xdf\xdb\xd0"
)
"""A GIF of the first release names no maker, and is known by its first five colours."""
_BEGINNINGS = {
    ".html": rb'<!doctype html>\n<html lang="\w+" class="\w+">\n(?:<meta [^\n]*>\n)+'
    rb"<title>gridviz</title>\n<style>",
    ".cast": rb'\{"version": 2, "width": \d+, "height": \d+, "title": "gridviz [^\n]*"\}\n'
    rb'\[0\.0, "o", "\\u001b\[\?25l\\u001b\[\?7l"\]\n',
    ".png": rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR.{17}\0\0\0\x10tEXtSoftware\0gridviz",
    ".gif": rb"GIF89a.{7}(?:.{768}%b!\xfe\x07gridviz\0|%b.{753}%b!\xf9\x04\x05..\xff\0,)"
    % (_GIF_LOOP, _FIRST_PALETTES, _GIF_LOOP),
}


def require_replaceable(path: str) -> None:
    """Raises `UserError` if the name is taken by anything but an export in that format."""
    target = Path(path)
    try:
        target.parent.stat()  # A folder that is missing is told of before the work, too.
        if not target.exists() or (target.is_file() and _is_export(target)):
            return
    except OSError as error:
        raise unwritable(path, error) from None
    raise UserError(
        say(
            "{name} already exists, and is not recognised as a gridviz export. "
            "Choose another name, or remove it first",
            name=printable(path),
        )
    )


def unwritable(path: str, error: OSError) -> UserError:
    name, why = printable(path), error.strerror
    return UserError(say("{name}: cannot be written: {reason}", name=name, reason=why))


def _is_export(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return bool(re.match(_BEGINNINGS[path.suffix.lower()], head, re.DOTALL))
